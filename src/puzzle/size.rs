//! The size of a board, and the geometry of its cells. Cells are numbered from 0 in reading order.

use std::fmt;
use std::ops::RangeInclusive;

use super::{BoardError, BoardErrorKind, Move};

/// The rows and columns of a board, each from 2 to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    pub(crate) const SIDES: RangeInclusive<usize> = 2..=32;
    pub(crate) const MAX_CELLS: usize = *Self::SIDES.end() * *Self::SIDES.end();

    /// Makes a size.
    ///
    /// # Errors
    /// If a side is below 2 or above 32.
    pub fn new(rows: usize, cols: usize) -> Result<Self, BoardError> {
        if Self::SIDES.contains(&rows) && Self::SIDES.contains(&cols) {
            Ok(Self { rows: rows as u8, cols: cols as u8 })
        } else {
            let message =
                format!("a board cannot be {rows}x{cols}: each side must be from 2 to 32");
            Err(BoardErrorKind::UnsupportedSize.error(message))
        }
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// Rows times columns.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// Checks that `found` is this size's number of cells.
    pub(crate) fn check_count(self, found: usize) -> Result<Self, BoardError> {
        let needed = self.cells();
        if found != needed {
            let message = format!("a {self} board has {needed} cells, but {found} were given");
            return Err(BoardErrorKind::SizeMismatch.error(message));
        }
        Ok(self)
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    pub(crate) fn row_col(self, cell: usize) -> (usize, usize) {
        (cell / self.cols(), cell % self.cols())
    }

    pub(crate) fn cell(self, row: usize, col: usize) -> usize {
        row * self.cols() + col
    }

    pub(crate) fn corners(self) -> [usize; 4] {
        [0, self.cols() - 1, self.cells() - self.cols(), self.cells() - 1]
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        let (a, b) = (self.row_col(a), self.row_col(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    /// The neighbouring cell in a direction, or `None` at the edge of the board.
    pub(crate) fn neighbour(self, cell: usize, direction: Move) -> Option<usize> {
        let col = cell % self.cols();
        let on_board = match direction {
            Move::Up => cell >= self.cols(),
            Move::Down => cell + self.cols() < self.cells(),
            Move::Left => col > 0,
            Move::Right => col + 1 < self.cols(),
        };
        on_board.then(|| self.neighbour_unchecked(cell, direction))
    }

    /// Like [`Self::neighbour`], for a step that is known to stay on the board.
    pub(crate) fn neighbour_unchecked(self, cell: usize, direction: Move) -> usize {
        let cols = isize::from(self.cols);
        cell.wrapping_add_signed([-cols, cols, -1, 1][direction as usize])
    }

    /// How many steps the blank can take from `cell` in a direction.
    pub(crate) fn steps_to_edge(self, cell: usize, direction: Move) -> usize {
        let (row, col) = self.row_col(cell);
        [row, self.rows() - 1 - row, col, self.cols() - 1 - col][direction as usize]
    }

    /// Each move that is legal from `cell`, with the cell that it leads to.
    pub(crate) fn successors(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |step| Some((step, self.neighbour(cell, step)?)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
