//! The ways into the board reader, which pick the reader for a value's form.

use std::borrow::Cow;
use std::str::FromStr;

use super::grid::{Declared, Known, too_many_boards};
use super::source::Source;
use super::text::{self, Boards};
use super::{array, json, plain, setting, word};
#[cfg(feature = "server")]
use crate::puzzle::Size;
use crate::puzzle::{Board, BoardError, Numbering};

/// Reads a board, or a start and its goal.
pub(crate) fn boards(source: Source<'_>, declared: Declared) -> Result<Boards, BoardError> {
    read(source, Known::start(declared))
}

/// Reads one board and the numbering that it is written in.
pub(crate) fn board(
    source: Source<'_>,
    declared: Declared,
) -> Result<(Board, Numbering), BoardError> {
    boards(source, declared).and_then(only_one)
}

/// Reads a goal, which takes its size and its numbering from the start.
#[cfg(feature = "server")]
pub(crate) fn goal(
    source: Source<'_>,
    size: Size,
    numbering: Numbering,
) -> Result<Board, BoardError> {
    read(source, Known::goal(size, numbering)).and_then(only_one).map(|(goal, _)| goal)
}

/// Refuses a goal that would be wrong for every board that fits `declared`.
#[cfg(feature = "server")]
pub(crate) fn check_goal(source: Source<'_>, declared: Declared) -> Result<(), BoardError> {
    board(source, declared).map(drop).or_else(|error| {
        // The board may yet bring the size, and tiles that count from 0.
        let all_rows = Size::SIDES
            .map(Some)
            .filter(|&rows| declared.rows.is_none_or(|_| rows == declared.rows));
        let mut guesses = all_rows.flat_map(|rows| {
            [declared.blank, declared.blank.or(Some(-1))].map(|blank| Declared {
                rows,
                blank,
                ..declared
            })
        });
        guesses.any(|declared| board(source, declared).is_ok()).then_some(()).ok_or(error)
    })
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut declared = Declared::default();
        let rest = setting::lift(text, |setting| {
            let number = word::number(setting.value);
            let side =
                number.and_then(|number| usize::try_from(number).ok()).filter(|&side| side > 0);
            match &*setting.name {
                "rows" if side.is_some() => declared.rows = side,
                "cols" if side.is_some() => declared.cols = side,
                "blank" if number.is_some() => declared.blank = number,
                _ => return false,
            }
            true
        });
        board(Source::Text(rest.as_deref().unwrap_or(text)), declared).map(|(board, _)| board)
    }
}

fn only_one(boards: Boards) -> Result<(Board, Numbering), BoardError> {
    boards.goal.map_or(Ok((boards.start, boards.numbering)), |_| Err(too_many_boards(2)))
}

/// A string is unwrapped once. Each further level would be another copy of the input.
pub(super) fn unquoted(source: Source<'_>) -> Result<Cow<'_, str>, BoardError> {
    let string = match source {
        Source::Text(text) if text.contains('"') => json::embedded(text).and_then(json::string),
        Source::Text(_) => None,
        Source::Json(value) if value.starts_with(['"', '[']) => json::string(value),
        Source::Json(value) => return Err(array::not_an_array(value)),
    };
    Ok(string.unwrap_or(source.as_str().into()))
}

fn read(source: Source<'_>, known: Known) -> Result<Boards, BoardError> {
    let text = &*unquoted(source)?;
    if let Some(board) = plain::read(text, known) {
        return Ok(board.into());
    }
    match json::embedded_array(text) {
        Some(array) => read_array(array, known),
        None => text::read(text, known),
    }
}

fn read_array(array: &str, known: Known) -> Result<Boards, BoardError> {
    array::read(array, known).map(Boards::from).or_else(|error| {
        // Telling a start from its goal is the text reader's job.
        let is_pair = |boards: &Boards| boards.goal.is_some();
        text::read(array, known).ok().filter(is_pair).ok_or(error)
    })
}
