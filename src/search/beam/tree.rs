//! The tree of a sweep's paths, and one board that walks through it.
//!
//! A level lists its boards in the order of their paths, so that neighbours share all but their last
//! few moves. Walking from each to the next takes about nine slides, whatever the board's size, and
//! nothing needs a board of its own.

use super::grid::Grid;
use super::sweep::Cost;
use crate::puzzle::Move;

/// The last moves of a path, two bits each, and where the history has the moves before them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(super) struct Trail {
    moves: u64,
    earlier: u32,
}

impl Trail {
    const MOVES: usize = 32;

    #[inline(always)]
    pub fn then(self, step: Move) -> Self {
        Self { moves: self.moves << 2 | step as u64, ..self }
    }

    #[inline(always)]
    pub fn last(self) -> Move {
        Move::from_bits(self.moves)
    }
}

pub(super) struct Walker<C> {
    pub grid: Grid,
    pub cost: C,
    depth: usize,
    trail: Trail,
    /// Every trail that was full and led on.
    history: Vec<Trail>,
}

impl<C: Cost> Walker<C> {
    pub fn new(grid: Grid, cost: C) -> Self {
        Self { grid, cost, depth: 0, trail: Trail::default(), history: Vec::new() }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn history_bytes(&self) -> usize {
        size_of_val(&self.history[..])
    }

    /// Goes to another board of the same depth.
    #[inline(always)]
    pub fn visit(&mut self, trail: Trail) {
        if self.trail.earlier == trail.earlier {
            self.cross(self.trail, trail);
        } else {
            self.go_around(trail);
        }
        self.trail = trail;
    }

    /// What the trails of the present board's children begin with.
    #[inline(always)]
    pub fn stem(&mut self) -> Trail {
        if self.depth == 0 || !self.depth.is_multiple_of(Trail::MOVES) {
            return self.trail;
        }
        self.history.push(self.trail);
        Trail { moves: 0, earlier: self.history.len() as u32 - 1 }
    }

    /// Goes to a child of the present board.
    pub fn descend(&mut self, child: Trail) {
        self.step(child.last());
        (self.depth, self.trail) = (self.depth + 1, child);
    }

    pub fn path(&self, mut trail: Trail, depth: usize) -> Vec<Move> {
        let mut path = vec![Move::Up; depth];
        for (index, stretch) in path.chunks_mut(Trail::MOVES).enumerate().rev() {
            for (age, step) in stretch.iter_mut().rev().enumerate() {
                *step = Move::from_bits(trail.moves >> (2 * age));
            }
            if index > 0 {
                trail = self.history[trail.earlier as usize];
            }
        }
        path
    }

    /// Between two trails with the same history.
    #[inline(always)]
    fn cross(&mut self, from: Trail, to: Trail) {
        let differing = (u64::BITS - (from.moves ^ to.moves).leading_zeros()).div_ceil(2) as usize;
        self.undo(from, differing);
        self.redo(to, differing);
    }

    /// For a path that parted from the present one before its trail began.
    #[inline(never)]
    fn go_around(&mut self, to: Trail) {
        self.climb(self.trail, to, (self.depth - 1) % Trail::MOVES + 1);
    }

    fn climb(&mut self, from: Trail, to: Trail, moves: usize) {
        if from.earlier == to.earlier {
            return self.cross(from, to);
        }
        self.undo(from, moves);
        let [earlier_from, earlier_to] = [from, to].map(|it| self.history[it.earlier as usize]);
        self.climb(earlier_from, earlier_to, Trail::MOVES);
        self.redo(to, moves);
    }

    #[inline(always)]
    fn undo(&mut self, trail: Trail, moves: usize) {
        (0..moves).for_each(|age| self.step(Move::from_bits(trail.moves >> (2 * age)).opposite()));
    }

    #[inline(always)]
    fn redo(&mut self, trail: Trail, moves: usize) {
        (0..moves).rev().for_each(|age| self.step(Move::from_bits(trail.moves >> (2 * age))));
    }

    #[inline(always)]
    fn step(&mut self, step: Move) {
        let slide = self.grid.slide(step);
        self.grid.make(slide);
        self.cost.follow(slide);
    }
}
