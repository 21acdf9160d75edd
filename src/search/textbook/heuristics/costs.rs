//! The textbook heuristics for tile costs: each move that a heuristic counts is weighted by the
//! cost of its tile. All three remain consistent.

use rustc_hash::FxHashMap;

use super::HeuristicEvaluator;
use crate::puzzle::{Puzzle, Size};
use crate::search::Heuristic;

/// What a search with tile costs must know about a tile.
#[derive(Clone, Copy)]
pub(in crate::search::textbook) struct CostedTile {
    /// The tile's [class](Puzzle::tile_class), which decides where it may end.
    pub class: usize,
    pub cost: u32,
    /// The first tile with the same class and cost. States hold this tile in place of the others.
    pub representative: u16,
}

/// Indexed by tile. The list is empty if the puzzle has no costs.
pub(in crate::search::textbook) fn costed_tiles(puzzle: &Puzzle) -> Vec<CostedTile> {
    let count = if puzzle.metric().has_costs() { puzzle.size().cells() } else { 0 };
    let mut first_tiles = FxHashMap::default();
    let describe = |tile| {
        let (class, cost) = (puzzle.tile_class(tile).into(), puzzle.metric().cost_of(tile));
        CostedTile {
            class,
            cost,
            representative: *first_tiles.entry((class, cost)).or_insert(tile),
        }
    };
    (0..count as u16).map(describe).collect()
}

impl HeuristicEvaluator {
    pub(super) fn cost_estimate(
        &self,
        heuristic: Heuristic,
        tile_at: impl Fn(usize) -> usize,
    ) -> u64 {
        let cells = 0..self.size.cells();
        let mut estimate =
            cells.map(|cell| self.cost_of_tile(heuristic, tile_at(cell), cell)).sum();
        if heuristic == Heuristic::LinearConflict {
            for (axis, lines) in [self.size.rows(), self.size.cols()].into_iter().enumerate() {
                (0..lines).for_each(|line| estimate += self.conflict_cost(axis, line, &tile_at));
            }
        }
        estimate
    }

    /// The estimate after a slide, given the estimate `before` it.
    #[inline(always)]
    pub fn cost_after_slide(
        &self,
        heuristic: Heuristic,
        before: u64,
        [from, to]: [usize; 2],
        tile_at: impl Fn(usize) -> usize,
    ) -> u64 {
        let tile = tile_at(to);
        let estimate = before + self.cost_of_tile(heuristic, tile, to)
            - self.cost_of_tile(heuristic, tile, from);
        if heuristic != Heuristic::LinearConflict {
            return estimate;
        }
        // Conflicts change only when the tile enters or leaves its goal row or column.
        let axis = usize::from(from.abs_diff(to) == 1);
        let line = self.unique_goal_cells[self.tiles[tile].class][axis];
        if line != self.points[from][axis] && line != self.points[to][axis] {
            return estimate;
        }
        let tile_before = |cell| match cell {
            _ if cell == from => tile,
            _ if cell == to => 0,
            _ => tile_at(cell),
        };
        estimate + self.conflict_cost(axis, line.into(), &tile_at)
            - self.conflict_cost(axis, line.into(), &tile_before)
    }

    #[inline(always)]
    fn cost_of_tile(&self, heuristic: Heuristic, tile: usize, cell: usize) -> u64 {
        let CostedTile { class, cost, .. } = self.tiles[tile];
        let distance = self.distances[class * self.tiles.len() + cell];
        let moves = if heuristic == Heuristic::Misplaced { distance.min(1) } else { distance };
        u64::from(moves) * u64::from(cost)
    }

    /// The cheapest way for tiles to leave a row (axis 0) or a column (axis 1) and return, so that
    /// the rest are in order. The tiles that stay are the most expensive increasing subsequence.
    fn conflict_cost(&self, axis: usize, line: usize, tile_at: &impl Fn(usize) -> usize) -> u64 {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let (first, stride, length) = [(line * cols, 1, cols), (line, cols, rows)][axis];
        // For each tile so far: its goal position, and the best subsequence that ends with it.
        let mut endings = [(0, 0); *Size::SIDES.end()];
        let (mut count, mut total, mut best) = (0, 0, 0);
        for tile in (0..length).map(|index| tile_at(first + index * stride)) {
            let CostedTile { class, cost, .. } = self.tiles[tile];
            let goal_cell = self.unique_goal_cells[class];
            if usize::from(goal_cell[axis]) == line {
                let position = goal_cell[1 - axis];
                let earlier = endings[..count].iter().filter(|ending| ending.0 < position);
                let staying = cost + earlier.map(|ending| ending.1).max().unwrap_or(0);
                endings[count] = (position, staying);
                (count, total, best) = (count + 1, total + cost, best.max(staying));
            }
        }
        2 * u64::from(total - best)
    }
}
