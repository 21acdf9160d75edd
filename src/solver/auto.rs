//! What `auto` does with a board that is too large for the table: it proves a shortest path where
//! that is within reach, and otherwise returns the best path that it has at the deadline.

use super::{Algorithm, Solution, Solver};
use crate::puzzle::Puzzle;
use crate::search::{Budget, OutOfBudget, Progress};
use crate::tables::Packed;

/// Each two moves between the proven bound and a known path make the proof about six times as long.
/// A wider gap than this will not close.
const CLOSABLE_GAP: usize = 8;

impl Solver {
    /// Each step takes a share of the time that is left, and none once the path is proven.
    pub(super) fn best_effort(&self, puzzle: &Puzzle, budget: &Budget) -> Solution {
        // With pattern databases nearly every board is proven; without them, only the easy ones.
        let has_tables = puzzle.size().cells() <= Packed::MAX_CELLS;
        let first_share = if has_tables { 0.92 } else { 0.03 };
        let mut progress = Progress::default();
        let mut best = match self.shortest_path(puzzle, &mut progress, &budget.share(first_share)) {
            Ok(moves) => return Solution::shortest(moves, Algorithm::IdaStar, progress.explored),
            Err(OutOfBudget) => Solution { progress, ..Solution::by_reduction(puzzle) },
        };

        if !has_tables {
            best.shorten(puzzle, &budget.share(0.03));
            if best.moves.len() <= best.lower_bound() + CLOSABLE_GAP {
                // If this finds no shorter path, it still raises the bound, perhaps to a proof.
                let proof =
                    self.prove(puzzle, best.moves.len(), &mut best.progress, &budget.share(0.85));
                if let Ok(Some(moves)) = proof {
                    (best.moves, best.algorithm) = (moves, Algorithm::IdaStar);
                }
            }
        }
        best.shorten(puzzle, budget);
        best
    }
}
