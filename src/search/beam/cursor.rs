//! Compact storage for the paths of a beam, and a cursor that moves one board between them.
//!
//! A node stores its path but no board. A level is sorted by path, so neighbouring nodes share all
//! but their last few moves. The cursor goes from one node to the next by undoing and redoing those
//! moves. That takes about nine slides, whatever the size of the board.

use std::sync::Arc;

use super::cost_function::CostFunction;
use super::padded_board::PaddedBoard;
use crate::puzzle::{Move, Push};

/// A path, in blocks of 64 bits. `moves` holds the last block, and `prefix_index` is the index of
/// the preceding blocks in the [`History`].
///
/// `MULTI_TILE` says whether a move can slide several tiles. It is a const parameter, so that
/// single-tile searches do not pay for that possibility.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(super) struct PackedPath<const MULTI_TILE: bool> {
    moves: u64,
    prefix_index: u32,
}

/// The paths of every level whose last block is full. A clone shares them with the original.
#[derive(Clone, Default)]
pub(super) struct History<const MULTI_TILE: bool> {
    levels: Arc<Vec<Arc<[PackedPath<MULTI_TILE>]>>>,
    bytes: usize,
}

#[derive(Clone)]
pub(super) struct Cursor<C, const MULTI_TILE: bool> {
    pub padded: PaddedBoard,
    pub cost_function: C,
    depth: usize,
    path: PackedPath<MULTI_TILE>,
}

impl<const MULTI_TILE: bool> PackedPath<MULTI_TILE> {
    /// Two bits hold a move's direction, and any further bits hold its count minus 1.
    const MOVE_BITS: usize = if MULTI_TILE { 8 } else { 2 };
    const BLOCK_MOVES: usize = 64 / Self::MOVE_BITS;

    /// The path to extend for the children of the node that has this path, and `index` in its
    /// level. After a full block, the children start a new block.
    #[inline(always)]
    pub fn child_prefix(self, depth: usize, index: usize) -> Self {
        if Self::is_full_at(depth) { Self { moves: 0, prefix_index: index as u32 } } else { self }
    }

    /// The path with one more move. Its last block must have room for that move.
    #[inline(always)]
    pub fn extended(self, Push { step, count }: Push) -> Self {
        let code = (count as u64 - 1) << 2 | step as u64;
        Self { moves: self.moves << Self::MOVE_BITS | code, ..self }
    }

    /// One move of the last block. The last move has the `age` 0.
    #[inline(always)]
    pub fn move_at(self, age: usize) -> Push {
        let code = self.moves >> (Self::MOVE_BITS * age) & ((1 << Self::MOVE_BITS) - 1);
        Push { step: Move::from_bits(code), count: (code >> 2) as usize + 1 }
    }

    #[inline(always)]
    fn is_full_at(depth: usize) -> bool {
        depth > 0 && depth.is_multiple_of(Self::BLOCK_MOVES)
    }

    /// The number of moves in all blocks but the last, for a path of `depth` moves.
    fn prefix_length(depth: usize) -> usize {
        depth.saturating_sub(1) / Self::BLOCK_MOVES * Self::BLOCK_MOVES
    }
}

impl<const MULTI_TILE: bool> History<MULTI_TILE> {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Must be called for each level before it is expanded.
    pub fn record(&mut self, depth: usize, paths: impl Iterator<Item = PackedPath<MULTI_TILE>>) {
        if PackedPath::<MULTI_TILE>::is_full_at(depth) {
            let paths = Arc::<[_]>::from_iter(paths);
            self.bytes += size_of_val(&*paths);
            Arc::make_mut(&mut self.levels).push(paths);
        }
    }

    /// The steps of a path that has `depth` moves.
    pub fn unpack(&self, mut path: PackedPath<MULTI_TILE>, depth: usize) -> Vec<Move> {
        let mut pushes = Vec::with_capacity(depth);
        for depth in (1..=depth).rev() {
            pushes.push(path.move_at(0));
            path = self.ancestor(path, depth, depth - 1);
        }
        pushes.into_iter().rev().flat_map(Push::steps).collect()
    }

