use std::fmt;

use super::Algorithm;
use crate::puzzle::{Move, Puzzle};
use crate::search::{Budget, Progress, beam, idastar, reduction};

/// A path to the goal, and what is known about it. Displays as its moves' letters.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) moves: Vec<Move>,
    pub(super) algorithm: Algorithm,
    pub(super) progress: Progress,
}

impl Solution {
    /// A path that is known to be a shortest one.
    pub(super) fn shortest(moves: Vec<Move>, algorithm: Algorithm, explored: u64) -> Self {
        Self { progress: Progress { lower_bound: moves.len(), explored }, moves, algorithm }
    }

    /// The constructive solver's path, with the bound that takes no search.
    pub(super) fn by_reduction(puzzle: &Puzzle) -> Self {
        let progress = Progress { lower_bound: idastar::estimate(puzzle), explored: 0 };
        Self { moves: reduction::solve(puzzle), algorithm: Algorithm::Reduction, progress }
    }

    /// Takes the best path that beam search finds within the budget, if that is shorter.
    pub(super) fn shorten(&mut self, puzzle: &Puzzle, budget: &Budget) {
        if let Some(moves) = beam::solve(puzzle, self.moves.len(), &mut self.progress, budget) {
            (self.moves, self.algorithm) = (moves, Algorithm::Beam);
        }
    }

    /// Replays the path, since a loud failure is better than a wrong answer.
    pub(super) fn checked(self, puzzle: &Puzzle) -> Self {
        assert!(puzzle.is_solved_by(&self.moves), "the path of {} misses the goal", self.algorithm);
        self
    }

    /// The blank's moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it is proven that no path is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound()
    }

    /// A length that no path is shorter than.
    pub fn lower_bound(&self) -> usize {
        self.progress.lower_bound
    }

    /// How many states were expanded.
    pub fn explored(&self) -> u64 {
        self.progress.explored
    }

    /// What produced the moves; never [`Algorithm::Auto`].
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| step.fmt(f))
    }
}

/// Why there is no [`Solution`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// No sequence of moves leads to the goal.
    Unsolvable,
    /// The board has too many cells for what was asked.
    #[non_exhaustive]
    TooLarge {
        /// The most cells that would have worked.
        max_cells: usize,
    },
    /// An exact search ran out of time or of room for states.
    #[non_exhaustive]
    SearchLimit {
        /// A length that no path is shorter than.
        lower_bound: usize,
        /// How many states were expanded.
        explored: u64,
    },
}

impl SolveError {
    pub(super) fn search_limit(Progress { lower_bound, explored }: Progress) -> Self {
        Self::SearchLimit { lower_bound, explored }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable => f.write_str("no sequence of moves leads to the goal"),
            Self::TooLarge { max_cells } => {
                write!(f, "this works only on boards of up to {max_cells} cells")
            }
            Self::SearchLimit { lower_bound, explored } => write!(
                f,
                "the search reached its limit after {explored} states; \
                 no path is shorter than {lower_bound} moves"
            ),
        }
    }
}

impl std::error::Error for SolveError {}
