//! The mutable board of a beam search. It is padded to a fixed stride, so that a neighbour or a
//! displacement takes one addition and no bounds check.

use std::ops::{Index, IndexMut};

use crate::puzzle::{Move, Puzzle, Size};

/// A cell as `row * STRIDE + column`, where the row and the column include a margin around the
/// board. The difference of two such cells encodes both their row offset and their column offset.
pub(super) type PaddedCell = usize;
pub(super) const STRIDE: usize = 64;
const MARGIN: usize = 4;
const PADDED_CELLS: usize = STRIDE * STRIDE;
/// The index of the displacement (0, 0).
const CENTRE: PaddedCell = 31 * STRIDE + 31;

/// A value for each padded cell. Indices wrap around, which avoids bounds checks.
#[derive(Clone)]
pub(super) struct CellArray<T>(Box<[T; PADDED_CELLS]>);

/// The move of a tile into the blank's cell. The tile is identified by its goal cell.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub step: Move,
    pub goal_cell: PaddedCell,
    pub from: PaddedCell,
    pub to: PaddedCell,
}

#[derive(Clone)]
pub(super) struct PaddedBoard {
    size: Size,
    /// The goal cell of the tile in each cell. The value in the blank's cell is stale.
    goal_cells: CellArray<u16>,
    blank: PaddedCell,
}

impl PaddedBoard {
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut goal_cells = CellArray::filled(0);
        for (cell, goal_cell) in puzzle.goal_cells().into_iter().enumerate() {
            goal_cells[padded_cell(size, cell)] = padded_cell(size, goal_cell.into()) as u16;
        }
        Self { size, goal_cells, blank: padded_cell(size, puzzle.start().blank()) }
    }

    pub fn blank(&self) -> PaddedCell {
        self.blank
    }

    #[inline(always)]
    pub fn goal_cell_at(&self, cell: PaddedCell) -> PaddedCell {
        self.goal_cells[cell].into()
    }

    /// The slide for a legal move. This does not apply it.
    #[inline(always)]
    pub fn slide_for(&self, step: Move) -> Slide {
        let from = neighbour(self.blank, step);
        Slide { step, goal_cell: self.goal_cell_at(from), from, to: self.blank }
    }

    #[inline(always)]
    pub fn apply(&mut self, slide: Slide) {
        self.goal_cells[slide.to] = slide.goal_cell as u16;
        self.blank = slide.from;
    }

    /// The change in the number of linear conflicts. Two tiles conflict if both are in their goal
    /// row or column but in the wrong order, so the number changes only when a tile enters or
    /// leaves that line.
    #[inline(always)]
    pub fn conflict_delta(&self, Slide { step, goal_cell, from, to }: Slide) -> i32 {
        // A vertical slide changes the tile's row, and a horizontal slide changes its column.
        let line_bits = if step.is_vertical() { !(STRIDE - 1) } else { STRIDE - 1 };
        let is_in_line = |padded_cell: PaddedCell| (padded_cell ^ goal_cell) & line_bits == 0;
        let sign = i32::from(is_in_line(to)) - i32::from(is_in_line(from));
        if sign == 0 {
            return 0;
        }
        let (stride, length) =
            if step.is_vertical() { (1, self.size.cols()) } else { (STRIDE, self.size.rows()) };
        let (first, own) =
            ((goal_cell & line_bits) + MARGIN * stride, if sign > 0 { to } else { from });
        let conflicts_with = |cell: PaddedCell| {
            let other = self.goal_cell_at(cell);
            i32::from(is_in_line(other) & (cell != own) & ((other < goal_cell) != (cell < own)))
        };
        sign * (0..length).map(|index| conflicts_with(first + index * stride)).sum::<i32>()
    }
}

pub(super) fn padded_cell(size: Size, cell: usize) -> PaddedCell {
    let (row, col) = size.row_col(cell);
    (row + MARGIN) * STRIDE + col + MARGIN
}

/// The array length that covers every padded cell of a board, including its margin.
pub(super) fn extent(size: Size) -> usize {
    (size.rows() + 2 * MARGIN) * STRIDE
}

#[cfg(any(test, feature = "train"))]
pub(super) fn cell(size: Size, padded_cell: PaddedCell) -> usize {
    size.cell(padded_cell / STRIDE - MARGIN, padded_cell % STRIDE - MARGIN)
}

#[inline(always)]
fn neighbour(cell: PaddedCell, step: Move) -> PaddedCell {
    cell.wrapping_add_signed([-(STRIDE as isize), STRIDE as isize, -1, 1][step as usize])
}

/// The displacement from a cell to a goal cell, as an index into a [`CellArray`].
#[inline(always)]
pub(super) fn displacement_index(cell: PaddedCell, goal_cell: PaddedCell) -> PaddedCell {
    CENTRE + goal_cell - cell
}

/// Every displacement that can occur on a board, as its [`displacement_index`] and as rows and
/// columns.
pub(super) fn displacements(size: Size) -> impl Iterator<Item = (PaddedCell, [i32; 2])> {
    let [rows, cols] = [size.rows(), size.cols()].map(|side| 1 - side as i32..side as i32);
    let index = |rows, cols| (CENTRE as i32 + rows * STRIDE as i32 + cols) as PaddedCell;
    rows.flat_map(move |rows| cols.clone().map(move |cols| (index(rows, cols), [rows, cols])))
}

pub(super) fn distance(a: PaddedCell, b: PaddedCell) -> usize {
    (a / STRIDE).abs_diff(b / STRIDE) + (a % STRIDE).abs_diff(b % STRIDE)
}

impl<T: Copy> CellArray<T> {
    pub fn filled(value: T) -> Self {
        Self(
            vec![value; PADDED_CELLS]
                .try_into()
                .unwrap_or_else(|_| unreachable!("the lengths are equal")),
        )
    }
}

impl<T> Index<PaddedCell> for CellArray<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, padded_cell: PaddedCell) -> &T {
        &self.0[padded_cell % PADDED_CELLS]
    }
}

impl<T> IndexMut<PaddedCell> for CellArray<T> {
    #[inline(always)]
    fn index_mut(&mut self, padded_cell: PaddedCell) -> &mut T {
        &mut self.0[padded_cell % PADDED_CELLS]
    }
}
