//! Additive pattern databases, at one bit an entry.
//!
//! The tiles are split into up to three patterns. A pattern's table knows how many moves of its own
//! tiles take them home, and as no move serves two patterns, the sum never overestimates.
//!
//! The index includes the pocket of free cells that holds the blank. That makes every move of a
//! pattern's tile change its distance by exactly one, so the table need only tell up from down: it
//! keeps the distance's second-lowest bit, and a search carries the distance along.

mod blocks;
mod build;
mod permutations;

use std::{fmt, io};

use memmap2::MmapMut;

use self::blocks::{Blocks, Cells, count_before, members};
use self::permutations::{Permutations, RUN, Shift};
use super::Packed;
use crate::puzzle::Size;

const MAX_PATTERNS: usize = 3;

/// The tiles whose homes are `homes`.
#[derive(Clone, Copy)]
struct Pattern {
    homes: Cells,
    permutations: &'static Permutations,
    /// Where its table lies among the set's bytes.
    start: usize,
    block_count: usize,
    block_bits: usize,
}

impl Pattern {
    fn tiles(&self) -> usize {
        self.homes.count_ones() as usize
    }

    fn block_bytes(&self) -> usize {
        self.block_bits / 8
    }

    fn bytes(&self) -> std::ops::Range<usize> {
        self.start..self.start + self.block_count * self.block_bytes()
    }
}

/// Where the tiles of every pattern are, and how far from home.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    places: [Place; MAX_PATTERNS],
    distances: [u8; MAX_PATTERNS],
    total: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Place {
    occupied: Cells,
    permutation: u16,
}

/// A move that has been worked out but not yet looked up. Searches gather many of these before
/// reading any, so that the cache misses overlap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probe {
    bit: u32,
    place: Place,
    pattern: u8,
    /// What the table holds if the move leads away from home.
    bit_if_farther: bool,
}

impl Position {
    /// A lower bound on the moves that remain, with their parity.
    pub fn estimate(&self) -> u8 {
        self.total
    }

    pub fn apply(&mut self, probe: Probe, farther: bool) {
        let pattern = usize::from(probe.pattern);
        let change = if farther { 1 } else { -1 };
        self.places[pattern] = probe.place;
        self.distances[pattern] = self.distances[pattern].wrapping_add_signed(change);
        self.total = self.total.wrapping_add_signed(change);
    }
}

/// What a set is for: an upright size, at most four cells wide, and the blank's home.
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
    patterns: Vec<Pattern>,
    pattern_by_home: [u8; Packed::MAX_CELLS],
    blocks: Blocks,
    bytes: MmapMut,
}

impl PatternSet {
    /// Lays out the tables, still empty, for patterns with the given homes.
    pub fn empty(key: SetKey, partition: &[Cells]) -> io::Result<Self> {
        let blocks =
            Blocks::new(key.size, partition.iter().map(|homes| homes.count_ones() as usize));
        let mut patterns = Vec::new();
        let mut pattern_by_home = [0; Packed::MAX_CELLS];
        let mut length = 0;
        for &homes in partition {
            let tiles = homes.count_ones() as usize;
            let (permutations, block_count) = (Permutations::of(tiles), blocks.list(tiles).len());
            let block_bits = permutations.count().next_multiple_of(RUN);
            let pattern = Pattern { homes, permutations, start: length, block_count, block_bits };
            members(homes).for_each(|home| pattern_by_home[home] = patterns.len() as u8);
            length = pattern.bytes().end;
            patterns.push(pattern);
        }
        Ok(Self { key, patterns, pattern_by_home, blocks, bytes: zeroed_pages(length)? })
    }

    /// Computes the tables on the current rayon pool, reporting how many bytes of them are roughly done.
    pub fn fill(&mut self, on_progress: &dyn Fn(usize)) -> io::Result<()> {
        for pattern in &self.patterns {
            let bytes = pattern.bytes();
            // On a 4x4, a pattern's farthest state is just under five moves a tile from home.
            let levels = 5 * pattern.tiles();
            let on_level =
                |level: usize| on_progress(bytes.start + bytes.len() / levels * level.min(levels));
            build::fill(
                &mut self.bytes[bytes.clone()],
                pattern,
                &self.blocks,
                self.key.blank_home,
                &on_level,
            )?;
        }
        Ok(())
    }

    pub fn key(&self) -> SetKey {
        self.key
    }

