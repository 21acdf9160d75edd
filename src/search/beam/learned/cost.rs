//! A [`Model`] at work on one puzzle.

use super::model::{FACTOR_UNIT, FEATURE_UNIT, Model, NEARBY};
use super::products::{Products, Vector};
use super::weights::{self, BLANK, PLACE_FEATURES, WALL, add_scaled};
use crate::puzzle::Puzzle;
use crate::search::beam::grid::{self, ByPoint, Grid, Point, STRIDE, Slide};
use crate::search::beam::sweep::{Cost, Node};

/// The bits that a slide's cost loses, so that the sum for the longest path fits.
const SHIFT: u32 = 7;
/// What stands for 1 in a board's cost.
pub(in crate::search::beam) const UNIT: f32 = FEATURE_UNIT * FACTOR_UNIT / (1 << SHIFT) as f32;
/// Added to every slide. Rounding lets the cost drift, which must not pass for progress.
pub(super) const TOLL: i32 = UNIT as i32 / 32;
/// From the first cell that matters to a slide, to the earlier of its own two.
const INSET: usize = 2 * STRIDE + 2;

pub(in crate::search::beam) struct LearnedCost<'a> {
    model: &'a Model,
    products: Products,
    conflict: i32,
    patience: usize,
    /// By the offset from home.
    ways: ByPoint<Way>,
    /// For the features of the home's place.
    way_factors: Vec<Vector>,
    /// By the home.
    places: Vec<Vector>,
    /// By the cell. The blank's holds nothing of meaning.
    traits: Vec<Vector>,
    headings: Vec<u8>,
}

/// A way home, as its place in each table.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Way {
    kind: u8,
    heading: u8,
    effect: u8,
    factors: u16,
}

impl<'a> LearnedCost<'a> {
    pub fn new(puzzle: &Puzzle, model: &'a Model) -> Self {
        let (size, weights) = (puzzle.size(), &model.weights);
        let mut cost = Self {
            model,
            patience: 30 + size.cells() / 2,
            products: Products::detect(),
            conflict: (weights.conflict * FEATURE_UNIT * FACTOR_UNIT) as i32,
            ways: ByPoint::filled(Way::default()),
            way_factors: Vec::new(),
            places: vec![Vector::default(); grid::extent(size)],
            traits: vec![model.traits[WALL]; grid::extent(size)],
            headings: vec![weights::heading(WALL) as u8; grid::extent(size)],
        };
        for (offset, way) in grid::offsets(size) {
            let kind = weights::kind(way);
            let [kind, heading, effect] =
                [kind, weights::heading(kind), Model::effect_of(way)].map(|it| it as u8);
            cost.ways[offset] =
                Way { kind, heading, effect, factors: cost.way_factors.len() as u16 };
            let mut factors = [0.0; PLACE_FEATURES];
            let features = weights::way_features(way, size.rows().max(size.cols()));
            for (feature, weights) in features.into_iter().zip(&weights.ways) {
                add_scaled(&mut factors, feature, weights);
            }
            cost.way_factors.push(Vector::of(factors, FACTOR_UNIT));
        }
        for (cell, home) in puzzle.homes().into_iter().enumerate() {
            let (point, home) = (grid::point(size, cell), grid::point(size, home.into()));
            let features = weights::place_features(puzzle.goal(), cell);
            cost.places[point] = Vector::of(features, FEATURE_UNIT);
            cost.put(home, point);
        }
        cost
    }

    /// Makes a move, and says what it adds to the cost.
    #[cfg(any(test, feature = "train"))]
    pub(super) fn make(&mut self, grid: &mut Grid, step: crate::puzzle::Move) -> i32 {
        let slide = grid.slide(step);
        let (added, ()) = self.of_slide(grid, slide, ());
        grid.make(slide);
        self.follow(slide);
        added
    }

    #[inline(always)]
    fn put(&mut self, home: Point, cell: Point) {
        let way = self.ways[grid::offset(cell, home)];
        self.traits[cell] = self.model.traits[usize::from(way.kind)];
        self.headings[cell] = way.heading;
    }

