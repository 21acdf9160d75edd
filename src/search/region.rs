//! The rectangle of a board that is still unsolved. It shrinks by one outer row or column at a
//! time.

use std::ops::Range;

use crate::puzzle::{Board, Move, Puzzle, Size};

/// A rectangle of a board's cells, at least 2x2.
#[derive(Clone)]
pub(super) struct Region {
    board_size: Size,
    /// The rows and the columns. They are an array so that the same code can handle either axis.
    spans: [Range<usize>; 2],
}

/// An outer row or column of a region, with at least two more lines beside it.
pub(super) struct OuterLine {
    /// In the order in which they are solved, starting at the end farther from the blank's goal
    /// cell.
    pub cells: Vec<usize>,
    pub inward: Move,
}

impl Region {
    pub fn whole(board_size: Size) -> Self {
        Self { board_size, spans: [0..board_size.rows(), 0..board_size.cols()] }
    }

    /// A 2x2 region that contains `cell`.
    pub fn around(board_size: Size, cell: usize) -> Self {
        let (row, col) = board_size.row_col(cell);
        Self {
            board_size,
            spans: [row, col].map(|index| index.saturating_sub(1)..index.max(1) + 1),
        }
    }

    /// Grows the region to contain `cell`.
    pub fn include(&mut self, cell: usize) {
        for (span, index) in
            self.spans.iter_mut().zip(<[usize; 2]>::from(self.board_size.row_col(cell)))
        {
            *span = span.start.min(index)..span.end.max(index + 1);
        }
    }

    fn size(&self) -> Size {
        Size::new(self.spans[0].len(), self.spans[1].len()).expect("a region is at least 2x2")
    }

    /// The board's cells that lie in the region, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        let [rows, cols] = &self.spans;
        rows.clone()
            .flat_map(move |row| cols.clone().map(move |col| self.board_size.cell(row, col)))
    }

    /// The puzzle within the region. Every tile that starts in the region, and the blank, must also
    /// end in it.
    pub fn crop(&self, puzzle: &Puzzle) -> Puzzle {
        let mut new_number = vec![0; self.board_size.cells()];
        let tiles =
            || self.cells().map(|cell| puzzle.goal().tiles()[cell]).filter(|&tile| tile != 0);
        tiles().zip(1..).for_each(|(tile, number)| new_number[usize::from(tile)] = number);
        let crop = |board: &Board| {
            let tiles = self.cells().map(|cell| new_number[usize::from(board.tiles()[cell])]);
            Board::from_permutation(self.size(), tiles.collect())
        };
        let cropped = Puzzle::new(crop(puzzle.start()), crop(puzzle.goal()));
        cropped
            .expect("both have the region's size")
            .with_metric(puzzle.metric().renumbered(tiles()))
    }

    /// Returns the line to solve next and the rest of the region, or `None` for a 2x2. Removing a
    /// short side keeps the rest nearly square. The line is the short side that is farther from the
    /// blank's goal cell.
    pub fn split_outer_line(&self, blank_goal_cell: usize) -> Option<(OuterLine, Self)> {
        let goal_cell = <[usize; 2]>::from(self.board_size.row_col(blank_goal_cell));
        let axis = usize::from(self.spans[1].len() > self.spans[0].len());
        let Range { start, end } = self.spans[axis];
        if end - start == 2 {
            return None;
        }
        let is_first_farther = |axis: usize| {
            goal_cell[axis] - self.spans[axis].start >= self.spans[axis].end - 1 - goal_cell[axis]
        };
        let forward = [Move::Down, Move::Right][axis];
        let (mut line, mut rest) = (self.clone(), self.clone());
        let inward;
        (line.spans[axis], rest.spans[axis], inward) = if is_first_farther(axis) {
            (start..start + 1, start + 1..end, forward)
        } else {
            (end - 1..end, start..end - 1, forward.opposite())
        };
        let mut cells: Vec<_> = line.cells().collect();
        if !is_first_farther(1 - axis) {
            cells.reverse();
        }
        Some((OuterLine { cells, inward }, rest))
    }
}
