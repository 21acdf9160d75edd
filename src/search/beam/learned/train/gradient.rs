//! The gradient of the difference between two boards' costs, with respect to the weights.

use crate::puzzle::{Board, Size};
use crate::search::beam::learned::weights::{
    self, BLANK, BUCKETS, DIRECTIONS, GoalFeatures, PAIRS, WALL, Weights, add_scaled, dot,
};
use crate::search::beam::padded_board::{self, PaddedBoard};

/// The inputs of a board's cost terms.
pub(super) struct Features {
    size: Size,
    /// The goal cell of each cell's tile, or `None` for the blank.
    goal_cells: Vec<Option<usize>>,
    /// The bucket of each cell, with a margin of walls around the board.
    buckets: Vec<u8>,
    conflicts: usize,
}

/// A sum of gradients. The pair terms are accumulated for each pair of buckets, which is cheap, and
/// are converted to a gradient over the weights only in [`Self::finish`].
pub(super) struct Gradient {
    sum: Weights,
    by_buckets: Vec<[[f32; BUCKETS]; BUCKETS]>,
}

const MARGIN: usize = 2;

impl Features {
    pub fn new(size: Size, padded: &PaddedBoard) -> Self {
        let goal_cell_at = |padded_cell| {
            (padded_cell != padded.blank())
                .then(|| padded_board::cell(size, padded.goal_cell_at(padded_cell)))
        };
        let goal_cells = (0..size.cells())
            .map(|cell| goal_cell_at(padded_board::padded_cell(size, cell)))
            .collect();
        let slots = (size.rows() + 2 * MARGIN) * (size.cols() + 2 * MARGIN);
        let mut this = Self { size, goal_cells, buckets: vec![WALL as u8; slots], conflicts: 0 };
        let mut lines = vec![Vec::new(); size.rows() + size.cols()];
        for (cell, &goal_cell) in this.goal_cells.iter().enumerate() {
            let displacement = goal_cell.map(|goal_cell| displacement(size, cell, goal_cell));
            let slot = this.slot_of(cell);
            this.buckets[slot] = displacement.map_or(BLANK, weights::bucket) as u8;
            let (row, col) = size.row_col(cell);
            for (axis, line) in [row, size.rows() + col].into_iter().enumerate() {
                if displacement.is_some_and(|displacement| displacement[axis] == 0) {
                    this.conflicts +=
                        lines[line].iter().filter(|&&other| other > goal_cell).count();
                    lines[line].push(goal_cell);
                }
            }
        }
        this
    }

    fn stride(&self) -> usize {
        self.size.cols() + 2 * MARGIN
    }

    fn slot_of(&self, cell: usize) -> usize {
        let (row, col) = self.size.row_col(cell);
        (row + MARGIN) * self.stride() + col + MARGIN
    }
}

impl Gradient {
    pub fn new() -> Self {
        Self { sum: Weights::ZERO, by_buckets: vec![[[0.0; _]; _]; PAIRS.len()] }
    }

    /// Adds the gradient of `factor * (first cost - second cost)`.
    pub fn add(&mut self, factor: f32, boards: [&Features; 2], goal_features: &[GoalFeatures]) {
        let [first, second] = boards;
        let size = first.size;
        self.sum.conflict_weight += factor * (first.conflicts as f32 - second.conflicts as f32);

        // Boards of one level differ in few cells, and the terms of all other cells cancel.
        let is_same = |slot: usize| first.buckets[slot] == second.buckets[slot];
        for cell in
            (0..size.cells()).filter(|&cell| first.goal_cells[cell] != second.goal_cells[cell])
        {
            for (board, factor) in [(first, factor), (second, -factor)] {
                if let Some(goal_cell) = board.goal_cells[cell] {
                    self.add_displacement(
                        factor,
                        size,
                        displacement(size, cell, goal_cell),
                        &goal_features[goal_cell],
                    );
                }
                if !is_same(board.slot_of(cell)) {
                    self.add_bucket(factor, board, board.slot_of(cell), is_same);
                }
            }
        }
    }

    /// Adds the terms that depend on one cell's bucket. If a term covers several cells that differ
    /// between the two boards, only the first of those cells adds the term.
    fn add_bucket(
        &mut self,
        factor: f32,
        board: &Features,
        slot: usize,
        is_same: impl Fn(usize) -> bool,
    ) {
        let (bucket, stride) = (|slot: usize| usize::from(board.buckets[slot]), board.stride());
        self.sum.buckets[bucket(slot)] += factor;
        let corners = [0, 1, stride, stride + 1];
        for (index, corner) in corners.into_iter().enumerate() {
            let cells = corners.map(|offset| slot - corner + offset);
            if cells[..index].iter().all(|&cell| is_same(cell)) {
                let square = cells
                    .iter()
                    .fold(0, |all, &cell| all * DIRECTIONS + weights::direction(bucket(cell)));
                self.sum.squares[square] += factor;
            }
        }
        for (table, [rows, cols]) in self.by_buckets.iter_mut().zip(PAIRS) {
            let apart = (rows * stride as i32 + cols) as usize;
            table[bucket(slot)][bucket(slot + apart)] += factor;
            table[bucket(slot - apart)][bucket(slot)] += factor * f32::from(is_same(slot - apart));
        }
    }

