use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Limit;

/// How often a search that waits looks whether it may go on.
const WAITING_POLL: Duration = Duration::from_millis(1);

/// How long work may go on: until a deadline or a cancellation, and on a server only in its turn.
pub(crate) struct Budget {
    deadline: Cell<Instant>,
    /// Whether the time has yet to start over, once tables have been waited for.
    starts_after_tables: Cell<bool>,
    cancelled: Option<Arc<AtomicBool>>,
    turn: Option<Box<dyn Turn>>,
}

/// A share in a worker that others want too.
pub(crate) trait Turn: Send {
    /// Returns when it is this work's turn, which is at once unless others have the better claim.
    fn take(&self, aim: Aim);

    /// Leaves the worker to others until the next [`take`](Self::take).
    fn leave(&self);
}

/// What a search is doing with its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Reaching an exact answer. Cut short, it has little to show.
    Prove,
    /// Shortening a path. It can stop at any time.
    Improve,
}

impl Budget {
    pub const DEFAULT: Duration = Duration::from_secs(1);
    /// The longest budget. Beyond some point, adding to an `Instant` overflows.
    pub const MAX: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    /// How long a budget that [starts after its tables](Self::new) waits for them.
    pub const MAX_TABLE_WAIT: Duration = Duration::from_secs(30);

    /// Without a `timeout`, it is the default, and starts over once the tables are ready.
    pub fn new(timeout: Option<Duration>) -> Self {
        let time = timeout.unwrap_or(Self::DEFAULT).min(Self::MAX);
        Self { starts_after_tables: timeout.is_none().into(), ..Self::until(Instant::now() + time) }
    }

    pub fn until(deadline: Instant) -> Self {
        let starts_after_tables = false.into();
        Self { deadline: deadline.into(), starts_after_tables, cancelled: None, turn: None }
    }

    pub fn cancelled_by(self, flag: Option<Arc<AtomicBool>>) -> Self {
        Self { cancelled: flag, ..self }
    }

    #[cfg(feature = "server")]
    pub fn taking(self, turn: impl Turn + 'static) -> Self {
        Self { turn: Some(Box::new(turn)), ..self }
    }

    #[cfg(feature = "server")]
    pub fn deadline(&self) -> Instant {
        self.deadline.get()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn remaining(&self) -> Duration {
        if self.is_cancelled() {
            return Duration::ZERO;
        }
        self.deadline.get().saturating_duration_since(Instant::now())
    }

    /// Lets others have their turn, then fails unless more than `spare` remains.
    pub fn check(&self, aim: Aim, spare: Duration) -> Result<(), Limit> {
        if let Some(turn) = &self.turn {
            turn.take(aim);
        }
        self.has_more_than(spare)
    }

    /// Waits until `poll` gives something or only `spare` remains. Others work meanwhile.
    pub fn wait_for<T>(
        &self,
        spare: Duration,
        mut poll: impl FnMut() -> Option<T>,
    ) -> Result<T, Limit> {
        let outcome = loop {
            match (poll(), self.has_more_than(spare)) {
                (Some(found), _) => break Ok(found),
                (None, Err(limit)) => break Err(limit),
                (None, Ok(())) => self.turn.iter().for_each(|turn| turn.leave()),
            }
            sleep(WAITING_POLL);
        };
        self.turn.iter().for_each(|turn| turn.take(Aim::Prove));
        outcome
    }

    /// Like [`Self::wait_for`], but off the clock if this budget starts after its tables.
    pub fn wait_for_tables<T>(
        &self,
        spare: Duration,
        poll: impl FnMut() -> Option<T>,
    ) -> Result<T, Limit> {
        if !self.starts_after_tables.replace(false) {
            return self.wait_for(spare, poll);
        }
        self.deadline.set(Instant::now() + Self::MAX_TABLE_WAIT);
        let outcome = self.wait_for(Duration::ZERO, poll);
        self.deadline.set(Instant::now() + Self::DEFAULT);
        outcome
    }

    fn has_more_than(&self, spare: Duration) -> Result<(), Limit> {
        match self.remaining() > spare {
            true => Ok(()),
            false if self.is_cancelled() => Err(Limit::Cancelled),
            false => Err(Limit::Time),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives something once `time` has passed.
    fn after(time: Duration) -> impl FnMut() -> Option<()> {
        let ready = Instant::now() + time;
        move || (Instant::now() >= ready).then_some(())
    }

    #[test]
    fn only_the_default_budget_starts_after_its_tables_and_only_once() {
        let (spare, too_long) = (Budget::DEFAULT, Duration::from_secs(600));
        let budget = Budget::new(None);
        assert_eq!(budget.wait_for_tables(spare, after(20 * WAITING_POLL)), Ok(()));
        assert_eq!(budget.wait_for_tables(spare, after(too_long)), Err(Limit::Time));

        let budget = Budget::new(Some(Budget::DEFAULT));
        assert_eq!(budget.wait_for_tables(spare, after(too_long)), Err(Limit::Time));
    }

    #[test]
    fn cancelling_ends_any_wait() {
        let budget = Budget::new(None).cancelled_by(Some(Arc::new(true.into())));
        assert_eq!(budget.wait_for_tables(Duration::ZERO, || None::<()>), Err(Limit::Cancelled));
    }
}
