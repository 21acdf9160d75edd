//! How a run divides its budget among searches, and stops them.
//!
//! A budget is an amount of time or, with `max_states`, a number of states. Searches plan their
//! work with [`Run::remaining`], which is a duration in both cases: under a state limit, every
//! state counts as [`TIME_PER_STATE`]. A search that reads no other clock therefore makes the same
//! decisions on every machine.

use std::time::Duration;

use super::Run;
use crate::limits::{Helper, Limit, Purpose, Reservation, Shortage};

/// The number of states between two polls. Expanding that many takes tens of microseconds.
const POLL_INTERVAL: u64 = 1024;
/// About the time in which the beam expands a state. The beam's thresholds are tuned as durations,
/// and this converts them to states.
const TIME_PER_STATE: Duration = Duration::from_nanos(200);

/// An idle worker, and the memory for one more thread of a search. Dropping this returns both.
pub(crate) struct HelperPermit<'a> {
    worker: Helper<'a>,
    _memory: Reservation,
}

impl HelperPermit<'_> {
    /// Whether other work needs the worker, in which case the helper thread must stop.
    pub fn must_stop(&self) -> bool {
        self.worker.must_stop()
    }
}

impl<'a> Run<'a> {
    /// Borrows an idle worker for a helper thread that needs `bytes`, if both are available.
    pub fn helper_permit(&self, bytes: usize) -> Option<HelperPermit<'a>> {
        if !self.may_use_helpers {
            return None;
        }
        let worker = self.task.helper()?;
        let mut memory = self.reservation(Purpose::Optional);
        memory.grow_to(bytes).ok()?;
        Some(HelperPermit { worker, _memory: memory })
    }

    /// Whether the budget is a number of states. The result must then depend only on the request,
    /// and not on the clock, on other tasks or on which tables happen to be ready.
    pub fn is_reproducible(&self) -> bool {
        self.is_reproducible
    }

    /// Makes a new run reproducible, with a budget of at most `states`.
    pub fn limit_states(&mut self, states: u64) {
        (self.is_reproducible, self.state_limit) = (true, self.state_limit.min(states));
    }

    /// Runs `search` with a `share`, from 0 to 1, of the remaining budget.
    pub fn with_share<T>(&mut self, share: f64, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.time_for_later, self.state_limit);
        // A full-table lookup has a share of 1, and is so fast that reading the clock would slow it
        // down.
        if share < 1.0 {
            if self.is_reproducible() {
                self.state_limit = self.explored + (self.states_left() as f64 * share) as u64;
            } else {
                self.time_for_later += self.remaining().mul_f64(1.0 - share);
            }
        }
        let outcome = search(self);
        (self.time_for_later, self.state_limit) = outer;
        outcome
    }

    /// Runs a `search` that is known to be short, even if no budget remains.
    pub fn without_budget<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.ignores_budget, self.state_limit);
        (self.ignores_budget, self.state_limit) = (true, u64::MAX);
        let outcome = search(self);
        (self.ignores_budget, self.state_limit) = outer;
        outcome
    }

    /// Runs `search` on the task's own thread only.
    pub fn without_helpers<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.may_use_helpers, false);
        let outcome = search(self);
        self.may_use_helpers = outer;
        outcome
    }

    /// Runs `search`, and stops it with [`Limit::Time`] once `condition` holds.
    pub fn with_stop_condition<T>(
        &mut self,
        condition: impl Fn(&Run<'_>) -> bool + 'static,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.stop_when.replace(Box::new(condition));
        let outcome = search(self);
        self.stop_when = outer;
        outcome
    }

    /// What remains of the current share.
    pub fn remaining(&self) -> Duration {
        if self.is_reproducible() {
            Duration::from_nanos(self.states_left() * TIME_PER_STATE.as_nanos() as u64)
        } else {
            self.task.budget.remaining().saturating_sub(self.time_for_later)
        }
    }

    /// The number of states that fit in a part of [`Self::remaining`], if that is known exactly.
    pub fn states_in(&self, time: Duration) -> Option<f64> {
        self.is_reproducible().then(|| time.div_duration_f64(TIME_PER_STATE))
    }

    pub(super) fn states_left(&self) -> u64 {
        self.state_limit.saturating_sub(self.explored)
    }

    /// Lets the scheduler run other tasks first.
    pub fn yield_now(&self) {
        self.task.yield_now(self.activity);
    }

    /// Reports progress and yields. Fails if the time has ended, the search is cancelled or the
    /// stop condition holds.
    pub fn poll(&self) -> Result<(), Limit> {
        self.report_progress();
        if self.ignores_budget {
            self.yield_now();
            return Ok(());
        }
        self.task.check(self.activity, self.time_for_later)?;
        let must_stop = self.stop_when.as_ref().is_some_and(|condition| condition(self));
        if must_stop { Err(Limit::Time) } else { Ok(()) }
    }

    /// Like [`Self::poll`], but also fails if no states are left.
    pub fn check(&self) -> Result<(), Limit> {
        self.poll()?;
        if self.states_left() == 0 { Err(Limit::States) } else { Ok(()) }
    }

    /// Counts expanded states, and calls [`Self::poll`] every [`POLL_INTERVAL`] states.
    pub fn count_expanded(&mut self, states: usize) -> Result<(), Limit> {
        let before = self.explored;
        self.count_without_polling(states as u64)?;
        self.poll_if_due(before)
    }

    /// Polls if the count has passed a multiple of [`POLL_INTERVAL`] since it was `explored`.
    pub fn poll_if_due(&self, explored: u64) -> Result<(), Limit> {
        if self.explored / POLL_INTERVAL > explored / POLL_INTERVAL { self.poll() } else { Ok(()) }
    }

    /// Fails if the states exceed the limit. The count then stops at the limit, so it does not
    /// depend on how many states a search counts at a time.
    pub fn count_without_polling(&mut self, states: u64) -> Result<(), Limit> {
        self.explored += states;
        if self.explored > self.state_limit {
            self.explored = self.state_limit;
            return Err(Limit::States);
        }
        Ok(())
    }

    pub fn reservation(&self, purpose: Purpose) -> Reservation {
        self.resources.memory.reservation(purpose)
    }

    /// A reservation for buffers that improve a search, and that need at most `max_bytes`.
    ///
    /// Normally the reservation is empty, and the search [grows](Self::grow_optional) it as far as
    /// other tasks allow. A reproducible search must not depend on other tasks, so it waits here
    /// for all of `max_bytes`, unless that much can never be free.
    pub fn optional_memory(&self, max_bytes: usize) -> Result<Reservation, Limit> {
        let mut reservation = self.reservation(Purpose::Optional);
        if self.is_reproducible() {
            let grow = |timeout| {
                let outcome = reservation.grow_or_wait(max_bytes, timeout);
                (outcome != Err(Shortage::Temporary)).then_some(())
            };
            self.wait_for_memory(grow)?;
        }
        Ok(reservation)
    }

    /// Grows a reservation of [`Self::optional_memory`], or records the shortage and returns false.
    pub fn grow_optional(&self, reservation: &mut Reservation, bytes: usize) -> bool {
        let has_grown = reservation.grow_optional(bytes);
        if !has_grown {
            self.task.record_memory_shortage();
        }
        has_grown
    }

    /// [Waits](crate::limits::Task::wait) for at most the rest of the current share.
    pub fn wait<T>(&self, block: impl FnMut(Duration) -> Option<T>) -> Result<T, Limit> {
        self.task.wait(self.time_for_later, block)
    }

    /// Like [`Self::wait`], but if the time ends, the lack of memory is reported as the cause.
    pub fn wait_for_memory<T>(&self, block: impl FnMut(Duration) -> Option<T>) -> Result<T, Limit> {
        let outcome = self.wait(block);
        if matches!(outcome, Err(Limit::Time)) {
            self.task.record_memory_shortage();
            return Err(Limit::Memory);
        }
        outcome
    }
}
