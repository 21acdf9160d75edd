//! The one board reader, behind HTTP, the command line and `FromStr`.
//!
//! Text goes through [`lex`] (characters to tokens), [`text`] (what stands above the board) and
//! [`rows`] (tokens to rows of words). [`json`] makes rows of words directly. Both end in [`grid`]
//! (words to cells), and a [`Numbering`] checks the cells. Every step is linear in its input and
//! keeps a bounded amount of it.

mod grid;
pub(crate) mod json;
mod lex;
pub(crate) mod moves;
mod rows;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;
use std::str::FromStr;

use self::grid::Grid;
use crate::puzzle::{Board, BoardError, Numbering, Size};

/// A value in the form in which it arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    /// Free text, which may happen to be JSON.
    Text(&'a str),
    /// One well-formed JSON value.
    Json(&'a str),
}

impl<'a> Source<'a> {
    /// The value just as it was written.
    pub fn as_str(self) -> &'a str {
        let (Self::Text(written) | Self::Json(written)) = self;
        written
    }

    /// The text, or the contents of the JSON string.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(text) => Some(text.into()),
            Self::Json(value) => json::string(value),
        }
    }
}

/// What the caller said about a board besides its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub blank: Option<i32>,
}

/// Reads a board and the numbering that it is written in.
pub(crate) fn board(source: Source<'_>, hints: Hints) -> Result<(Board, Numbering), BoardError> {
    Reader { hints, numbering: None }.read(source)
}

/// Reads a goal, which takes its size and its numbering from the board.
pub(crate) fn goal(
    source: Source<'_>,
    size: Size,
    numbering: Numbering,
) -> Result<Board, BoardError> {
    let hints = Hints { rows: Some(size.rows()), cols: Some(size.cols()), blank: None };
    Reader { hints, numbering: Some(numbering) }.read(source).map(|(goal, _)| goal)
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        board(Source::Text(text), Hints::default()).map(|(board, _)| board)
    }
}

type Reading = Result<(Board, Numbering), BoardError>;

struct Reader {
    hints: Hints,
    numbering: Option<Numbering>,
}

impl Reader {
    fn read(&self, source: Source<'_>) -> Reading {
        let value = match source {
            Source::Text(text) => json::embedded(text),
            Source::Json(value) => Some(value),
        };
        // A string is unwrapped once. Each further level would be another copy of the input.
        let text = match value.map(|value| (value, json::string(value))) {
            Some((value, None)) => return self.check(&json::grid(value)?),
            Some((_, Some(text))) => text,
            None => return text::read(source.as_str(), self),
        };
        match json::embedded(&text).filter(|value| value.starts_with('[')) {
            Some(array) => self.check(&json::grid(array)?),
            None => text::read(&text, self),
        }
    }

    fn numbering(&self, grid: &Grid) -> Numbering {
        self.numbering.unwrap_or_else(|| Numbering::of_cells(&grid.cells, self.hints.blank))
    }

    fn check(&self, grid: &Grid) -> Reading {
        let numbering = self.numbering(grid);
        Ok((numbering.board(self.size(grid)?, &grid.cells)?, numbering))
    }

    fn size(&self, grid: &Grid) -> Result<Size, BoardError> {
        let Hints { rows, cols, .. } = self.hints;
        let cells = grid.cells.len();
        let fail = |message: String| Err(BoardError::new(message));
        match (grid.size, rows, cols) {
            (Some(size), Some(rows), Some(cols)) if (rows, cols) != (size.rows(), size.cols()) => {
                fail(format!("it is written as {size}, but should be {rows}x{cols}"))
            }
            (Some(size), Some(rows), _) if rows != size.rows() => {
                fail(format!("it is written as {size}, but `rows` is {rows}"))
            }
            (Some(size), _, Some(cols)) if cols != size.cols() => {
                fail(format!("it is written as {size}, but `cols` is {cols}"))
            }
            (Some(size), ..) => Ok(size),
            (None, Some(rows), Some(cols)) => Size::new(rows, cols),
            (None, Some(rows), None) if cells.is_multiple_of(rows) => Size::new(rows, cells / rows),
            (None, None, Some(cols)) if cells.is_multiple_of(cols) => Size::new(cells / cols, cols),
            (None, Some(rows), None) => fail(format!("{cells} cells do not fill {rows} rows")),
            (None, None, Some(cols)) => fail(format!("{cells} cells do not fill {cols} columns")),
            _ if cells < 4 => fail(format!("a board has at least 4 cells, but this has {cells}")),
            _ if cells.isqrt().pow(2) == cells => Size::new(cells.isqrt(), cells.isqrt()),
            _ => fail(format!(
                "{cells} cells do not make a square: check that no tile or blank is missing, \
                 or give `rows` or `cols`, or write the board in rows"
            )),
        }
    }
}

fn too_many_cells() -> BoardError {
    BoardError::new("there is too much here for one board: the largest is 32x32, or 1024 cells")
}
