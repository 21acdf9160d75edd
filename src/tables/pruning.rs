//! An automaton that refuses any walk of the blank for which there is an earlier, equivalent one.
//!
//! Depth-first search has no memory, so it would reach a board again by every route. A short
//! breadth-first search from each cell finds the walks that end on a board already seen. Forbidding
//! them keeps the alphabetically first shortest path to every board, since each part of that path
//! is itself the first between its ends. The idea is Taylor and Korf's (1993).

use rustc_hash::{FxHashMap, FxHashSet};

use super::Packed;
use crate::puzzle::{Move, Size};

/// How many boards to try from each cell. More prunes more, but outgrows the processor's cache.
const BOARDS_PER_CELL: usize = 10_000;

/// The next state for each state and move. The first states are the blank's cells.
pub(crate) struct Pruning(Vec<[u16; 4]>);

impl Pruning {
    /// The state after a move that leaves the board or is not worth making.
    pub const REFUSED: u16 = u16::MAX;

    /// Keeps at least one shortest path between any two boards.
    pub fn of_duplicates(size: Size) -> Self {
        Self::new(size, BOARDS_PER_CELL)
    }

    /// Keeps every shortest path: refuses only a move that undoes the last.
    pub fn of_reversals(size: Size) -> Self {
        Self::new(size, 0)
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.0[..])
    }

    pub fn start(blank: usize) -> u16 {
        blank as u16
    }

    pub fn next_states(&self, state: u16) -> [u16; 4] {
        self.0[usize::from(state)]
    }

    fn new(size: Size, boards_per_cell: usize) -> Self {
        let mut duplicates: Vec<_> = (0..size.cells())
            .flat_map(|cell| duplicates_from(size, cell, boards_per_cell))
            .collect();
        duplicates.sort_by_key(|walk| walk.length);

        // A state stands for the longest recent walk that could still become a forbidden one.
        let mut walks: Vec<_> = (0..size.cells()).map(Walk::empty).collect();
        let mut states: FxHashMap<_, _> = walks.iter().copied().zip(0..).collect();
        for duplicate in duplicates {
            if duplicate.endings(size).any(|walk| states.get(&walk) == Some(&Self::REFUSED)) {
                continue;
            }
            states.insert(duplicate, Self::REFUSED);
            for beginning in duplicate.beginnings() {
                states.entry(beginning).or_insert_with(|| {
                    walks.push(beginning);
                    u16::try_from(walks.len()).expect("under 2^16 states") - 1
                });
            }
        }

        let next = |walk: Walk, step| {
            size.step(walk.end(size), step)?;
            walk.then(step).endings(size).find_map(|ending| states.get(&ending).copied())
        };
        let row = |&walk: &Walk| Move::ALL.map(|step| next(walk, step).unwrap_or(Self::REFUSED));
        Self(walks.iter().map(row).collect())
    }
}

/// The walks from `cell` that end on a board which an earlier walk has reached.
fn duplicates_from(size: Size, cell: usize, max_boards: usize) -> Vec<Walk> {
    let start = Packed::new((0..size.cells()).map(|other| (other ^ cell) as u16));
    let exits: Vec<Vec<_>> = (0..size.cells()).map(|cell| size.exits(cell).collect()).collect();
    let reversal = |&(step, _): &(Move, usize)| Walk::empty(cell).then(step).then(step.opposite());
    let mut duplicates: Vec<_> = exits[cell].iter().map(reversal).collect();

    let mut seen = FxHashSet::from_iter([start]);
    let mut level = vec![(start, cell, Walk::empty(cell))];
    while seen.len() < max_boards && level.first().is_some_and(|(.., walk)| walk.length < Walk::MAX)
    {
        for (board, blank, walk) in std::mem::take(&mut level) {
            for &(step, next) in &exits[blank] {
                if walk.length > 0 && Move::from_bits(walk.moves) == step.opposite() {
                    continue;
                }
                let board = board.slide(next, blank);
                if seen.insert(board) {
                    level.push((board, next, walk.then(step)));
                } else {
                    duplicates.push(walk.then(step));
                }
            }
        }
    }
    duplicates
}

/// Some moves of the blank from a given cell, two bits each with the last lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walk {
    moves: u64,
    length: u8,
    from: u8,
}

impl Walk {
    const MAX: u8 = 30;

    fn empty(cell: usize) -> Self {
        Self { moves: 0, length: 0, from: cell as u8 }
    }

    fn then(self, step: Move) -> Self {
        Self { moves: self.moves << 2 | step as u64, length: self.length + 1, ..self }
    }

    /// The walk without its last move, without its last two, and so on.
    fn beginnings(self) -> impl Iterator<Item = Self> {
        (1..self.length).map(move |cut| Self {
            moves: self.moves >> (2 * cut),
            length: self.length - cut,
            ..self
        })
    }

    /// The walk, the walk without its first move, and so on down to no moves.
    fn endings(self, size: Size) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |walk| {
            let length = walk.length.checked_sub(1)?;
            let first = Move::from_bits(walk.moves >> (2 * length));
            let from = size.step_unchecked(walk.from.into(), first) as u8;
            Some(Self { moves: walk.moves & ((1 << (2 * length)) - 1), length, from })
        })
    }

    fn end(self, size: Size) -> usize {
        self.endings(size).last().unwrap_or(self).from.into()
    }
}
