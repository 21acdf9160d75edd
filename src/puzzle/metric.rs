//! Metrics: what counts as one move, and what that move costs.
//!
//! A path is always stored as single steps of the blank, with one letter for each tile that slides.
//! A metric groups those steps into [pushes](Push), and gives each push a cost. A path's *length*
//! is the sum of those costs. No other module assumes that a length is a number of letters.

use std::iter;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Board, Move, Puzzle, Size};

/// How the length of a path is counted. In every metric, a path has one [`Move`] for each tile that
/// slides.
///
/// ```
/// use slidesolve::{Board, Metric, Move, TileCosts};
///
/// let (board, moves): (Board, _) = ("123/045/786".parse()?, Move::parse_path("rrd")?);
/// assert_eq!(Metric::SingleTile.length(&board, &moves), 3);
/// assert_eq!(Metric::MultiTile.length(&board, &moves), 2);
/// assert_eq!(Metric::Costs(TileCosts::tile_number()).length(&board, &moves), 4 + 5 + 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Sliding one tile is one move.
    #[default]
    SingleTile,
    /// Sliding any number of tiles along a row or a column is one move.
    MultiTile,
    /// Sliding one tile is one move, which adds that tile's cost to the length.
    Costs(TileCosts),
}

/// What it costs to slide each tile by one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileCosts(
    /// Indexed by tile. The tiles beyond the end cost 1.
    Arc<Vec<u32>>,
);

/// One move of a metric: the blank takes `count` steps in one direction, and as many tiles slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub step: Move,
    pub count: usize,
}

impl Metric {
    /// The length of `moves`, which start at the board `start`. With [costs](Self::Costs), only the
    /// moves before the first illegal one are counted.
    #[inline]
    pub fn length(&self, start: &Board, moves: &[Move]) -> usize {
        match self {
            Self::SingleTile => moves.len(),
            Self::MultiTile => self.pushes(moves).count(),
            Self::Costs(costs) => costs.of_path(start, moves),
        }
    }

    pub(crate) fn has_costs(&self) -> bool {
        matches!(self, Self::Costs(_))
    }

    /// The most tiles that one push can slide on a board of `size`.
    pub(crate) fn max_push(&self, size: Size) -> usize {
        if *self == Self::MultiTile { size.rows().max(size.cols()) - 1 } else { 1 }
    }

    /// Groups the steps of a path into pushes.
    pub(crate) fn pushes<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = Push> + use<'a> {
        let joins_steps = *self == Self::MultiTile;
        let runs = moves.chunk_by(move |first, second| joins_steps && first == second);
        runs.map(|run| Push { step: run[0], count: run.len() })
    }

    /// Each legal push if the blank is in `cell`, ordered by direction and then by count.
    pub(crate) fn legal_pushes(
        &self,
        size: Size,
        cell: usize,
    ) -> impl Iterator<Item = Push> + use<> {
        let max_push = self.max_push(size);
        Move::ALL.into_iter().flat_map(move |step| {
            let max_count = size.steps_to_edge(cell, step).min(max_push);
            (1..=max_count).map(move |count| Push { step, count })
        })
    }

    /// Makes a legal push, and returns its cost.
    pub(crate) fn play(&self, board: &mut Board, push: Push) -> usize {
        let tiles = push.steps().map(|step| board.slide(step).expect("the push is legal"));
        // Only the multi-tile metric slides several tiles at once, and it has no costs.
        tiles.fold(1, |_, tile| self.cost_of(tile) as usize)
    }

    /// Whether a shortest path can make the push `next` directly after `previous`.
    pub(crate) fn may_follow(&self, previous: Push, next: Push) -> bool {
        match self {
            Self::MultiTile => previous.step.is_vertical() != next.step.is_vertical(),
            Self::SingleTile | Self::Costs(_) => previous.step != next.step.opposite(),
        }
    }

    /// What it costs to slide only this tile by one cell.
    pub(crate) fn cost_of(&self, tile: u16) -> u32 {
        if let Self::Costs(costs) = self { costs.of(tile) } else { 1 }
    }

    /// The same metric for renumbered tiles. `old_tiles` has the old number of each tile, starting
    /// with tile 1.
    pub(crate) fn renumbered(&self, old_tiles: impl Iterator<Item = u16>) -> Self {
        let Self::Costs(costs) = self else { return self.clone() };
        let renumbered = iter::once(0).chain(old_tiles).map(|tile| costs.of(tile));
        Self::Costs(TileCosts(Arc::new(renumbered.collect())))
    }
}

impl TileCosts {
    pub(crate) const RANGE: RangeInclusive<u32> = 1..=1_000_000;

