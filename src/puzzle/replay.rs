//! Plays a caller's moves on a board, and finds the first illegal one.

use super::{Board, Move, Puzzle};

/// A caller's answer to a puzzle.
#[derive(Clone, Debug)]
pub(crate) enum GivenAnswer {
    Moves(Replay),
    /// The claim that no moves solve the puzzle.
    Unsolvable,
}

impl GivenAnswer {
    pub fn replay(&self) -> Option<&Replay> {
        match self {
            Self::Moves(replay) => Some(replay),
            Self::Unsolvable => None,
        }
    }

    /// The number of moves that were given.
    pub fn length(&self) -> usize {
        self.replay().map_or(0, Replay::length)
    }

    pub fn solution_of(&self, puzzle: &Puzzle) -> Option<&[Move]> {
        self.replay()?.solution_of(puzzle)
    }
}

/// A board and the moves played on it. From the first illegal move on, moves are only counted.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    board: Board,
    played: Vec<Move>,
    length: usize,
}

impl Replay {
    pub fn new(start: Board) -> Self {
        Self { board: start, played: Vec::new(), length: 0 }
    }

    pub fn of(start: &Board, moves: &[Move]) -> Self {
        let mut replay = Self::new(start.clone());
        moves.iter().for_each(|&step| replay.play(step, 1));
        replay
    }

    pub fn play(&mut self, step: Move, times: usize) {
        (0..times).for_each(|_| self.play_if(step, |_| true));
    }

    /// Plays a move, which is legal only if `is_named` accepts the tile that slides.
    pub fn play_if(&mut self, step: Move, is_named: impl Fn(u16) -> bool) {
        let cell = || self.board.size().neighbour(self.board.blank(), step);
        if self.is_legal() && cell().is_some_and(|cell| is_named(self.board.tiles()[cell])) {
            self.board.slide(step);
            self.played.push(step);
        }
        self.length += 1;
    }

    /// Slides a tile, which is legal only if it is next to the blank.
    pub fn slide_tile(&mut self, tile: u16) {
        let mut successors = self.board.size().successors(self.board.blank());
        match successors.find(|&(_, cell)| self.board.tiles()[cell] == tile) {
            Some((step, _)) => self.play(step, 1),
            None => self.length += 1,
        }
    }

    /// The board after the last legal move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves before the first illegal one.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// The number of moves, including those that were not played.
    pub fn length(&self) -> usize {
        self.length
    }

    fn is_legal(&self) -> bool {
        self.played.len() == self.length
    }

    pub fn first_illegal(&self) -> Option<usize> {
        (!self.is_legal()).then_some(self.played.len())
    }

    /// The moves, if they are all legal and end on the goal.
    pub fn solution_of(&self, puzzle: &Puzzle) -> Option<&[Move]> {
        (self.is_legal() && puzzle.is_goal(&self.board)).then_some(&self.played)
    }
}
