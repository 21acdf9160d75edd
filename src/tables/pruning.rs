//! An automaton that refuses any walk of the blank for which there is an earlier, equivalent one.
//!
//! Depth-first search has no memory, so it would reach a board again by every route. A short
//! breadth-first search from each cell finds the walks that end on a board already seen. Forbidding
//! them keeps the alphabetically first shortest path to every board, since each part of that path
//! is itself the first between its ends. The idea is Taylor and Korf's (1993).

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::puzzle::{Move, MoveOrder, Size};

/// How many boards to try from each cell. More prunes more, but outgrows the processor's cache.
const BOARDS_PER_CELL: usize = 10_000;

/// Stands for the state after a move that is not worth making.
const REFUSED: usize = usize::MAX;

pub(crate) struct Pruning {
    /// The edges that leave each state, one state after another.
    edges: Vec<Edge>,
    /// For each cell of the blank, an edge that leads to its first state.
    starts: Vec<Edge>,
}

/// A move, the blank's cell after it, and where the moves that may follow it are listed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge(u32);

impl Edge {
    pub const SLIDES: usize = 128;
    const COUNTS: usize = 8;

    fn new(slide: usize, onward: &Range<usize>) -> Self {
        let word = (onward.start * Self::COUNTS + onward.len()) * Self::SLIDES + slide;
        Self(word.try_into().expect("under 2^22 edges"))
    }

    /// A number for the step that takes the blank to `cell`.
    pub fn slide_of(step: Move, cell: usize) -> usize {
        cell * Move::ALL.len() + step as usize
    }

    pub fn slide(self) -> usize {
        self.0 as usize % Self::SLIDES
    }

    pub fn step(self) -> Move {
        Move::from_bits(self.0.into())
    }

    pub fn blank(self) -> usize {
        self.slide() / Move::ALL.len()
    }
}

impl Pruning {
    /// Keeps the first of the shortest paths between any two boards.
    pub fn of_duplicates(size: Size) -> Self {
        Self::new(size, BOARDS_PER_CELL, MoveOrder::default())
    }

    /// Keeps every shortest path: refuses only a move that undoes the last.
    pub fn of_reversals(size: Size, order: MoveOrder) -> Self {
        Self::new(size, 0, order)
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&self.edges[..])
    }

    pub fn start(&self, blank: usize) -> Edge {
        self.starts[blank]
    }

    /// Four edges and how many of them may follow `edge`. Copying all four takes no branch.
    #[inline(always)]
    pub fn after(&self, edge: Edge) -> (&[Edge; 4], usize) {
        let onward = edge.0 as usize / Edge::SLIDES;
        let edges = self.edges[onward / Edge::COUNTS..].first_chunk().expect("the end is padded");
        (edges, onward % Edge::COUNTS)
    }

    fn new(size: Size, boards_per_cell: usize, order: MoveOrder) -> Self {
        let mut duplicates: Vec<_> = (0..size.cells())
            .flat_map(|cell| duplicates_from(size, cell, boards_per_cell))
            .collect();
        duplicates.sort_by_key(|walk| walk.length);

        // A state stands for the longest recent walk that could still become a forbidden one.
        let mut walks: Vec<_> = (0..size.cells()).map(Walk::empty).collect();
        let mut states: FxHashMap<_, _> = walks.iter().copied().zip(0..).collect();
        for duplicate in duplicates {
            if duplicate.endings(size).any(|walk| states.get(&walk) == Some(&REFUSED)) {
                continue;
            }
            states.insert(duplicate, REFUSED);
            for beginning in duplicate.beginnings() {
                states.entry(beginning).or_insert_with(|| {
                    walks.push(beginning);
                    walks.len() - 1
                });
            }
        }

        let exits = |&walk: &Walk| {
            let exit = |step| {
                let cell = size.step(walk.end(size), step)?;
                let state = *walk.then(step).endings(size).find_map(|it| states.get(&it))?;
                (state != REFUSED).then_some((Edge::slide_of(step, cell), state))
            };
            order.moves().map(exit)
        };
        Self::pack(size, &Vec::from_iter(walks.iter().map(exits)))
    }

    /// Takes the slide and the next state of each move that leaves each state.
    fn pack(size: Size, states: &[[Option<(usize, usize)>; 4]]) -> Self {
        let mut end = 0;
        let ranges = Vec::from_iter(states.iter().map(|exits| {
            let start = end;
            end += exits.iter().flatten().count();
            start..end
        }));
        let edge = |&(slide, state): &(usize, usize)| Edge::new(slide, &ranges[state]);
        let start = |cell| edge(&(Edge::slide_of(Move::Up, cell), cell));
        Self {
            edges: states
                .iter()
                .flatten()
                .flatten()
                .map(edge)
                .chain([Edge::default(); 4])
                .collect(),
            starts: (0..size.cells()).map(start).collect(),
        }
    }
}

/// The walks from `cell` that end on a board which an earlier walk has reached.
fn duplicates_from(size: Size, cell: usize, max_boards: usize) -> Vec<Walk> {
    // A board is five bits a cell, with 0 for the blank.
    let start: u128 = (0..size.cells()).map(|other| ((other ^ cell) as u128) << (5 * other)).sum();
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
                let tile = board >> (5 * next) & 31;
                let board = board ^ tile << (5 * next) ^ tile << (5 * blank);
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
