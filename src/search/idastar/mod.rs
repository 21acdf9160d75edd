//! Iterative-deepening A* (IDA*): repeated depth-first searches under an increasing bound on the
//! path's length.
//!
//! Each iteration that finds no path raises the run's lower bound. The search ends when the lower
//! bound equals the length of the best path. In the single-tile metric, [`patterns`] implements the
//! iterations with pattern databases, and [`conflicts`] without any tables. [`multi_tile`] has both
//! kinds for its metric. With tile costs, the [`textbook`] version of IDA* runs instead.

mod batched;
mod conflicts;
mod multi_tile;
mod patterns;

pub(crate) use self::conflicts::{
    LinearConflictSearch, NO_GOAL_CELL, Point, count_conflicts, point,
};
use self::multi_tile::{ColourSearch, CrossingSearch};
pub(crate) use self::patterns::{Direction, GROWTH_PER_ITERATION, PatternSearch};
use super::{Run, textbook};
use crate::limits::Limit;
use crate::puzzle::{Metric, Move, MoveOrder, Puzzle};
use crate::tables::GoalTables;

/// A depth-first search of one puzzle, pruned by an admissible heuristic.
pub(crate) trait BoundedSearch {
    fn heuristic_value(&self) -> usize;

    /// Offers short paths, which need not be shortest. This should take only a small fraction of
    /// the time of the next iteration.
    fn search_upper_bound(&mut self, _run: &mut Run<'_>) -> Result<(), Limit> {
        Ok(())
    }

    /// Runs one iteration, and returns a path of `length` moves if there is one. The caller must
    /// have ruled out shorter paths, and `length` must be [rounded](Puzzle::round_up_bound).
    ///
    /// If a search with tables is stopped, its next call continues the same iteration.
    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit>;

    /// Calls `visit` for every path of `length` moves, in `order`. The conditions of
    /// [`Self::first_path`] apply.
    fn for_each_path(
        &mut self,
        _length: usize,
        _order: MoveOrder,
        _run: &mut Run<'_>,
        _visit: &mut Visitor<'_>,
    ) -> Result<(), Limit> {
        unreachable!("the planner lists paths only in the single-tile metric")
    }
}

pub(crate) type Visitor<'a> = dyn FnMut(Vec<Move>) + 'a;

/// The search that uses `tables` as its heuristic.
pub(crate) fn with_tables(puzzle: &Puzzle, tables: GoalTables) -> Box<dyn BoundedSearch + '_> {
    match tables {
        GoalTables::SingleTile(heuristic) => Box::new(PatternSearch::new(puzzle, &heuristic)),
        GoalTables::MultiTile(heuristic) => Box::new(ColourSearch::new(puzzle, heuristic)),
    }
}

/// The search whose heuristic needs no tables. The puzzle must not have tile costs.
pub(crate) fn without_tables(puzzle: &Puzzle) -> Box<dyn BoundedSearch> {
    match puzzle.metric() {
        Metric::SingleTile => Box::new(LinearConflictSearch::new(puzzle)),
        Metric::MultiTile => Box::new(CrossingSearch::new(puzzle)),
        Metric::Costs(_) => unreachable!("the planner uses the textbook searches for costs"),
    }
}

/// A lower bound that needs no tables and no search. In the single-tile metric, the puzzle must
/// have a single goal.
pub(crate) fn heuristic_value(puzzle: &Puzzle) -> usize {
    match puzzle.metric() {
        Metric::Costs(_) => textbook::lower_bound(puzzle),
        Metric::SingleTile | Metric::MultiTile => without_tables(puzzle).heuristic_value(),
    }
}

/// Finds and proves a shortest path. Upper-bound searches run between the iterations.
pub(crate) fn solve(search: &mut dyn BoundedSearch, run: &mut Run<'_>) -> Result<(), Limit> {
    find_shorter_than(0, search, run)
}

/// Like [`solve`], with the metric's heuristic that needs no tables.
pub(crate) fn solve_without_tables(run: &mut Run<'_>) -> Result<(), Limit> {
    solve(&mut *without_tables(run.puzzle()), run)
}

/// Like [`solve`], but also ends as soon as the run has a path of fewer than `length` moves.
pub(crate) fn find_shorter_than(
    length: usize,
    search: &mut dyn BoundedSearch,
    run: &mut Run<'_>,
) -> Result<(), Limit> {
    deepen(search, run, length, |search, run| search.search_upper_bound(run))
}

/// Like [`solve`], but without upper-bound searches. It is slower, but returns the first shortest
/// path in the default move order, whichever heuristic `search` uses.
pub(crate) fn solve_in_order(
    search: &mut dyn BoundedSearch,
    run: &mut Run<'_>,
) -> Result<(), Limit> {
    deepen(search, run, 0, |_, _| Ok(()))
}

fn deepen(
    search: &mut dyn BoundedSearch,
    run: &mut Run<'_>,
    length_to_beat: usize,
    before_iteration: fn(&mut dyn BoundedSearch, &mut Run<'_>) -> Result<(), Limit>,
) -> Result<(), Limit> {
    let puzzle = run.puzzle();
    run.raise_bound(puzzle.round_up_bound(run.lower_bound().max(search.heuristic_value())));
    loop {
        before_iteration(search, run)?;
        if run.is_proven() || run.incumbent_length() < length_to_beat {
            return Ok(());
        }
        let length = run.lower_bound();
        match search.first_path(length, run)? {
            Some(path) => run.offer(path),
            None => run.raise_bound(puzzle.round_up_bound(length + 1)),
        }
    }
}
