//! Whether someone's answer is a shortest one.

use super::{Solution, Solver};
use crate::puzzle::{Move, Puzzle};
use crate::search::Budget;
use crate::tables::FullTables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Judgement {
    /// The length of the shortest path, if that is proven.
    pub shortest: Option<usize>,
    /// `None` if no shorter path was found, yet none was ruled out.
    pub is_optimal: Option<bool>,
}

impl Solver {
    /// `answer` is a path to the goal, or `None` if the attempt did not get there.
    pub(crate) fn judge(
        &self,
        puzzle: &Puzzle,
        answer: Option<&[Move]>,
        budget: &Budget,
    ) -> Judgement {
        if !puzzle.is_solvable() {
            return Judgement { shortest: None, is_optimal: Some(false) };
        }
        let (length, is_proven) = if puzzle.size().cells() <= FullTables::MAX_CELLS {
            (self.full.solve(puzzle).0.len(), true)
        } else {
            let mut known = Solution::by_reduction(puzzle);
            if let Some(answer) = answer.filter(|answer| answer.len() < known.moves.len()) {
                known.moves = answer.to_vec();
            }
            let best = self.improve(puzzle, known, budget).checked(puzzle);
            self.usage.record_explored(best.explored());
            (best.moves.len(), best.is_optimal())
        };
        let is_unbeaten = answer.is_some_and(|answer| answer.len() == length);
        Judgement {
            shortest: is_proven.then_some(length),
            is_optimal: (is_proven || !is_unbeaten).then_some(is_unbeaten),
        }
    }
}
