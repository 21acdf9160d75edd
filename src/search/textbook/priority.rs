//! The priority of a node in a best-first search: a weighted sum of g and h, with a tie rule.

use super::Ties;

/// Weights are rounded to six decimals, so that priorities are integers and ties are exact.
const UNIT: f64 = 1e6;
/// The low bits of a priority hold h, for the tie rule `low-h`. With tile costs, h is up to a
/// million times as large.
const TIE_BITS: u32 = 17;
const TIE_BITS_WITH_COSTS: u32 = TIE_BITS + 20;

#[derive(Clone, Copy)]
pub(super) struct NodePriority {
    per_g: u64,
    per_h: u64,
    pub takes_newest: bool,
    /// Whether the priority never exceeds the length of the shortest path through a node.
    pub is_admissible: bool,
}

impl NodePriority {
    /// `g` and `h` are the weights of the path cost and of the heuristic.
    pub fn new(g: f64, h: f64, ties: Ties) -> Self {
        let to_fixed_point = |weight: f64| ((weight * UNIT).round() as u64) << TIE_BITS;
        Self {
            per_g: to_fixed_point(g),
            per_h: to_fixed_point(h) + u64::from(ties == Ties::LowH),
            takes_newest: ties == Ties::Last,
            is_admissible: g == 1.0 && h <= 1.0,
        }
    }

    /// The priority of a node whose values count moves. The lowest value is expanded first.
    pub fn of_moves(self, g: u64, h: u64) -> u64 {
        self.per_g * g + self.per_h * h
    }

    /// Like [`Self::of_moves`], for sums of tile costs.
    pub fn of_costs(self, g: u64, h: u64) -> u128 {
        let weighted_sum = (self.per_g >> TIE_BITS) * g + (self.per_h >> TIE_BITS) * h;
        let tie_breaker = self.per_h % (1 << TIE_BITS) * h;
        u128::from(weighted_sum) << TIE_BITS_WITH_COSTS | u128::from(tie_breaker)
    }

    /// True for depth-first search, which never replaces a waiting node with a shorter path to the
    /// same state.
    pub fn is_constant(self) -> bool {
        self.per_g == 0 && self.per_h == 0
    }
}
