//! Gives IDA* the best heuristic that is to be had.

use std::task::Poll;
use std::time::Duration;

use super::Solver;
use super::plan::Scale;
use crate::limits::{Aim, Limit};
use crate::search::idastar::{self, BoundedSearch, ConflictSearch, PatternSearch};
use crate::search::{Algorithm, Run};
use crate::tables::Demand;

/// How long a board is tried before its tables are asked for, so that an easy one never needs them.
const FIRST_TRY: Duration = Duration::from_millis(3);
/// Further tries while they are built. Trying for longer would only slow the build.
const LATER_TRIES: [Duration; 2] = [Duration::from_millis(15), Duration::from_millis(75)];

/// The least time in which waiting for a large board's tables pays: to load them, and to build them.
const WORTH_A_LOAD: Duration = Duration::from_millis(500);
const WORTH_A_BUILD: Duration = Duration::from_secs(5);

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
        let (puzzle, goal, scale) =
            (run.puzzle(), run.puzzle().goal(), Scale::of(run.puzzle().size()));
        let without_tables = |run: &mut Run<'_>| job(&mut ConflictSearch::new(puzzle), run);
        if let Some(heuristic) = scale.has_patterns().then(|| self.patterns.get(goal)).flatten() {
            return job(&mut PatternSearch::new(puzzle, &heuristic), run);
        }
        if !scale.waits_for_patterns() {
            return without_tables(run);
        }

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
        let (puzzle, goal) = (run.puzzle(), run.puzzle().goal());
        let is_proven_in = |time, run: &mut Run<'_>| {
            run.within(time, |run| idastar::solve(&mut ConflictSearch::new(puzzle), run)).is_ok()
        };
        if self.patterns.get(goal).is_some()
            || is_proven_in(FIRST_TRY.min(run.remaining() / 30), run)
        {
            return Ok(());
        }
        run.check()?;
        let is_near = self.patterns.is_near(goal);
        if run.remaining() < if is_near { WORTH_A_LOAD } else { WORTH_A_BUILD } {
            // With less time than this, a board would gain nothing from the tables.
            if run.remaining() > LATER_TRIES[0] {
                self.patterns.ask(goal, Demand::Passing);
            }
            return Ok(());
        }
        if !is_near && is_proven_in(LATER_TRIES[1], run) {
            return Ok(());
        }
        let mut parts = None;
        let is_settled = || {
            parts = parts.take().or_else(|| self.patterns.ask(goal, Demand::Waiting));
            // While another set is being built, this one may be next.
            let is_refused = || !self.patterns.backlog().heavy;
            parts.as_ref().map_or_else(is_refused, |parts| parts.poll().is_ready()).then_some(())
        };
        let _ = run.within(run.remaining() / 3, |run| run.wait_for(is_settled));
        Ok(())
    }
}
