//! Counts and lists all shortest paths.

use super::plan::check_listing;
use super::{Options, SolveError, Solver};
use crate::limits::{Limit, Task};
use crate::puzzle::{Move, MoveOrder, Puzzle};
use crate::search::Run;
use crate::search::idastar::{self, BoundedSearch};

/// The shortest paths of a puzzle. A solved puzzle has one: the empty path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ShortestPaths {
    length: usize,
    count: u64,
    first: Vec<Vec<Move>>,
}

impl ShortestPaths {
    /// The number of moves in each path.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The total number of shortest paths.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The first paths, up to the requested limit, sorted by the [move order](Options::order).
    pub fn first(&self) -> &[Vec<Move>] {
        &self.first
    }
}

impl Solver {
    /// Counts the shortest paths of a puzzle of up to 25 cells, and lists the first `limit`. Of the
    /// options, only the move order, the limits, cancellation and the progress callback apply.
    ///
    /// ```
    /// use slidesolve::{Goal, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("2 3 4 1 5 x 7 6 8".parse()?, Goal::BlankLast);
    /// let paths = Solver::new().shortest_paths(&puzzle, 3, &Options::default())?;
    /// assert_eq!((paths.length(), paths.count(), paths.first().len()), (19, 4, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is unsolvable or too large, if more than one board satisfies its goal, or if
    /// the search is stopped.
    pub fn shortest_paths(
        &self,
        puzzle: &Puzzle,
        limit: usize,
        options: &Options,
    ) -> Result<ShortestPaths, SolveError> {
        let puzzle = &options.puzzle_with_metric(puzzle);
        options.with_task(self, |task| {
            let order = options.method.order.unwrap_or_default();
            self.shortest_paths_with_task(puzzle, limit, order, task)
        })
    }

    pub(crate) fn shortest_paths_with_task(
        &self,
        puzzle: &Puzzle,
        limit: usize,
        order: MoveOrder,
        task: &Task<'_>,
    ) -> Result<ShortestPaths, SolveError> {
        check_listing(puzzle)?;
        let mut run = self.new_run(puzzle, None, task);
        run.start_reporting();
        self.prove(&mut run, &|search, run| enumerate(search, order, limit, run))
            .map_err(|limit| SolveError::stopped(&run, limit))
    }
}

fn enumerate(
    search: &mut dyn BoundedSearch,
    order: MoveOrder,
    limit: usize,
    run: &mut Run<'_>,
) -> Result<ShortestPaths, Limit> {
    idastar::solve(search, run)?;
    let mut paths = ShortestPaths { length: run.lower_bound(), count: 0, first: Vec::new() };
    search.for_each_path(paths.length, order, run, &mut |path| {
        paths.count += 1;
        if paths.first.len() < limit {
            paths.first.push(path);
        }
    })?;
    paths.first.iter().for_each(|path| run.assert_solves(path));
    Ok(paths)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::puzzle::Random;
    use crate::search::idastar::{LinearConflictSearch, PatternSearch};
    use crate::solver::tests::{SOLVER, ample_time, every_puzzle, heuristic, puzzle, with_run};

    fn all(puzzle: &Puzzle) -> ShortestPaths {
        SOLVER.shortest_paths(puzzle, 100, &ample_time()).unwrap()
    }

    #[test]
    fn path_counts_match_published_values() {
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
    fn searches_with_and_without_databases_list_the_same_paths_in_any_move_order() {
        let mut random = Random::new(1);
        for order in ["udlr", "rldu", "lurd"].map(|order| order.parse().unwrap()) {
            for puzzle in [random.puzzle(3, 3), random.puzzle(2, 4), random.puzzle(3, 3)] {
                let list = |search: &mut dyn BoundedSearch| {
                    with_run(&puzzle, |run| enumerate(search, order, 100, run)).unwrap().first
                };
                let heuristic = heuristic(puzzle.goal());
                let paths = list(&mut PatternSearch::new(&puzzle, &heuristic));
                assert_eq!(paths, list(&mut LinearConflictSearch::new(&puzzle)));
                let by_bfs = SOLVER.solve(&puzzle, &ample_time().order(order));
                assert_eq!(paths[0], by_bfs.unwrap().moves());
            }
        }
    }

    #[test]
    fn an_easy_board_does_not_wait_for_databases() {
        let (easy, no_time) = (puzzle("123456789abcde0f"), ample_time().timeout(Duration::ZERO));
        let paths = Solver::new().shortest_paths(&easy, 9, &no_time);
        assert_eq!(paths.unwrap().first, [[Move::Right]]);
    }

    #[test]
    fn the_unsolved_3x3_boards_have_500_880_shortest_paths_in_total() {
        let goal = "123456780".parse().unwrap();
        heuristic(&goal);
        let unsolved =
            every_puzzle(&goal).filter(|puzzle| puzzle.is_solvable() && *puzzle.start() != goal);
        assert_eq!(unsolved.map(|puzzle| all(&puzzle).count).sum::<u64>(), 500_880);
    }
}
