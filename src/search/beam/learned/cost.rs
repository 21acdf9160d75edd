//! Evaluates the learned cost incrementally for one puzzle. A slide changes only the terms near the
//! blank, so only those are computed.

use super::dot_products::{DotProducts, Vector};
use super::family::needs_potential;
use super::model::{
    COEFFICIENT_SCALE, FEATURE_SCALE, MAX_INDEXED_DISPLACEMENT, Model, NEIGHBOURHOOD,
};
use super::potential::BlankPotential;
use super::weights::{self, BLANK, GOAL_FEATURES, WALL, add_scaled};
use crate::puzzle::Puzzle;
use crate::search::beam::cost_function::CostFunction;
use crate::search::beam::padded_board::{self, CellArray, PaddedBoard, PaddedCell, STRIDE, Slide};

/// A slide's cost is shifted right by this many bits, so that the sum over the longest path fits in
/// an `i32`.
const SHIFT: u32 = 7;
/// The fixed-point value of a cost of 1.
pub(in crate::search::beam) const COST_SCALE: f32 =
    FEATURE_SCALE * COEFFICIENT_SCALE / (1 << SHIFT) as f32;
/// Added to the cost of every slide. Rounding errors make the cost drift, and a downward drift must
/// not look like progress.
pub(super) const MOVE_PENALTY: i32 = COST_SCALE as i32 / 32;
/// The offset from the top left corner of a slide's neighbourhood to the upper or left of the
/// slide's two cells.
const INSET: usize = 2 * STRIDE + 2;

#[derive(Clone)]
pub(in crate::search::beam) struct LearnedCost<'a> {
    model: &'a Model,
    dot_products: DotProducts,
    conflict_weight: i32,
    stall_limit: usize,
    /// Indexed by [`padded_board::displacement_index`].
    displacements: CellArray<TableIndices>,
    /// For each displacement, the coefficients by which a goal cell's features are multiplied.
    displacement_coefficients: Vec<Vector>,
    /// The features of each goal cell.
    goal_features: Vec<Vector>,
    /// The embedding of each cell. The value in the blank's cell is stale.
    embeddings: Vec<Vector>,
    /// For each cell, the direction in which its tile must go.
    directions: Vec<u8>,
    potential: Option<BlankPotential>,
}

/// The index of one displacement in each of the tables.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct TableIndices {
    bucket: u8,
    direction: u8,
    move_delta_index: u8,
    coefficients: u16,
}

impl<'a> LearnedCost<'a> {
    pub fn new(puzzle: &Puzzle, model: &'a Model) -> Self {
        let (size, weights) = (puzzle.size(), &model.weights);
        let mut cost = Self {
            model,
            stall_limit: 30 + size.cells() / 2,
            dot_products: DotProducts::detect(),
            conflict_weight: (weights.conflict_weight * FEATURE_SCALE * COEFFICIENT_SCALE) as i32,
            displacements: CellArray::filled(TableIndices::default()),
            displacement_coefficients: Vec::new(),
            goal_features: vec![Vector::default(); padded_board::extent(size)],
            embeddings: vec![model.embeddings[WALL]; padded_board::extent(size)],
            directions: vec![weights::direction(WALL) as u8; padded_board::extent(size)],
            potential: needs_potential(puzzle).then(|| BlankPotential::new(size)),
        };
        for (index, displacement) in padded_board::displacements(size) {
            let bucket = weights::bucket(displacement);
            let delta_index = weights::clipped_index(displacement, MAX_INDEXED_DISPLACEMENT);
            let [bucket, direction, move_delta_index] =
                [bucket, weights::direction(bucket), delta_index].map(|index| index as u8);
            cost.displacements[index] = TableIndices {
                bucket,
                direction,
                move_delta_index,
                coefficients: cost.displacement_coefficients.len() as u16,
            };
            let mut coefficients = [0.0; GOAL_FEATURES];
            let features =
                weights::displacement_features(displacement, size.rows().max(size.cols()));
            for (feature, weights) in features.into_iter().zip(&weights.displacements) {
                add_scaled(&mut coefficients, feature, weights);
            }
            cost.displacement_coefficients.push(Vector::of(coefficients, COEFFICIENT_SCALE));
        }
        for (cell, goal_cell) in puzzle.goal_cells().into_iter().enumerate() {
            let (padded_cell, goal_cell) = (
                padded_board::padded_cell(size, cell),
                padded_board::padded_cell(size, goal_cell.into()),
            );
            let features = weights::goal_cell_features(puzzle.goal(), cell);
            cost.goal_features[padded_cell] = Vector::of(features, FEATURE_SCALE);
            cost.put(goal_cell, padded_cell);
        }
        cost
    }

    #[inline(always)]
    fn put(&mut self, goal_cell: PaddedCell, cell: PaddedCell) {
        let displacement = self.displacements[padded_board::displacement_index(cell, goal_cell)];
        self.embeddings[cell] = self.model.embeddings[usize::from(displacement.bucket)];
        self.directions[cell] = displacement.direction;
    }

    /// The table indices of a slide's tile, before and after the slide.
    #[inline(always)]
    fn indices(&self, Slide { goal_cell, from, to, .. }: Slide) -> [TableIndices; 2] {
        let at = |cell| self.displacements[padded_board::displacement_index(cell, goal_cell)];
        [at(from), at(to)]
    }

