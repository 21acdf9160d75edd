//! Iterative-deepening A*: depth-first passes under a rising bound on the path's length.

mod conflicts;
mod patterns;

pub(crate) use self::conflicts::ConflictSearch;
pub(crate) use self::patterns::PatternSearch;
use super::{Budget, OutOfBudget, Progress};
use crate::puzzle::{Move, Puzzle};

/// A depth-first search of one puzzle, cut off by an estimate that never overestimates and always
/// has the parity of the true length.
pub(crate) trait BoundedSearch {
    fn estimate(&self) -> usize;

    /// A path of `length` moves, if there is one. No path may be shorter, and `length` must have
    /// the estimate's parity.
    fn find(
        &mut self,
        length: usize,
        progress: &mut Progress,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, OutOfBudget>;
}

/// A lower bound that takes no tables and no search.
pub(crate) fn estimate(puzzle: &Puzzle) -> usize {
    ConflictSearch::new(puzzle).estimate()
}

/// A shortest path, or `None` once it is proven that no path is shorter than `to_beat`. It resumes
/// from `progress.lower_bound`, which it raises as it goes.
pub(crate) fn solve(
    search: &mut impl BoundedSearch,
    to_beat: usize,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, OutOfBudget> {
    progress.raise_bound(search.estimate());
    // All paths between two boards have the same parity, so every other length can be skipped.
    progress.lower_bound += (progress.lower_bound + search.estimate()) % 2;
    while progress.lower_bound < to_beat {
        if let Some(path) = search.find(progress.lower_bound, progress, budget)? {
            return Ok(Some(path));
        }
        progress.lower_bound += 2;
    }
    Ok(None)
}
