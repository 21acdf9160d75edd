//! The puzzle as a search sees it: a start, a test for the goal, and each state's children.

use std::hash::Hash;

use super::Heuristic;
use super::estimate::Estimator;
use crate::puzzle::{Move, Puzzle};
use crate::tables::Packed;

/// The [kind](Puzzle::kind) of tile in each cell.
pub(super) trait State: Copy + Eq + Hash {
    /// Whether the usual time between two looks at the clock would be too long.
    const IS_SLOW: bool = size_of::<Self>() > 256;

    fn new(kinds: impl Iterator<Item = u16>) -> Self;

    fn kind(&self, cell: usize) -> usize;

    fn slide(self, from: usize, blank: usize) -> Self;
}

#[derive(Clone, Copy)]
pub(super) struct Node<S> {
    pub state: S,
    pub blank: u16,
    /// The move from the parent; `None` for the start.
    pub step: Option<Move>,
    /// How many states were expanded before the parent.
    pub parent: u32,
    /// The moves so far.
    pub g: u32,
    /// The estimate of the moves to come.
    pub h: u32,
}

pub(super) struct Space<S> {
    start: Node<S>,
    /// The cells that the goal cares about, and the kind that it wants in each.
    wanted: Vec<(usize, usize)>,
    /// For each cell of the blank, its moves in order and the cells that they lead to.
    exits: Vec<Vec<(Move, u16)>>,
    estimator: Option<(Estimator, Heuristic)>,
}

impl<S: State> Space<S> {
    pub fn new(puzzle: &Puzzle, moves: [Move; 4], heuristic: Option<Heuristic>) -> Self {
        let (size, cells) = (puzzle.size(), 0..puzzle.size().cells());
        let state = S::new(puzzle.start().tiles().iter().map(|&tile| puzzle.kind(tile)));
        let blank = puzzle.start().blank() as u16;
        let exits = |cell| {
            moves.iter().filter_map(|&step| Some((step, size.step(cell, step)? as u16))).collect()
        };
        let wanted = |cell| Some((cell, puzzle.wanted(cell)?.into()));
        Self {
            start: Node { state, blank, step: None, parent: 0, g: 0, h: 0 },
            wanted: cells.clone().filter_map(wanted).collect(),
            exits: cells.map(exits).collect(),
            estimator: heuristic.map(|heuristic| (Estimator::new(puzzle), heuristic)),
        }
    }

    pub fn start(&self) -> Node<S> {
        Node { h: self.estimate(&self.start.state), ..self.start }
    }

    pub fn is_goal(&self, node: &Node<S>) -> bool {
        node.h == 0 && self.wanted.iter().all(|&(cell, kind)| node.state.kind(cell) == kind)
    }

    pub fn exits(&self, node: &Node<S>) -> &[(Move, u16)] {
        &self.exits[usize::from(node.blank)]
    }

    #[inline]
    pub fn child(&self, node: &Node<S>, parent: u32, step: Move, cell: u16) -> Node<S> {
        let state = node.state.slide(cell.into(), node.blank.into());
        let h = self.estimate(&state);
        Node { state, blank: cell, step: Some(step), parent, g: node.g + 1, h }
    }

    /// The most memory on the way to so many states.
    pub fn bytes_for(&self, states: usize) -> usize {
        /// A state's share of a hash table while that doubles, and its places in three lists.
        const BOOKKEEPING: usize = 18 + 13;
        let distances = self.estimator.as_ref().map_or(0, |_| self.exits.len().pow(2));
        distances + states * (size_of::<Node<S>>() + BOOKKEEPING)
    }

    #[inline]
    fn estimate(&self, state: &S) -> u32 {
        let Some((estimator, heuristic)) = &self.estimator else { return 0 };
        estimator.estimate(*heuristic, |cell| state.kind(cell)) as u32
    }
}

impl State for Packed {
    fn new(kinds: impl Iterator<Item = u16>) -> Self {
        Self::new(kinds)
    }

    fn kind(&self, cell: usize) -> usize {
        self.tile(cell)
    }

    fn slide(self, from: usize, blank: usize) -> Self {
        self.slide(from, blank)
    }
}

impl<const CELLS: usize> State for [u16; CELLS] {
    fn new(mut kinds: impl Iterator<Item = u16>) -> Self {
        std::array::from_fn(|_| kinds.next().unwrap_or(0))
    }

    fn kind(&self, cell: usize) -> usize {
        self[cell].into()
    }

    fn slide(mut self, from: usize, blank: usize) -> Self {
        self.swap(from, blank);
        self
    }
}
