//! Runs a command's searches, draws its status line and handles Ctrl-C. Before the command exits,
//! the runner finishes pending table builds for the disk cache.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{process, thread};

use clap::value_parser;

use super::failure::{Failure, print_message};
use super::status::Status;
use super::table_flags::cores;
use super::{help, signals};
use crate::limits::{Activity, Budget, BudgetOptions, Task};
use crate::solver::Solver;

const STATUS_INTERVAL: Duration = Duration::from_millis(100);
/// After Ctrl-C, the process exits after this long even if it is blocked on its output.
const INTERRUPT_GRACE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct ThreadsFlag {
    /// The number of threads that search, on different boards or on one hard board [default: the
    /// number of cores]
    #[arg(long, value_name = "N", help_heading = help::SEARCH)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsFlag {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }
}

pub(super) struct Runner {
    pub solver: Solver,
    pub threads: usize,
    pub status: Status,
    is_interrupted: Arc<AtomicBool>,
    had_timeout: AtomicBool,
    ran_out_of_time: AtomicBool,
}

impl Runner {
    /// Runs `command`. If it is interrupted by Ctrl-C, its exit code says so.
    pub fn with(
        solver: Solver,
        threads: usize,
        command: impl FnOnce(&Arc<Self>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (status, had_timeout, ran_out_of_time) = Default::default();
        let is_interrupted = signals::catch_interrupt()?;
        let runner = Self { solver, threads, status, is_interrupted, had_timeout, ran_out_of_time };
        let runner = Arc::new(runner);
        let monitored = Arc::clone(&runner);
        thread::Builder::new().name("status".into()).spawn(move || monitored.monitor())?;

        let outcome = command(&runner);
        let interrupt = runner.check_interrupt().inspect(|()| runner.finish_builds());
        runner.solver.databases.close();
        runner.status.close();
        match interrupt {
            Ok(()) => outcome,
            Err(interrupt) => Err(Failure {
                message: outcome.err().and_then(|failure| failure.message),
                ..interrupt
            }),
        }
    }

    /// Runs a job as a task, which Ctrl-C stops.
    pub fn run<T>(
        &self,
        budget: BudgetOptions,
        shows_progress: bool,
        job: impl FnOnce(&Solver, &Task<'_>) -> T,
    ) -> T {
        let is_interrupted = Arc::clone(&self.is_interrupted);
        let task =
            self.solver.task(budget.start().interrupted_by(move || is_interrupted.load(Relaxed)));
        if shows_progress && let Some(callback) = self.status.progress_callback() {
            task.report_progress_to(callback);
        }
        // Until the task holds its worker, another job's proof would borrow that worker.
        task.yield_now(Activity::Required);
        let result = job(&self.solver, &task);
        self.had_timeout.fetch_or(budget.timeout.is_some(), Relaxed);
        self.ran_out_of_time.fetch_or(task.budget.remaining().is_zero(), Relaxed);
        result
    }

    /// Fails if the user has pressed Ctrl-C.
    pub fn check_interrupt(&self) -> Result<(), Failure> {
        let interrupt = Failure { message: None, exit_code: signals::INTERRUPT_EXIT_CODE };
        if self.is_interrupted.load(Relaxed) { Err(interrupt) } else { Ok(()) }
    }

    /// Draws the status line until the process exits, and enforces [`INTERRUPT_GRACE`].
    fn monitor(&self) {
        let is_terminal = io::stderr().is_terminal();
        thread::sleep(STATUS_INTERVAL);
        while self.check_interrupt().is_ok() {
            if is_terminal {
                self.status.draw(self.solver.databases.running_build());
            }
            thread::sleep(STATUS_INTERVAL);
        }
        thread::sleep(INTERRUPT_GRACE);
        process::exit(signals::INTERRUPT_EXIT_CODE.into());
    }

    /// A build may still be running. Small databases are finished to save time on the next run,
    /// unless the user set a timeout. Large databases would delay the exit by seconds.
    fn finish_builds(&self) {
        let databases = &self.solver.databases;
        let [is_small_unsaved, is_large_unsaved] = databases.saveable_builds_running();
        let ran_out_of_time = self.ran_out_of_time.load(Relaxed);
        if is_large_unsaved && ran_out_of_time && io::stderr().is_terminal() {
            print_message(
                "with cached tables, more boards of this size are proven; see `slidesolve tables cache --help`",
            );
        }
        if is_small_unsaved && !self.had_timeout.load(Relaxed) {
            databases.finish_small_builds(Budget::MAX_TABLE_WAIT);
        } else if is_small_unsaved && ran_out_of_time {
            print_message(
                "the tables were not built in time; one run without a timeout puts them in the cache",
            );
        }
    }
}