    fn add_displacement(
        &mut self,
        factor: f32,
        size: Size,
        displacement: [i32; 2],
        goal_features: &GoalFeatures,
    ) {
        let features = weights::displacement_features(displacement, size.rows().max(size.cols()));
        for (sums, feature) in self.sum.displacements.iter_mut().zip(features) {
            add_scaled(sums, factor * feature, goal_features);
        }
    }

    pub fn finish(self, weights: &Weights) -> Weights {
        let mut sum = self.sum;
        for ((table, form), form_sum) in
            self.by_buckets.iter().zip(&weights.pairs).zip(&mut sum.pairs)
        {
            for (first, row) in table.iter().enumerate() {
                let own = &weights.embeddings[first];
                let mut pair_weights = [0.0; weights::EMBEDDING_SIZE];
                form.iter()
                    .zip(own)
                    .for_each(|(row, &value)| add_scaled(&mut pair_weights, value, row));
                let mut others = [0.0; weights::EMBEDDING_SIZE];
                for (second, &factor) in row.iter().enumerate() {
                    add_scaled(&mut others, factor, &weights.embeddings[second]);
                    add_scaled(&mut sum.embeddings[second], factor, &pair_weights);
                }
                add_scaled(
                    &mut sum.embeddings[first],
                    1.0,
                    &form.each_ref().map(|row| dot(row, &others)),
                );
                form_sum
                    .iter_mut()
                    .zip(own)
                    .for_each(|(row, &value)| add_scaled(row, value, &others));
            }
        }
        sum
    }
}

pub(super) fn goal_features(goal: &Board) -> Vec<GoalFeatures> {
    (0..goal.size().cells()).map(|cell| weights::goal_cell_features(goal, cell)).collect()
}

fn displacement(size: Size, cell: usize, goal_cell: usize) -> [i32; 2] {
    let (cell, goal_cell) = (size.row_col(cell), size.row_col(goal_cell));
    [goal_cell.0 as i32 - cell.0 as i32, goal_cell.1 as i32 - cell.1 as i32]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Move, Random};
    use crate::search::beam::cost_function::CostFunction;
    use crate::search::beam::cursor::Cursor;
    use crate::search::beam::learned::cost::{COST_SCALE, MOVE_PENALTY};
    use crate::search::beam::learned::{LearnedCost, model};

    /// The cost is quadratic in the embeddings and linear in all other weights, so the cost can be
    /// recovered from the gradient. The gradient is computed from whole boards without rounding,
    /// which makes this an independent check.
    #[test]
    fn the_incremental_cost_agrees_with_the_gradient() {
        let mut random = Random::new(1);
        for (rows, cols) in [(2, 9), (3, 8), (5, 5), (7, 6), (12, 12)].repeat(20) {
            let puzzle = random.puzzle(rows, cols);
            let (size, mut board) = (puzzle.size(), puzzle.start().clone());
            let mut cursor = Cursor::<_, false>::new(
                PaddedBoard::new(&puzzle),
                LearnedCost::new(&puzzle, model(&puzzle)),
            );
            let (before, mut change) = (Features::new(size, &cursor.padded), 0);
            let steps = (0..30).map(|_| Move::ALL[random.below(4)]);
            for step in steps.filter(|&step| board.slide(step).is_some()) {
                let slide = cursor.padded.slide_for(step);
                change += cursor.cost_function.delta(&cursor.padded, slide, ()).0 - MOVE_PENALTY;
                cursor.apply(step);
            }

            let mut gradient = Gradient::new();
            gradient.add(
                1.0,
                [&Features::new(size, &cursor.padded), &before],
                &goal_features(puzzle.goal()),
            );
            let mut weights = model(&puzzle).weights.clone();
            let mut derivatives = gradient.finish(&weights);
            let total = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
            let by_embeddings =
                total(derivatives.embeddings.as_flattened(), weights.embeddings.as_flattened());
            let [pair_derivatives, pairs] =
                [&derivatives, &weights].map(|weights| weights.pairs.as_flattened().as_flattened());
            assert!((by_embeddings - 2.0 * total(pair_derivatives, pairs)).abs() < 0.01);
            let all: f32 = derivatives.values().zip(weights.values()).map(|(a, b)| *a * *b).sum();
            let (exact, rounded) = (all - by_embeddings, change as f32 / COST_SCALE);
            assert!((exact - rounded).abs() < 0.3, "{size}: {exact} against {rounded}");
        }
    }
}
