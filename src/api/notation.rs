//! The caller's notation: their tile numbers, and whether their letters describe the blank or the
//! tile. Replies use the same notation.

use serde::Serialize;

use super::Id;
use crate::puzzle::{Board, Direction, Move, Numbering, Puzzle};
use crate::read::moves::MoveReader;

/// The details of one move.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Step {
    /// The move's letter, in the request's `direction`.
    #[serde(rename = "move")]
    #[cfg_attr(test, schema(value_type = String, pattern = "^[udlr]$"))]
    pub letter: char,
    /// The tile that slides.
    pub tile: i32,
    /// The cell that the tile leaves, counted from 0 in reading order.
    pub from: usize,
    /// The cell that the tile enters.
    pub to: usize,
}

/// One of two boards in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhichBoard {
    First,
    Second,
}

#[derive(Clone, Debug)]
pub(crate) struct Notation {
    pub numbering: Numbering,
    pub(super) direction: Direction,
    /// Which board was the goal, if `board` held two boards.
    pub goal_position: Option<WhichBoard>,
    /// The lines of `board` and `goal` that were skipped.
    pub ignored: Vec<String>,
    pub id: Option<Id>,
}

impl Notation {
    /// The approximate memory of the ignored lines and the id, both here and in a reply.
    pub(super) fn footprint(&self) -> usize {
        let texts = self.ignored.iter().map(String::as_str).chain(self.id.iter().map(Id::as_json));
        texts.map(|text| 128 + 4 * text.len()).sum()
    }

    pub(super) fn move_reader<'a>(&self, puzzle: &'a Puzzle) -> MoveReader<'a> {
        MoveReader { puzzle, numbering: self.numbering, direction: self.direction }
    }

    pub(super) fn letters(&self, moves: &[Move]) -> String {
        moves.iter().map(|&step| self.direction.translate(step).letter()).collect()
    }

    /// Describes each move of a legal path.
    pub fn steps(&self, start: &Board, moves: &[Move]) -> Vec<Step> {
        let mut board = start.clone();
        moves.iter().map(|&step| self.step(&mut board, step)).collect()
    }

    /// Describes a legal move, and applies it to `board`.
    pub(super) fn step(&self, board: &mut Board, step: Move) -> Step {
        let to = board.blank();
        let tile = board.slide(step).expect("the solver's moves are legal");
        let letter = self.direction.translate(step).letter();
        Step { letter, tile: self.numbering.number(tile), from: board.blank(), to }
    }
}
