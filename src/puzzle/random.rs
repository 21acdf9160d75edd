//! A seeded random number generator (SplitMix64), and random boards.

use super::{Board, Metric, Push, Size};

/// The generator is implemented here because a seed must give the same scramble in every release.
/// An upgrade of a dependency could change the sequence.
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number in `0..bound`. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// The items in random order. This is a lazy Fisher-Yates shuffle.
    pub fn shuffled<'a, T>(&mut self, mut items: &'a mut [T]) -> impl Iterator<Item = &'a T> {
        std::iter::from_fn(move || {
            if !items.is_empty() {
                items.swap(0, self.below(items.len()));
            }
            items.split_off_first_mut().map(|item| &*item)
        })
    }

    /// A uniformly random arrangement, solvable or not.
    pub fn arrangement(&mut self, size: Size) -> Board {
        let mut tiles: Vec<u16> = (0..size.cells() as u16).collect();
        for cell in (1..tiles.len()).rev() {
            tiles.swap(cell, self.below(cell + 1));
        }
        Board::from_permutation(size, tiles)
    }

    /// A uniformly random board that can reach `goal` and differs from it.
    pub fn scramble(&mut self, goal: &Board) -> Board {
        loop {
            let board = self.with_parity(goal.size(), goal.parity());
            if board != *goal {
                return board;
            }
        }
    }

    /// A uniformly random board with the given [parity](Board::parity).
    pub fn with_parity(&mut self, size: Size, parity: bool) -> Board {
        let mut board = self.arrangement(size);
        if board.parity() != parity {
            board.flip_parity();
        }
        board
    }

    /// The board after a random walk of `moves` [pushes](Self::push).
    pub fn walk_by_pushes(&mut self, metric: &Metric, from: &Board, moves: usize) -> Board {
        let (mut board, mut previous) = (from.clone(), None);
        for _ in 0..moves {
            previous = Some(self.push(&mut board, metric, previous));
        }
        board
    }

    /// Makes a random push that a shortest path could make after the `previous` one, and returns
    /// it.
    pub fn push(&mut self, board: &mut Board, metric: &Metric, previous: Option<Push>) -> Push {
        let legal = metric.legal_pushes(board.size(), board.blank());
        let may_follow = |&push: &Push| previous.is_none_or(|last| metric.may_follow(last, push));
        let allowed = Vec::from_iter(legal.filter(may_follow));
        let push = allowed[self.below(allowed.len())];
        metric.play(board, push);
        push
    }

    /// The board after a random single-tile walk.
    #[cfg(test)]
    pub fn walk(&mut self, from: &Board, moves: usize) -> Board {
        self.walk_by_pushes(&Metric::SingleTile, from, moves)
    }

    /// A solvable puzzle with a random start and a random goal.
    #[cfg(test)]
    pub fn puzzle(&mut self, rows: usize, cols: usize) -> super::Puzzle {
        let goal = self.arrangement(Size::new(rows, cols).unwrap());
        super::Puzzle::new(self.scramble(&goal), goal).unwrap()
    }
}
