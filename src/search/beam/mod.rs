//! Anytime beam search, for short paths on boards that are too large for a proof.
//!
//! | Module | Job |
//! |---|---|
//! | this one | Divides the time among attempts, and keeps the shortest path. |
//! | [`attempt`] | Builds one complete path from one or more searches. |
//! | [`search`] | Runs one beam search, guided by the [`learned`] cost. |
//! | [`expander`] | Generates and evaluates the children of a level's nodes. |
//! | [`parallel`] | Divides a level among idle cores. |
//! | [`width`] | Chooses the beam's width from the time that remains. |
//! | [`tile_costs`] | Steers the beam away from detours of expensive tiles. |
//! | [`segments`] | Shortens an existing path by solving its segments again. |
//!
//! All times here are parts of [`Run::remaining`], so they also work under a state limit.

mod attempt;
mod cost_function;
mod cursor;
mod expander;
pub(crate) mod learned;
mod line;
mod padded_board;
mod parallel;
mod search;
mod segments;
#[cfg(test)]
mod tests;
mod tile_costs;
mod width;

use std::time::Duration;

use self::attempt::Variant;
use self::width::TimedWidth;
use super::Run;
use super::idastar::{BoundedSearch, LinearConflictSearch};
use crate::limits::Limit;
use crate::puzzle::{Metric, Puzzle};

/// The share of time for a first, narrow attempt. It measures how many levels the later attempts
/// must spread their time over.
const FIRST_ATTEMPT_SHARE: f64 = 0.03;
/// About the shortest time that one level takes. The first attempt is skipped if its share leaves
/// less time than this for each level.
const MIN_LEVEL_TIME: Duration = Duration::from_micros(2);
/// The share of time for shortening the caller's path, which may be better than any attempt that
/// fits in the budget.
const GIVEN_PATH_SHARE: f64 = 0.4;
/// Up to this many cells, results vary so much that two attempts are better than a single attempt
/// with twice the beam width.
const MAX_CELLS_FOR_TWO_ATTEMPTS: usize = 50;

/// The share of the remaining time for each [bounded attempt](has_bounded_attempts).
const BOUNDED_ATTEMPT_SHARE: f64 = 0.2;

/// Offers shorter and shorter paths until the time ends. The run must already have a path.
pub(crate) fn improve(run: &mut Run<'_>) -> Result<(), Limit> {
    let mut attempts = Attempts { levels: guess_levels(run), count: 0, was_exhaustive: false };
    let first_budget = run.remaining().mul_f64(FIRST_ATTEMPT_SHARE);
    if first_budget >= MIN_LEVEL_TIME * attempts.levels as u32 {
        attempts.make(run, Variant(0), first_budget)?;
    }
    if run.is_path_given() && !attempts.was_exhaustive {
        // The error only says that this share of the time has ended.
        let _ = run.with_share(GIVEN_PATH_SHARE, segments::shorten);
    }
    while has_bounded_attempts(run.puzzle()) && !run.is_proven() && !attempts.was_exhaustive {
        let variant = Variant(attempts.count);
        attempts.make(run, variant, run.remaining().mul_f64(BOUNDED_ATTEMPT_SHARE))?;
    }
    let mut share =
        if run.puzzle().size().cells() <= MAX_CELLS_FOR_TWO_ATTEMPTS { 0.5 } else { 1.0 };
    for variant in (0..).map(Variant) {
        if attempts.was_exhaustive || run.is_proven() {
            break;
        }
        let before = run.remaining();
        attempts.make(run, variant, before.mul_f64(share))?;
        let after = run.remaining();
        // An attempt with much less time than the previous one is unlikely to beat it.
        if after < before.saturating_sub(after) / 8 && !attempts.was_exhaustive {
            return segments::shorten(run);
        }
        share = 1.0;
    }
    Ok(())
}

/// Whether each attempt searches only for paths that are cheaper than the best one. On a small
/// board with tile costs, many such attempts are better than a few wide ones.
fn has_bounded_attempts(puzzle: &Puzzle) -> bool {
    puzzle.metric().has_costs()
        && puzzle.size().cells() <= MAX_CELLS_FOR_TWO_ATTEMPTS
        && attempt::fits_single_search(puzzle)
}

/// A rough guess at the number of levels in an attempt, before any has been made.
fn guess_levels(run: &Run<'_>) -> usize {
    let puzzle = run.puzzle();
    let length = match puzzle.metric() {
        // The multi-tile lower bound is too weak for this, whereas the single-tile one is not.
        Metric::MultiTile => LinearConflictSearch::new(puzzle).heuristic_value() * 3 / 4,
        _ => 2 * run.lower_bound(),
    };
    puzzle.moves_for_length(length.min(run.incumbent_length()))
}

struct Attempts {
    /// The expected number of levels in the next attempt.
    levels: usize,
    /// The number of attempts so far.
    count: usize,
    /// Whether an attempt kept every board, so that further attempts are not worthwhile.
    was_exhaustive: bool,
}

impl Attempts {
    fn make(&mut self, run: &mut Run<'_>, variant: Variant, time: Duration) -> Result<(), Limit> {
        run.check()?;
        let (puzzle, incumbent_length) = (run.puzzle(), run.incumbent_length());
        let mut control = TimedWidth::new(run, time, self.levels);
        control.length_to_beat = has_bounded_attempts(puzzle).then_some(incumbent_length);
        self.count += 1;
        let path = attempt::path(puzzle, variant, &mut control);
        self.levels = if variant.0 == 0 || has_bounded_attempts(puzzle) {
            control.levels_done()
        } else {
            self.levels.min(control.levels_done())
        };
        let (has_pruned, was_single_search) =
            (control.has_pruned(), control.searches_started() <= 1);
        drop(control);
        path.into_iter().for_each(|path| run.offer(path));
        self.was_exhaustive = !has_pruned
            && match has_bounded_attempts(puzzle) {
                // An improvement tightens the bound, so the next attempt can find yet another path.
                true => run.incumbent_length() == incumbent_length,
                false => was_single_search && attempt::fits_single_search(puzzle),
            };
        run.check()
    }
}
