//! Random solvable boards. Which board a seed gives is a promise, except where a search picks it.

use super::{Effort, SolveError, Solver, require_at_most};
use crate::puzzle::{Board, Puzzle, Random};
use crate::search::{Budget, OutOfBudget, Progress, bfs, idastar};
use crate::tables::{FullTables, Packed};

/// What kind of board to make.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub goal: Board,
    pub seed: u64,
    /// The length that its shortest path must have.
    pub length: Option<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum ScrambleError {
    /// No board is farther from the goal than `at_most`.
    NoSuchBoard {
        at_most: usize,
    },
    Search(SolveError),
}

impl Recipe {
    pub fn effort(&self) -> Effort {
        match (self.length, self.goal.size().cells()) {
            (Some(_), ..=FullTables::MAX_CELLS) => Effort::Brief,
            (Some(_), ..=Packed::MAX_CELLS) => Effort::Search,
            _ => Effort::Instant,
        }
    }
}

impl Solver {
    /// A board, and the length of its shortest path if that is known.
    pub(crate) fn scramble(
        &self,
        Recipe { goal, seed, length }: &Recipe,
        budget: &Budget,
    ) -> Result<(Board, Option<usize>), ScrambleError> {
        let mut random = Random::new(*seed);
        let solved = Puzzle::solved(goal.clone());
        let is_small = goal.size().cells() <= FullTables::MAX_CELLS;
        let Some(length) = *length else {
            let board = random.scramble(goal);
            let length =
                is_small.then(|| self.full.solve(&solved.starting_at(board.clone())).0.len());
            return Ok((board, length));
        };
        if is_small {
            let board = bfs::pick_at_distance(goal, length, &mut random)
                .map_err(|at_most| ScrambleError::NoSuchBoard { at_most })?;
            return Ok((board, Some(length)));
        }

        require_at_most(Packed::MAX_CELLS, goal.size()).map_err(ScrambleError::Search)?;
        if length > farthest(goal) {
            return Err(ScrambleError::NoSuchBoard { at_most: farthest(goal) });
        }
        let mut progress = Progress::default();
        let board = self.climb(solved, length, &mut random, &mut progress, budget);
        self.usage.record_explored(progress.explored);
        match board {
            Ok(board) => Ok((board, Some(length))),
            Err(OutOfBudget) => Err(ScrambleError::Search(SolveError::search_limit(progress))),
        }
    }

    /// Wanders away from the goal until a board is at least `length` moves from it, then follows
    /// its shortest path back to exactly that distance. `progress` keeps the farthest reached.
    fn climb(
        &self,
        mut puzzle: Puzzle,
        length: usize,
        random: &mut Random,
        progress: &mut Progress,
        budget: &Budget,
    ) -> Result<Board, OutOfBudget> {
        const MAX_WALKS: usize = 64;
        let (mut distance, mut walks) = (0, 1);
        loop {
            // Overshooting by little keeps the proofs cheap.
            let moves = length - distance + random.below(distance / 2 + 2);
            // Walks rarely lead outward from a far board, so each round picks among more of them.
            let candidates =
                (0..walks).map(|_| puzzle.starting_at(random.walk(puzzle.start(), moves)));
            let candidate = candidates.max_by_key(idastar::estimate).expect("there is a walk");
            walks = (2 * walks).min(MAX_WALKS);

            let mut proof = Progress { lower_bound: 0, ..*progress };
            let path = self.shortest_path(&candidate, &mut proof, budget);
            progress.explored = proof.explored;
            let path = path?;
            progress.raise_bound(path.len());
            if let Some(excess) = path.len().checked_sub(length) {
                return Ok(candidate.start().after(&path[..excess]).expect("the path is legal"));
            }
            // Accepting a small loss gets it off a local peak.
            if path.len() + 2 >= distance {
                (puzzle, distance) = (candidate, path.len());
            }
            budget.check()?;
        }
    }
}

/// A distance that no board of 10 to 16 cells exceeds: the published radius for a goal with a corner
/// blank, plus the blank's way from a corner.
fn farthest(goal: &Board) -> usize {
    let size = goal.size();
    let from_corner = match (size.rows().min(size.cols()), size.cells()) {
        (2, 10) => 55,
        (2, 12) | (4, 16) => 80,
        (2, 14) => 108,
        (3, 12) => 53,
        (3, 15) => 84,
        _ => 140,
    };
    from_corner
        + size
            .corners()
            .map(|corner| size.distance(corner, goal.blank()))
            .into_iter()
            .min()
            .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::puzzle::{Goal, Size};
    use crate::solver::Algorithm;
    use crate::solver::tests::{SOLVER, ample, solve};

    fn scramble(
        side: (usize, usize),
        seed: u64,
        length: Option<usize>,
    ) -> Result<Board, ScrambleError> {
        let goal = Goal::BlankLast.board(Size::new(side.0, side.1).unwrap());
        SOLVER.scramble(&Recipe { goal, seed, length }, &ample()).map(|(board, _)| board)
    }

    /// These are promised to callers. If this fails, mend the generator, never the test.
    #[test]
    fn a_seed_keeps_its_board() {
        for (size, seed, length, board) in [
            ((3, 3), 0, None, "2 8 4/1 6 5/0 3 7"),
            ((3, 3), 42, None, "5 8 4/3 0 2/7 1 6"),
            ((2, 3), 1, None, "1 0 2/4 5 3"),
            ((4, 4), 7, None, "13 11 15 3/9 14 8 1/10 4 2 5/7 12 0 6"),
            ((3, 5), 9_007_199_254_740_991, None, "8 11 0 5 7/12 10 1 13 9/4 3 6 14 2"),
            ((3, 3), 7, Some(20), "3 5 6/1 4 2/8 7 0"),
            ((3, 3), 1, Some(31), "6 4 7/8 5 0/3 2 1"),
            ((2, 4), 5, Some(12), "5 7 1 3/6 2 4 0"),
        ] {
            assert_eq!(scramble(size, seed, length).unwrap().to_string(), board);
        }
    }

    #[test]
    fn a_length_is_met_exactly() {
        let lengths = [((3, 3), 0..32), ((2, 2), 0..7), ((3, 4), 0..48), ((4, 4), 0..56)];
        for (size, lengths) in lengths {
            for length in lengths {
                let board = scramble(size, length as u64, Some(length)).unwrap();
                let puzzle = Puzzle::with_goal(board, Goal::BlankLast);
                assert_eq!(solve(&puzzle, Algorithm::Auto).moves().len(), length);
            }
        }
    }

    #[test]
    fn a_length_beyond_the_farthest_board_is_refused() {
        for (size, at_most) in [((2, 2), 6), ((2, 3), 21), ((4, 2), 36), ((3, 3), 31), ((4, 4), 80)]
        {
            let outcome = scramble(size, 0, Some(at_most + 1));
            assert_eq!(outcome, Err(ScrambleError::NoSuchBoard { at_most }));
        }
    }

    #[test]
    fn each_solvable_unsolved_board_is_equally_likely() {
        let mut counts = HashMap::new();
        for seed in 0..11_000 {
            *counts.entry(scramble((2, 2), seed, None).unwrap()).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 11);
        for (board, count) in counts {
            let puzzle = Puzzle::with_goal(board, Goal::BlankLast);
            assert!(puzzle.is_solvable() && puzzle.start() != puzzle.goal());
            assert!((880..1120).contains(&count), "{count}");
        }
    }
}
