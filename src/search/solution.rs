use std::fmt;

use super::Algorithm;
use crate::puzzle::Move;

/// A path to the goal, and what is known about it. Displays as its moves' letters.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution {
    pub(super) moves: Vec<Move>,
    pub(super) algorithm: Algorithm,
    pub(super) lower_bound: usize,
    pub(super) explored: u64,
}

impl Solution {
    /// The blank's moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it is proven that no path is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound
    }

    /// A length that no path is shorter than.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// How many states were expanded.
    pub fn explored(&self) -> u64 {
        self.explored
    }

    /// What produced the moves; never [`Algorithm::Auto`].
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| step.fmt(f))
    }
}
