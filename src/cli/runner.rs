//! Runs a command's operations, and sees to the cache at the end.

use std::cell::Cell;
use std::io::{self, IsTerminal};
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
    /// Tables may still be being built. Finishing the light ones spares the next run the wait, but
    /// whoever sets a time wants the command to end by then. Heavy ones would hold it for seconds.
    fn drop(&mut self) {
        let Some(unsaved) = self.solver.unsaved_tables() else { return };
        let ran_out_of_time = self.ran_out_of_time.get();
        if unsaved.heavy && ran_out_of_time && io::stderr().is_terminal() {
            tell(
                "more is proven once the tables are in the cache; see `slidesolve tables cache --help`",
            );
        }
        if unsaved.light && !self.was_timed.get() {
            self.solver.wait_for_light_tables();
        } else if unsaved.light && ran_out_of_time {
            tell(
                "the tables were not built in time; one run without a timeout puts them in the cache",
            );
        }
    }
}
