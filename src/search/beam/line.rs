//! The cost for finishing one outer line. The learned cost keeps all tiles moving homewards, but
//! would leave some behind. So the line's tiles are pulled home as well, and the blank is drawn to
//! its *quarry*, the next of them. The constants were tuned on random boards.

use super::grid::{self, ByPoint, Grid, Point, Slide};
use super::learned::{LearnedCost, UNIT};
use super::sweep::{Cost, Node};
use crate::puzzle::Puzzle;

/// For one of the line's tiles, times its distance to the power 1.5.
const PULL: f32 = 0.4 * UNIT;
/// For each step between the blank and its quarry.
const CHASE: i32 = (1.5 * UNIT) as i32;

pub(super) struct LineCost<'a> {
    learned: LearnedCost<'a>,
    /// By the offset from home.
    pulls: ByPoint<i32>,
    /// The homes of the line's tiles, in the order in which they are fetched.
    errands: Vec<Point>,
    /// By the tile's home: whether it is one of those, and where it is.
    is_errand: ByPoint<bool>,
    cells: ByPoint<u16>,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// How many of the line's tiles are not home.
    astray: u8,
    /// The quarry's place among the errands.
    errand: u8,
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
            pulls: ByPoint::filled(0),
            errands: line.map(|home| grid::point(size, home)).collect(),
            is_errand: ByPoint::filled(false),
            cells: ByPoint::filled(0),
        };
        for (offset, [rows, cols]) in grid::offsets(size) {
            // A diagonal way is cheaper than a straight one.
            let length = ((rows * rows + cols * cols) as f32).sqrt();
            cost.pulls[offset] = (PULL * length * length.sqrt()) as i32;
        }
        for (cell, home) in puzzle.homes().into_iter().enumerate() {
            cost.cells[grid::point(size, home.into())] = grid::point(size, cell) as u16;
        }
        cost.errands.iter().for_each(|&home| cost.is_errand[home] = true);
        cost
    }

    fn is_home(&self, home: Point) -> bool {
        usize::from(self.cells[home]) == home
    }

    /// The first errand from that one on whose tile is not home.
    fn next_errand(&self, first: u8) -> u8 {
        first
            + self.errands[first.into()..].iter().take_while(|&&it| self.is_home(it)).count() as u8
    }
}

impl Cost for LineCost<'_> {
    type Note = Progress;

    fn patience(&self) -> usize {
        10
    }

    fn first_note(&self) -> Progress {
        let astray = self.errands.iter().filter(|&&home| !self.is_home(home));
        Progress { astray: astray.count() as u8, errand: self.next_errand(0) }
    }

    #[inline(always)]
    fn of_slide(&self, grid: &Grid, slide: Slide, mut progress: Progress) -> (i32, Progress) {
        let Slide { home, from, to, .. } = slide;
        let (mut cost, ()) = self.learned.of_slide(grid, slide, ());
        if self.is_errand[home] {
            cost += self.pulls[grid::offset(to, home)] - self.pulls[grid::offset(from, home)];
            progress.astray = progress.astray + u8::from(from == home) - u8::from(to == home);
        }
        match self.errands.get(usize::from(progress.errand)) {
            Some(&quarry) if quarry != home => {
                let distance = |cell| grid::distance(cell, self.cells[quarry].into()) as i32;
                cost += CHASE * (distance(from) - distance(to));
            }
            Some(_) if to == home => progress.errand = self.next_errand(progress.errand + 1),
            _ => {}
        }
        (cost, progress)
    }

    #[inline(always)]
    fn follow(&mut self, slide: Slide) {
        self.learned.follow(slide);
        self.cells[slide.home] = slide.to as u16;
    }

    fn is_done(node: &Node<Progress>) -> bool {
        node.note.astray == 0
    }
}
