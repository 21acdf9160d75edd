//! The eight rotations and reflections of a board. They do not change the length of a path.

use super::{Board, Move, Puzzle, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    /// The transposition is applied before the two flips.
    pub transposes: bool,
    pub flips_cols: bool,
    pub flips_rows: bool,
}

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|choice| {
            let [transposes, flips_cols, flips_rows] = [1, 2, 4].map(|bit| choice & bit != 0);
            Self { transposes, flips_cols, flips_rows }
        })
    }

    pub fn map_size(self, size: Size) -> Size {
        if self.transposes { size.transposed() } else { size }
    }

    /// The cell to which this symmetry maps `cell` of a board of `size`.
    pub fn map_cell(self, size: Size, cell: usize) -> usize {
        let (image, (row, col)) = (self.map_size(size), size.row_col(cell));
        let (row, col) = if self.transposes { (col, row) } else { (row, col) };
        let row = if self.flips_rows { image.rows() - 1 - row } else { row };
        let col = if self.flips_cols { image.cols() - 1 - col } else { col };
        image.cell(row, col)
    }

    pub fn map_puzzle(self, puzzle: &Puzzle) -> Puzzle {
        puzzle.with_boards(self.map_board(puzzle.start()), self.map_board(puzzle.goal()))
    }

    /// Translates a move on the transformed board into the same move on the original board.
    pub fn original_move(self, step: Move) -> Move {
        let is_flipped = if step.is_vertical() { self.flips_rows } else { self.flips_cols };
        Move::from_bits(step as u64 ^ u64::from(is_flipped) ^ (2 * u64::from(self.transposes)))
    }

    fn map_board(self, board: &Board) -> Board {
        let mut tiles = board.tiles().to_vec();
        for (cell, &tile) in board.tiles().iter().enumerate() {
            tiles[self.map_cell(board.size(), cell)] = tile;
        }
        Board::from_permutation(self.map_size(board.size()), tiles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;

    #[test]
    fn original_move_maps_a_move_back_through_each_symmetry() {
        let mut random = Random::new(1);
        for symmetry in (0..10).flat_map(|_| Symmetry::all()) {
            let board = random.arrangement(Size::new(3, 4).unwrap());
            for step in Move::ALL {
                let moved = board.after(&[symmetry.original_move(step)]);
                assert_eq!(
                    symmetry.map_board(&board).after(&[step]),
                    moved.map(|board| symmetry.map_board(&board))
                );
            }
        }
    }
}
