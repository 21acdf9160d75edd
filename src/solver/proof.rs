//! Shortest paths by IDA*, with the best heuristic that is to be had.

use std::sync::Arc;
use std::time::Duration;

use super::Solver;
use crate::puzzle::{Move, Puzzle};
use crate::search::idastar::{self, BoundedSearch, ConflictSearch, PatternSearch};
use crate::search::{Budget, OutOfBudget, Progress};
use crate::tables::{Heuristic, Packed};

/// The milliseconds of each try without tables, so that an easy board never waits for them. They
/// are ordered after the first. Trying for longer would only slow their build.
const TRIES_WITHOUT_TABLES: [u64; 3] = [3, 15, 75];
/// How often a search that waits for tables looks at its budget.
const WAITING_POLL: Duration = Duration::from_millis(5);

impl Solver {
    /// A shortest path, or `None` once it is proven that none is shorter than `to_beat`.
    pub(super) fn prove(
        &self,
        puzzle: &Puzzle,
        to_beat: usize,
        progress: &mut Progress,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, OutOfBudget> {
        self.with_search(puzzle, budget, |search, budget| {
            idastar::solve(search, to_beat, progress, budget)
        })
    }

    /// Runs `job` on the best search for the puzzle. It may be stopped and run again on a better one.
    pub(super) fn with_search<T>(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        mut job: impl FnMut(&mut dyn BoundedSearch, &Budget) -> Result<T, OutOfBudget>,
    ) -> Result<T, OutOfBudget> {
        if puzzle.size().cells() > Packed::MAX_CELLS {
            return job(&mut ConflictSearch::new(puzzle), budget);
        }
        let key = (puzzle.size(), puzzle.goal().blank());
        let mut tries = TRIES_WITHOUT_TABLES.into_iter().map(Duration::from_millis);
        let mut ready = self.patterns.get(key);
        while let (None, Some(time)) = (&ready, tries.next()) {
            match job(&mut ConflictSearch::new(puzzle), &budget.at_most(time)) {
                Ok(outcome) => return Ok(outcome),
                Err(OutOfBudget) => ready = self.patterns.order(key, Duration::ZERO),
            }
            budget.check()?;
        }
        let heuristic = ready.map_or_else(|| self.wait_for_heuristic(puzzle, budget), Ok)?;
        job(&mut PatternSearch::new(puzzle, &heuristic), budget)
    }

    pub(super) fn shortest_path(
        &self,
        puzzle: &Puzzle,
        progress: &mut Progress,
        budget: &Budget,
    ) -> Result<Vec<Move>, OutOfBudget> {
        Ok(self.prove(puzzle, usize::MAX, progress, budget)?.expect("any path beats usize::MAX"))
    }

    /// The pattern databases for a puzzle of up to 16 cells, which are built if need be.
    pub(super) fn wait_for_heuristic(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Arc<Heuristic>, OutOfBudget> {
        let key = (puzzle.size(), puzzle.goal().blank());
        loop {
            match self.patterns.order(key, budget.remaining().min(WAITING_POLL)) {
                Some(heuristic) => return Ok(heuristic),
                None => budget.check()?,
            }
        }
    }
}
