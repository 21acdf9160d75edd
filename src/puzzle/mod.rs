//! Boards, moves, goals and puzzles. Nothing here parses text or searches.

mod board;
mod error;
mod goal;
mod goal_set;
mod labelled_board;
mod labels;
mod metric;
mod moves;
mod numbering;
mod random;
mod replay;
#[cfg(feature = "serde")]
mod serde_impls;
mod size;
mod symmetry;

use std::sync::Arc;

pub use board::Board;
pub use error::{BoardError, BoardErrorKind, ParseError};
pub(crate) use error::{Remedy, names, quote, quote_line};
pub use goal::Goal;
pub(crate) use labelled_board::{LabelCell, LabelledBoard};
use labels::Labels;
pub(crate) use metric::Push;
pub use metric::{Metric, TileCosts};
pub(crate) use moves::{Direction, inverse};
pub use moves::{Move, MoveOrder};
pub(crate) use numbering::{Numbering, RawCell};
pub(crate) use random::Random;
pub(crate) use replay::{GivenAnswer, Replay};
pub use size::Size;
pub(crate) use symmetry::Symmetry;

/// A start and a goal of the same size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    is_solvable: bool,
    labels: Option<Arc<Labels>>,
    /// Every puzzle that is derived from this one keeps the metric.
    metric: Metric,
}

impl Puzzle {
    /// Pairs a start with any goal.
    ///
    /// # Errors
    /// If the two boards differ in size.
    pub fn new(start: Board, goal: Board) -> Result<Self, BoardError> {
        check_sizes(start.size(), goal.size())?;
        Ok(Self::new_unchecked(start, goal))
    }

    fn new_unchecked(start: Board, goal: Board) -> Self {
        debug_assert_eq!(start.size(), goal.size());
        let is_solvable = start.parity() == goal.parity();
        Self { start, goal, is_solvable, labels: None, metric: Metric::SingleTile }
    }

    /// A puzzle with this metric and without labels.
    fn with_boards(&self, start: Board, goal: Board) -> Self {
        Self { metric: self.metric.clone(), ..Self::new_unchecked(start, goal) }
    }

    /// Pairs a start with one of the named goals.
    pub fn with_goal(start: Board, goal: Goal) -> Self {
        let goal = goal.board(start.size());
        Self::new_unchecked(start, goal)
    }

    /// The start board.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The goal board. With [labels](Self::parse_labelled) or [wildcards](Self::parse_goal), it is
    /// one of the boards that satisfy the goal.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Whether any sequence of moves leads to the goal. Parity decides this without a search.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    /// Whether `moves` are all legal and end on the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.start.after(moves).is_some_and(|end| self.is_goal(&end))
    }

    pub(crate) fn size(&self) -> Size {
        self.start.size()
    }

    /// Whether the start can reach a named goal.
    pub(crate) fn can_reach(&self, goal: Goal) -> bool {
        let Some(labels) = self.labels() else {
            return goal.board(self.size()).parity() == self.start.parity();
        };
        let start = LabelledBoard::of(&self.start, labels);
        Self::labelled(&start, &start.sorted(goal)).is_ok_and(|puzzle| puzzle.is_solvable)
    }

    /// The number of boards that the start can reach. Saturates at `usize::MAX`.
    pub(crate) fn state_count(&self) -> usize {
        (3..=self.size().cells()).fold(1, usize::saturating_mul)
    }

    /// A puzzle that starts at its goal.
    pub(crate) fn solved(goal: Board) -> Self {
        Self::new_unchecked(goal.clone(), goal)
    }

    /// The puzzle with its start and goal exchanged. The result has no labels.
    pub(crate) fn reversed(&self) -> Self {
        self.with_boards(self.goal.clone(), self.start.clone())
    }

    /// The puzzle with the same goal and another start of the same size.
    pub(crate) fn starting_at(&self, start: Board) -> Self {
        match &self.labels {
            Some(labels) => {
                Self { metric: self.metric.clone(), ..Self::from_labels(start, Arc::clone(labels)) }
            }
            None => self.with_boards(start, self.goal.clone()),
        }
    }

    /// The puzzle with the same start and exactly one goal board, which has the same size.
    pub(crate) fn ending_at(&self, goal: Board) -> Self {
        self.with_boards(self.start.clone(), goal)
    }

    /// For each cell of the start, the *goal cell* of its tile: the cell where that tile must end.
    /// Searches identify tiles by their goal cells, so they work for any goal and any numbering.
    pub(crate) fn goal_cells(&self) -> Vec<u16> {
        let mut goal_cell_of = vec![0; self.size().cells()];
        for (cell, &tile) in self.goal.tiles().iter().enumerate() {
            goal_cell_of[usize::from(tile)] = cell as u16;
        }
        self.start.tiles().iter().map(|&tile| goal_cell_of[usize::from(tile)]).collect()
    }
}

fn check_sizes(start: Size, goal: Size) -> Result<(), BoardError> {
    let message = || format!("the goal is {goal} but the board is {start}");
    if start == goal { Ok(()) } else { Err(BoardErrorKind::SizeMismatch.error(message())) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(text: &str) -> Board {
        text.parse().unwrap()
    }

    #[test]
    fn solvability_depends_on_the_goal() {
        assert!(!Puzzle::with_goal(board("134802765"), Goal::BlankLast).is_solvable());
        assert!(Puzzle::with_goal(board("134802765"), Goal::Snail).is_solvable());
        assert!(!Puzzle::with_goal(board("123456789abcdfe0"), Goal::BlankLast).is_solvable());
        assert!(Puzzle::with_goal(board("123456789abcdfe0"), Goal::BlankFirst).is_solvable());
    }

    #[test]
    fn moves_keep_a_puzzle_solvable_and_swapping_two_tiles_makes_it_unsolvable() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let size = Size::new(2 + random.below(9), 2 + random.below(9)).unwrap();
            let goal = random.arrangement(size);
            let mut start = random.walk(&goal, 200);
            assert!(Puzzle::new(start.clone(), goal.clone()).unwrap().is_solvable());
            start.flip_parity();
            assert!(!Puzzle::new(start, goal).unwrap().is_solvable());
        }
    }

    #[test]
    fn a_goal_of_another_size_is_refused() {
        let error = Puzzle::new(board("123/450"), board("12/34/50")).unwrap_err();
        assert_eq!(error.to_string(), "the goal is 3x2 but the board is 2x3");
    }
}
