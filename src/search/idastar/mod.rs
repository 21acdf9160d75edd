//! Iterative-deepening A*: depth-first passes under a rising bound on the path's length.

mod conflicts;
mod patterns;

use std::ops::ControlFlow;

pub(crate) use self::conflicts::ConflictSearch;
pub(crate) use self::patterns::PatternSearch;
use super::Run;
use crate::limits::Limit;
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
        run: &mut Run<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Limit>;
}

pub(crate) type Visitor<'a> = dyn FnMut(Vec<Move>) -> ControlFlow<()> + 'a;

/// A lower bound that takes no tables and no search.
pub(crate) fn estimate(puzzle: &Puzzle) -> usize {
    ConflictSearch::new(puzzle).estimate()
}

/// Raises the run's bound, pass by pass, until it finds a path that long or meets the best one.
pub(crate) fn solve(search: &mut dyn BoundedSearch, run: &mut Run<'_>) -> Result<(), Limit> {
    run.raise_bound(search.estimate());
    // All paths between two boards have the same parity, so every other length can be skipped.
    run.raise_bound(run.lower_bound() + (run.lower_bound() + search.estimate()) % 2);
    while !run.is_proven() {
        let (length, mut found) = (run.lower_bound(), None);
        search.for_each_path(length, run, &mut |path| {
            found = Some(path);
            ControlFlow::Break(())
        })?;
        match found {
            Some(path) => run.offer(path),
            None => run.raise_bound(length + 2),
        }
    }
    Ok(())
}
