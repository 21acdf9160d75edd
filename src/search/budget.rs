use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long a search may go on: until a deadline, or until someone raises the cancel flag.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    deadline: Instant,
    cancelled: Option<Arc<AtomicBool>>,
}

/// A search stopped early, so its result says nothing; its [`Progress`] still holds.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct OutOfBudget;

/// What the searches of one puzzle have established so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    /// No path is shorter than this.
    pub lower_bound: usize,
    /// States expanded.
    pub explored: u64,
}

impl Budget {
    /// The longest budget. Beyond some point, adding to an `Instant` overflows.
    pub const MAX: Duration = Duration::from_secs(365 * 24 * 60 * 60);

    pub fn new(timeout: Duration) -> Self {
        Self::until(Instant::now() + timeout.min(Self::MAX))
    }

    pub fn until(deadline: Instant) -> Self {
        Self { deadline, cancelled: None }
    }

    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    pub fn remaining(&self) -> Duration {
        if self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Duration::ZERO;
        }
        self.deadline.saturating_duration_since(Instant::now())
    }

    pub fn is_spent(&self) -> bool {
        self.remaining().is_zero()
    }

    pub fn check(&self) -> Result<(), OutOfBudget> {
        if self.is_spent() { Err(OutOfBudget) } else { Ok(()) }
    }

    /// The first `time` of this budget.
    pub fn at_most(&self, time: Duration) -> Self {
        Self { deadline: self.deadline.min(Instant::now() + time), ..self.clone() }
    }

    /// The first `fraction` of what remains.
    pub fn share(&self, fraction: f64) -> Self {
        self.at_most(self.remaining().mul_f64(fraction))
    }
}

impl Progress {
    /// States between two looks at the clock: tens of microseconds of work.
    const POLL_INTERVAL: u64 = 1024;

    /// Counts expanded states and, now and then, checks the budget.
    pub fn expand(&mut self, states: usize, budget: &Budget) -> Result<(), OutOfBudget> {
        self.explored += states as u64;
        if self.explored % Self::POLL_INTERVAL < states as u64 { budget.check() } else { Ok(()) }
    }

    pub fn raise_bound(&mut self, bound: usize) {
        self.lower_bound = self.lower_bound.max(bound);
    }
}
