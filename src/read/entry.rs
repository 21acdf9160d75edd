//! The entry points of the board reader, which choose a parser by the form of the input.

use std::borrow::Cow;
use std::str::FromStr;

use super::grid::too_many_boards;
use super::{Declared, Result, array, json, partial_goal, plain, setting, text, word};
use crate::puzzle::{Board, BoardError, BoardErrorKind, Numbering, Size};

/// The value of a request field, in the form in which it arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    /// Free text, which may happen to be JSON.
    Text(&'a str),
    /// One well-formed JSON value.
    Json(&'a str),
}

impl<'a> Source<'a> {
    /// The value exactly as it was written.
    pub fn as_str(self) -> &'a str {
        let (Self::Text(written) | Self::Json(written)) = self;
        written
    }

    pub fn has_wildcard(self) -> bool {
        partial_goal::has_wildcard(&self.text().unwrap_or(self.as_str().into()))
    }

    /// The text, or the contents of the JSON string.
    pub fn text(self) -> Option<Cow<'a, str>> {
        if let Self::Json(value) = self { json::string(value) } else { Some(self.as_str().into()) }
    }
}

/// The result of parsing a text: one board, or a start and its goal. `T` is a numbered or a
/// labelled board.
#[derive(Clone, Debug)]
pub(crate) struct ParsedBoards<T = Board> {
    pub start: T,
    pub goal: Option<T>,
    /// The cells of a numbered goal that were written as `?`. They hold the tiles that the goal
    /// does not mention.
    pub wildcards: Vec<usize>,
    pub numbering: Numbering,
    pub is_goal_first: bool,
    /// The skipped lines to list in the reply. Comments, size lines and understood captions are not
    /// listed.
    pub ignored: Vec<String>,
}

impl<T> ParsedBoards<T> {
    pub fn single(start: T, numbering: Numbering) -> Self {
        let (wildcards, ignored) = Default::default();
        Self { start, goal: None, wildcards, numbering, is_goal_first: false, ignored }
    }

    pub(super) fn with_second(self, second: T, is_goal_first: bool) -> Self {
        let (start, goal) = if is_goal_first { (second, self.start) } else { (self.start, second) };
        Self { start, goal: Some(goal), is_goal_first, ..self }
    }

    pub(super) fn only_one(self) -> Result<Self> {
        if self.goal.is_none() { Ok(self) } else { Err(too_many_boards(2)) }
    }
}

/// Reads exactly one board.
pub(crate) fn board(source: Source<'_>, declared: Declared) -> Result<ParsedBoards> {
    complete_boards(source, declared)?.only_one()
}

/// Reads a goal, which takes its size and its numbering from the start, and may have wildcards.
pub(crate) fn goal(source: Source<'_>, size: Size, numbering: Numbering) -> Result<ParsedBoards> {
    board(source, Declared::of_goal(size, numbering))
        .or_else(|error| partial_goal::read(source, size, numbering).unwrap_or(Err(error)))
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self> {
        let mut declared = Declared::default();
        if let Some(plain) = plain::read(text, declared) {
            return Ok(plain.start);
        }
        let mut settings = setting::find(text);
        settings.retain(|setting| {
            let number = word::number(&setting.value);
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
        board(Source::Text(&setting::remove(text, &settings)), declared).map(|boards| boards.start)
    }
}

/// Removes the quotes of a JSON string. A string nested in a string stays quoted, because each
/// level would need another copy of the input.
pub(super) fn unquoted(source: Source<'_>) -> Result<Cow<'_, str>> {
    let string = match source {
        Source::Text(text) if text.contains('"') => json::embedded(text).and_then(json::string),
        Source::Text(_) => None,
        Source::Json(value) if value.starts_with(['"', '[']) => json::string(value),
        Source::Json(value) => return Err(array::not_an_array(value)),
    };
    Ok(string.unwrap_or(source.as_str().into()))
}

/// Reads a board, or a start and its goal. The goal may have wildcards.
pub(crate) fn boards(source: Source<'_>, declared: Declared) -> Result<ParsedBoards> {
    complete_boards(source, declared)
        .or_else(|error| partial_goal::read_pair(source, declared).unwrap_or(Err(error)))
}

fn complete_boards(source: Source<'_>, declared: Declared) -> Result<ParsedBoards> {
    let text = &*unquoted(source)?;
    if let Some(board) = plain::read(text, declared) {
        return Ok(board);
    }
    let Some(array) = json::embedded_array(text) else { return text::read(text, declared) };
    // Only the text reader can recognize two or more boards.
    array::read(array, declared).or_else(|error| match text::read(array, declared) {
        Ok(pair) if pair.goal.is_some() => Ok(pair),
        Err(many) if many.kind() == BoardErrorKind::TooManyBoards => Err(many),
        _ => Err(error),
    })
}
