//! Whether someone's answer is a shortest one.

use super::{Method, Solver};
use crate::puzzle::{Move, Puzzle};
use crate::search::Budget;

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
        let Ok(best) = self.solve_within(puzzle, Method::default(), budget) else {
            return Judgement { shortest: None, is_optimal: Some(false) };
        };
        let answer = answer.map(<[Move]>::len);
        let shortest_known = answer.unwrap_or(usize::MAX).min(best.moves().len());
        let is_proven = shortest_known == best.lower_bound();
        let is_unbeaten = answer == Some(shortest_known);
        Judgement {
            shortest: is_proven.then_some(shortest_known),
            is_optimal: (is_proven || !is_unbeaten).then_some(is_unbeaten),
        }
    }
}
