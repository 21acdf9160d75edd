//! Gives IDA* the best heuristic that is to be had.

use std::task::Poll;
use std::time::Duration;

use super::Solver;
use super::plan::Scale;
use crate::limits::Limit;
use crate::search::Run;
use crate::search::idastar::{BoundedSearch, ConflictSearch, PatternSearch};

/// How long a board is tried before its tables are asked for, so that an easy one never needs them.
const FIRST_TRY: Duration = Duration::from_millis(3);
/// Further tries while they are built. Trying for longer would only slow the build.
const LATER_TRIES: [Duration; 2] = [Duration::from_millis(15), Duration::from_millis(75)];

impl Solver {
    /// Runs `job` on the best search for the puzzle. It may be stopped and run again on a better one.
    pub(super) fn with_best_search<T>(
        &self,
        run: &mut Run<'_>,
        job: impl Fn(&mut dyn BoundedSearch, &mut Run<'_>) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let (puzzle, goal) = (run.puzzle(), run.puzzle().goal());
        let without_tables = |run: &mut Run<'_>| job(&mut ConflictSearch::new(puzzle), run);
        if !Scale::of(puzzle.size()).has_patterns() {
            return without_tables(run);
        }
        if let Some(heuristic) = self.patterns.get(goal) {
            return job(&mut PatternSearch::new(puzzle, &heuristic), run);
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
}
