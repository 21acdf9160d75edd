//! Random solvable boards. Which board a seed gives is a promise, except where a search picks it.

mod climb;
mod stretch;

use super::plan::Shuffle;
use super::{Options, SolveError, Solver};
use crate::limits::Budget;
use crate::puzzle::{Board, Puzzle, Random};
use crate::search::bfs;

/// What kind of board to make.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) goal: Board,
    pub(crate) seed: u64,
    pub(crate) length: Option<usize>,
}

/// A board that can reach its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Scramble {
    board: Board,
    length: Option<usize>,
}

impl Recipe {
    /// Any board that can reach `goal` but is not `goal`, all equally likely. A seed gives the same
    /// board in every release, except with a length on more than 9 cells.
    pub fn new(goal: Board, seed: u64) -> Self {
        Self { goal, seed, length: None }
    }

    /// Asks for a board whose shortest path has exactly so many moves.
    #[must_use]
    pub fn length(self, moves: usize) -> Self {
        Self { length: Some(moves), ..self }
    }
}

impl Scramble {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The length of its shortest path, if that is known.
    pub fn length(&self) -> Option<usize> {
        self.length
    }
}

impl Solver {
    /// Makes a random solvable board. Of the options, only the timeout and cancelling apply.
    ///
    /// ```
    /// use slidesolve::{Goal, Options, Recipe, Size, Solver};
    ///
    /// let recipe = Recipe::new(Goal::BlankLast.board(Size::new(3, 3)?), 7).length(20);
    /// let scramble = Solver::new().scramble(&recipe, &Options::default())?;
    /// assert_eq!(scramble.board().to_string(), "3 5 6/1 4 2/8 7 0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// With a length: if no board has it, or if none is found in time.
    pub fn scramble(&self, recipe: &Recipe, options: &Options) -> Result<Scramble, SolveError> {
        self.scramble_within(recipe, &options.budget())
    }

    pub(crate) fn scramble_within(
        &self,
        recipe: &Recipe,
        budget: &Budget,
    ) -> Result<Scramble, SolveError> {
        let (goal, mut random) = (&recipe.goal, Random::new(recipe.seed));
        let solved = Puzzle::solved(goal.clone());
        let board = match Shuffle::new(recipe) {
            Shuffle::Uniform { is_measured } => {
                let board = random.scramble(goal);
                let measure = || self.full.solve(&solved.starting_at(board.clone())).0.len();
                return Ok(Scramble { length: is_measured.then(measure), board });
            }
            Shuffle::Pick(length) => bfs::pick_at_distance(goal, length, &mut random)
                .map_err(|at_most| SolveError::NoSuchBoard { at_most })?,
            Shuffle::Search(ascent) if ascent.length > farthest(goal) => {
                return Err(SolveError::NoSuchBoard { at_most: farthest(goal) });
            }
            Shuffle::Search(ascent) => match self.stretch(&solved, ascent, &mut random, budget)? {
                (board, distance) if distance == ascent.length => board,
                reached => self.climb(&solved, reached, ascent, &mut random, budget)?,
            },
        };
        Ok(Scramble { board, length: recipe.length })
    }
}

/// A distance that no board of 10 cells or more exceeds: the published radius for a goal with a corner
/// blank, plus the blank's way from a corner.
fn farthest(goal: &Board) -> usize {
    let size = goal.size();
    let from_corner = match (size.rows().min(size.cols()), size.cells()) {
        (2, 10) => 55,
        (2, 12) | (4, 16) => 80,
        (2, 14) => 108,
        (3, 12) => 53,
        (3, 15) => 84,
        (2, 16) => 140,
        // With none published: the reduction moves a tile a step in under eight moves.
        (_, cells) => 8 * cells * (size.rows() + size.cols()),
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
    use crate::search::{Algorithm, idastar};
    use crate::solver::tests::{SOLVER, ample, solve};

    fn scramble(
        side: (usize, usize),
        seed: u64,
        length: Option<usize>,
    ) -> Result<Board, SolveError> {
        let goal = Goal::BlankLast.board(Size::new(side.0, side.1).unwrap());
        SOLVER.scramble(&Recipe { goal, seed, length }, &ample()).map(|it| it.board)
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
    fn a_length_is_met_exactly_on_any_size() {
        for size in [(4, 5), (2, 13), (5, 5), (6, 6), (3, 20), (32, 32)] {
            for length in [0, 1, 2, 17, 44] {
                let board = scramble(size, length as u64, Some(length)).unwrap();
                let puzzle = Puzzle::with_goal(board, Goal::BlankLast);
                assert_eq!(solve(&puzzle, Algorithm::IdaStar).moves().len(), length);
            }
        }
        let far = Puzzle::with_goal(scramble((32, 32), 1, Some(1000)).unwrap(), Goal::BlankLast);
        assert_eq!(idastar::estimate(&far), 1000);
    }

    #[test]
    fn a_climb_goes_on_where_a_stretch_gives_up() {
        let puzzle = Puzzle::with_goal(scramble((2, 9), 1, Some(85)).unwrap(), Goal::BlankLast);
        assert!(idastar::estimate(&puzzle) < 85);
        assert_eq!(solve(&puzzle, Algorithm::IdaStar).moves().len(), 85);
    }

    #[test]
    fn a_length_beyond_the_farthest_board_is_refused() {
        for (size, at_most) in [((2, 2), 6), ((2, 3), 21), ((4, 2), 36), ((3, 3), 31), ((4, 4), 80)]
        {
            let outcome = scramble(size, 0, Some(at_most + 1));
            assert_eq!(outcome, Err(SolveError::NoSuchBoard { at_most }));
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
