//! Iterative-deepening A*: depth-first passes under a rising bound on the path's length.

mod conflicts;
mod patterns;

use std::ops::ControlFlow;

pub(crate) use self::conflicts::ConflictSearch;
pub(crate) use self::patterns::PatternSearch;
use super::{Budget, OutOfBudget, Progress};
use crate::puzzle::{Move, MoveOrder, Puzzle};

/// A depth-first search of one puzzle, cut off by an estimate that never overestimates and always
/// has the parity of the true length.
pub(crate) trait BoundedSearch {
    fn estimate(&self) -> usize;

    /// Makes it try moves in `order` and prune no shortest path. Otherwise it may keep only one.
    fn keep_every_path(&mut self, order: MoveOrder);

    /// Shows `visit` the paths of `length` moves, in order, until it breaks. No path may be shorter,
    /// and `length` must have the estimate's parity.
    fn for_each_path(
        &mut self,
        length: usize,
        progress: &mut Progress,
        budget: &Budget,
        visit: &mut Visitor<'_>,
    ) -> Result<(), OutOfBudget>;
}

pub(crate) type Visitor<'a> = dyn FnMut(Vec<Move>) -> ControlFlow<()> + 'a;

/// A lower bound that takes no tables and no search.
pub(crate) fn estimate(puzzle: &Puzzle) -> usize {
    ConflictSearch::new(puzzle).estimate()
}

/// A shortest path, or `None` once it is proven that no path is shorter than `to_beat`. It resumes
/// from `progress.lower_bound`, which it raises as it goes.
pub(crate) fn solve(
    search: &mut dyn BoundedSearch,
    to_beat: usize,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, OutOfBudget> {
    progress.raise_bound(search.estimate());
    // All paths between two boards have the same parity, so every other length can be skipped.
    progress.lower_bound += (progress.lower_bound + search.estimate()) % 2;
    let mut found = None;
    while progress.lower_bound < to_beat {
        search.for_each_path(progress.lower_bound, progress, budget, &mut |path| {
            found = Some(path);
            ControlFlow::Break(())
        })?;
        if found.is_some() {
            break;
        }
        progress.lower_bound += 2;
    }
    Ok(found)
}
