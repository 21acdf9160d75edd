//! Every shortest path.

use std::ops::ControlFlow;

use super::{SolveError, Solver, require_at_most};
use crate::puzzle::{Move, MoveOrder, Puzzle};
use crate::search::idastar::{self, BoundedSearch};
use crate::search::{Budget, OutOfBudget, Progress};
use crate::tables::Packed;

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
        let paths = self.with_search(puzzle, budget, |search, budget| {
            enumerate(search, order, limit, &mut progress, budget)
        });
        self.usage.record_explored(progress.explored);
        paths.map_err(|OutOfBudget| SolveError::search_limit(progress))
    }
}

fn enumerate(
    search: &mut dyn BoundedSearch,
    order: MoveOrder,
    limit: usize,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<AllPaths, OutOfBudget> {
    idastar::solve(search, usize::MAX, progress, budget)?;
    let mut paths = AllPaths { length: progress.lower_bound, count: 0, first: Vec::new() };
    search.keep_every_path(order);
    search.for_each_path(paths.length, progress, budget, &mut |path| {
        paths.count += 1;
        if paths.first.len() < limit {
            paths.first.push(path);
        }
        ControlFlow::Continue(())
    })?;
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::puzzle::Random;
    use crate::search::bfs;
    use crate::search::idastar::{ConflictSearch, PatternSearch};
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
    fn both_searches_list_the_same_paths_in_any_order() {
        let mut random = Random::new(1);
        for order in ["udlr", "rldu", "lurd"].map(|it| MoveOrder::from_letters(it).unwrap()) {
            for puzzle in [random.puzzle(3, 3), random.puzzle(2, 4), random.puzzle(3, 3)] {
                let list = |search: &mut dyn BoundedSearch| {
                    enumerate(search, order, 100, &mut Progress::default(), &ample()).unwrap().first
                };
                let heuristic = SOLVER.wait_for_heuristic(&puzzle, &ample()).unwrap();
                let paths = list(&mut PatternSearch::new(&puzzle, &heuristic));
                assert_eq!(paths, list(&mut ConflictSearch::new(&puzzle)));
                let by_bfs = bfs::solve(&puzzle, order, &mut Progress::default(), &ample());
                assert_eq!(paths[0], by_bfs.unwrap());
            }
        }
    }

    #[test]
    fn an_easy_board_waits_for_no_tables() {
        let (easy, no_time) = (puzzle("123456789abcde0f"), Budget::new(Duration::ZERO));
        let paths = Solver::new().all_paths(&easy, MoveOrder::default(), 9, &no_time);
        assert_eq!(paths.unwrap().first, [[Move::Right]]);
    }

    #[test]
    fn the_unsolved_3x3_boards_have_500_880_in_all() {
        let goal = "123456780".parse().unwrap();
        SOLVER.wait_for_heuristic(&puzzle("123456780"), &ample()).unwrap();
        let unsolved = every_puzzle(&goal).filter(|it| it.is_solvable() && *it.start() != goal);
        assert_eq!(unsolved.map(|puzzle| all(&puzzle).count).sum::<u64>(), 500_880);
    }
}
