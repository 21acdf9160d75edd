//! The multi-tile heuristic for one goal.
//!
//! A table leads to a row node, so it serves the paths whose last move is horizontal. For paths
//! whose last move is vertical, the board is transposed. Mirroring a board from left to right keeps
//! the blank's row, so each table is looked up twice, which doubles the number of colourings.

use std::array;
use std::sync::Arc;

use prefetch_index::prefetch_index_nta;

use super::graph::{Axis, Colours, GraphNode};
use super::{ColourTable, GoalRow, colouring};
use crate::puzzle::{Board, Puzzle, Size, Symmetry};

pub(crate) struct MultiTileHeuristic {
    /// The views for each [`Axis`] that a path's last move can have.
    views: [Vec<ColourView>; 2],
    /// False if a low memory limit has left out some tables, which weakens the heuristic.
    pub has_all_views: bool,
}

/// A table, together with the symmetry that maps a puzzle to the table's board.
#[derive(Clone)]
pub(crate) struct ColourView {
    table: Arc<ColourTable>,
    symmetry: Symmetry,
    /// For each of the puzzle's axes: the table's axis, and the table's number for each line.
    lines: [(Axis, [u8; ColourView::MAX_LINES]); 2],
}

impl MultiTileHeuristic {
    pub const TABLES: usize = colouring::COUNT;
    pub const MAX_VIEWS: usize = 2 * Self::TABLES;

    /// The tables for a goal, as goal rows and colourings, with the most useful first. If the two
    /// axes need different tables, each gets half of the colourings.
    pub(in crate::tables) fn tables(goal: &Board) -> [(GoalRow, usize); Self::TABLES] {
        let mut goal_rows =
            Vec::from([Axis::Row, Axis::Column].map(|axis| symmetries(goal, axis).0));
        goal_rows.sort_by_key(|goal_row| (goal_row.size.rows(), goal_row.row));
        goal_rows.dedup();
        array::from_fn(|index| (goal_rows[index % goal_rows.len()], index / goal_rows.len()))
    }

    /// Uses those `tables` that serve the goal. There must be at least one for each axis.
    pub(in crate::tables) fn new(goal: &Board, tables: &[Arc<ColourTable>]) -> Self {
        let views = [Axis::Row, Axis::Column].map(|last_axis| {
            let (goal_row, symmetries) = symmetries(goal, last_axis);
            let tables = tables.iter().filter(|table| table.goal_row == goal_row);
            let views_of = |table| symmetries.map(|it| ColourView::new(goal.size(), table, it));
            tables.flat_map(views_of).collect()
        });
        Self { views, has_all_views: tables.len() == Self::TABLES }
    }

    /// The views for the paths whose last move is along `axis`.
    pub fn views(&self, axis: Axis) -> &[ColourView] {
        &self.views[axis as usize]
    }
}

/// The tables' goal row for paths whose last move is along `axis`, and the two mirror images that
/// map the goal to it.
fn symmetries(goal: &Board, axis: Axis) -> (GoalRow, [Symmetry; 2]) {
    let (size, (lines, _)) = (goal.size(), axis.lines_and_length(goal.size()));
    let (line, _) = axis.line_and_position(size, goal.blank());
    let (transposes, flips_rows) = (axis == Axis::Column, line < lines / 2);
    let symmetries =
        [false, true].map(|flips_cols| Symmetry { transposes, flips_cols, flips_rows });
    let row = if flips_rows { lines - 1 - line } else { line };
    (GoalRow { size: symmetries[0].map_size(size), row }, symmetries)
}

impl ColourView {
    const MAX_LINES: usize = 8;

    fn new(size: Size, table: &Arc<ColourTable>, symmetry: Symmetry) -> Self {
        let lines = [Axis::Row, Axis::Column].map(|axis| {
            let table_axis = if symmetry.transposes { axis.other() } else { axis };
            let mut numbers = [0; Self::MAX_LINES];
            for cell in 0..size.cells() {
                let mapped = symmetry.map_cell(size, cell);
                numbers[axis.line_and_position(size, cell).0] =
                    table_axis.line_and_position(table.goal_row.size, mapped).0 as u8;
            }
            (table_axis, numbers)
        });
        Self { table: Arc::clone(table), symmetry, lines }
    }

    /// The colours and the distance of the start's row node. In a transposed view, the table has
    /// that node as a column node.
    pub fn encode_row_node(&self, puzzle: &Puzzle) -> (Colours, u8) {
        let mapped = self.symmetry.map_puzzle(puzzle);
        let (size, (start, goal)) = (mapped.size(), (mapped.start(), mapped.goal()));
        let (axis, _) = self.lines[Axis::Row as usize];
        let goal_cells = mapped.goal_cells();
        let colour = |cell: usize| {
            let goal_cell = usize::from(goal_cells[cell]);
            self.table.goal.of_tile(goal_cell - usize::from(goal_cell > goal.blank()))
        };
        let mut cells = Vec::from_iter((0..size.cells()).filter(|&cell| cell != start.blank()));
        cells.sort_by_key(|&cell| axis.line_and_position(size, cell));
        let colours = Colours::new(cells.into_iter().map(colour));
        let (line, _) = axis.line_and_position(size, start.blank());
        (colours, self.table.distance(GraphNode { axis, line, colours }))
    }

    /// Moves the blank along `axis` to `position` in its `line`. Returns the new colours and their
    /// entry, which the CPU begins to load.
    #[inline(always)]
    pub fn after_move(
        &self,
        colours: Colours,
        axis: Axis,
        line: u8,
        position: u8,
    ) -> (Colours, u32) {
        let map = |axis: Axis, line: u8| {
            usize::from(self.lines[axis as usize].1[usize::from(line) % Self::MAX_LINES])
        };
        let node = GraphNode { axis: self.lines[axis as usize].0, line: map(axis, line), colours };
        let next = self.table.graph.neighbour(node, map(axis.other(), position));
        let entry = self.table.graph.entry(next);
        // The entry is read only once, so it should not displace the index tables from the cache.
        prefetch_index_nta(&self.table.bits, entry / 8);
        (next.colours, entry as u32)
    }

    /// The distance of the `entry` that [`Self::after_move`] returned.
    #[inline(always)]
    pub fn distance_after_move(&self, entry: u32, distance_before: u8) -> u8 {
        self.table.distance_from_neighbour(entry as usize, distance_before)
    }
}
