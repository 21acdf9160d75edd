//! Batched pattern database lookups. A proof spends most of its time here.
//!
//! A *probe* takes a state and a move, and gives the next state with its heuristic value. Its table
//! entry is usually not in the CPU cache, so single probes would mostly wait for memory. [`Probes`]
//! holds up to 512 of them as a struct of arrays, and runs each stage as a short loop over the
//! whole batch. The arithmetic loops are vectorized, and the cache misses of the lookup loops
//! overlap.
//!
//! For example, a search expands 128 nodes and gets 270 moves:
//!
//! ```text
//! probes.set_input(i, state, tile_move)    for each i in 0..270
//! evaluate(probes, set, 270)               computes 270 indices, prefetches, then reads 270 entries
//! probes.state(i).heuristic_value()        for each i in 0..270
//! ```

use multiversion::multiversion;
use prefetch_index::prefetch_index;

use super::abstract_state::{AbstractState, PatternId, TileMove};
use super::cells::Cells;
use super::permutations::{Permutation, Shift};
use super::{PatternSet, entry_number};

/// The number of 32-bit words in a SIMD vector. Processing stale values in the last vector is
/// faster than handling a remainder.
const LANES: usize = 8;

/// One value for each probe. The extra cache line keeps the columns from mapping to the same cache
/// sets.
type Column<T> = [T; Probes::MAX + 16];

/// A batch of states, with one move for each.
#[repr(C, align(64))]
pub(crate) struct Probes {
    pattern_bits: [Column<Cells>; 2],
    permutations: [Column<u32>; 2],
    distances: Column<u32>,
    moves: Column<TileMove>,

    // The remaining columns are intermediate values for the pattern whose tile moves.
    moved_patterns: Column<PatternId>,
    tile_counts: Column<u32>,
    occupied: Column<Cells>,
    moved_permutations: Column<Permutation>,
    shifts: Column<Shift>,
    blocks: Column<u32>,
    entry_numbers: Column<u32>,
    words: Column<u32>,
}

impl Probes {
    pub const MAX: usize = 512;

    pub fn new() -> Box<Self> {
        fn column<T: Copy + Default>() -> Column<T> {
            [T::default(); _]
        }
        Box::new(Self {
            pattern_bits: [column(); _],
            permutations: [column(); _],
            distances: column(),
            moves: column(),
            moved_patterns: column(),
            tile_counts: column(),
            occupied: column(),
            moved_permutations: column(),
            shifts: column(),
            blocks: column(),
            entry_numbers: column(),
            words: column(),
        })
    }

    #[inline(always)]
    pub fn set_input(&mut self, index: usize, state: AbstractState, slide: TileMove) {
        self.store_state(index, state);
        self.moves[index] = slide;
    }

    #[inline(always)]
    pub fn state(&self, index: usize) -> AbstractState {
        AbstractState {
            pattern_bits: [self.pattern_bits[0][index], self.pattern_bits[1][index]],
            permutations: [self.permutations[0][index], self.permutations[1][index]],
            distances: self.distances[index],
        }
    }

    #[inline(always)]
    fn store_state(&mut self, index: usize, state: AbstractState) {
        [self.pattern_bits[0][index], self.pattern_bits[1][index]] = state.pattern_bits;
        [self.permutations[0][index], self.permutations[1][index]] = state.permutations;
        self.distances[index] = state.distances;
    }

