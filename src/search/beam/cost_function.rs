//! The interface between a beam search and its evaluation function.

use super::padded_board::{CellArray, PaddedBoard, Slide};

/// Ranks the boards of a beam search. A poor cost function makes paths longer, but never invalid.
pub(super) trait CostFunction: Clone + Send {
    /// Additional data that is stored in each node.
    type Extra: Copy + Send;

    /// The search has stalled after this many levels without a new lowest cost.
    fn stall_limit(&self) -> usize;

    fn initial_extra(&self) -> Self::Extra;

    /// The change in cost that a slide would cause, and the child's additional data.
    fn delta(&self, padded: &PaddedBoard, slide: Slide, extra: Self::Extra) -> (i32, Self::Extra);

    /// Updates any incremental state after a slide has been applied to the board.
    fn update(&mut self, slide: Slide);

    /// Called with one board of each level. It may return a new *potential*, which is a cost for
    /// each cell of the blank. From then on, each slide also costs the change in that potential.
    fn new_potential(&mut self, _padded: &PaddedBoard, _depth: usize) -> Option<CellArray<i32>> {
        None
    }

    /// Whether a node can no longer lead to a useful path, and must be dropped.
    fn is_hopeless(_extra: Self::Extra) -> bool {
        false
    }

    /// Whether a node ends the search, because it solves the puzzle or the line being solved.
    /// `hash` is 0 for the puzzle's goal.
    fn is_terminal(hash: u64, extra: Self::Extra) -> bool;
}
