//! One half of a pattern's index: which cells its tiles occupy, and which of the pockets of free
//! cells between them holds the blank. Each such pair is a *block*.

use super::cells::{Cells, Grid, MAX_CELLS, before, members};
use super::layout::Layout;
use super::permutations::MAX_TILES;

/// How many sets of cells there can be in half of a board.
const HALVES: usize = 1 << MAX_CELLS.div_ceil(2);
const HIGH_RANKS: usize = (MAX_TILES + 1).next_power_of_two() * HALVES;
const POCKET_BITS: usize = 3;
const FIRST_BLOCK_SHIFT: usize = POCKET_BITS * MAX_CELLS.div_ceil(2);

/// Numbers the blocks of patterns with any of a few counts of tiles.
pub(super) struct Blocks {
    pub grid: Grid,
    pub layout: Layout,
    /// For each set of occupied cells: the number of its first block, and below that the number of
    /// the pocket in each [`Spot`].
    sets: Vec<u64>,
    /// A set's place among those is the sum of a rank for the low half of its cells and one for the
    /// high half, which also depends on how many tiles there are.
    low_cells: u32,
    low_ranks: Box<[u16; HALVES]>,
    high_ranks: Box<[u32; HIGH_RANKS]>,
    counts: [u32; MAX_TILES + 1],
    spots: [Spot; MAX_CELLS],
}

/// Where a set's word keeps a cell's pocket. Two free neighbours are always in one pocket, so they
/// share a spot.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot(pub u8);

impl Blocks {
    pub fn new(grid: Grid, layout: Layout, tile_counts: impl Iterator<Item = u32>) -> Self {
        let mut blocks = Self {
            grid,
            layout,
            sets: Vec::new(),
            low_cells: grid.size.cells().div_ceil(2) as u32,
            low_ranks: Box::new([0; _]),
            high_ranks: vec![0; HIGH_RANKS].try_into().expect("the length is the array's"),
            counts: [0; _],
            spots: [Spot::default(); _],
        };
        let mut ranked = [0; MAX_CELLS];
        for (low, rank) in blocks.low_ranks.iter_mut().enumerate() {
            *rank = ranked[low.count_ones() as usize];
            ranked[low.count_ones() as usize] += 1;
        }
        // Cells pair up along a path that snakes through the rows.
        for (cell, spot) in blocks.spots.iter_mut().enumerate() {
            let (size, (row, col)) = (grid.size, grid.size.row_col(cell));
            let along = size.cell(row, if row % 2 == 0 { col } else { size.cols() - 1 - col });
            *spot = Spot((POCKET_BITS * (along / 2)) as u8);
        }
        for tiles in tile_counts {
            if blocks.count(tiles) == 0 {
                blocks.add(tiles);
            }
        }
        blocks
    }

    fn add(&mut self, tiles: u32) {
        for occupied in self.grid.choices(tiles as usize) {
            let (low, high) = self.halves(tiles, occupied);
            self.high_ranks[high] = self.sets.len() as u32 - u32::from(self.low_ranks[low]);
            self.sets.push(0);
        }
        for occupied in self.layout.sets(self.grid, tiles as usize) {
            let mut word = u64::from(self.count(tiles)) << FIRST_BLOCK_SHIFT;
            self.counts[tiles as usize] += 1;
            for (number, pocket) in (0..).zip(self.grid.pockets(occupied)).skip(1) {
                members(pocket).for_each(|cell| word |= number << self.spots[cell].0);
                self.counts[tiles as usize] += 1;
            }
            let place = self.place(tiles, occupied);
            self.sets[place] = word;
        }
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.sets[..]) + size_of_val(&*self.high_ranks)
    }

    pub fn count(&self, tiles: u32) -> u32 {
        self.counts[tiles as usize]
    }

    pub fn spot(&self, cell: usize) -> Spot {
        self.spots[cell]
    }

    #[inline(always)]
    pub fn number(&self, tiles: u32, occupied: Cells, blank: Spot) -> u32 {
        let word = self.sets[self.place(tiles, occupied)];
        (word >> FIRST_BLOCK_SHIFT) as u32 + (word >> blank.0) as u32 % (1 << POCKET_BITS)
    }

    /// The occupied cells and the blank's pocket of every block, in order.
    pub fn list(&self, tiles: u32) -> impl Iterator<Item = (Cells, Cells)> {
        let blocks = |occupied| self.grid.pockets(occupied).map(move |pocket| (occupied, pocket));
        self.layout.sets(self.grid, tiles as usize).into_iter().flat_map(blocks)
    }

    #[inline(always)]
    fn place(&self, tiles: u32, occupied: Cells) -> usize {
        let (low, high) = self.halves(tiles, occupied);
        self.high_ranks[high] as usize + usize::from(self.low_ranks[low])
    }

    /// The remainders change nothing, but they let the compiler drop the bounds checks.
    #[inline(always)]
    fn halves(&self, tiles: u32, cells: Cells) -> (usize, usize) {
        let (low, high) = (cells & before(self.low_cells), cells >> self.low_cells);
        (low as usize % HALVES, (tiles as usize * HALVES + high as usize) % HIGH_RANKS)
    }
}