    /// Applies the first `count` moves. It is inlined, so it uses the caller's instruction set.
    #[inline(always)]
    fn evaluate(&mut self, set: &PatternSet, count: usize) {
        let indices = 0..count.min(Self::MAX);
        let padded_indices = 0..count.next_multiple_of(LANES).min(Self::MAX);
        let tile_counts = set.patterns.map(|pattern| pattern.tile_count);
        let first_entries = set.patterns.map(|pattern| pattern.first_entry);
        let permutation_counts = set.patterns.map(|pattern| pattern.permutation_count);
        let (words, _) = set.bytes.as_chunks();

        for index in padded_indices.clone() {
            let (mut state, slide) = (self.state(index), self.moves[index]);
            let (pattern_id, occupied) = state.slide(slide, set.block_index.geometry.all);
            (self.occupied[index], self.shifts[index]) = slide.apply_to(occupied);
            (self.moved_patterns[index], self.tile_counts[index]) =
                (pattern_id, pattern_id.select(tile_counts));
            self.moved_permutations[index] = state.permutation(pattern_id);
            self.store_state(index, state);
        }
        for index in indices.clone() {
            self.moved_permutations[index] =
                set.permutations.after(self.moved_permutations[index], self.shifts[index]);
        }
        for index in indices.clone() {
            let blank = self.moves[index].blank();
            self.blocks[index] =
                set.block_index.number(self.tile_counts[index], self.occupied[index], blank);
        }
        for index in padded_indices.clone() {
            let (first_entry, permutation_count) = (
                self.moved_patterns[index].select(first_entries),
                self.moved_patterns[index].select(permutation_counts),
            );
            self.entry_numbers[index] = entry_number(
                first_entry,
                permutation_count,
                self.blocks[index],
                self.moved_permutations[index],
            );
        }
        for index in indices.clone() {
            prefetch_index(words, self.entry_numbers[index] as usize / 32);
        }
        for index in indices {
            self.words[index] = u32::from_le_bytes(words[self.entry_numbers[index] as usize / 32]);
        }
        for index in padded_indices {
            let mut state = self.state(index);
            state.set_permutation(self.moved_patterns[index], self.moved_permutations[index]);
            state.update_distance(
                self.moved_patterns[index],
                self.words[index] >> (self.entry_numbers[index] % 32),
            );
            self.store_state(index, state);
        }
    }
}

/// Applies the first `count` moves, using AVX2 and BMI2 if the CPU has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub(in crate::tables) fn evaluate(probes: &mut Probes, set: &PatternSet, count: usize) {
    probes.evaluate(set, count);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Puzzle, Random};
    use crate::tables::pattern::{Layout, SetKey};

    #[test]
    fn simd_and_portable_probes_agree_with_encoding_the_next_board() {
        let mut random = Random::new(1);
        for (rows, cols, partition) in [
            (3, 3, &[0x1fe][..]),
            (4, 4, &[0x00f2, 0x330c, 0xcc00]),
            (6, 3, &[0x0_003e, 0x0_03c0, 0x0_3c00, 0x3_c000]),
            (4, 5, &[0x0_0c62, 0x0_039c, 0x3_9000, 0xc_6000]),
        ] {
            let mut goal = random.puzzle(rows, cols).goal().clone();
            goal.swap(0, goal.blank());
            let key = SetKey { size: goal.size(), blank_goal_cell: 0, partition: 0 };
            let mut set = PatternSet::empty(key, partition, Layout::ByBlock).unwrap();
            set.compute(&|_| {}).unwrap();
            set.convert_for_search();
            let encode = |board| {
                let goal_cells = Puzzle::new(board, goal.clone()).unwrap().goal_cells();
                set.encode(&Vec::from_iter(goal_cells.into_iter().map(usize::from)))
            };

            let [mut simd, mut portable] = [(); 2].map(|()| Probes::new());
            for count in [Probes::MAX, 1, 7, 100] {
                let mut expected = Vec::new();
                for index in 0..count {
                    let board = random.scramble(&goal);
                    let next = random.walk(&board, 1);
                    let (slide, state) =
                        (set.tile_move(next.blank(), board.blank()), encode(board));
                    simd.set_input(index, state, slide);
                    portable.set_input(index, state, slide);
                    expected.push(encode(next));
                }
                evaluate(&mut simd, &set, count);
                portable.evaluate(&set, count);
                for (index, expected) in expected.into_iter().enumerate() {
                    assert_eq!([simd.state(index), portable.state(index)], [expected; 2]);
                }
            }
        }
    }
}
