//! Additive zero-aware pattern databases, compressed to one bit for each entry.
//!
//! The tiles are partitioned into up to four *patterns*, whose tables together form a
//! [`PatternSet`]. A pattern's *distance* is the fewest moves of its own tiles that bring them to
//! their goal cells, if the other tiles move for free. No move counts for two patterns, so the sum
//! of the distances is an admissible heuristic.
//!
//! # Index
//!
//! An entry's index has two parts: the [block](blocks), which says where the pattern's tiles and
//! the blank are, and the [permutation](permutations) of the tiles.
//!
//! # One bit for each entry
//!
//! "Zero-aware" means that the block includes the region of free cells around the blank. Every move
//! of a pattern's tile changes the distance by exactly one. A search keeps the current distance
//! modulo 4 in its [`AbstractState`], and only needs to know whether the distance went up or down.
//! `d - 1` and `d + 1` always differ in bit 1, so the table stores only that bit.
//!
//! For example, a pattern's distance is 5 and one of its tiles moves. The new distance is 4
//! (`0b100`) or 6 (`0b110`). If the new state's entry is 0 then the distance is 4, and otherwise 6.
//! Only the start of a search needs each pattern's exact distance, which [`encode`] recovers.

mod abstract_state;
mod blocks;
mod build;
mod cells;
mod encode;
mod layout;
mod permutations;
mod probes;

use std::ops::Range;
use std::{fmt, io, mem};

use memmap2::MmapMut;

pub(crate) use self::abstract_state::{AbstractState, TileMove};
use self::blocks::BlockIndex;
use self::cells::Geometry;
pub(crate) use self::cells::{Cells, MAX_CELLS};
use self::layout::BLOCKS_PER_LINE;
pub(crate) use self::layout::Layout;
use self::permutations::{Permutation, Permutations};
pub(crate) use self::probes::Probes;
pub(super) use self::probes::evaluate;
use super::file::TableFile;
use crate::puzzle::Size;

const MAX_PATTERNS: usize = 4;

/// One pattern, and the dimensions of its table.
#[derive(Clone, Copy, Default)]
struct Pattern {
    goal_cells: Cells,
    tile_count: u32,
    /// The table has `block_count * permutation_count` entries.
    block_count: u32,
    permutation_count: u32,
    first_entry: u32,
}

impl Pattern {
    fn block_bytes(&self) -> usize {
        self.permutation_count as usize / 8
    }

    /// The range of the set's bytes that holds this pattern's table.
    fn bytes(&self, layout: Layout) -> Range<usize> {
        let blocks = match layout {
            Layout::ByBlock => self.block_count,
            Layout::ByPermutation => self.block_count.next_multiple_of(BLOCKS_PER_LINE),
        };
        let start = self.first_entry as usize / 8;
        start..start + blocks as usize * self.block_bytes()
    }
}

/// The index of an entry in a set that has the [search layout](Layout::ByPermutation).
#[inline(always)]
fn entry_number(
    first_entry: u32,
    permutation_count: u32,
    block: u32,
    permutation: Permutation,
) -> u32 {
    // The arithmetic wraps, because the unused lanes of a SIMD vector may hold any value.
    let cache_line = (block / BLOCKS_PER_LINE)
        .wrapping_mul(permutation_count)
        .wrapping_add(permutation.number());
    first_entry.wrapping_add(cache_line.wrapping_mul(BLOCKS_PER_LINE) + block % BLOCKS_PER_LINE)
}

/// Identifies a pattern set by the board's size, which has at least as many rows as columns, by the
/// blank's goal cell, and by the number of its partition.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SetKey {
    pub size: Size,
    pub blank_goal_cell: usize,
    pub partition: usize,
}

impl fmt::Display for SetKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, blank_goal_cell, partition } = self;
        write!(f, "the {size} databases ")?;
        if *partition > 0 {
            write!(f, "of partition {partition} ")?;
        }
        write!(f, "for goals with the blank in cell {blank_goal_cell} or a symmetric cell")
    }
}

/// The databases of disjoint patterns that together cover every tile.
pub(crate) struct PatternSet {
    key: SetKey,
    patterns: [Pattern; MAX_PATTERNS],
    pattern_count: usize,
    block_index: BlockIndex,
    permutations: &'static Permutations,
    bytes: MmapMut,
}

impl PatternSet {
    /// Allocates empty tables for patterns with the given goal cells.
    pub fn empty(key: SetKey, partition: &[Cells], layout: Layout) -> io::Result<Self> {
        let tile_counts = partition.iter().map(|goal_cells| goal_cells.count_ones());
        let block_index = BlockIndex::new(Geometry::new(key.size), layout, tile_counts.clone());
        let (mut patterns, mut length) = ([Pattern::default(); MAX_PATTERNS], 0);
        for (pattern, &goal_cells) in patterns.iter_mut().zip(partition) {
            let (tile_count, first_entry) = (goal_cells.count_ones(), 8 * length as u32);
            let (block_count, permutation_count) =
                (block_index.count(tile_count), Permutations::count(tile_count as usize) as u32);
            *pattern =
                Pattern { goal_cells, tile_count, block_count, permutation_count, first_entry };
            length = pattern.bytes(Layout::ByPermutation).end;
        }
        Ok(Self {
            key,
            patterns,
            pattern_count: partition.len(),
            block_index,
            permutations: Permutations::of(tile_counts.max().unwrap_or(0) as usize),
            bytes: zeroed_pages(length)?,
        })
    }

