//! How a difference between two boards' costs changes with each weight.

use crate::puzzle::{Board, Size};
use crate::search::beam::grid::{self, Grid};
use crate::search::beam::learned::weights::{
    self, BLANK, HEADINGS, KINDS, PAIRS, Place, WALL, Weights, add_scaled, dot,
};

/// What the terms of a board's cost are made from.
pub(super) struct Features {
    size: Size,
    /// `None` for the blank.
    homes: Vec<Option<usize>>,
    /// With a margin of walls.
    kinds: Vec<u8>,
    conflicts: usize,
}

/// A sum of gradients. That of the pairs is kept by their kinds, which makes adding to it cheap.
pub(super) struct Gradient {
    sum: Weights,
    by_kinds: Vec<[[f32; KINDS]; KINDS]>,
}

const MARGIN: usize = 2;

impl Features {
    pub fn new(size: Size, grid: &Grid) -> Self {
        let home_at =
            |point| (point != grid.blank()).then(|| grid::cell(size, grid.home_at(point)));
        let homes = (0..size.cells()).map(|cell| home_at(grid::point(size, cell))).collect();
        let walled = (size.rows() + 2 * MARGIN) * (size.cols() + 2 * MARGIN);
        let mut this = Self { size, homes, kinds: vec![WALL as u8; walled], conflicts: 0 };
        let mut lines = vec![Vec::new(); size.rows() + size.cols()];
        for (cell, &home) in this.homes.iter().enumerate() {
            let way = home.map(|home| way(size, cell, home));
            let at = this.walled(cell);
            this.kinds[at] = way.map_or(BLANK, weights::kind) as u8;
            let (row, col) = size.row_col(cell);
            for (axis, line) in [row, size.rows() + col].into_iter().enumerate() {
                if way.is_some_and(|way| way[axis] == 0) {
                    this.conflicts += lines[line].iter().filter(|&&other| other > home).count();
                    lines[line].push(home);
                }
            }
        }
        this
    }

    fn stride(&self) -> usize {
        self.size.cols() + 2 * MARGIN
    }

    fn walled(&self, cell: usize) -> usize {
        let (row, col) = self.size.row_col(cell);
        (row + MARGIN) * self.stride() + col + MARGIN
    }
}

impl Gradient {
    pub fn new() -> Self {
        Self { sum: Weights::ZERO, by_kinds: vec![[[0.0; _]; _]; PAIRS.len()] }
    }

    /// Adds that of `factor` times the first board's cost less the second's.
    pub fn add(&mut self, factor: f32, boards: [&Features; 2], places: &[Place]) {
        let [first, second] = boards;
        let size = first.size;
        self.sum.conflict += factor * (first.conflicts as f32 - second.conflicts as f32);

        // Boards of one level differ in few cells, and the other terms cancel.
        let is_same = |at: usize| first.kinds[at] == second.kinds[at];
        for cell in (0..size.cells()).filter(|&cell| first.homes[cell] != second.homes[cell]) {
            for (board, factor) in [(first, factor), (second, -factor)] {
                if let Some(home) = board.homes[cell] {
                    self.add_way(factor, size, way(size, cell, home), &places[home]);
                }
                if !is_same(board.walled(cell)) {
                    self.add_kind(factor, board, board.walled(cell), is_same);
                }
            }
        }
    }

    /// The terms that a cell's kind is in. Each is counted by the first of its cells that differs.
    fn add_kind(
        &mut self,
        factor: f32,
        board: &Features,
        at: usize,
        is_same: impl Fn(usize) -> bool,
    ) {
        let (kind, stride) = (|at: usize| usize::from(board.kinds[at]), board.stride());
        self.sum.kinds[kind(at)] += factor;
        let corners = [0, 1, stride, stride + 1];
        for (index, corner) in corners.into_iter().enumerate() {
            let cells = corners.map(|it| at - corner + it);
            if cells[..index].iter().all(|&it| is_same(it)) {
                let square =
                    cells.iter().fold(0, |all, &it| all * HEADINGS + weights::heading(kind(it)));
                self.sum.squares[square] += factor;
            }
        }
        for (table, [rows, cols]) in self.by_kinds.iter_mut().zip(PAIRS) {
            let apart = (rows * stride as i32 + cols) as usize;
            table[kind(at)][kind(at + apart)] += factor;
            table[kind(at - apart)][kind(at)] += factor * f32::from(is_same(at - apart));
        }
    }

