//! The pattern database heuristic for one goal, with lookups through the board's symmetries.
//!
//! A [`PatternSet`] is built for one goal cell of the blank. The set identifies tiles by their goal
//! cells, so it serves every goal whose blank can be rotated or reflected into that cell. A set
//! with such a mapping is a [`View`]. If there are two views, as on a square board with the blank's
//! goal cell in a corner, a search looks up both (the regular and the reflected lookup) and takes
//! the larger value. A long proof may instead pair two views of different partitions.

use std::sync::Arc;

use super::pattern::{self, AbstractState, MAX_CELLS, PatternSet, Probes, SetKey, TileMove};
use super::{Edge, MovePruning, partition};
use crate::puzzle::{Board, Size, Symmetry};

/// The tables that IDA* needs for one board size and one goal cell of the blank.
#[derive(Clone)]
pub(crate) struct PatternHeuristic {
    pub views: Vec<View>,
    /// False if a low memory limit has left out a second set, which weakens the heuristic.
    pub has_all_views: bool,
    pub pruning: Arc<MovePruning>,
}

/// A pattern set, together with the symmetry that maps a puzzle's cells to the set's.
#[derive(Clone)]
pub(crate) struct View {
    set: Arc<PatternSet>,
    cell_map: CellMap,
    /// Each move in the set's coordinates, indexed by [`Edge::move_index`].
    tile_moves: [TileMove; Edge::MOVE_INDICES],
}

pub(super) type CellMap = [u8; MAX_CELLS];

impl PatternHeuristic {
    pub const MAX_CELLS: usize = MAX_CELLS;
    pub const MAX_VIEWS: usize = 2;

    /// The number of partitions of the tiles for which a size has databases. Partition 0 is the
    /// default.
    pub fn partition_count(size: Size) -> usize {
        partition::count(size)
    }

    /// The sets of one partition that serve a goal, each with its mapping of cells. In every set,
    /// the blank's goal cell is in the top left quarter of the board.
    pub(super) fn sets(goal: &Board, partition: usize) -> Vec<(SetKey, CellMap)> {
        let (size, blank_goal_cell) = (goal.size(), goal.blank());
        let tall_size = if size.cols() > size.rows() { size.transposed() } else { size };
        let key = |cell_map: CellMap| SetKey {
            size: tall_size,
            blank_goal_cell: cell_map[blank_goal_cell].into(),
            partition,
        };
        let mut sets =
            Vec::from_iter(symmetries(size, tall_size).map(|cell_map| (key(cell_map), cell_map)));
        sets.retain(|(key, _)| {
            let (row, col) = tall_size.row_col(key.blank_goal_cell);
            2 * row < tall_size.rows() && 2 * col < tall_size.cols()
        });
        if partition::is_large(size) {
            // Above 16 cells, a second set is not worth its memory.
            let lowest = sets.iter().map(|(key, _)| key.blank_goal_cell).min();
            sets.retain(|(key, _)| Some(key.blank_goal_cell) == lowest);
        }
        sets.truncate(Self::MAX_VIEWS);
        sets
    }

    /// Whether reflecting the puzzle in a diagonal gives the same puzzle. The reflection turns each
    /// vertical move into a horizontal one. `start` gives the blank's cell.
    pub fn is_symmetric(&self, states: &[AbstractState; Self::MAX_VIEWS], start: Edge) -> bool {
        let [first, second] = &self.views[..] else { return false };
        let is_transposed = |view: &View| view.cell_map[0].abs_diff(view.cell_map[1]) != 1;
        Arc::ptr_eq(&first.set, &second.set)
            && is_transposed(first) != is_transposed(second)
            && first.cell_map[start.blank()] == second.cell_map[start.blank()]
            && states[0] == states[1]
    }
}

impl View {
    pub(super) fn new(size: Size, set: Arc<PatternSet>, cell_map: CellMap) -> Self {
        let mut tile_moves = [TileMove::default(); Edge::MOVE_INDICES];
        for blank in 0..size.cells() {
            for (step, cell) in size.successors(blank) {
                tile_moves[Edge::move_index_of(step, cell)] =
                    set.tile_move(cell_map[cell].into(), cell_map[blank].into());
            }
        }
        Self { set, cell_map, tile_moves }
    }

    /// Encodes a solvable board, which is given as the goal cell of the tile in each cell.
    pub fn encode(&self, goal_cells: &[u16]) -> AbstractState {
        let mut mapped = vec![0; goal_cells.len()];
        for (&mapped_cell, &goal_cell) in self.cell_map.iter().zip(goal_cells) {
            mapped[usize::from(mapped_cell)] = self.cell_map[usize::from(goal_cell)].into();
        }
        self.set.encode(&mapped)
    }

    /// Applies the first `count` moves of `probes`, and updates their heuristic values.
    pub fn evaluate(&self, probes: &mut Probes, count: usize) {
        pattern::evaluate(probes, &self.set, count);
    }

    #[inline(always)]
    pub fn tile_move(&self, edge: Edge) -> TileMove {
        self.tile_moves[edge.move_index()]
    }
}

/// Every rotation or reflection that maps a board of `size` onto a board of `target`.
fn symmetries(size: Size, target: Size) -> impl Iterator<Item = CellMap> {
    Symmetry::all().filter(move |symmetry| symmetry.map_size(size) == target).map(move |symmetry| {
        let mut cell_map = CellMap::default();
        for (cell, mapped_cell) in cell_map.iter_mut().enumerate().take(size.cells()) {
            *mapped_cell = symmetry.map_cell(size, cell) as u8;
        }
        cell_map
    })
}
