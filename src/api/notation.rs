//! The caller's own way of writing a puzzle: their tile numbers and their sense of direction.

use serde::Serialize;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::params::named;
use super::{Field, Params, Problem};
use crate::puzzle::{
    Board, BoardErrorKind, Goal, Move, Numbering, Puzzle, Remedy, Size, names, quote,
};
use crate::read::{self, Boards, Declared, Source};

/// The causes of `invalid_board` that only a request can have.
const UNKNOWN_GOAL: &str = "unknown_goal";
const GOAL_REQUIRED: &str = "goal_required";

/// Whose movement the letters name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Direction {
    #[default]
    Blank,
    Tile,
}

impl Direction {
    pub fn other(self) -> Self {
        match self {
            Self::Blank => Self::Tile,
            Self::Tile => Self::Blank,
        }
    }

    /// Turns the blank's move into the caller's, and the caller's into the blank's.
    pub fn translate(self, step: Move) -> Move {
        match self {
            Self::Blank => step,
            Self::Tile => step.opposite(),
        }
    }
}

/// One move, spelled out.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Step {
    /// The move's letter, in the request's `direction`.
    #[serde(rename = "move")]
    #[cfg_attr(test, schema(value_type = String, pattern = "^[udlr]$"))]
    pub letter: char,
    /// The tile that slides.
    tile: i32,
    /// The cell that it leaves, counted from 0 in reading order.
    pub from: usize,
    /// The cell that it enters.
    pub to: usize,
}

/// One of two boards in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    First,
    Second,
}

impl Place {
    pub(super) fn of_goal(is_reversed: bool) -> Self {
        if is_reversed { Self::First } else { Self::Second }
    }
}

pub(super) fn two_goals() -> Problem {
    let error = BoardErrorKind::TooManyBoards
        .error("there are 2 boards here, a start and a goal, but a goal is given too");
    Problem::bad_board(Field::Board, &error.with_remedy(Remedy::OneGoal))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Notation {
    pub numbering: Numbering,
    pub direction: Direction,
    /// Which of them was the goal, if `board` held two boards.
    pub goal_place: Option<Place>,
}

impl Notation {
    pub fn letters(self, moves: &[Move]) -> String {
        moves.iter().map(|&step| self.direction.translate(step).letter()).collect()
    }

    /// Describes a legal move and makes it on `board`.
    pub fn step(self, board: &mut Board, step: Move) -> Step {
        let to = board.blank();
        let tile = board.slide(step).expect("the solver's moves are legal");
        let letter = self.direction.translate(step).letter();
        Step { letter, tile: self.numbering.number(tile), from: board.blank(), to }
    }
}

/// The fields that several requests share.
impl Params<'_> {
    pub(super) fn puzzle(&self) -> Result<(Puzzle, Notation), Problem> {
        let ((puzzle, goal_place), numbering) = match self.has_labels()? {
            true => (self.labelled_puzzle()?, Numbering::default()),
            false => self.numbered_puzzle()?,
        };
        Ok((puzzle, Notation { numbering, direction: self.direction()?, goal_place }))
    }

    fn numbered_puzzle(&self) -> Result<((Puzzle, Option<Place>), Numbering), Problem> {
        let Boards { start, goal, numbering, is_reversed } =
            read::boards(self.require(Field::Board)?, self.declared()?)
                .map_err(|error| self.bad_numbers(Field::Board, error))?;
        let place = goal.as_ref().map(|_| Place::of_goal(is_reversed));
        let goal = match goal {
            Some(_) if self.get(Field::Goal).is_some() => return Err(two_goals()),
            Some(goal) => goal,
            None => self.goal(start.size(), numbering)?,
        };
        let puzzle =
            Puzzle::new(start, goal).map_err(|error| Problem::bad_board(Field::Goal, &error))?;
        Ok(((puzzle, place), numbering))
    }

    pub fn declared(&self) -> Result<Declared, Problem> {
        Ok(Declared {
            rows: self.number(Field::Rows)?,
            cols: self.number(Field::Cols)?,
            blank: self.number(Field::Blank)?,
        })
    }

    pub(super) fn named_goal(&self) -> Option<Goal> {
        named(self.get(Field::Goal)?)
    }

    /// The goal, if it is given as a board.
    pub(super) fn written_goal(&self) -> Result<Option<Source<'_>>, Problem> {
        match self.get(Field::Goal).filter(|_| self.named_goal().is_none()) {
            Some(source) if !source.as_str().contains(char::is_numeric) => {
                let (names, found) = (names::<Goal>().join(", "), quote(source.as_str()));
                let fault = format!("expected a board, or one of {names}, but found {found}");
                let error = BoardErrorKind::NoBoard.error(fault);
                Err(self.bad_numbers(Field::Goal, error).caused_by(UNKNOWN_GOAL))
            }
            source => Ok(source),
        }
    }

    pub(super) fn goal(&self, size: Size, numbering: Numbering) -> Result<Board, Problem> {
        if let Some(source) = self.written_goal()? {
            return read::goal(source, size, numbering)
                .map_err(|error| self.bad_numbers(Field::Goal, error));
        }
        match self.named_goal() {
            None if numbering.has_inner_blank(size) => Err(Problem::invalid(
                Field::Goal,
                "required when the blank is neither the lowest nor the highest number",
            )
            .caused_by(GOAL_REQUIRED)),
            goal => Ok(goal.unwrap_or_default().board(size)),
        }
    }

    pub(super) fn direction(&self) -> Result<Direction, Problem> {
        Ok(self.one_of(Field::Direction, |_| true)?.unwrap_or_default())
    }
}