    /// The first `new_depth` moves of a path that has `depth` moves.
    #[inline]
    fn ancestor(
        &self,
        mut path: PackedPath<MULTI_TILE>,
        mut depth: usize,
        new_depth: usize,
    ) -> PackedPath<MULTI_TILE> {
        while let prefix_length = PackedPath::<MULTI_TILE>::prefix_length(depth)
            && prefix_length >= new_depth.max(1)
        {
            let level = prefix_length / PackedPath::<MULTI_TILE>::BLOCK_MOVES - 1;
            (path, depth) = (self.levels[level][path.prefix_index as usize], prefix_length);
        }
        let dropped_bits = PackedPath::<MULTI_TILE>::MOVE_BITS * (depth - new_depth);
        PackedPath { moves: path.moves.unbounded_shr(dropped_bits as u32), ..path }
    }
}

impl<C: CostFunction, const MULTI_TILE: bool> Cursor<C, MULTI_TILE> {
    pub fn new(padded: PaddedBoard, cost_function: C) -> Self {
        Self { padded, cost_function, depth: 0, path: PackedPath::default() }
    }

    /// Moves the board to a node that is at least as deep as the current one.
    pub fn descend_to(
        &mut self,
        path: PackedPath<MULTI_TILE>,
        depth: usize,
        history: &History<MULTI_TILE>,
    ) {
        self.visit(history.ancestor(path, depth, self.depth), history);
        while self.depth < depth {
            self.depth += 1;
            self.path = history.ancestor(path, depth, self.depth);
            self.apply_push(self.path.move_at(0));
        }
    }

    /// Moves the board to another node of the same depth.
    #[inline(always)]
    pub fn visit(&mut self, path: PackedPath<MULTI_TILE>, history: &History<MULTI_TILE>) {
        if self.path.prefix_index == path.prefix_index {
            self.switch_within_block(self.path, path);
        } else {
            self.switch_across_blocks([self.path, path], self.depth, history);
        }
        self.path = path;
    }

    /// Moves between two paths that differ only in their last block.
    #[inline(always)]
    fn switch_within_block(&mut self, from: PackedPath<MULTI_TILE>, to: PackedPath<MULTI_TILE>) {
        let differing_bits = u64::BITS - (from.moves ^ to.moves).leading_zeros();
        let differing = (differing_bits as usize).div_ceil(PackedPath::<MULTI_TILE>::MOVE_BITS);
        self.undo(from, differing);
        self.redo(to, differing);
    }

    /// Moves between two paths of `depth` moves that may diverge in an earlier block.
    #[inline(never)]
    fn switch_across_blocks(
        &mut self,
        [from, to]: [PackedPath<MULTI_TILE>; 2],
        depth: usize,
        history: &History<MULTI_TILE>,
    ) {
        if from.prefix_index == to.prefix_index {
            return self.switch_within_block(from, to);
        }
        let prefix_length = PackedPath::<MULTI_TILE>::prefix_length(depth);
        let prefixes = [from, to].map(|path| history.ancestor(path, depth, prefix_length));
        self.undo(from, depth - prefix_length);
        self.switch_across_blocks(prefixes, prefix_length, history);
        self.redo(to, depth - prefix_length);
    }

    #[inline(always)]
    fn undo(&mut self, path: PackedPath<MULTI_TILE>, moves: usize) {
        (0..moves).for_each(|age| self.apply_push(path.move_at(age).opposite()));
    }

    #[inline(always)]
    fn redo(&mut self, path: PackedPath<MULTI_TILE>, moves: usize) {
        (0..moves).rev().for_each(|age| self.apply_push(path.move_at(age)));
    }

    #[inline(always)]
    pub fn apply_push(&mut self, push: Push) {
        for _ in 0..push.count {
            self.apply(push.step);
        }
    }

    /// Applies a step to the board and to the cost function's state, without updating `depth` or
    /// `path`.
    #[inline(always)]
    pub fn apply(&mut self, step: Move) {
        let slide = self.padded.slide_for(step);
        self.padded.apply(slide);
        self.cost_function.update(slide);
    }
}
