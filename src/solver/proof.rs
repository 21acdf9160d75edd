//! Gives IDA* the best heuristic that is to be had.

use std::task::Poll;
use std::time::Duration;

use super::Solver;
use super::plan::Scale;
use crate::limits::{Aim, Budget, Limit};
use crate::search::idastar::{self, BoundedSearch, ConflictSearch, PatternSearch};
use crate::search::{Algorithm, Run};
use crate::tables::{Demand, Parts};

/// How long a board is tried before its tables are asked for, so that an easy one never needs them.
const FIRST_TRY: Duration = Duration::from_millis(3);
/// Further tries while they are built. Trying for longer would only slow the build.
const LATER_TRIES: [Duration; 2] = [Duration::from_millis(15), Duration::from_millis(75)];

/// The least time in which waiting for a large board's tables pays: to load them, and to build them.
const WORTH_A_LOAD: Duration = Duration::from_millis(500);
const WORTH_A_BUILD: Duration = Duration::from_secs(5);
/// Requests with less time than this would gain nothing from them.
const WORTH_ASKING: Duration = Duration::from_millis(15);
/// So that what the default budget proves comes no later under a larger one.
const TRY_BEFORE_WAITING: Duration = Budget::DEFAULT;

impl Solver {
    /// Gives the whole run to `job`, with no plan.
    pub(super) fn prove<T>(
        &self,
        run: &mut Run<'_>,
        job: impl Fn(&mut dyn BoundedSearch, &mut Run<'_>) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        run.hand_to(Algorithm::IdaStar, Aim::Prove);
        let _core = run.cores().claim();
        if Scale::of(run.puzzle().size()) == Scale::Large {
            self.fetch_tables(run)?;
        }
        self.with_best_search(run, job)
    }

    /// Runs `job` on the best search for the puzzle. It may be stopped and run again on a better one.
    pub(super) fn with_best_search<T>(
        &self,
        run: &mut Run<'_>,
        job: impl Fn(&mut dyn BoundedSearch, &mut Run<'_>) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let (puzzle, scale) = (run.puzzle(), Scale::of(run.puzzle().size()));
        let without_tables = |run: &mut Run<'_>| job(&mut ConflictSearch::new(puzzle), run);
        let parts = scale.has_patterns().then(|| self.patterns.find(puzzle.goal())).flatten();
        match parts.as_ref().map(Parts::poll).zip(parts) {
            Some((Poll::Ready(Some(heuristic)), _)) => {
                job(&mut PatternSearch::new(puzzle, &heuristic), run)
            }
            _ if scale.waits_for_patterns() => self.with_light_set(run, job),
            Some((Poll::Pending, parts)) => {
                let outcome = run.until(move || parts.poll().is_ready(), without_tables);
                outcome.or_else(|_| run.check().and_then(|()| self.with_best_search(run, job)))
            }
            _ => without_tables(run),
        }
    }

    /// Has the missing tables built, and waits for them unless `job` can soon do without.
    fn with_light_set<T>(
        &self,
        run: &mut Run<'_>,
        job: impl Fn(&mut dyn BoundedSearch, &mut Run<'_>) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let (puzzle, goal) = (run.puzzle(), run.puzzle().goal());
        let without_tables = |run: &mut Run<'_>| job(&mut ConflictSearch::new(puzzle), run);
        if let Ok(outcome) = run.within(FIRST_TRY, without_tables) {
            return Ok(outcome);
        }
        let parts = self.patterns.request(goal);
        for time in LATER_TRIES {
            run.check()?;
            if parts.poll().is_ready() || self.patterns.is_near(goal) {
                break;
            }
            if let Ok(outcome) = run.within(time, without_tables) {
                return Ok(outcome);
            }
        }
        let poll = || if let Poll::Ready(outcome) = parts.poll() { Some(outcome) } else { None };
        match run.wait_for_tables(poll)? {
            Some(heuristic) => job(&mut PatternSearch::new(puzzle, &heuristic), run),
            None => without_tables(run),
        }
    }

    /// Asks for a large board's tables, unless it is proven without them at once. They take seconds
    /// to build, so it waits only if the time is ample, and for at most a third of it.
    pub(super) fn fetch_tables(&self, run: &mut Run<'_>) -> Result<(), Limit> {
        let goal = run.puzzle().goal();
        // In order, so that a scramble does not depend on when the tables came.
        let is_proven_in = |time, run: &mut Run<'_>| {
            run.within(time, |run| self.with_best_search(run, idastar::solve_in_order)).is_ok()
        };
        if self.patterns.get(goal).is_some()
            || is_proven_in(FIRST_TRY.min(run.remaining() / 30), run)
        {
            return Ok(());
        }
        run.check()?;
        let (time, is_near) = (run.remaining(), self.patterns.is_near(goal));
        let will_wait = time >= if is_near { WORTH_A_LOAD } else { WORTH_A_BUILD };
        if time >= WORTH_ASKING {
            self.patterns.ask(goal, if will_wait { Demand::Waiting } else { Demand::Passing });
        }
        if will_wait && (is_near || !is_proven_in(TRY_BEFORE_WAITING, run)) {
            // If the wait runs out, the search starts without them.
            let _ = run.within(time / 3, |run| self.wait_for_heavy_set(run));
        }
        Ok(())
    }

    /// Leaves the run's core to the build, which gets only what no search wants.
    fn wait_for_heavy_set(&self, run: &Run<'_>) -> Result<(), Limit> {
        let ask = || match self.patterns.ask(run.puzzle().goal(), Demand::Waiting) {
            // Another set is being built, and this one may be next.
            None if self.patterns.backlog().heavy => None,
            answer => Some(answer),
        };
        let Some(parts) = run.wait_for(ask)? else { return Ok(()) };
        run.wait_for(|| parts.poll().is_ready().then_some(()))
    }
}
