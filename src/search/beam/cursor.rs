//! Compact storage for the paths of a beam, and a cursor that moves one board between them.
//!
//! A node stores its path but no board. A level is sorted by path, so neighbouring nodes share all
//! but their last few moves. The cursor goes from one node to the next by undoing and redoing those
//! moves. That takes about nine slides, whatever the size of the board.

use super::cost_function::CostFunction;
use super::padded_board::PaddedBoard;
use crate::puzzle::{Move, Push};

/// A path, in blocks of 64 bits. `moves` holds the last block, and `prefix_index` is the index of
/// the preceding blocks in the cursor's history.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(super) struct PackedPath {
    moves: u64,
    prefix_index: u32,
}

/// `MULTI_TILE` says whether a move can slide several tiles. It is a const parameter, so that
/// single-tile searches do not pay for that possibility.
pub(super) struct Cursor<C, const MULTI_TILE: bool> {
    pub padded: PaddedBoard,
    pub cost_function: C,
    depth: usize,
    packed_path: PackedPath,
    /// The full blocks that precede the last block of some path. Entries are never removed.
    history: Vec<PackedPath>,
}

impl<C: CostFunction, const MULTI_TILE: bool> Cursor<C, MULTI_TILE> {
    /// Two bits hold a move's direction, and any further bits hold its count minus 1.
    const MOVE_BITS: usize = if MULTI_TILE { 8 } else { 2 };
    pub const BLOCK_MOVES: usize = 64 / Self::MOVE_BITS;

    /// The path with one more move. Its last block must have room for that move.
    #[inline(always)]
    pub fn extended(packed_path: PackedPath, Push { step, count }: Push) -> PackedPath {
        let code = (count as u64 - 1) << 2 | step as u64;
        PackedPath { moves: packed_path.moves << Self::MOVE_BITS | code, ..packed_path }
    }

    /// One move of a path's last block. The last move has the `age` 0.
    #[inline(always)]
    pub fn move_at(packed_path: PackedPath, age: usize) -> Push {
        let code = packed_path.moves >> (Self::MOVE_BITS * age) & ((1 << Self::MOVE_BITS) - 1);
        Push { step: Move::from_bits(code), count: (code >> 2) as usize + 1 }
    }

    pub fn new(padded: PaddedBoard, cost_function: C) -> Self {
        Self {
            padded,
            cost_function,
            depth: 0,
            packed_path: PackedPath::default(),
            history: Vec::new(),
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn history_bytes(&self) -> usize {
        size_of_val(&self.history[..])
    }

    /// Moves the board to another node of the same depth.
    #[inline(always)]
    pub fn visit(&mut self, packed_path: PackedPath) {
        if self.packed_path.prefix_index == packed_path.prefix_index {
            self.switch_within_block(self.packed_path, packed_path);
        } else {
            self.switch_across_blocks(packed_path);
        }
        self.packed_path = packed_path;
    }

    /// The path to extend for the current node's children. A full block is first moved to the
    /// history.
    #[inline(always)]
    pub fn child_prefix(&mut self) -> PackedPath {
        if self.depth == 0 || !self.depth.is_multiple_of(Self::BLOCK_MOVES) {
            return self.packed_path;
        }
        self.history.push(self.packed_path);
        PackedPath { moves: 0, prefix_index: self.history.len() as u32 - 1 }
    }

    /// Moves the board to a child of the current node.
    pub fn descend(&mut self, child: PackedPath) {
        self.apply_push(Self::move_at(child, 0));
        (self.depth, self.packed_path) = (self.depth + 1, child);
    }

    pub fn path(&self, mut packed_path: PackedPath, depth: usize) -> Vec<Move> {
        let mut path = vec![Push { step: Move::Up, count: 1 }; depth];
        for (index, block) in path.chunks_mut(Self::BLOCK_MOVES).enumerate().rev() {
            for (age, push) in block.iter_mut().rev().enumerate() {
                *push = Self::move_at(packed_path, age);
            }
            if index > 0 {
                packed_path = self.history[packed_path.prefix_index as usize];
            }
        }
        path.into_iter().flat_map(Push::steps).collect()
    }

    /// Moves between two paths that differ only in their last block.
    #[inline(always)]
    fn switch_within_block(&mut self, from: PackedPath, to: PackedPath) {
        let differing_bits = u64::BITS - (from.moves ^ to.moves).leading_zeros();
        let differing = differing_bits.div_ceil(Self::MOVE_BITS as u32) as usize;
        self.undo(from, differing);
        self.redo(to, differing);
    }

    /// Moves to a path that diverges from the current one in an earlier block.
    #[inline(never)]
    fn switch_across_blocks(&mut self, to: PackedPath) {
        self.switch_via_history(self.packed_path, to, (self.depth - 1) % Self::BLOCK_MOVES + 1);
    }

    fn switch_via_history(&mut self, from: PackedPath, to: PackedPath, moves: usize) {
        if from.prefix_index == to.prefix_index {
            return self.switch_within_block(from, to);
        }
        self.undo(from, moves);
        let [from_prefix, to_prefix] =
            [from, to].map(|path| self.history[path.prefix_index as usize]);
        self.switch_via_history(from_prefix, to_prefix, Self::BLOCK_MOVES);
        self.redo(to, moves);
    }

    #[inline(always)]
    fn undo(&mut self, packed_path: PackedPath, moves: usize) {
        (0..moves).for_each(|age| self.apply_push(Self::move_at(packed_path, age).opposite()));
    }

    #[inline(always)]
    fn redo(&mut self, packed_path: PackedPath, moves: usize) {
        (0..moves).rev().for_each(|age| self.apply_push(Self::move_at(packed_path, age)));
    }

    #[inline(always)]
    pub fn apply_push(&mut self, push: Push) {
        for _ in 0..push.count {
            self.apply(push.step);
        }
    }

    /// Applies a step to the board and to the cost function's state, without updating `depth` or
    /// `packed_path`.
    #[inline(always)]
    pub fn apply(&mut self, step: Move) {
        let slide = self.padded.slide_for(step);
        self.padded.apply(slide);
        self.cost_function.update(slide);
    }
}
