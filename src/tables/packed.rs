//! A board of up to 16 cells packed into one word, and its perfect hash.

use crate::puzzle::{Board, Size};

/// The tiles in reading order, with four bits for each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PackedBoard(u64);

impl PackedBoard {
    pub const MAX_CELLS: usize = 16;

    pub fn new(tiles: impl IntoIterator<Item = u16>) -> Self {
        let nibbles = tiles.into_iter().enumerate();
        Self(nibbles.fold(0, |word, (cell, tile)| word | u64::from(tile) << (4 * cell)))
    }

    pub fn of(board: &Board) -> Self {
        Self::new(board.tiles().iter().copied())
    }

    pub fn to_board(self, size: Size) -> Board {
        Board::from_permutation(
            size,
            (0..size.cells()).map(|cell| self.tile(cell) as u16).collect(),
        )
    }

    pub fn tile(self, cell: usize) -> usize {
        (self.0 >> (4 * cell) & 0xf) as usize
    }

    /// Slides the tile in `from` into `blank`, which must hold 0.
    pub fn slide(self, from: usize, blank: usize) -> Self {
        let tile = self.tile(from) as u64;
        Self(self.0 ^ tile << (4 * from) ^ tile << (4 * blank))
    }

    /// How many boards of `cells` cells can reach each other: half of all arrangements.
    pub fn rank_count(cells: usize) -> usize {
        (3..=cells).product()
    }

    /// A perfect hash below [`Self::rank_count`], among boards of one parity. It consists of the
    /// blank's cell and the Lehmer code of the tiles. Parity fixes the order of the last two tiles,
    /// so the code omits them.
    #[inline]
    pub fn rank(self, blank: usize, cells: usize) -> usize {
        // The constant lets the compiler unroll the loop for the 3x3, which is the most common
        // size.
        if cells == 9 { self.rank_among(blank, 9) } else { self.rank_among(blank, cells) }
    }

    #[inline(always)]
    fn rank_among(self, blank: usize, cells: usize) -> usize {
        let before_blank = (1 << (4 * blank)) - 1;
        let mut tiles = self.0 & before_blank | self.0 >> 4 & !before_blank;
        // Nibble `t` counts the tiles below `t` that have not been read yet.
        let mut smaller: u64 = 0xedcb_a987_6543_2100;
        let mut rank = blank;
        for choices in (3..cells).rev() {
            let shift = 4 * (tiles & 0xf);
            rank = rank * choices + (smaller >> shift & 0xf) as usize;
            smaller -= 0x1111_1111_1111_1110 << shift;
            tiles >>= 4;
        }
        rank
    }
}
