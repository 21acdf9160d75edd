//! Looks up many moves at once. Most of a proof's time is spent here.
//!
//! One at a time, a search would mostly wait for an entry to come from memory. Here each stage is a
//! short loop over all of the moves: those that calculate are vectorised, and in those that read a
//! table the waits overlap.

use multiversion::multiversion;
use prefetch_index::prefetch_index;

use super::cells::Cells;
use super::permutations::{Permutation, Shift};
use super::position::{Owner, Position, Slide};
use super::{PatternSet, entry_number};

/// The words in a vector. Filling the last vector with stale moves is quicker than leaving them out.
const LANES: usize = 8;

/// A cache line too long, so that the columns do not all compete for the same few.
type Column<T> = [T; Probes::MAX + 16];

/// Positions and a move for each, with a column for each word.
#[repr(C, align(64))]
pub(crate) struct Probes {
    owners: [Column<Cells>; 2],
    permutations: [Column<u32>; 2],
    distances: Column<u32>,
    slides: Column<Slide>,

    // Of the pattern that moves.
    movers: Column<Owner>,
    tiles: Column<u32>,
    occupied: Column<Cells>,
    orders: Column<Permutation>,
    shifts: Column<Shift>,
    blocks: Column<u32>,
    entries: Column<u32>,
    words: Column<u32>,
}

impl Probes {
    pub const MAX: usize = 512;

    pub fn new() -> Box<Self> {
        fn column<T: Copy + Default>() -> Column<T> {
            [T::default(); _]
        }
        Box::new(Self {
            owners: [column(); _],
            permutations: [column(); _],
            distances: column(),
            slides: column(),
            movers: column(),
            tiles: column(),
            occupied: column(),
            orders: column(),
            shifts: column(),
            blocks: column(),
            entries: column(),
            words: column(),
        })
    }

    #[inline(always)]
    pub fn ask(&mut self, at: usize, position: Position, slide: Slide) {
        self.set(at, position);
        self.slides[at] = slide;
    }

    #[inline(always)]
    pub fn position(&self, at: usize) -> Position {
        Position {
            owners: [self.owners[0][at], self.owners[1][at]],
            permutations: [self.permutations[0][at], self.permutations[1][at]],
            distances: self.distances[at],
        }
    }

    #[inline(always)]
    fn set(&mut self, at: usize, position: Position) {
        [self.owners[0][at], self.owners[1][at]] = position.owners;
        [self.permutations[0][at], self.permutations[1][at]] = position.permutations;
        self.distances[at] = position.distances;
    }

    /// Makes the first `count` moves, with whatever instructions its caller was compiled for.
    #[inline(always)]
    fn answer(&mut self, set: &PatternSet, count: usize) {
        let each = 0..count.min(Self::MAX);
        let in_vectors = 0..count.next_multiple_of(LANES).min(Self::MAX);
        let tiles = set.patterns.map(|pattern| pattern.tiles);
        let starts = set.patterns.map(|pattern| pattern.first_entry);
        let orders = set.patterns.map(|pattern| pattern.orders);
        let (words, _) = set.bytes.as_chunks();

        for at in in_vectors.clone() {
            let (mut position, slide) = (self.position(at), self.slides[at]);
            let (mover, occupied) = position.slide(slide, set.blocks.grid.all);
            (self.occupied[at], self.shifts[at]) = slide.of(occupied);
            (self.movers[at], self.tiles[at]) = (mover, mover.pick(tiles));
            self.orders[at] = position.permutation(mover);
            self.set(at, position);
        }
        for at in each.clone() {
            self.orders[at] = set.permutations.after(self.orders[at], self.shifts[at]);
        }
        for at in each.clone() {
            let blank = self.slides[at].blank();
            self.blocks[at] = set.blocks.number(self.tiles[at], self.occupied[at], blank);
        }
        for at in in_vectors.clone() {
            let (start, orders) = (self.movers[at].pick(starts), self.movers[at].pick(orders));
            self.entries[at] = entry_number(start, orders, self.blocks[at], self.orders[at]);
        }
        for at in each.clone() {
            prefetch_index(words, self.entries[at] as usize / 32);
        }
        for at in each {
            self.words[at] = u32::from_le_bytes(words[self.entries[at] as usize / 32]);
        }
        for at in in_vectors {
            let mut position = self.position(at);
            position.set_permutation(self.movers[at], self.orders[at]);
            position.take_entry(self.movers[at], self.words[at] >> (self.entries[at] % 32));
            self.set(at, position);
        }
    }
}

/// Makes the first `count` moves, with the best instructions that the processor has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(in crate::tables) fn answer(probes: &mut Probes, set: &PatternSet, count: usize) {
    probes.answer(set, count);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Puzzle, Random};
    use crate::tables::pattern::{Layout, SetKey};

    #[test]
    fn the_tuned_and_the_portable_code_lead_where_a_fresh_look_at_the_board_does() {
        let mut random = Random::new(1);
        for (rows, cols, partition) in [
            (3, 3, &[0x1fe][..]),
            (4, 4, &[0x00f2, 0x330c, 0xcc00]),
            (6, 3, &[0x0_003e, 0x0_03c0, 0x0_3c00, 0x3_c000]),
            (4, 5, &[0x0_0c62, 0x0_039c, 0x3_9000, 0xc_6000]),
        ] {
            let mut goal = random.puzzle(rows, cols).goal().clone();
            goal.swap(0, goal.blank());
            let key = SetKey { size: goal.size(), blank_home: 0 };
            let mut set = PatternSet::empty(key, partition, Layout::ByBlock).unwrap();
            set.fill(&|_| {}).unwrap();
            set.arrange();
            let locate = |board| {
                let homes = Puzzle::new(board, goal.clone()).unwrap().homes();
                set.locate(&Vec::from_iter(homes.into_iter().map(usize::from)))
            };

            let [mut tuned, mut portable] = [(); 2].map(|()| Probes::new());
            for count in [Probes::MAX, 1, 7, 100] {
                let mut expected = Vec::new();
                for at in 0..count {
                    let board = random.scramble(&goal);
                    let next = random.walk(&board, 1);
                    let (slide, position) = (set.slide(next.blank(), board.blank()), locate(board));
                    tuned.ask(at, position, slide);
                    portable.ask(at, position, slide);
                    expected.push(locate(next));
                }
                answer(&mut tuned, &set, count);
                portable.answer(&set, count);
                for (at, expected) in expected.into_iter().enumerate() {
                    assert_eq!([tuned.position(at), portable.position(at)], [expected; 2]);
                }
            }
        }
    }
}