    fn add_way(&mut self, factor: f32, size: Size, way: [i32; 2], home: &Place) {
        let features = weights::way_features(way, size.rows().max(size.cols()));
        for (sums, feature) in self.sum.ways.iter_mut().zip(features) {
            add_scaled(sums, factor * feature, home);
        }
    }

    pub fn finish(self, weights: &Weights) -> Weights {
        let mut sum = self.sum;
        for ((table, form), form_sum) in
            self.by_kinds.iter().zip(&weights.pairs).zip(&mut sum.pairs)
        {
            for (first, row) in table.iter().enumerate() {
                let own = &weights.traits[first];
                let mut field = [0.0; weights::TRAITS];
                form.iter().zip(own).for_each(|(row, &it)| add_scaled(&mut field, it, row));
                let mut others = [0.0; weights::TRAITS];
                for (second, &factor) in row.iter().enumerate() {
                    add_scaled(&mut others, factor, &weights.traits[second]);
                    add_scaled(&mut sum.traits[second], factor, &field);
                }
                add_scaled(
                    &mut sum.traits[first],
                    1.0,
                    &form.each_ref().map(|it| dot(it, &others)),
                );
                form_sum.iter_mut().zip(own).for_each(|(row, &it)| add_scaled(row, it, &others));
            }
        }
        sum
    }
}

pub(super) fn places(goal: &Board) -> Vec<Place> {
    (0..goal.size().cells()).map(|cell| weights::place_features(goal, cell)).collect()
}

fn way(size: Size, cell: usize, home: usize) -> [i32; 2] {
    let (cell, home) = (size.row_col(cell), size.row_col(home));
    [home.0 as i32 - cell.0 as i32, home.1 as i32 - cell.1 as i32]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Move, Random};
    use crate::search::beam::learned::cost::{LearnedCost, TOLL, UNIT};
    use crate::search::beam::learned::model;

    /// A cost is linear in the weights other than the traits, and in those it is quadratic. So the
    /// gradient gives a second way to it, which looks at whole boards and does not round.
    #[test]
    fn slide_by_slide_the_cost_changes_as_the_gradient_says() {
        let mut random = Random::new(1);
        for (rows, cols) in [(2, 9), (3, 8), (5, 5), (7, 6), (12, 12)].repeat(20) {
            let puzzle = random.puzzle(rows, cols);
            let (size, mut board) = (puzzle.size(), puzzle.start().clone());
            let (mut grid, mut cost) = (Grid::new(&puzzle), LearnedCost::new(&puzzle, model(size)));
            let (before, mut change) = (Features::new(size, &grid), 0);
            let steps = (0..30).map(|_| Move::ALL[random.below(4)]);
            for step in steps.filter(|&step| board.slide(step).is_some()) {
                change += cost.make(&mut grid, step) - TOLL;
            }

            let mut gradient = Gradient::new();
            gradient.add(1.0, [&Features::new(size, &grid), &before], &places(puzzle.goal()));
            let mut weights = model(size).weights.clone();
            let mut slopes = gradient.finish(&weights);
            let total = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
            let by_traits = total(slopes.traits.as_flattened(), weights.traits.as_flattened());
            let [pair_slopes, pairs] =
                [&slopes, &weights].map(|it| it.pairs.as_flattened().as_flattened());
            assert!((by_traits - 2.0 * total(pair_slopes, pairs)).abs() < 0.01);
            let all: f32 = slopes.values().zip(weights.values()).map(|(a, b)| *a * *b).sum();
            let (exact, rounded) = (all - by_traits, change as f32 / UNIT);
            assert!((exact - rounded).abs() < 0.3, "{size}: {exact} against {rounded}");
        }
    }
}
