//! The result of a search.

use std::fmt;

use super::{Algorithm, Expansion, Stats};
use crate::limits::Limit;
use crate::puzzle::Move;

/// A path to the goal, and what is known about it. It displays as the letters of its moves.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution {
    pub(super) moves: Vec<Move>,
    pub(super) length: usize,
    pub(super) algorithm: Algorithm,
    pub(super) lower_bound: usize,
    pub(super) explored: u64,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(super) stopped_by: Option<Limit>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(super) stats: Option<Box<Stats>>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub(super) trace: Option<Vec<Expansion>>,
}

impl Solution {
    /// The blank's moves.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The path's length in the [metric](crate::Options::metric). By default, that is the number of
    /// its moves.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether it is proven that no path is shorter.
    pub fn is_optimal(&self) -> bool {
        self.length == self.lower_bound
    }

    /// A proven lower bound: no path is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// How many states were expanded.
    pub fn explored(&self) -> u64 {
        self.explored
    }

    /// The limit that stopped the search before it had a proof. It is `None` for a proven path, and
    /// for an algorithm that finishes without a proof, such as [`Algorithm::Reduction`].
    ///
    /// With a [state limit](crate::Options::max_states), any value other than [`Limit::States`]
    /// means that the result is not reproducible. Even a proven path can have such a value.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// The algorithm that produced the moves, which is never [`Algorithm::Auto`].
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The search's counters, if they were [asked for](crate::Options::stats).
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_deref()
    }

    /// The search's first expansions, if they were [asked for](crate::Options::trace).
    pub fn trace(&self) -> Option<&[Expansion]> {
        self.trace.as_deref()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| step.fmt(f))
    }
}