    /// Computes the tables on the current rayon pool. They must have [`Layout::ByBlock`].
    /// `on_progress` receives an estimate of the bytes that are done.
    pub fn compute(&mut self, on_progress: &dyn Fn(usize)) -> io::Result<()> {
        assert_eq!(self.layout(), Layout::ByBlock);
        for same_size in
            self.patterns[..self.pattern_count].chunk_by(|a, b| a.tile_count == b.tile_count)
        {
            let graph = build::Graph::new(&same_size[0], &self.block_index, self.permutations);
            for pattern in same_size {
                // For the progress estimate: on a 4x4, a pattern's greatest distance is just under
                // five moves for each tile.
                let (bytes, levels) =
                    (pattern.bytes(Layout::ByBlock), 5 * pattern.tile_count as usize);
                let on_level = |level: usize| {
                    on_progress(bytes.start + bytes.len() / levels * level.min(levels));
                };
                let blank = self.block_index.region_slot(self.key.blank_goal_cell);
                let goal = self.block_index.number(pattern.tile_count, pattern.goal_cells, blank);
                graph.fill(&mut self.bytes[bytes.clone()], goal as usize, &on_level)?;
            }
        }
        Ok(())
    }

    /// Converts the tables to the search layout, unless they already have it.
    pub fn convert_for_search(&mut self) {
        if self.layout() == Layout::ByPermutation {
            return;
        }
        let tile_counts = self.patterns().iter().map(|pattern| pattern.tile_count);
        let new = BlockIndex::new(self.block_index.geometry, Layout::ByPermutation, tile_counts);
        let (old, new) = (mem::replace(&mut self.block_index, new), &self.block_index);
        for same_size in
            self.patterns[..self.pattern_count].chunk_by(|a, b| a.tile_count == b.tile_count)
        {
            let new_number = |(occupied, blank_region): (Cells, Cells)| {
                new.number(
                    same_size[0].tile_count,
                    occupied,
                    new.region_slot(blank_region.trailing_zeros() as usize),
                )
            };
            let new_numbers = Vec::from_iter(old.list(same_size[0].tile_count).map(new_number));
            for pattern in same_size {
                let table = &mut self.bytes[pattern.bytes(Layout::ByPermutation)];
                layout::transpose_table(table, pattern.block_bytes(), new_numbers.clone());
            }
        }
    }

    pub fn layout(&self) -> Layout {
        self.block_index.layout
    }

    pub fn key(&self) -> SetKey {
        self.key
    }

    /// The memory of the finished set.
    pub fn footprint(&self) -> usize {
        self.bytes.len() + self.block_index.footprint()
    }

    /// The additional memory that [`Self::compute`] needs while it runs.
    pub fn working_bytes(&self) -> usize {
        self.patterns().iter().map(build::working_bytes).max().unwrap_or(0)
    }

    fn patterns(&self) -> &[Pattern] {
        &self.patterns[..self.pattern_count]
    }
}

impl TableFile for PatternSet {
    fn version(&self) -> u32 {
        match self.layout() {
            Layout::ByBlock => 1,
            Layout::ByPermutation => 2,
        }
    }

    fn description(&self) -> Vec<u8> {
        let SetKey { size, blank_goal_cell, .. } = self.key;
        let counts = [size.rows(), size.cols(), blank_goal_cell, self.pattern_count];
        let mask_bytes = if self.version() == 1 { 2 } else { 4 };
        let mask =
            |pattern: &Pattern| pattern.goal_cells.to_le_bytes().into_iter().take(mask_bytes);
        counts
            .into_iter()
            .map(|count| count as u8)
            .chain(self.patterns().iter().flat_map(mask))
            .collect()
    }

    fn tables(&self) -> impl Iterator<Item = &[u8]> {
        self.patterns().iter().map(|pattern| &self.bytes[pattern.bytes(self.layout())])
    }

    fn write_tables(
        &mut self,
        mut write: impl FnMut(&mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut patterns = self.patterns[..self.pattern_count].iter();
        patterns
            .try_for_each(|pattern| write(&mut self.bytes[pattern.bytes(self.block_index.layout)]))
    }
}

/// Allocates zeroed memory for random access. Huge pages reduce TLB misses, where the system has
/// them.
pub(super) fn zeroed_pages(length: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(length)?;
    // Without huge pages, searches are merely slower.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
