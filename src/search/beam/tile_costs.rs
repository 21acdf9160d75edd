//! Adapts a cost function to a puzzle with tile costs.
//!
//! Every path pays for each tile's Manhattan distance. Paths differ only in their steps that take a
//! tile away from its goal cell, each of which must later be paid for a second time. The learned
//! cost already avoids such steps, and this module adds a penalty if their tile is expensive.
//!
//! A beam ends at the first level that has the goal, but a cheaper path may have more moves. A
//! later search can therefore be given a length to beat, and drops every path that exceeds it.

use super::cost_function::CostFunction;
use super::learned::COST_SCALE;
use super::padded_board::{self, CellArray, PaddedBoard, Slide};
use crate::puzzle::Puzzle;

/// A tile's penalty is 1 if it costs twice the mean, 2 if it costs three times the mean, and so on
/// up to this. A search with larger penalties would stall where an expensive tile must make a
/// detour.
const MAX_PENALTY: f64 = 8.0;

#[derive(Clone)]
pub(super) struct WithTileCosts<C> {
    inner: C,
    /// For each tile, indexed by its goal cell: the penalty for a step away from that cell.
    penalties: CellArray<i32>,
    /// In the same order: how much such a step adds to the path's final length.
    detour_costs: CellArray<u32>,
    initial_slack: Slack,
}

/// How much a path's detours may still cost. It is negative if they have cost too much.
type Slack = i64;

impl<C> WithTileCosts<C> {
    pub fn new(puzzle: &Puzzle, inner: C, length_to_beat: Option<usize>) -> Self {
        let (size, mean_cost) = (puzzle.size(), puzzle.mean_cost());
        let (mut penalties, mut detour_costs) = (CellArray::filled(0), CellArray::filled(0));
        let mut initial_slack = length_to_beat.map_or(Slack::MAX, |length| length as Slack - 1);
        let tiles = puzzle.start().tiles().iter().zip(puzzle.goal_cells()).enumerate();
        for (cell, (&tile, goal_cell)) in tiles.filter(|(_, (tile, _))| **tile != 0) {
            let cost = puzzle.metric().cost_of(tile);
            let penalty = (f64::from(cost) / mean_cost - 1.0).clamp(0.0, MAX_PENALTY);
            let index = padded_board::padded_cell(size, goal_cell.into());
            (penalties[index], detour_costs[index]) =
                ((penalty * f64::from(COST_SCALE)) as i32, 2 * cost);
            initial_slack -= Slack::from(cost) * size.distance(cell, goal_cell.into()) as Slack;
        }
        Self { inner, penalties, detour_costs, initial_slack }
    }
}

impl<C: CostFunction> CostFunction for WithTileCosts<C> {
    type Extra = (C::Extra, Slack);

    fn stall_limit(&self) -> usize {
        self.inner.stall_limit()
    }

    fn initial_extra(&self) -> Self::Extra {
        (self.inner.initial_extra(), self.initial_slack)
    }

    #[inline(always)]
    fn delta(
        &self,
        padded: &PaddedBoard,
        slide: Slide,
        (extra, slack): Self::Extra,
    ) -> (i32, Self::Extra) {
        let (delta, extra) = self.inner.delta(padded, slide, extra);
        let distance = |cell| padded_board::distance(cell, slide.goal_cell);
        let is_away = distance(slide.to) > distance(slide.from);
        let slack = slack - Slack::from(u32::from(is_away) * self.detour_costs[slide.goal_cell]);
        (delta + i32::from(is_away) * self.penalties[slide.goal_cell], (extra, slack))
    }

    #[inline(always)]
    fn update(&mut self, slide: Slide) {
        self.inner.update(slide);
    }

    fn new_potential(&mut self, padded: &PaddedBoard, depth: usize) -> Option<CellArray<i32>> {
        self.inner.new_potential(padded, depth)
    }

    fn is_hopeless((_, slack): Self::Extra) -> bool {
        slack < 0
    }

    fn is_terminal(hash: u64, (extra, _): Self::Extra) -> bool {
        C::is_terminal(hash, extra)
    }
}
