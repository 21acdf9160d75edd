//! Every shortest path.

use std::ops::ControlFlow;

use super::{SolveError, Solver, require_at_most};
use crate::puzzle::{Move, MoveOrder, Puzzle};
use crate::search::idastar::PatternSearch;
use crate::search::{Budget, OutOfBudget, Progress};
use crate::tables::{Packed, Pruning};

#[derive(Debug)]
pub(crate) struct AllPaths {
    pub length: usize,
    pub count: u64,
    /// As many of them as were asked for, in order.
    pub first: Vec<Vec<Move>>,
}

impl Solver {
    /// Counts the shortest paths of a puzzle of up to 16 cells, and lists the first `limit`.
    pub(crate) fn all_paths(
        &self,
        puzzle: &Puzzle,
        order: MoveOrder,
        limit: usize,
        budget: &Budget,
    ) -> Result<AllPaths, SolveError> {
        if !puzzle.is_solvable() {
            return Err(SolveError::Unsolvable);
        }
        require_at_most(Packed::MAX_CELLS, puzzle.size())?;
        let mut progress = Progress::default();
        let paths = self.enumerate(puzzle, order, limit, &mut progress, budget);
        self.usage.record_explored(progress.explored);
        paths.map_err(|OutOfBudget| SolveError::search_limit(progress))
    }

    fn enumerate(
        &self,
        puzzle: &Puzzle,
        order: MoveOrder,
        limit: usize,
        progress: &mut Progress,
        budget: &Budget,
    ) -> Result<AllPaths, OutOfBudget> {
        let length = self.shortest_path(puzzle, progress, budget)?.len();
        let heuristic = self.wait_for_heuristic(puzzle, budget)?;
        let pruning = Pruning::of_reversals(puzzle.size());
        let mut paths = AllPaths { length, count: 0, first: Vec::new() };
        let mut search = PatternSearch::new(puzzle, &heuristic).with_moves(order, &pruning);
        search.for_each_path(length, progress, budget, |path| {
            paths.count += 1;
            if paths.first.len() < limit {
                paths.first.push(path);
            }
            ControlFlow::<()>::Continue(())
        })?;
        Ok(paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::tests::{SOLVER, ample, every_puzzle, puzzle};

    fn all(puzzle: &Puzzle) -> AllPaths {
        SOLVER.all_paths(puzzle, MoveOrder::default(), 100, &ample()).unwrap()
    }

    #[test]
    fn published_counts() {
        for (board, count) in [("23415x768", 4), ("085672341", 64), ("0xfe169b4c0a73d852", 2)] {
            let paths = all(&puzzle(board));
            assert_eq!((paths.count, paths.first.len()), (count, count as usize));
            assert!(paths.first.iter().all(|path| puzzle(board).is_solved_by(path)));
            let as_numbers = |path: &Vec<Move>| Vec::from_iter(path.iter().map(|&step| step as u8));
            assert!(paths.first.iter().map(as_numbers).is_sorted_by(|a, b| a < b));
        }
        assert_eq!(all(&puzzle("0xfe169b4c0a73d852")).length, 52);
    }

    #[test]
    fn the_unsolved_3x3_boards_have_500_880_in_all() {
        let goal = "123456780".parse().unwrap();
        let unsolved = every_puzzle(&goal).filter(|it| it.is_solvable() && *it.start() != goal);
        assert_eq!(unsolved.map(|puzzle| all(&puzzle).count).sum::<u64>(), 500_880);
    }
}