    /// The change in all terms but the conflicts. As a constant, the direction makes offsets so too.
    #[inline(always)]
    fn change<const IS_VERTICAL: bool>(&self, Slide { step, home, from, to }: Slide) -> i32 {
        let way_from = |cell| self.ways[grid::offset(cell, home)];
        let (before, after, first) = (way_from(from), way_from(to), from.min(to));
        let effect = &self.model.effects[usize::from(before.effect)][step as usize];

        let factors = |way: Way| self.way_factors[usize::from(way.factors)];
        let traits = &self.traits[first - INSET..][..6 * STRIDE];
        let products = self.products.sum(
            [self.places[home], factors(after) - factors(before)],
            #[inline(always)]
            |index| {
                let [across, along] = NEARBY[index].map(|it| (it + 2) as usize);
                let (row, col) = if IS_VERTICAL { (along, across) } else { (across, along) };
                [traits[row * STRIDE + col], effect.factors[index]]
            },
        );

        let blank = weights::heading(BLANK) as u8;
        let in_order = |at_from, at_to| if from < to { [at_from, at_to] } else { [at_to, at_from] };
        let squares = self.squares::<IS_VERTICAL>(first, in_order(blank, after.heading))
            - self.squares::<IS_VERTICAL>(first, in_order(before.heading, blank));
        products + effect.constant + squares * FEATURE_UNIT as i32
    }

    /// The terms of the six squares that hold either cell of a slide, if those had these headings.
    #[inline(always)]
    fn squares<const IS_VERTICAL: bool>(&self, first: Point, own: [u8; 2]) -> i32 {
        // Four headings to a word, with the slide's first cell in row 1 and column 1.
        let headings = &self.headings[first - STRIDE - 1..][..4 * STRIDE];
        let row = |row: usize| u32::from_le_bytes(headings[row * STRIDE..].as_chunks().0[0]);
        let mut rows = [row(0), row(1), row(2), row(3)];
        let mut set = |row: usize, col: usize, heading: u8| {
            rows[row] = rows[row] & !(0xff << (8 * col)) | u32::from(heading) << (8 * col);
        };
        let (down, across) = if IS_VERTICAL { (3, 2) } else { (2, 3) };
        set(1, 1, own[0]);
        set(down - 1, across - 1, own[1]);

        let mut sum = 0;
        for row in 0..down {
            let both = rows[row] | rows[row + 1] << 4;
            for col in 0..across {
                sum += i32::from(self.model.squares[usize::from((both >> (8 * col)) as u16)]);
            }
        }
        sum
    }
}

impl Cost for LearnedCost<'_> {
    type Note = ();

    fn patience(&self) -> usize {
        self.patience
    }

    fn first_note(&self) {}

    #[inline(always)]
    fn of_slide(&self, grid: &Grid, slide: Slide, (): ()) -> (i32, ()) {
        let change = if slide.step.is_vertical() {
            self.change::<true>(slide)
        } else {
            self.change::<false>(slide)
        };
        (((change + self.conflict * grid.new_conflicts(slide)) >> SHIFT) + TOLL, ())
    }

    #[inline(always)]
    fn follow(&mut self, slide: Slide) {
        self.put(slide.home, slide.to);
    }

    fn is_done(node: &Node<()>) -> bool {
        node.hash == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;
    use crate::search::beam::learned::model;
    use crate::search::beam::sweep::{Pace, Sweep};

    struct Recorder(Vec<i32>);

    impl Pace for Recorder {
        fn width<C: Cost>(&mut self, sweep: &mut Sweep<C>) -> Option<usize> {
            self.0.extend(sweep.level.iter().map(|node| node.cost));
            (self.0.len() < 5000).then_some(100)
        }
    }

    #[test]
    fn the_tuned_and_the_portable_code_give_every_board_the_same_cost() {
        let mut random = Random::new(1);
        for (rows, cols) in [(5, 5), (6, 7), (2, 16), (3, 12), (32, 32)] {
            let puzzle = random.puzzle(rows, cols);
            let [tuned, portable] = [Products::detect(), Products::Portable].map(|products| {
                let cost =
                    LearnedCost { products, ..LearnedCost::new(&puzzle, model(puzzle.size())) };
                let mut recorder = Recorder(Vec::new());
                Sweep::go(&puzzle, cost, &mut recorder);
                recorder.0
            });
            assert!(tuned.len() >= 5000 && tuned == portable);
        }
    }
}
