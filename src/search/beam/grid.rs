//! The one board of a sweep, laid out so that a neighbour or an offset is an addition away.

use std::ops::{Index, IndexMut};

use crate::puzzle::{Move, Puzzle, Size};

/// A cell as `row * STRIDE + column`, inside a margin. The difference of two tells both offsets.
pub(super) type Point = usize;
pub(super) const STRIDE: usize = 64;
const MARGIN: usize = 4;
const POINTS: usize = STRIDE * STRIDE;
/// Stands for no offset.
const CENTRE: Point = 31 * STRIDE + 31;

/// A value for each point. An index wraps around, which spares the check of its bounds.
pub(super) struct ByPoint<T>(Box<[T; POINTS]>);

/// A tile, known by its home, goes into the blank's cell.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub step: Move,
    pub home: Point,
    pub from: Point,
    pub to: Point,
}

pub(super) struct Grid {
    size: Size,
    /// The home of each cell's tile. The blank's cell holds nothing of meaning.
    homes: ByPoint<u16>,
    blank: Point,
}

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let mut homes = ByPoint::filled(0);
        for (cell, home) in puzzle.homes().into_iter().enumerate() {
            homes[point(size, cell)] = point(size, home.into()) as u16;
        }
        Self { size, homes, blank: point(size, puzzle.start().blank()) }
    }

    pub fn blank(&self) -> Point {
        self.blank
    }

    #[inline(always)]
    pub fn home_at(&self, cell: Point) -> Point {
        self.homes[cell].into()
    }

    /// What a legal move would do.
    #[inline(always)]
    pub fn slide(&self, step: Move) -> Slide {
        let from = neighbour(self.blank, step);
        Slide { step, home: self.home_at(from), from, to: self.blank }
    }

    #[inline(always)]
    pub fn make(&mut self, slide: Slide) {
        self.homes[slide.to] = slide.home as u16;
        self.blank = slide.from;
    }

    /// Two tiles conflict if both are in their home line, but in the wrong order. These are the
    /// conflicts that a tile makes by entering its home line, or minus those it ends by leaving.
    #[inline(always)]
    pub fn new_conflicts(&self, Slide { step, home, from, to }: Slide) -> i32 {
        // A vertical slide changes rows, and keeps the tile's place along them.
        let line_bits = if step.is_vertical() { !(STRIDE - 1) } else { STRIDE - 1 };
        let is_in_line = |point: Point| (point ^ home) & line_bits == 0;
        let sign = i32::from(is_in_line(to)) - i32::from(is_in_line(from));
        if sign == 0 {
            return 0;
        }
        let (stride, length) =
            if step.is_vertical() { (1, self.size.cols()) } else { (STRIDE, self.size.rows()) };
        let (first, own) = ((home & line_bits) + MARGIN * stride, if sign > 0 { to } else { from });
        let conflicts_with = |cell: Point| {
            let other = self.home_at(cell);
            i32::from(is_in_line(other) & (cell != own) & ((other < home) != (cell < own)))
        };
        sign * (0..length).map(|place| conflicts_with(first + place * stride)).sum::<i32>()
    }
}

pub(super) fn point(size: Size, cell: usize) -> Point {
    let (row, col) = size.row_col(cell);
    (row + MARGIN) * STRIDE + col + MARGIN
}

/// One more than the last point in a board's margin.
pub(super) fn extent(size: Size) -> usize {
    (size.rows() + 2 * MARGIN) * STRIDE
}

#[cfg(any(test, feature = "train"))]
pub(super) fn cell(size: Size, point: Point) -> usize {
    size.cell(point / STRIDE - MARGIN, point % STRIDE - MARGIN)
}

#[inline(always)]
fn neighbour(cell: Point, step: Move) -> Point {
    cell.wrapping_add_signed([-(STRIDE as isize), STRIDE as isize, -1, 1][step as usize])
}

/// The way from a cell to a tile's home, as an index for a table of [`offsets`].
#[inline(always)]
pub(super) fn offset(cell: Point, home: Point) -> Point {
    CENTRE + home - cell
}

/// Each offset that a board has, with its rows and columns.
pub(super) fn offsets(size: Size) -> impl Iterator<Item = (Point, [i32; 2])> {
    let [rows, cols] = [size.rows(), size.cols()].map(|side| 1 - side as i32..side as i32);
    let index = |rows, cols| (CENTRE as i32 + rows * STRIDE as i32 + cols) as Point;
    rows.flat_map(move |rows| cols.clone().map(move |cols| (index(rows, cols), [rows, cols])))
}

pub(super) fn distance(a: Point, b: Point) -> usize {
    (a / STRIDE).abs_diff(b / STRIDE) + (a % STRIDE).abs_diff(b % STRIDE)
}

impl<T: Copy> ByPoint<T> {
    pub fn filled(value: T) -> Self {
        Self(vec![value; POINTS].try_into().unwrap_or_else(|_| unreachable!("it has that length")))
    }
}

impl<T> Index<Point> for ByPoint<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, point: Point) -> &T {
        &self.0[point % POINTS]
    }
}

impl<T> IndexMut<Point> for ByPoint<T> {
    #[inline(always)]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point % POINTS]
    }
}
