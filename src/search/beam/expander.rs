//! Generates and evaluates the children of a beam's nodes. Each thread has its own [`Expander`],
//! and a node's children are the same whichever thread generates them.

use std::sync::Arc;

use multiversion::multiversion;

use super::cost_function::CostFunction;
use super::cursor::{Cursor, History, PackedPath};
use super::padded_board::{self, CellArray, PaddedBoard, Slide};
use crate::puzzle::{Move, Push, Puzzle, Random};

#[derive(Clone, Copy)]
pub(super) struct Node<Extra, const MULTI_TILE: bool> {
    /// The board's hash, which is 0 for the goal.
    pub hash: u64,
    pub path: PackedPath<MULTI_TILE>,
    /// The cost, relative to that of the start.
    pub cost: i32,
    pub extra: Extra,
}

/// What all nodes of one level have in common. It is cheap to clone.
#[derive(Clone)]
pub(super) struct LevelContext<const MULTI_TILE: bool> {
    pub depth: usize,
    pub history: History<MULTI_TILE>,
    /// The latest [potential](CostFunction::new_potential) of each cell.
    pub potential: Arc<CellArray<i32>>,
}

#[derive(Clone)]
pub(super) struct Expander<C, const MULTI_TILE: bool> {
    pub cursor: Cursor<C, MULTI_TILE>,
    /// For each cell of the blank, one bit for each legal move.
    legal_moves: CellArray<u8>,
    /// A random key for each cell and for each tile. As in Zobrist hashing, a board's hash is
    /// updated incrementally: each tile adds the product of its own key and its cell's key. The
    /// goal's hash is subtracted, so that the goal hashes to 0.
    keys: [CellArray<u64>; 2],
}

impl<C: CostFunction, const MULTI_TILE: bool> Expander<C, MULTI_TILE> {
    /// An expander whose cursor is at the start of the puzzle, and the node of that board.
    pub fn new(puzzle: &Puzzle, cost_function: C) -> (Self, Node<C::Extra, MULTI_TILE>) {
        let (size, padded) = (puzzle.size(), PaddedBoard::new(puzzle));
        let mut random = Random::new(0);
        let mut keys = [(); 2].map(|()| CellArray::filled(0));
        let mut legal_moves = CellArray::filled(0);
        let padded_cells = || (0..size.cells()).map(|cell| padded_board::padded_cell(size, cell));
        for (cell, padded_cell) in padded_cells().enumerate() {
            keys.iter_mut().for_each(|keys| keys[padded_cell] = random.next_u64());
            legal_moves[padded_cell] = size.successors(cell).map(|(step, _)| 1 << step as u8).sum();
        }
        let tiles = padded_cells().filter(|&cell| cell != padded.blank());
        let hash = tiles.fold(0u64, |hash, cell| {
            let goal_cell = padded.goal_cell_at(cell);
            // Move each tile from its goal cell to its cell. The hash ignores `step`.
            let slide = Slide { step: Move::Up, goal_cell, from: goal_cell, to: cell };
            hash.wrapping_add(hash_delta(&keys, slide))
        });
        let extra = cost_function.initial_extra();
        let root = Node { hash, path: PackedPath::default(), cost: 0, extra };
        (Self { cursor: Cursor::new(padded, cost_function), legal_moves, keys }, root)
    }

    /// Appends the children of `parents`, in order. They are a part of a level that starts at
    /// `first_index`.
    pub fn expand(
        &mut self,
        context: &LevelContext<MULTI_TILE>,
        first_index: usize,
        parents: &[Node<C::Extra, MULTI_TILE>],
        children: &mut Vec<Node<C::Extra, MULTI_TILE>>,
    ) {
        self.cursor.descend_to(parents[0].path, context.depth, &context.history);
        expand(self, context, first_index, parents, children);
    }

    /// The hash after one step from the cursor's board, whose hash is `hash`.
    #[inline(always)]
    pub fn hash_after(&self, hash: u64, step: Move) -> u64 {
        hash.wrapping_add(hash_delta(&self.keys, self.cursor.padded.slide_for(step)))
    }

    /// Appends the children that the cursor's node has in one direction, which must be legal.
    #[inline(always)]
    fn add_children(
        &mut self,
        mut node: Node<C::Extra, MULTI_TILE>,
        step: Move,
        potential: &CellArray<i32>,
        children: &mut Vec<Node<C::Extra, MULTI_TILE>>,
    ) {
        let (prefix, mut push) = (node.path, Push { step, count: 1 });
        loop {
            let Cursor { padded, cost_function, .. } = &self.cursor;
            let slide = padded.slide_for(step);
            let (added, extra) = cost_function.delta(padded, slide, node.extra);
            node = Node {
                hash: self.hash_after(node.hash, step),
                path: prefix.extended(push),
                cost: node.cost.saturating_add(added + potential[slide.from] - potential[slide.to]),
                extra,
            };
            children.push(node);
            if !MULTI_TILE || self.legal_moves[slide.from] & 1 << step as u8 == 0 {
                break;
            }
            self.cursor.apply(step);
            push.count += 1;
        }
        self.cursor.apply_push(Push { step: step.opposite(), count: push.count - 1 });
    }
}

/// The loop of [`Expander::expand`], which uses AVX2 and BMI2 if the CPU has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn expand<C: CostFunction, const MULTI_TILE: bool>(
    expander: &mut Expander<C, MULTI_TILE>,
    context: &LevelContext<MULTI_TILE>,
    first_index: usize,
    parents: &[Node<C::Extra, MULTI_TILE>],
    children: &mut Vec<Node<C::Extra, MULTI_TILE>>,
) {
    let has_previous_move = u8::from(context.depth > 0);
    for (index, parent) in (first_index..).zip(parents) {
        expander.cursor.visit(parent.path, &context.history);
        // No move undoes the last one, and no multi-tile move continues it.
        let last = parent.path.move_at(0).step;
        let excluded = has_previous_move << last.opposite() as u8
            | (has_previous_move & u8::from(MULTI_TILE)) << last as u8;
        let mut allowed = expander.legal_moves[expander.cursor.padded.blank()] & !excluded;
        let parent = Node { path: parent.path.child_prefix(context.depth, index), ..*parent };
        while allowed != 0 {
            let step = Move::from_bits(allowed.trailing_zeros().into());
            expander.add_children(parent, step, &context.potential, children);
            allowed &= allowed - 1;
        }
    }
}

/// The change in a board's hash that a slide causes.
#[inline(always)]
fn hash_delta([cells, goal_cells]: &[CellArray<u64>; 2], slide: Slide) -> u64 {
    goal_cells[slide.goal_cell].wrapping_mul(cells[slide.to].wrapping_sub(cells[slide.from]))
}
