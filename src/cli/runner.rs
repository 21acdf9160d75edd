//! Runs a command's operations, and sees to the cache at the end.

use std::cell::Cell;
use std::time::Duration;

use super::failure::tell;
use crate::api::{Operation, Problem};
use crate::limits::Budget;
use crate::solver::Solver;

pub(super) struct Runner {
    solver: Solver,
    was_timed: Cell<bool>,
    ran_out_of_time: Cell<bool>,
}

impl Runner {
    pub fn new(solver: Solver) -> Self {
        Self { solver, was_timed: false.into(), ran_out_of_time: false.into() }
    }

    pub fn run<O: Operation>(
        &self,
        operation: &O,
        timeout: Option<Duration>,
    ) -> Result<O::Reply, Problem> {
        let budget = Budget::new(timeout);
        let reply = operation.run(&self.solver, &budget);
        self.was_timed.update(|before| before || timeout.is_some());
        self.ran_out_of_time.update(|before| before || budget.remaining().is_zero());
        reply
    }
}

impl Drop for Runner {
    /// Tables may still be being built. Finishing them spares the next run the wait, but whoever
    /// sets a time wants the command to end by then.
    fn drop(&mut self) {
        if !self.solver.is_filling_cache() {
            return;
        }
        if !self.was_timed.get() {
            self.solver.wait_for_tables();
        } else if self.ran_out_of_time.get() {
            tell(
                "the tables were not built in time; one run without a timeout puts them in the cache",
            );
        }
    }
}
