//! The search problem: a start state, a goal test and a successor function.

use std::hash::Hash;

use super::heuristics::{CostedTile, HeuristicEvaluator, costed_tiles};
use super::queue::Queue;
use super::{Heuristic, NodeValues};
use crate::puzzle::{Move, Puzzle, Size};
use crate::search::successors::{Successor, SuccessorTable};
use crate::tables::PackedBoard;

/// A board, as the [tile class](Puzzle::tile_class) in each cell. With tile costs, the classes
/// are [split by cost](CostedTile::representative).
pub(super) trait State: Copy + Eq + Hash {
    /// Whether a state is so large that the search must check its budget after every expansion.
    const IS_LARGE: bool = size_of::<Self>() > 256;

    fn new(classes: impl Iterator<Item = u16>) -> Self;

    fn tile_class(&self, cell: usize) -> usize;

    fn slide(self, from: usize, blank: usize) -> Self;
}

#[derive(Clone, Copy)]
pub(super) struct Node<S, V> {
    pub state: S,
    pub blank: u16,
    /// The move from the parent; `None` for the start.
    pub step: Option<Move>,
    /// The parent's index in the order of expansion.
    pub parent: u32,
    pub values: V,
}

pub(super) struct StateSpace<S, V> {
    start: Node<S, V>,
    /// Each cell that is not a wildcard, with the tile class that the goal requires in it.
    required: Vec<(usize, usize)>,
    successor_table: SuccessorTable,
    tiles: Vec<CostedTile>,
    evaluator: Option<(HeuristicEvaluator, Heuristic)>,
}

impl<S: State, V: NodeValues> StateSpace<S, V> {
    pub fn new(puzzle: &Puzzle, moves: [Move; 4], heuristic: Option<Heuristic>) -> Self {
        let (size, cells) = (puzzle.size(), 0..puzzle.size().cells());
        let tiles = costed_tiles(puzzle);
        let class_of = |&tile: &u16| match V::HAS_COSTS {
            true => tiles[usize::from(tile)].representative,
            false => puzzle.tile_class(tile),
        };
        let state = S::new(puzzle.start().tiles().iter().map(class_of));
        let blank = puzzle.start().blank() as u16;
        let evaluator = heuristic.map(|heuristic| (HeuristicEvaluator::new(puzzle), heuristic));
        let h = evaluator
            .as_ref()
            .map_or(0, |(evaluator, heuristic)| evaluator.of_start(puzzle, *heuristic));
        let required = |cell| Some((cell, puzzle.required_class(cell)?.into()));
        Self {
            start: Node { state, blank, step: None, parent: 0, values: V::new(0, h, 0) },
            required: cells.filter_map(required).collect(),
            successor_table: SuccessorTable::new(size, moves),
            tiles,
            evaluator,
        }
    }

    pub fn start(&self) -> Node<S, V> {
        self.start
    }

    pub fn is_goal(&self, node: &Node<S, V>) -> bool {
        let class_at = |cell| match node.state.tile_class(cell) {
            tile if V::HAS_COSTS => self.tiles[tile].class,
            class => class,
        };
        node.values.h() == 0 && self.required.iter().all(|&(cell, class)| class_at(cell) == class)
    }

    /// The legal moves in order, without the move back to the parent.
    pub fn successors(&self, node: &Node<S, V>) -> &[Successor] {
        self.successor_table.successors(node.blank.into(), node.step).as_slice()
    }

    #[inline(always)]
    pub fn child(&self, node: &Node<S, V>, parent: u32, (step, cell): Successor) -> Node<S, V> {
        let (from, to) = (cell.into(), node.blank.into());
        let state = node.state.slide(from, to);
        let (values, class_at) = (node.values, |cell| state.tile_class(cell));
        let h = match &self.evaluator {
            None => 0,
            Some((evaluator, heuristic)) if V::HAS_COSTS => {
                evaluator.cost_after_slide(*heuristic, values.h(), [from, to], class_at)
            }
            Some((evaluator, heuristic)) => {
                evaluator.after_slide(*heuristic, values.h() as u32, [from, to], class_at).into()
            }
        };
        let cost = if V::HAS_COSTS { self.tiles[class_at(to)].cost } else { 1 };
        let values = V::new(values.g() + u64::from(cost), h, values.depth() + 1);
        Node { state, blank: cell, step: Some(step), parent, values }
    }

    /// The peak memory of a state space and a frontier that stores `states` states.
    #[inline]
    pub fn bytes_for(size: Size, states: usize) -> usize {
        /// For each state: up to four slots of the hash table, and an entry in the list of popped
        /// nodes.
        const BOOKKEEPING: usize = 5 * size_of::<u32>();
        let tables = size.cells() * (size.cells() + 128) + (128 << 10);
        tables + states * (size_of::<Node<S, V>>() + BOOKKEEPING + V::Queue::BYTES_PER_NODE)
    }
}

impl State for PackedBoard {
    fn new(classes: impl Iterator<Item = u16>) -> Self {
        Self::new(classes)
    }

    fn tile_class(&self, cell: usize) -> usize {
        self.tile(cell)
    }

    fn slide(self, from: usize, blank: usize) -> Self {
        self.slide(from, blank)
    }
}

impl<const CELLS: usize> State for [u16; CELLS] {
    fn new(mut classes: impl Iterator<Item = u16>) -> Self {
        std::array::from_fn(|_| classes.next().unwrap_or(0))
    }

    fn tile_class(&self, cell: usize) -> usize {
        self[cell].into()
    }

    fn slide(mut self, from: usize, blank: usize) -> Self {
        self.swap(from, blank);
        self
    }
}
