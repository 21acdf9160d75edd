//! Finds the position of a board from which a search starts.

use super::cells::{Cells, members};
use super::permutations::Permutation;
use super::position::{Owner, Position, Slide};
use super::{Pattern, PatternSet, entry_number};

/// A pattern's cells and permutation, and the blank's cell.
type State = (Cells, Permutation, usize);

impl PatternSet {
    /// The position of a solvable board, given as the home of what each cell holds.
    pub fn locate(&self, homes: &[usize]) -> Position {
        let blank = homes.iter().position(|&home| home == self.key.blank_home).expect("a blank");
        let mut position = Position::default();
        for (owner, pattern) in (0..).map(Owner).zip(self.patterns()) {
            let (mut occupied, mut sequence) = (0, Vec::new());
            for (cell, &home) in homes.iter().enumerate() {
                if let Some(tile) = members(pattern.homes).position(|it| it == home) {
                    occupied |= 1 << cell;
                    sequence.push(tile as u8);
                }
            }
            let order = Permutation::of(&sequence);
            position.put(owner, occupied, order, self.distance(pattern, (occupied, order, blank)));
        }
        position
    }

    /// The step of a tile between two neighbouring cells.
    pub fn slide(&self, from: usize, to: usize) -> Slide {
        Slide::new(from, to, self.blocks.spot(from))
    }

    /// Recovers a whole distance by walking downhill to the goal.
    fn distance(&self, pattern: &Pattern, mut state: State) -> u32 {
        let grid = self.blocks.grid;
        let number = |(occupied, order, blank): State| {
            let block = self.blocks.number(pattern.tiles, occupied, self.blocks.spot(blank));
            entry_number(pattern.first_entry, pattern.orders, block, order) as usize
        };
        let entry = |state| {
            let number = number(state);
            u32::from(self.bytes[number / 8] >> (number % 8) & 1)
        };
        let goal = number((pattern.homes, Permutation::default(), self.key.blank_home));
        let is_odd = grid.is_odd(state.0) != grid.is_odd(pattern.homes);
        let low_bits = 2 * entry(state) + u32::from(is_odd);
        let mut walked = 0;
        while number(state) != goal {
            let (occupied, order, blank) = state;
            let after = |(from, to)| {
                let (moved, shift) = self.slide(from, to).of(occupied);
                (moved, self.permutations.after(order, shift), from)
            };
            walked += 1;
            assert!(walked < 1000, "no pattern is this far from home");
            let entry_if_nearer = low_bits.wrapping_sub(walked) >> 1 & 1;
            state = (grid.slides(occupied, grid.pocket(occupied, blank)).map(after))
                .find(|&next| entry(next) == entry_if_nearer)
                .expect("every state but the goal has a nearer neighbour");
        }
        walked
    }
}
