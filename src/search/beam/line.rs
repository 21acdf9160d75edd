//! The cost function for solving one outer row or column.
//!
//! The learned cost moves all tiles towards their goal cells, but would not finish any particular
//! line. This cost adds two terms: the distance of the line's tiles from their goal cells, and the
//! distance of the blank from the *target tile*, which is the next tile of the line to place. The
//! weights were tuned on random boards.

use super::cost_function::CostFunction;
use super::learned::{COST_SCALE, LearnedCost};
use super::padded_board::{self, CellArray, PaddedBoard, PaddedCell, Slide};
use crate::puzzle::Puzzle;

/// The weight of a line tile's Euclidean distance from its goal cell, raised to the power 1.5.
const DISTANCE_WEIGHT: f32 = 0.4 * COST_SCALE;
/// The weight of each step between the blank and the target tile.
const BLANK_WEIGHT: i32 = (1.5 * COST_SCALE) as i32;

#[derive(Clone)]
pub(super) struct LineCost<'a> {
    learned: LearnedCost<'a>,
    /// The distance term for each displacement.
    distance_costs: CellArray<i32>,
    /// The line's tiles, identified by their goal cells, in the order in which they are placed.
    line_tiles: Vec<PaddedCell>,
    /// For each tile, indexed by its goal cell: whether it belongs to the line, and its current
    /// cell.
    is_in_line: CellArray<bool>,
    cells: CellArray<u16>,
}

#[derive(Clone, Copy)]
pub(super) struct LineProgress {
    /// How many of the line's tiles are not in their goal cells.
    misplaced: u8,
    /// The index of the target tile in `line_tiles`.
    target_index: u8,
}

impl<'a> LineCost<'a> {
    pub fn new(
        puzzle: &Puzzle,
        learned: LearnedCost<'a>,
        line: impl Iterator<Item = usize>,
    ) -> Self {
        let size = puzzle.size();
        let mut cost = Self {
            learned,
            distance_costs: CellArray::filled(0),
            line_tiles: line.map(|goal_cell| padded_board::padded_cell(size, goal_cell)).collect(),
            is_in_line: CellArray::filled(false),
            cells: CellArray::filled(0),
        };
        for (index, [rows, cols]) in padded_board::displacements(size) {
            // Euclidean distance fits better than Manhattan distance, because a tile travels
            // diagonally in fewer moves.
            let length = ((rows * rows + cols * cols) as f32).sqrt();
            cost.distance_costs[index] = (DISTANCE_WEIGHT * length * length.sqrt()) as i32;
        }
        for (cell, goal_cell) in puzzle.goal_cells().into_iter().enumerate() {
            cost.cells[padded_board::padded_cell(size, goal_cell.into())] =
                padded_board::padded_cell(size, cell) as u16;
        }
        cost.line_tiles.iter().for_each(|&goal_cell| cost.is_in_line[goal_cell] = true);
        cost
    }

    fn is_placed(&self, goal_cell: PaddedCell) -> bool {
        usize::from(self.cells[goal_cell]) == goal_cell
    }

    /// The index of the first misplaced tile in `line_tiles`, starting from `first`.
    fn next_misplaced(&self, first: u8) -> u8 {
        first
            + self.line_tiles[first.into()..]
                .iter()
                .take_while(|&&tile| self.is_placed(tile))
                .count() as u8
    }
}

impl CostFunction for LineCost<'_> {
    type Extra = LineProgress;

    fn stall_limit(&self) -> usize {
        10
    }

    fn initial_extra(&self) -> LineProgress {
        let misplaced = self.line_tiles.iter().filter(|&&goal_cell| !self.is_placed(goal_cell));
        LineProgress { misplaced: misplaced.count() as u8, target_index: self.next_misplaced(0) }
    }

    #[inline(always)]
    fn delta(
        &self,
        padded: &PaddedBoard,
        slide: Slide,
        mut progress: LineProgress,
    ) -> (i32, LineProgress) {
        let Slide { goal_cell, from, to, .. } = slide;
        let (mut cost, ()) = self.learned.delta(padded, slide, ());
        if self.is_in_line[goal_cell] {
            cost += self.distance_costs[padded_board::displacement_index(to, goal_cell)]
                - self.distance_costs[padded_board::displacement_index(from, goal_cell)];
            progress.misplaced =
                progress.misplaced + u8::from(from == goal_cell) - u8::from(to == goal_cell);
        }
        match self.line_tiles.get(usize::from(progress.target_index)) {
            Some(&target_tile) if target_tile != goal_cell => {
                let distance =
                    |cell| padded_board::distance(cell, self.cells[target_tile].into()) as i32;
                cost += BLANK_WEIGHT * (distance(from) - distance(to));
            }
            Some(_) if to == goal_cell => {
                progress.target_index = self.next_misplaced(progress.target_index + 1)
            }
            _ => {}
        }
        (cost, progress)
    }

    #[inline(always)]
    fn update(&mut self, slide: Slide) {
        self.learned.update(slide);
        self.cells[slide.goal_cell] = slide.to as u16;
    }

    fn is_terminal(_: u64, progress: LineProgress) -> bool {
        progress.misplaced == 0
    }
}
