//! Additive pattern databases, at one bit an entry.
//!
//! The tiles are split into up to four patterns. A pattern's table knows how many moves of its own
//! tiles take them home, and as no move serves two patterns, the sum never overestimates.
//!
//! The index includes the pocket of free cells that holds the blank. That makes every move of a
//! pattern's tile change its distance by exactly one, so the table need only tell up from down: it
//! keeps the distance's second-lowest bit, and a search carries the distance along.

mod blocks;
mod build;
mod cells;
mod layout;
mod locate;
mod permutations;
mod position;
mod probes;

use std::ops::Range;
use std::{fmt, io, mem};

use memmap2::MmapMut;

use self::blocks::Blocks;
use self::cells::Grid;
pub(crate) use self::cells::{Cells, MAX_CELLS};
use self::layout::BAND;
pub(crate) use self::layout::Layout;
use self::permutations::{Permutation, Permutations};
pub(crate) use self::position::{Position, Slide};
pub(crate) use self::probes::Probes;
pub(super) use self::probes::answer;
use crate::puzzle::Size;

const MAX_PATTERNS: usize = 4;

/// The tiles whose homes are `homes`.
#[derive(Clone, Copy, Default)]
struct Pattern {
    homes: Cells,
    tiles: u32,
    /// Its table has an entry for each block and each order of the tiles.
    blocks: u32,
    orders: u32,
    first_entry: u32,
}

impl Pattern {
    fn block_bytes(&self) -> usize {
        self.orders as usize / 8
    }

    /// Where its table lies among the set's bytes.
    fn bytes(&self, layout: Layout) -> Range<usize> {
        let blocks = match layout {
            Layout::ByBlock => self.blocks,
            Layout::ByPermutation => self.blocks.next_multiple_of(BAND),
        };
        let start = self.first_entry as usize / 8;
        start..start + blocks as usize * self.block_bytes()
    }
}

/// Where an entry lies among those of a set that is laid out [for searching](Layout::ByPermutation).
#[inline(always)]
fn entry_number(first_entry: u32, orders: u32, block: u32, order: Permutation) -> u32 {
    // The stale lanes of a vector may hold anything.
    let line = (block / BAND).wrapping_mul(orders).wrapping_add(order.number());
    first_entry.wrapping_add(line.wrapping_mul(BAND) + block % BAND)
}

/// What a set is for: an upright size and the blank's home.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SetKey {
    pub size: Size,
    pub blank_home: usize,
}

impl fmt::Display for SetKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} tables for a blank in cell {}", self.size, self.blank_home)
    }
}

/// The tables of patterns that hold each tile once.
pub(crate) struct PatternSet {
    key: SetKey,
    patterns: [Pattern; MAX_PATTERNS],
    pattern_count: usize,
    blocks: Blocks,
    permutations: &'static Permutations,
    bytes: MmapMut,
}

impl PatternSet {
    /// Lays out the tables, still empty, for patterns with the given homes.
    pub fn empty(key: SetKey, partition: &[Cells], layout: Layout) -> io::Result<Self> {
        let tile_counts = partition.iter().map(|homes| homes.count_ones());
        let blocks = Blocks::new(Grid::new(key.size), layout, tile_counts.clone());
        let (mut patterns, mut length) = ([Pattern::default(); MAX_PATTERNS], 0);
        for (pattern, &homes) in patterns.iter_mut().zip(partition) {
            let (tiles, first_entry) = (homes.count_ones(), 8 * length as u32);
            let (blocks, orders) =
                (blocks.count(tiles), Permutations::count(tiles as usize) as u32);
            *pattern = Pattern { homes, tiles, blocks, orders, first_entry };
            length = pattern.bytes(Layout::ByPermutation).end;
        }
        Ok(Self {
            key,
            patterns,
            pattern_count: partition.len(),
            blocks,
            permutations: Permutations::of(tile_counts.max().unwrap_or(0) as usize),
            bytes: zeroed_pages(length)?,
        })
    }

    /// Computes tables that are laid out by block, on the current rayon pool. It reports how many
    /// bytes of them are roughly done.
    pub fn fill(&mut self, on_progress: &dyn Fn(usize)) -> io::Result<()> {
        assert_eq!(self.layout(), Layout::ByBlock);
        for alike in self.patterns[..self.pattern_count].chunk_by(|a, b| a.tiles == b.tiles) {
            let graph = build::Graph::new(&alike[0], &self.blocks, self.permutations);
            for pattern in alike {
                // On a 4x4, a pattern's farthest state is just under five moves a tile from home.
                let (bytes, levels) = (pattern.bytes(Layout::ByBlock), 5 * pattern.tiles as usize);
                let on_level = |level: usize| {
                    on_progress(bytes.start + bytes.len() / levels * level.min(levels));
                };
                let blank = self.blocks.spot(self.key.blank_home);
                let goal = self.blocks.number(pattern.tiles, pattern.homes, blank);
                graph.fill(&mut self.bytes[bytes.clone()], goal as usize, &on_level)?;
            }
        }
        Ok(())
    }

    /// Lays the tables out for searching, if they are not.
    pub fn arrange(&mut self) {
        if self.layout() == Layout::ByPermutation {
            return;
        }
        let tile_counts = self.patterns().iter().map(|pattern| pattern.tiles);
        let new = Blocks::new(self.blocks.grid, Layout::ByPermutation, tile_counts);
        let (old, new) = (mem::replace(&mut self.blocks, new), &self.blocks);
        for alike in self.patterns[..self.pattern_count].chunk_by(|a, b| a.tiles == b.tiles) {
            let place = |(occupied, pocket): (Cells, Cells)| {
                new.number(alike[0].tiles, occupied, new.spot(pocket.trailing_zeros() as usize))
            };
            let places = Vec::from_iter(old.list(alike[0].tiles).map(place));
            for pattern in alike {
                let table = &mut self.bytes[pattern.bytes(Layout::ByPermutation)];
                layout::rearrange(table, pattern.block_bytes(), places.clone());
            }
        }
    }

    pub fn layout(&self) -> Layout {
        self.blocks.layout
    }

    pub fn key(&self) -> SetKey {
        self.key
    }

    /// Each pattern's homes.
    pub fn partition(&self) -> impl ExactSizeIterator<Item = Cells> {
        self.patterns().iter().map(|pattern| pattern.homes)
    }

    /// The memory of the finished set.
    pub fn footprint(&self) -> usize {
        self.bytes.len() + self.blocks.footprint()
    }

    /// What [`Self::fill`] needs besides.
    pub fn working_bytes(&self) -> usize {
        self.patterns().iter().map(build::working_bytes).max().unwrap_or(0)
    }

    /// Each pattern's entries.
    pub fn tables(&self) -> impl Iterator<Item = &[u8]> {
        self.patterns().iter().map(|pattern| &self.bytes[pattern.bytes(self.layout())])
    }

    /// Lets `write` fill each pattern's entries in turn.
    pub fn write_tables(
        &mut self,
        mut write: impl FnMut(&mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut patterns = self.patterns[..self.pattern_count].iter();
        patterns.try_for_each(|it| write(&mut self.bytes[it.bytes(self.blocks.layout)]))
    }

    fn patterns(&self) -> &[Pattern] {
        &self.patterns[..self.pattern_count]
    }
}

/// Memory for reading at random, on huge pages where the system has them, as those miss the TLB less.
fn zeroed_pages(length: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(length)?;
    // A refusal costs only speed.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