    /// Two vectors whose dot product is the change in the displacement term.
    #[inline(always)]
    fn displacement_change(&self, slide: Slide) -> [Vector; 2] {
        let [before, after] = self.indices(slide);
        let coefficients =
            |at: TableIndices| self.displacement_coefficients[usize::from(at.coefficients)];
        [self.goal_features[slide.goal_cell], coefficients(after) - coefficients(before)]
    }

    /// The change in all terms except the linear conflicts. The slide's axis is a const parameter,
    /// so that all offsets are compile-time constants.
    #[inline(always)]
    fn change<const IS_VERTICAL: bool>(&self, slide: Slide) -> i32 {
        let Slide { step, from, to, .. } = slide;
        let ([before, after], first) = (self.indices(slide), from.min(to));
        let move_delta =
            &self.model.move_deltas[usize::from(before.move_delta_index)][step as usize];

        let embeddings = &self.embeddings[first - INSET..][..6 * STRIDE];
        let products = self.dot_products.sum::<{ NEIGHBOURHOOD.len() }>(
            self.displacement_change(slide),
            #[inline(always)]
            |index| {
                let [across, along] = NEIGHBOURHOOD[index].map(|offset| (offset + 2) as usize);
                let (row, col) = if IS_VERTICAL { (along, across) } else { (across, along) };
                [embeddings[row * STRIDE + col], move_delta.coefficients[index]]
            },
        );

        let blank = weights::direction(BLANK) as u8;
        let in_order = |at_from, at_to| if from < to { [at_from, at_to] } else { [at_to, at_from] };
        let squares = self.squares::<IS_VERTICAL>(first, in_order(blank, after.direction))
            - self.squares::<IS_VERTICAL>(first, in_order(before.direction, blank));
        products + move_delta.constant + squares * FEATURE_SCALE as i32
    }

    /// The sum of the terms of the six 2x2 squares that contain a cell of the slide, with `own` in
    /// place of the stored directions of the slide's two cells.
    #[inline(always)]
    fn squares<const IS_VERTICAL: bool>(&self, first: PaddedCell, own: [u8; 2]) -> i32 {
        // Each word holds a row of four directions. The slide's first cell is in row 1, column 1.
        let directions = &self.directions[first - STRIDE - 1..][..4 * STRIDE];
        let row = |row: usize| u32::from_le_bytes(directions[row * STRIDE..].as_chunks().0[0]);
        let mut rows = [row(0), row(1), row(2), row(3)];
        let mut set = |row: usize, col: usize, direction: u8| {
            rows[row] = rows[row] & !(0xff << (8 * col)) | u32::from(direction) << (8 * col);
        };
        let (square_rows, square_cols) = if IS_VERTICAL { (3, 2) } else { (2, 3) };
        set(1, 1, own[0]);
        set(square_rows - 1, square_cols - 1, own[1]);

        let mut sum = 0;
        for row in 0..square_rows {
            let both = rows[row] | rows[row + 1] << 4;
            for col in 0..square_cols {
                sum += i32::from(self.model.squares[usize::from((both >> (8 * col)) as u16)]);
            }
        }
        sum
    }
}

impl CostFunction for LearnedCost<'_> {
    type Extra = ();

    fn stall_limit(&self) -> usize {
        self.stall_limit
    }

    fn initial_extra(&self) {}

    #[inline(always)]
    fn delta(&self, padded: &PaddedBoard, slide: Slide, (): ()) -> (i32, ()) {
        let change = if slide.step.is_vertical() {
            self.change::<true>(slide)
        } else {
            self.change::<false>(slide)
        };
        (
            ((change + self.conflict_weight * padded.conflict_delta(slide)) >> SHIFT)
                + MOVE_PENALTY,
            (),
        )
    }

    #[inline(always)]
    fn update(&mut self, slide: Slide) {
        self.put(slide.goal_cell, slide.to);
    }

    fn new_potential(&mut self, padded: &PaddedBoard, depth: usize) -> Option<CellArray<i32>> {
        let mut potential = self.potential.take_if(|potential| potential.is_due(depth))?;
        let values = potential.fit(padded, depth, |slide| {
            let [features, change] = self.displacement_change(slide);
            features.dot(change) >> SHIFT
        });
        self.potential = Some(potential);
        Some(values)
    }

    fn is_terminal(hash: u64, (): ()) -> bool {
        hash == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;
    use crate::search::beam::learned::model;
    use crate::search::beam::search::{BeamSearch, WidthControl, beam_search};

    struct Recorder(Vec<i32>);

    impl WidthControl for Recorder {
        fn width<C: CostFunction, const MULTI_TILE: bool>(
            &mut self,
            beam: &mut BeamSearch<C, MULTI_TILE>,
        ) -> Option<usize> {
            self.0.extend(beam.level.iter().map(|node| node.cost));
            (self.0.len() < 5000).then_some(100)
        }
    }

    #[test]
    fn simd_and_portable_code_give_every_board_the_same_cost() {
        let mut random = Random::new(1);
        for (rows, cols) in [(5, 5), (6, 7), (2, 16), (3, 12), (32, 32)] {
            let puzzle = random.puzzle(rows, cols);
            let [simd, portable] =
                [DotProducts::detect(), DotProducts::Portable].map(|dot_products| {
                    let cost =
                        LearnedCost { dot_products, ..LearnedCost::new(&puzzle, model(&puzzle)) };
                    let mut recorder = Recorder(Vec::new());
                    beam_search(&puzzle, cost, &mut recorder);
                    recorder.0
                });
            assert!(simd.len() >= 5000 && simd == portable);
        }
    }
}