    /// Each pattern's homes.
    pub fn partition(&self) -> impl ExactSizeIterator<Item = Cells> {
        self.patterns.iter().map(|pattern| pattern.homes)
    }

    /// The memory of the finished set.
    pub fn footprint(&self) -> usize {
        self.bytes.len() + Blocks::BYTES
    }

    /// What [`Self::fill`] needs besides.
    pub fn working_bytes(&self) -> usize {
        self.patterns.iter().map(build::working_bytes).max().unwrap_or(0)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// The position of a solvable board, given as the home of what each cell holds.
    pub fn locate(&self, homes: &[usize]) -> Position {
        let blank = homes.iter().position(|&home| home == self.key.blank_home).expect("a blank");
        let mut position = Position::default();
        for (index, pattern) in self.patterns.iter().enumerate() {
            let mut occupied = 0;
            let mut sequence = Vec::new();
            for (cell, &home) in homes.iter().enumerate() {
                if pattern.homes >> home & 1 == 1 {
                    occupied |= 1 << cell;
                    sequence.push(count_before(pattern.homes, home) as u8);
                }
            }
            let place = Place { occupied, permutation: permutations::rank(&sequence) };
            position.places[index] = place;
            position.distances[index] = self.distance(pattern, place, blank);
            position.total += position.distances[index];
        }
        position
    }

    /// Works out where the tile whose home is `home` leaves its pattern by sliding between cells.
    #[inline]
    pub fn probe(&self, position: &Position, home: usize, from: usize, to: usize) -> Probe {
        let index = self.pattern_by_home[home];
        let pattern = &self.patterns[usize::from(index)];
        let place = position.places[usize::from(index)].after(pattern, from, to);
        Probe {
            bit: self.bit_of(pattern, place, from),
            place,
            pattern: index,
            bit_if_farther: (position.distances[usize::from(index)] + 1) & 2 != 0,
        }
    }

    #[inline]
    pub fn is_farther(&self, probe: &Probe) -> bool {
        self.read(probe.bit) == probe.bit_if_farther
    }

    #[inline]
    fn bit_of(&self, pattern: &Pattern, place: Place, blank: usize) -> u32 {
        let block = self.blocks.number(place.occupied, blank);
        (8 * pattern.start + block * pattern.block_bits + usize::from(place.permutation)) as u32
    }

    #[inline]
    fn read(&self, bit: u32) -> bool {
        self.bytes[bit as usize / 8] >> (bit % 8) & 1 == 1
    }

    /// Recovers a whole distance by walking downhill to the goal.
    fn distance(&self, pattern: &Pattern, mut place: Place, mut blank: usize) -> u8 {
        let goal = Place { occupied: pattern.homes, permutation: 0 };
        let goal_bit = self.bit_of(pattern, goal, self.key.blank_home);
        let is_odd = self.blocks.is_odd(place.occupied) != self.blocks.is_odd(pattern.homes);
        let low_bits =
            2 * u8::from(self.read(self.bit_of(pattern, place, blank))) + u8::from(is_odd);
        for walked in 0..u8::MAX {
            if self.bit_of(pattern, place, blank) == goal_bit {
                return walked;
            }
            let bit_if_nearer = low_bits.wrapping_sub(walked + 1) & 2 != 0;
            let pocket = self.blocks.pocket(place.occupied, blank);
            (place, blank) = (self.blocks.slides(place.occupied, pocket))
                .map(|(from, to)| (place.after(pattern, from, to), from))
                .find(|&(next, blank)| {
                    self.read(self.bit_of(pattern, next, blank)) == bit_if_nearer
                })
                .expect("every state but the goal has a nearer neighbour");
        }
        unreachable!("no pattern is this far from home")
    }
}

impl Place {
    #[inline]
    fn after(self, pattern: &Pattern, from: usize, to: usize) -> Self {
        let (occupied, shift) = slide(self.occupied, from, to);
        Self { occupied, permutation: pattern.permutations.after(self.permutation, shift) }
    }
}

/// The occupied cells after one of them moves, and what that does to the reading order.
#[inline]
fn slide(occupied: Cells, from: usize, to: usize) -> (Cells, Shift) {
    let moved = occupied ^ 1 << from ^ 1 << to;
    (moved, Shift::new(count_before(occupied, from), count_before(moved, to)))
}

/// Memory for reading at random, on huge pages where the system has them, as those miss the TLB less.
fn zeroed_pages(length: usize) -> io::Result<MmapMut> {
    let pages = MmapMut::map_anon(length)?;
    // A refusal costs only speed.
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
