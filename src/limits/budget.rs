//! The time and the states that one request may use.

use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Limit;

/// The limits that a caller has asked for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BudgetOptions {
    pub timeout: Option<Duration>,
    pub max_states: Option<u64>,
}

impl BudgetOptions {
    /// Creates the budget, which starts the clock. With a state limit, there is no default timeout.
    #[inline]
    pub fn start(self) -> Budget {
        let timeout = self.timeout.or(self.max_states.and(Some(Budget::MAX)));
        Budget::new(timeout).with_max_states(self.max_states)
    }
}

/// A deadline for some work, and an optional limit on its states. The budget ends early if the work
/// is cancelled.
#[derive(Clone)]
pub(crate) struct Budget {
    deadline: Cell<Instant>,
    /// With this limit, searches divide states instead of time, and the deadline is a safety limit.
    max_states: Option<u64>,
    /// Whether the next wait for pattern databases restarts the clock.
    starts_after_tables: Cell<bool>,
    is_cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    wants_best_path_if_cancelled: bool,
}

impl Budget {
    pub const DEFAULT: Duration = Duration::from_secs(1);
    /// The longest budget. The cap keeps the deadline from overflowing an `Instant`.
    pub const MAX: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    /// The highest state limit, which is the largest whole number that JavaScript can hold exactly.
    pub const MAX_STATE_LIMIT: u64 = (1 << 53) - 1;
    /// The longest time that the [default budget](Self::new) waits for pattern databases.
    pub const MAX_TABLE_WAIT: Duration = Duration::from_secs(30);

    /// Without a `timeout`, the budget is [`Self::DEFAULT`], and a wait for pattern databases does
    /// not count against it.
    pub fn new(timeout: Option<Duration>) -> Self {
        let time = timeout.unwrap_or(Self::DEFAULT).min(Self::MAX);
        Self { starts_after_tables: timeout.is_none().into(), ..Self::until(Instant::now() + time) }
    }

    pub fn until(deadline: Instant) -> Self {
        let (deadline, starts_after_tables) = (deadline.into(), false.into());
        Self {
            deadline,
            max_states: None,
            starts_after_tables,
            is_cancelled: None,
            wants_best_path_if_cancelled: false,
        }
    }

    pub fn with_max_states(self, max_states: Option<u64>) -> Self {
        Self { max_states: max_states.map(|states| states.min(Self::MAX_STATE_LIMIT)), ..self }
    }

    pub fn cancelled_by(self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_cancelled: Some(Arc::new(is_cancelled)), ..self }
    }

    /// Like [`Self::cancelled_by`], for Ctrl-C. The user then wants the best path so far, even from
    /// an algorithm that otherwise returns only proven paths.
    pub fn interrupted_by(self, is_interrupted: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { wants_best_path_if_cancelled: true, ..self.cancelled_by(is_interrupted) }
    }

    pub fn is_interrupted(&self) -> bool {
        self.wants_best_path_if_cancelled && self.is_cancelled()
    }

    pub fn deadline(&self) -> Instant {
        self.deadline.get()
    }

    pub fn max_states(&self) -> Option<u64> {
        self.max_states
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.as_ref().is_some_and(|is_cancelled| is_cancelled())
    }

    pub fn remaining(&self) -> Duration {
        if self.is_cancelled() {
            return Duration::ZERO;
        }
        self.deadline().saturating_duration_since(Instant::now())
    }

    /// Extends the deadline, for work that replaces this many tasks.
    pub fn multiply_time(&self, tasks: u32) {
        self.deadline.set(Instant::now() + (self.remaining() * tasks).min(Self::MAX));
    }

    /// Whether the deadline passed more than `grace` ago.
    pub fn is_overdue_by(&self, grace: Duration) -> bool {
        self.deadline() + grace < Instant::now()
    }

    /// The time that remains after setting `time_for_later` aside. Fails if no time remains.
    pub fn check(&self, time_for_later: Duration) -> Result<Duration, Limit> {
        match self.remaining().saturating_sub(time_for_later) {
            Duration::ZERO if self.is_cancelled() => Err(Limit::Cancelled),
            Duration::ZERO => Err(Limit::Time),
            time => Ok(time),
        }
    }

    /// Runs `wait`. The [default budget](Self::new) starts again after its first wait, whereas an
    /// explicit timeout keeps running.
    pub fn excluding_table_wait<T>(&self, wait: impl FnOnce() -> T) -> T {
        if !self.starts_after_tables.replace(false) {
            return wait();
        }
        self.deadline.set(Instant::now() + Self::MAX_TABLE_WAIT);
        let outcome = wait();
        self.deadline.set(Instant::now() + Self::DEFAULT);
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_limit_removes_only_the_default_timeout() {
        let is_long = |timeout, max_states| {
            BudgetOptions { timeout, max_states }.start().remaining() > Budget::DEFAULT
        };
        assert!(is_long(None, Some(1)));
        assert!(!is_long(None, None) && !is_long(Some(Budget::DEFAULT), Some(1)));
    }

    #[test]
    fn only_the_default_budget_excludes_a_table_wait_and_only_the_first_wait() {
        let is_extended =
            |budget: &Budget| budget.excluding_table_wait(|| budget.remaining() > Budget::DEFAULT);
        let budget = Budget::new(None);
        assert!(is_extended(&budget) && budget.remaining() <= Budget::DEFAULT);
        assert!(!is_extended(&budget));
        assert!(!is_extended(&Budget::new(Some(Budget::DEFAULT))));
    }
}