    /// Takes pairs of a tile and its cost. All other tiles cost 1. Returns `None` if a tile is 0 or
    /// is listed twice, or if a cost is not from 1 to 1,000,000.
    pub fn new(costs: impl IntoIterator<Item = (u16, u32)>) -> Option<Self> {
        let mut by_tile = Vec::new();
        for (tile, cost) in costs {
            by_tile.resize(by_tile.len().max(usize::from(tile) + 1), None);
            let is_repeated = by_tile[usize::from(tile)].replace(cost).is_some();
            if tile == 0 || is_repeated || !Self::RANGE.contains(&cost) {
                return None;
            }
        }
        Some(Self(Arc::new(by_tile.into_iter().map(|cost| cost.unwrap_or(1)).collect())))
    }

    /// Each tile costs its own number.
    pub fn tile_number() -> Self {
        Self(Arc::new((0..Size::MAX_CELLS as u32).collect()))
    }

    fn of_path(&self, start: &Board, moves: &[Move]) -> usize {
        let mut board = start.clone();
        let tiles = moves.iter().map_while(|&step| board.slide(step));
        tiles.map(|tile| self.of(tile) as usize).fold(0, usize::saturating_add)
    }

    fn of(&self, tile: u16) -> u32 {
        self.0.get(usize::from(tile)).copied().unwrap_or(1)
    }
}

impl Push {
    pub fn steps(self) -> impl Iterator<Item = Move> {
        iter::repeat_n(self.step, self.count)
    }

    /// The push that undoes this one.
    pub fn opposite(self) -> Self {
        Self { step: self.step.opposite(), ..self }
    }
}

impl Puzzle {
    pub(crate) fn metric(&self) -> &Metric {
        &self.metric
    }

    /// The same puzzle in another metric. If all of its tiles cost 1, the metric is
    /// [`Metric::SingleTile`], which has the fastest searches.
    pub(crate) fn with_metric(self, metric: Metric) -> Self {
        match metric {
            Metric::Costs(costs) if self.tile_numbers().all(|tile| costs.of(tile) == 1) => {
                Self { metric: Metric::SingleTile, ..self }
            }
            metric => Self { metric, ..self },
        }
    }

    /// The length of legal moves from the start.
    #[inline]
    pub(crate) fn length_of(&self, moves: &[Move]) -> usize {
        self.metric.length(&self.start, moves)
    }

    /// Rounds a lower bound up to a length that a path can have.
    ///
    /// A single-tile move takes the blank one step. If the goal fixes the blank's cell, all paths
    /// therefore have the parity of the blank's distance from that cell.
    pub(crate) fn round_up_bound(&self, bound: usize) -> usize {
        if self.metric != Metric::SingleTile || self.has_wildcard_blank() {
            return bound;
        }
        bound + (bound + self.size().distance(self.start.blank(), self.goal.blank())) % 2
    }

    /// About how many moves a path of this length has. The planner sizes its searches by this.
    pub(crate) fn moves_for_length(&self, length: usize) -> usize {
        if self.metric.has_costs() { (length as f64 / self.mean_cost()) as usize } else { length }
    }

    /// The mean cost of the tiles.
    pub(crate) fn mean_cost(&self) -> f64 {
        let total: f64 = self.tile_numbers().map(|tile| f64::from(self.metric.cost_of(tile))).sum();
        total / self.tile_numbers().len() as f64
    }

    /// The numbers of all tiles, without the blank.
    pub(crate) fn tile_numbers(&self) -> impl ExactSizeIterator<Item = u16> + use<> {
        1..self.size().cells() as u16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_multi_tile_move_ends_when_the_direction_changes() {
        let board = "0123/4567/89ab".parse().unwrap();
        for (moves, length) in [("", 0), ("rrr", 1), ("rrrl", 2), ("rrddlu", 4), ("drur", 4)] {
            let moves = Move::parse_path(moves).unwrap();
            assert_eq!(Metric::MultiTile.length(&board, &moves), length);
        }
    }

    #[test]
    fn tiles_that_are_not_listed_cost_1() {
        let metric = Metric::Costs(TileCosts::new([(2, 30), (1, 1_000_000)]).unwrap());
        let moves = Move::parse_path("rrdul").unwrap();
        assert_eq!(metric.length(&"012/345".parse().unwrap(), &moves), 1_000_062);
    }

    #[test]
    fn invalid_costs_are_refused() {
        for costs in [&[(0, 2)][..], &[(1, 0)], &[(1, 1_000_001)], &[(1, 2), (1, 2)]] {
            assert_eq!(TileCosts::new(costs.iter().copied()), None);
        }
    }
}
