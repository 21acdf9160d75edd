//! Plays a caller's moves on a board, and finds the first illegal one.

use std::iter;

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

    /// The number of steps that were given.
    pub fn step_count(&self) -> usize {
        self.replay().map_or(0, Replay::step_count)
    }

    /// The length of the answer in the puzzle's metric. Each step that could not be played adds 1.
    pub fn length(&self, puzzle: &Puzzle) -> usize {
        let played = self.replay().map_or(&[][..], Replay::played);
        puzzle.length_of(played) + self.step_count() - played.len()
    }

    pub fn solution_of(&self, puzzle: &Puzzle) -> Option<&[Move]> {
        self.replay()?.solution_of(puzzle)
    }
}

/// A board and the steps played on it. From the first illegal step on, steps are only counted.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    board: Board,
    played: Vec<Move>,
    step_count: usize,
    /// How far from the blank a tile may be, if a move names that tile.
    max_push: usize,
}

impl Replay {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, max_push) = (puzzle.start().clone(), puzzle.metric().max_push(puzzle.size()));
        Self { board, played: Vec::new(), step_count: 0, max_push }
    }

    pub fn of(puzzle: &Puzzle, moves: &[Move]) -> Self {
        let mut replay = Self::new(puzzle);
        moves.iter().for_each(|&step| replay.play(step, 1));
        replay
    }

    pub fn play(&mut self, step: Move, times: usize) {
        for _ in 0..times {
            if self.is_legal() && self.board.slide(step).is_some() {
                self.played.push(step);
            }
            self.step_count += 1;
        }
    }

    /// Slides the nearest tile that `is_named` accepts, and any tiles between it and the blank. The
    /// move is illegal if the blank cannot reach such a tile with one push in one of `directions`.
    pub fn slide_named(&mut self, directions: &[Move], is_named: impl Fn(u16) -> bool) {
        let (size, blank) = (self.board.size(), self.board.blank());
        let push_to_tile = |&step: &Move| {
            let cells = iter::successors(Some(blank), |&cell| size.neighbour(cell, step));
            let mut tiles = cells.skip(1).take(self.max_push).map(|cell| self.board.tiles()[cell]);
            Some((step, 1 + tiles.position(&is_named)?))
        };
        match directions.iter().find_map(push_to_tile).filter(|_| self.is_legal()) {
            Some((step, count)) => self.play(step, count),
            None => self.step_count += 1,
        }
    }

    pub fn slide_tile(&mut self, tile: u16) {
        self.slide_named(&Move::ALL, |other| other == tile);
    }

    /// The board after the last legal move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves before the first illegal one.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// The number of steps, including those that were not played.
    pub fn step_count(&self) -> usize {
        self.step_count
    }

    fn is_legal(&self) -> bool {
        self.played.len() == self.step_count
    }

    pub fn first_illegal(&self) -> Option<usize> {
        (!self.is_legal()).then_some(self.played.len())
    }

    /// The moves, if they are all legal and end on the goal.
    pub fn solution_of(&self, puzzle: &Puzzle) -> Option<&[Move]> {
        (self.is_legal() && puzzle.is_goal(&self.board)).then_some(&self.played)
    }
}
