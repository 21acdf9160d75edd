//! A board at a given distance, where no search could measure it.
//!
//! If each move of a walk raises the estimate of the way back, then the estimate proves the walk a
//! shortest path. That takes no tables and no search, on any size.

use crate::limits::{Aim, Budget};
use crate::puzzle::{Board, Move, Puzzle, Random};
use crate::search::Algorithm;
use crate::search::idastar::ConflictSearch;
use crate::solver::{SolveError, Solver};

impl Solver {
    pub(super) fn stretch(
        &self,
        solved: &Puzzle,
        length: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Board, SolveError> {
        let mut run = self.start(solved, None, budget);
        run.hand_to(Algorithm::IdaStar, Aim::Prove);
        let _core = run.cores().claim();
        let mut walk = Walk { board: ConflictSearch::new(solved), moves: Vec::new() };
        let (mut farthest, mut dead_ends) = (0, 0u64);
        while walk.moves.len() < length {
            if !walk.step_outward(random) {
                dead_ends += 1;
                // Mostly a few moves, and twice as many half as often, which gets out of any trap.
                walk.rewind(1 + random.below(REWIND << dead_ends.trailing_zeros().div_ceil(2)));
            }
            farthest = farthest.max(walk.moves.len());
            run.expand(1).map_err(|limit| SolveError::SearchLimit {
                lower_bound: farthest,
                explored: run.explored(),
                limit,
            })?;
        }
        Ok(solved.goal().after(&walk.moves).expect("the walk is legal"))
    }
}

/// The most moves that are taken back at a dead end, as a rule.
const REWIND: usize = 4;

/// A shortest path from the goal.
struct Walk {
    board: ConflictSearch,
    moves: Vec<Move>,
}

impl Walk {
    /// Makes any one of the moves that raise the estimate, if there is one.
    fn step_outward(&mut self, random: &mut Random) -> bool {
        let outward = self.board.outward_moves();
        if !outward.is_empty() {
            let step = outward[random.below(outward.len())];
            self.board.make(step);
            self.moves.push(step);
        }
        !outward.is_empty()
    }

    fn rewind(&mut self, moves: usize) {
        for step in self.moves.drain(self.moves.len().saturating_sub(moves)..).rev() {
            self.board.make(step.opposite());
        }
    }
}
