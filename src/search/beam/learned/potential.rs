//! A potential for the blank, which lets a search for the whole goal finish on a large board.
//!
//! On a shuffled board, most tiles near an edge must move towards the centre. Every step of the
//! blank towards a corner therefore lowers the cost, and every step back raises it by about as
//! much. That slope is no progress, because the blank has to come back. But on a large board it is
//! so long and steep that no beam climbs it, and the blank stays in one corner.
//!
//! The *potential* is a value for each cell of the blank that cancels the slope. It is the least
//! squares fit to the cost of the steps between all neighbouring cells, which is the solution of a
//! Poisson equation. What remains of the cost is the gain from going round in loops, and only loops
//! sort the tiles.

use crate::puzzle::{Move, Size};
use crate::search::beam::padded_board::{self, CellArray, PaddedBoard, PaddedCell, Slide};

/// The potential is fitted again every `cells / REFIT_INTERVAL_DIVISOR` levels.
const REFIT_INTERVAL_DIVISOR: usize = 4;
/// The sweeps of successive over-relaxation for the first fit, and for each later one, which starts
/// from the previous solution.
const FIRST_SWEEPS: usize = 60;
const LATER_SWEEPS: usize = 6;
const OVER_RELAXATION: f32 = 1.7;
/// Averaging each cell with its neighbours leaves the effects of single tiles to the learned cost.
const SMOOTHING_PASSES: usize = 4;

#[derive(Clone)]
pub(super) struct BlankPotential {
    size: Size,
    /// Each cell's neighbours. At an edge, the cell itself replaces a missing neighbour.
    neighbours: Vec<[usize; 4]>,
    solution: Vec<f32>,
}

impl BlankPotential {
    pub fn new(size: Size) -> Self {
        let neighbours = |cell| Move::ALL.map(|step| size.neighbour(cell, step).unwrap_or(cell));
        let neighbours = (0..size.cells()).map(neighbours).collect();
        Self { size, neighbours, solution: vec![0.0; size.cells()] }
    }

    pub fn is_due(&self, depth: usize) -> bool {
        depth.is_multiple_of(self.size.cells() / REFIT_INTERVAL_DIVISOR)
    }

    /// Fits the potential to a board at `depth`. `tile_cost` is the part of a slide's cost that
    /// depends only on the tile that moves.
    pub fn fit(
        &mut self,
        padded: &PaddedBoard,
        depth: usize,
        tile_cost: impl Fn(Slide) -> i32,
    ) -> CellArray<i32> {
        let cells = (0..self.size.cells()).map(|cell| padded_board::padded_cell(self.size, cell));
        let cells = Vec::from_iter(cells);
        let step_cost = |step, to: PaddedCell, from: PaddedCell| {
            let slide = Slide { step, goal_cell: padded.goal_cell_at(from), from, to };
            if from == padded.blank() { 0 } else { tile_cost(slide) }
        };
        let mut divergence = vec![0.0; cells.len()];
        for (cell, neighbours) in self.neighbours.iter().enumerate() {
            for step in [Move::Down, Move::Right] {
                let other = neighbours[step as usize];
                let (here, there) = (cells[cell], cells[other]);
                let slope = step_cost(step, here, there) - step_cost(step.opposite(), there, here);
                divergence[cell] += slope as f32 / 2.0;
                divergence[other] -= slope as f32 / 2.0;
            }
        }

        let around = |values: &[f32], cell: usize| {
            self.neighbours[cell].map(|other| values[other]).into_iter().sum::<f32>()
        };
        for _ in 0..if depth == 0 { FIRST_SWEEPS } else { LATER_SWEEPS } {
            // Consecutive updates are faster if they do not depend on each other.
            for cell in (0..cells.len()).step_by(2).chain((1..cells.len()).step_by(2)) {
                let balanced = (around(&self.solution, cell) + divergence[cell]) / 4.0;
                self.solution[cell] += OVER_RELAXATION * (balanced - self.solution[cell]);
            }
        }
        let mut smooth = self.solution.clone();
        for _ in 0..SMOOTHING_PASSES {
            let mean = |cell| (smooth[cell] + around(&smooth, cell)) / 5.0;
            smooth = (0..cells.len()).map(mean).collect();
        }

        let mut potential = CellArray::filled(0);
        cells.into_iter().zip(smooth).for_each(|(cell, value)| potential[cell] = value as i32);
        potential
    }
}
