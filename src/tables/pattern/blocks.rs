//! The first half of a pattern's index: which cells its tiles occupy, and which of the pockets of
//! free cells between them holds the blank. Each such pair is a *block*.

use crate::puzzle::Size;

/// A set of cells, one bit each.
pub(super) type Cells = u16;

pub(super) fn members(cells: Cells) -> impl Iterator<Item = usize> {
    (0..Cells::BITS as usize).filter(move |cell| cells >> cell & 1 == 1)
}

/// How many of `cells` come before `cell` in reading order.
pub(super) fn count_before(cells: Cells, cell: usize) -> usize {
    /// Quicker than `count_ones`, which on a baseline x86-64 is a dozen instructions.
    static ONES: [u8; 256] = {
        let (mut ones, mut byte) = ([0; 256], 0);
        while byte < ones.len() {
            ones[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        ones
    };
    let [low, high] = (cells & ((1 << cell) - 1)).to_le_bytes();
    usize::from(ONES[usize::from(low)] + ONES[usize::from(high)])
}

pub(super) struct Blocks {
    size: Size,
    /// For each set of occupied cells: its first block in the top 16 bits, and below that, in three
    /// bits for each free cell, the number of that cell's pocket.
    layouts: Box<[u64; 1 << Cells::BITS]>,
    neighbours: Vec<Cells>,
}

impl Blocks {
    pub const BYTES: usize = size_of::<u64>() << Cells::BITS;

    /// Numbers the blocks of patterns with any of the given numbers of tiles.
    pub fn new(size: Size, tile_counts: impl IntoIterator<Item = usize>) -> Self {
        let around = |cell| size.exits(cell).fold(0, |cells, (_, next)| cells | 1 << next);
        let mut blocks = Self {
            size,
            layouts: vec![0; 1 << Cells::BITS].try_into().expect("the length is the array's"),
            neighbours: (0..size.cells()).map(around).collect(),
        };
        for tiles in tile_counts {
            let mut first = 0;
            for (block, (occupied, pocket)) in blocks.list(tiles).into_iter().enumerate() {
                let layout = &mut blocks.layouts[usize::from(occupied)];
                if pocket >> (!occupied).trailing_zeros() & 1 == 1 {
                    first = block;
                    *layout = u64::from(u16::try_from(block).expect("under 2^16 blocks")) << 48;
                }
                for cell in members(pocket) {
                    *layout |= ((block - first) as u64) << (3 * cell);
                }
            }
        }
        blocks
    }

    pub fn number(&self, occupied: Cells, blank: usize) -> usize {
        let layout = self.layouts[usize::from(occupied)];
        ((layout >> 48) + (layout >> (3 * blank) & 7)) as usize
    }

    /// The occupied cells and the blank's pocket of every block, in order: all the even ones first.
    pub fn list(&self, tiles: usize) -> Vec<(Cells, Cells)> {
        let all = Cells::MAX >> (Cells::BITS as usize - self.size.cells());
        let mut choices: Vec<_> =
            (0..=all).filter(|cells| cells.count_ones() as usize == tiles).collect();
        choices.sort_by_cached_key(|&occupied| self.is_odd(occupied));

        let mut listed = Vec::new();
        for occupied in choices {
            let mut free = all & !occupied;
            while free != 0 {
                let pocket = self.pocket(occupied, free.trailing_zeros() as usize);
                listed.push((occupied, pocket));
                free &= !pocket;
            }
        }
        listed
    }

    /// The free cells that the blank can reach without moving a tile of the pattern.
    pub fn pocket(&self, occupied: Cells, blank: usize) -> Cells {
        let (mut pocket, mut unvisited): (Cells, Cells) = (1 << blank, 1 << blank);
        while unvisited != 0 {
            let found = self.neighbours[unvisited.trailing_zeros() as usize] & !occupied & !pocket;
            unvisited = unvisited & (unvisited - 1) | found;
            pocket |= found;
        }
        pocket
    }

    /// Whether an odd number of the cells are dark, as on a chessboard. Every move flips this.
    pub fn is_odd(&self, occupied: Cells) -> bool {
        members(occupied).map(|cell| self.size.distance(0, cell)).sum::<usize>() % 2 == 1
    }

    /// Each way to slide a tile of the pattern into the pocket, as its cells before and after.
    pub fn slides(&self, occupied: Cells, pocket: Cells) -> impl Iterator<Item = (usize, usize)> {
        members(pocket)
            .flat_map(move |to| members(self.neighbours[to] & occupied).map(move |from| (from, to)))
    }
}
