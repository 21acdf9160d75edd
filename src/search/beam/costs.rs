//! What makes a board look promising to a sweep. The constants were tuned on random boards.
//!
//! A board costs the sum, over its tiles, of a weight times a curve of the way home. The curve is
//! steeper than the distance, so that no tile is left far behind, and the weight grows towards the
//! side opposite the blank's home, so that the board is finished from there inwards.

use crate::puzzle::{Puzzle, Size};
use crate::search::region::Line;

/// A cell as `row * STRIDE + column`, so that a difference of two tells both offsets.
type Point = usize;
const STRIDE: usize = 64;
const CENTRE: Point = 31 * STRIDE + 31;

const CURVE_UNIT: f64 = 32.0;
const WEIGHT_UNIT: f64 = 16.0;
/// What an ordinary tile costs one step from home.
const UNIT: f64 = CURVE_UNIT * WEIGHT_UNIT;

pub(super) struct Costs {
    size: Size,
    points: Vec<u16>,
    /// By the offset from home, around `CENTRE`.
    curve: Vec<i32>,
    /// By the tile's home.
    weights: Vec<i32>,
    /// For two tiles that are in their home line but in the wrong order.
    conflict: i32,
    /// For each step between the blank and its quarry: the first of `errands` that is not home.
    chase: i32,
    pub errands: Vec<usize>,
    /// By the tile's home: whether the sweep is done only once it is there.
    pub required: Vec<bool>,
    /// The levels without a new lowest cost after which the sweep has stalled.
    pub patience: usize,
}

impl Costs {
    /// For reaching the goal.
    pub fn of_whole(puzzle: &Puzzle, variation: f64) -> Self {
        let size = puzzle.size();
        let slope = variation * size.cells() as f64 / 70.0;
        Self {
            conflict: (5.0 * UNIT / variation) as i32,
            required: (0..size.cells()).map(|home| home != puzzle.goal().blank()).collect(),
            patience: 25,
            ..Self::new(puzzle, 1.3, 1.8, |remoteness| 1.0 + slope * remoteness.powi(3))
        }
    }

    /// For finishing one line, while the other tiles drift homewards as chance allows.
    pub fn of_line(puzzle: &Puzzle, line: &Line, variation: f64) -> Self {
        let mut costs = Self {
            chase: (6.0 * UNIT) as i32,
            errands: line.cells.clone(),
            patience: 10,
            ..Self::new(puzzle, 2.0, 1.5, |remoteness| 1.0 + variation * remoteness)
        };
        for &home in &line.cells {
            costs.required[home] = true;
            costs.weights[home] *= 3;
        }
        costs
    }

    /// The curve is the `norm`-distance to the given `power`. A norm above 1 makes a diagonal way
    /// cheaper than a straight one, as it is. `weight` takes a home's remoteness, from 0 to 1.
    fn new(puzzle: &Puzzle, norm: f64, power: f64, weight: impl Fn(f64) -> f64) -> Self {
        let size = puzzle.size();
        let cells = || (0..size.cells()).map(|cell| size.row_col(cell));
        let mut curve = vec![0; 2 * CENTRE + 1];
        for (rows, cols) in cells() {
            let length = ((rows as f64).powf(norm) + (cols as f64).powf(norm)).powf(power / norm);
            for middle in [CENTRE + rows * STRIDE, CENTRE - rows * STRIDE] {
                curve[middle + cols] = (CURVE_UNIT * length) as i32;
                curve[middle - cols] = (CURVE_UNIT * length) as i32;
            }
        }
        let from_blank = |home| size.distance(home, puzzle.goal().blank()) as f64;
        let farthest = size.corners().map(from_blank).into_iter().fold(1.0, f64::max);
        let weight_of = |home| (WEIGHT_UNIT * weight(from_blank(home) / farthest)) as i32;
        Self {
            size,
            points: cells().map(|(row, col)| (row * STRIDE + col) as u16).collect(),
            curve,
            weights: (0..size.cells()).map(weight_of).collect(),
            conflict: 0,
            chase: 0,
            errands: Vec::new(),
            required: vec![false; size.cells()],
            patience: 0,
        }
    }

    /// What a slide adds to a board's cost. `home_at` tells the home of the tile in a cell.
    #[inline]
    pub fn of_slide(
        &self,
        home_at: impl Fn(usize) -> usize,
        from: usize,
        to: usize,
        quarry: Option<usize>,
    ) -> i32 {
        let weight = self.weights[home_at(from)];
        let is_quarry = quarry == Some(from);
        let [home, from, to] = [home_at(from), from, to].map(|cell| self.point(cell));
        let mut cost = weight * (self.curve[CENTRE + to - home] - self.curve[CENTRE + from - home]);
        if self.conflict != 0 {
            cost += self.conflict * self.new_conflicts(home_at, home, from, to);
        }
        if let (Some(quarry), false) = (quarry, is_quarry) {
            let quarry = self.point(quarry);
            cost += self.chase * (distance(from, quarry) - distance(to, quarry));
        }
        cost
    }

    /// The conflicts that a tile makes by entering its home line, or minus those it ends by leaving.
    #[inline]
    fn new_conflicts(
        &self,
        home_at: impl Fn(usize) -> usize,
        home: Point,
        from: Point,
        to: Point,
    ) -> i32 {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        // A vertical slide changes rows, and keeps the tile's place along them.
        let (line_bits, place, first, stride, length) = if from % STRIDE == to % STRIDE {
            (!(STRIDE - 1), from % STRIDE, home / STRIDE * cols, 1, cols)
        } else {
            (STRIDE - 1, from / STRIDE, home % STRIDE, cols, rows)
        };
        let is_in_line = |point: Point| (point ^ home) & line_bits == 0;
        let sign = i32::from(is_in_line(to)) - i32::from(is_in_line(from));
        if sign == 0 {
            return 0;
        }
        let conflicts_with = |along: usize| {
            let other = self.point(home_at(first + along * stride));
            i32::from(is_in_line(other) & (along != place) & ((other < home) != (along < place)))
        };
        sign * (0..length).map(conflicts_with).sum::<i32>()
    }

    #[inline]
    fn point(&self, cell: usize) -> Point {
        self.points[cell].into()
    }
}

fn distance(a: Point, b: Point) -> i32 {
    ((a / STRIDE).abs_diff(b / STRIDE) + (a % STRIDE).abs_diff(b % STRIDE)) as i32
}
