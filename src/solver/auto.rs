//! What `auto` does with a board that is too large for the table: it proves a shortest path where
//! that is within reach, and otherwise returns the best path that it has at the deadline.

use super::{Algorithm, Solution, Solver};
use crate::puzzle::Puzzle;
use crate::search::Budget;
use crate::tables::Packed;

/// Each two moves between the proven bound and a known path make the proof about six times as long.
/// A wider gap than this will not close.
const CLOSABLE_GAP: usize = 8;

impl Solver {
    pub(super) fn best_effort(&self, puzzle: &Puzzle, budget: &Budget) -> Solution {
        self.improve(puzzle, Solution::by_reduction(puzzle), budget)
    }

    /// Each step takes a share of the time that is left, and does nothing once `best` is proven.
    pub(super) fn improve(&self, puzzle: &Puzzle, mut best: Solution, budget: &Budget) -> Solution {
        if puzzle.size().cells() <= Packed::MAX_CELLS {
            // With pattern databases, nearly every board is proven.
            self.try_proof(puzzle, &mut best, &budget.share(0.92));
        } else {
            self.try_proof(puzzle, &mut best, &budget.share(0.03));
            best.shorten(puzzle, &budget.share(0.03));
            if best.moves.len() <= best.lower_bound() + CLOSABLE_GAP {
                self.try_proof(puzzle, &mut best, &budget.share(0.85));
            }
        }
        best.shorten(puzzle, budget);
        best
    }

    fn try_proof(&self, puzzle: &Puzzle, best: &mut Solution, budget: &Budget) {
        // Otherwise either the path in hand is proven, or the bound has risen as far as it could.
        if let Ok(Some(moves)) = self.prove(puzzle, best.moves.len(), &mut best.progress, budget) {
            (best.moves, best.algorithm) = (moves, Algorithm::IdaStar);
        }
    }
}
