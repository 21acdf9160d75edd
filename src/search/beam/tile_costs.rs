//! Adapts a cost function to a puzzle with tile costs.
//!
//! Every path pays for each tile's Manhattan distance. Paths differ only in their steps that take a
//! tile away from its goal cell, each of which must later be paid for a second time. The learned
//! cost already avoids such steps, and this module adds a penalty if their tile is expensive.

use super::cost_function::CostFunction;
use super::learned::COST_SCALE;
use super::padded_board::{self, CellArray, PaddedBoard, Slide};
use crate::puzzle::Puzzle;

/// A tile's penalty is 1 if it costs twice the mean, 2 if it costs three times the mean, and so on up
/// to this. A search with larger penalties would stall where an expensive tile must make a detour.
const MAX_PENALTY: f64 = 8.0;

pub(super) struct WithTileCosts<C> {
    inner: C,
    /// For each tile, indexed by its goal cell: the penalty for a step away from that cell.
    penalties: CellArray<i32>,
}

impl<C> WithTileCosts<C> {
    pub fn new(puzzle: &Puzzle, inner: C) -> Self {
        let (mean_cost, mut penalties) = (puzzle.mean_cost(), CellArray::filled(0));
        for (cell, &tile) in puzzle.goal().tiles().iter().enumerate() {
            let excess = f64::from(puzzle.metric().cost_of(tile)) / mean_cost - 1.0;
            penalties[padded_board::padded_cell(puzzle.size(), cell)] =
                (excess.clamp(0.0, MAX_PENALTY) * f64::from(COST_SCALE)) as i32;
        }
        Self { inner, penalties }
    }
}

impl<C: CostFunction> CostFunction for WithTileCosts<C> {
    type Extra = C::Extra;

    fn stall_limit(&self) -> usize {
        self.inner.stall_limit()
    }

    fn initial_extra(&self) -> C::Extra {
        self.inner.initial_extra()
    }

    #[inline(always)]
    fn delta(&self, padded: &PaddedBoard, slide: Slide, extra: C::Extra) -> (i32, C::Extra) {
        let (delta, extra) = self.inner.delta(padded, slide, extra);
        let distance = |cell| padded_board::distance(cell, slide.goal_cell);
        let is_away = distance(slide.to) > distance(slide.from);
        (delta + i32::from(is_away) * self.penalties[slide.goal_cell], extra)
    }

    #[inline(always)]
    fn update(&mut self, slide: Slide) {
        self.inner.update(slide);
    }

    fn is_terminal(hash: u64, extra: C::Extra) -> bool {
        C::is_terminal(hash, extra)
    }
}
