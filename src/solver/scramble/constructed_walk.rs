//! Constructs a board at a given distance without any search.
//!
//! If every move of a walk from the goal increases an admissible heuristic, then the heuristic
//! proves that the walk is a shortest path. This needs no tables, and works on any size. But
//! such a board is untypical, because the heuristic gives its exact distance.

use super::sampler::Walker;
use crate::limits::Limit;
use crate::puzzle::{Move, Random};
use crate::search::Run;
use crate::search::idastar::LinearConflictSearch;
use crate::solver::plan::WalkPlan;

/// The usual limit on the number of moves to undo when backtracking from a dead end.
const REWIND: usize = 4;

impl Walker<'_> {
    /// If the walk stalls before it has reached the distance, hill climbing continues from there.
    pub(super) fn constructed_walk(&mut self, run: &mut Run<'_>) -> Result<Vec<Move>, Limit> {
        let (WalkPlan { length, stall_limit, .. }, random) = (self.plan, &mut self.random);
        let mut walk = Walk { board: LinearConflictSearch::new(run.puzzle()), moves: Vec::new() };
        let (mut farthest, mut stalled_steps, mut dead_ends) = (Vec::new(), 0, 0u32);
        while farthest.len() < length && stalled_steps < stall_limit {
            if !walk.step_outward(random) {
                dead_ends = dead_ends.wrapping_add(1);
                // Occasionally undo more: twice as many moves, a quarter as often. This eventually
                // escapes any dead end.
                walk.rewind(1 + random.below(REWIND << dead_ends.trailing_zeros().div_ceil(2)));
            }
            stalled_steps += 1;
            if walk.moves.len() > farthest.len() {
                (farthest, stalled_steps) = (walk.moves.clone(), 0);
                self.farthest = self.farthest.max(farthest.len());
            }
            run.count_expanded(1)?;
        }
        if farthest.len() == length { Ok(farthest) } else { self.climb(farthest, run) }
    }
}

/// A shortest path from the goal.
struct Walk {
    board: LinearConflictSearch,
    moves: Vec<Move>,
}

impl Walk {
    /// Makes a random move that increases the heuristic. Returns false if there is none.
    fn step_outward(&mut self, random: &mut Random) -> bool {
        let outward = self.board.moves_raising_heuristic();
        if !outward.is_empty() {
            let step = outward[random.below(outward.len())];
            self.board.apply(step);
            self.moves.push(step);
        }
        !outward.is_empty()
    }

    fn rewind(&mut self, moves: usize) {
        for step in self.moves.drain(self.moves.len().saturating_sub(moves)..).rev() {
            self.board.apply(step.opposite());
        }
    }
}
