//! The interface between a beam search and its evaluation function.

use super::padded_board::{PaddedBoard, Slide};

/// Ranks the boards of a beam search. A poor cost function makes paths longer, but never invalid.
pub(super) trait CostFunction {
    /// Additional data that is stored in each node.
    type Extra: Copy;

    /// The search has stalled after this many levels without a new lowest cost.
    fn stall_limit(&self) -> usize;

    fn initial_extra(&self) -> Self::Extra;

    /// The change in cost that a slide would cause, and the child's additional data.
    fn delta(&self, padded: &PaddedBoard, slide: Slide, extra: Self::Extra) -> (i32, Self::Extra);

    /// Updates any incremental state after a slide has been applied to the board.
    fn update(&mut self, slide: Slide);

    /// Whether a node can no longer lead to a useful path, and must be dropped.
    fn is_hopeless(_extra: Self::Extra) -> bool {
        false
    }

    /// Whether a node ends the search, because it solves the puzzle or the line being solved.
    /// `hash` is 0 for the puzzle's goal.
    fn is_terminal(hash: u64, extra: Self::Extra) -> bool;
}
