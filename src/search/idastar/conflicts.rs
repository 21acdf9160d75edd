//! The search that needs no tables, for any size: Manhattan distance plus linear conflicts.
//!
//! Tiles in their home row cannot pass each other there, so all but an increasing subsequence of
//! them must step out and back, at two moves each. Counting conflicts pair by pair would
//! overestimate: in the row 3 1 2, only the 3 has to leave. Columns are the same.

use std::ops::ControlFlow;

use super::{BoundedSearch, Visitor};
use crate::limits::Limit;
use crate::puzzle::{Move, MoveOrder, Puzzle, Size};
use crate::search::Run;

/// A row and a column, so that an axis can index them.
pub(crate) type Point = [u8; 2];

pub(crate) fn point(size: Size, cell: usize) -> Point {
    <[usize; 2]>::from(size.row_col(cell)).map(|side| side as u8)
}

/// Stands in the blank's cell: it is at home in no line.
pub(crate) const NOWHERE: Point = [u8::MAX; 2];

#[derive(Clone)]
pub(crate) struct ConflictSearch {
    size: Size,
    points: Vec<Point>,
    /// The home of each cell's tile.
    homes: Vec<Point>,
    blank: usize,
    estimate: usize,
}

/// A move that has been made, and what is needed to take it back and go on.
struct Frame {
    step: Move,
    untried: u8,
    estimate: usize,
}

impl ConflictSearch {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (size, blank) = (puzzle.size(), puzzle.start().blank());
        let point = |cell| point(size, cell);
        let mut homes: Vec<_> = puzzle.homes().into_iter().map(|home| point(home.into())).collect();
        homes[blank] = NOWHERE;
        let mut search = Self {
            size,
            points: (0..size.cells()).map(point).collect(),
            homes,
            blank,
            estimate: 0,
        };
        search.estimate = search.estimate_afresh();
        search
    }

    fn estimate_afresh(&self) -> usize {
        let tiles = self.points.iter().zip(&self.homes).filter(|(_, home)| **home != NOWHERE);
        let steps = tiles.map(|(at, home)| at[0].abs_diff(home[0]) + at[1].abs_diff(home[1]));
        let rows = (0..self.size.rows()).map(|row| self.must_leave(0, row as u8));
        let cols = (0..self.size.cols()).map(|col| self.must_leave(1, col as u8));
        steps.map(usize::from).sum::<usize>() + 2 * rows.chain(cols).sum::<usize>()
    }

    /// How many tiles must step out of a row (axis 0) or a column (axis 1).
    fn must_leave(&self, axis: usize, line: u8) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let (first, stride, length) = [(cols, 1, cols), (1, cols, rows)][axis];
        let homes = (0..length).map(|along| self.homes[first * usize::from(line) + along * stride]);
        out_of_order(homes, axis, line)
    }

    fn slide(&mut self, step: Move) {
        let from = self.size.step_unchecked(self.blank, step);
        self.homes.swap(from, self.blank);
        self.blank = from;
    }

    /// What the estimate would be after a legal move.
    #[inline]
    fn estimate_after(&mut self, step: Move) -> usize {
        let axis = usize::from(matches!(step, Move::Left | Move::Right));
        let cell = self.size.step_unchecked(self.blank, step);
        let (from, to, home) =
            (self.points[cell][axis], self.points[self.blank][axis], self.homes[cell][axis]);
        let is_nearer = to.abs_diff(home) < from.abs_diff(home);
        let mut estimate = if is_nearer { self.estimate - 1 } else { self.estimate + 1 };

        // The tile keeps its place along the other axis, so only its home line can change.
        if home == from || home == to {
            let before = self.must_leave(axis, home);
            self.homes.swap(cell, self.blank);
            estimate = estimate + 2 * self.must_leave(axis, home) - 2 * before;
            self.homes.swap(cell, self.blank);
        }
        estimate
    }

    /// Makes the move if the estimate after it is at most `limit`.
    fn try_move(&mut self, step: Move, limit: usize) -> bool {
        let estimate = self.estimate_after(step);
        if estimate <= limit {
            self.slide(step);
            self.estimate = estimate;
        }
        estimate <= limit
    }

    pub fn make(&mut self, step: Move) {
        self.try_move(step, usize::MAX);
    }

    /// The moves that raise the estimate.
    pub fn outward_moves(&mut self) -> Vec<Move> {
        let legal = self.size.exits(self.blank).map(|(step, _)| step);
        legal.filter(|&step| self.estimate_after(step) > self.estimate).collect()
    }

    /// Leaves the board wherever the search ends, so it runs on a copy.
    fn descend(
        mut self,
        length: usize,
        order: MoveOrder,
        run: &mut Run<'_>,
        mut visit: impl FnMut(Vec<Move>) -> ControlFlow<Vec<Move>>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let order = order.moves();
        // Sets of moves have a bit for each place in the order.
        let bits = Move::ALL
            .map(|step| (0..4).map(|place| u8::from(order[place] == step) << place).sum::<u8>());
        let exits_of = |cell| self.size.exits(cell).map(|(step, _)| bits[step as usize]).sum();
        let exits: Vec<u8> = (0..self.size.cells()).map(exits_of).collect();

        let mut path: Vec<Frame> = Vec::with_capacity(length);
        let mut untried = exits[self.blank];
        loop {
            if path.len() == length
                && let ControlFlow::Break(found) = visit(path.iter().map(|it| it.step).collect())
            {
                return Ok(Some(found));
            }
            if path.len() == length || untried == 0 {
                let Some(frame) = path.pop() else { return Ok(None) };
                self.slide(frame.step.opposite());
                (untried, self.estimate) = (frame.untried, frame.estimate);
                continue;
            }
            let step = order[untried.trailing_zeros() as usize];
            untried &= untried - 1;
            let frame = Frame { step, untried, estimate: self.estimate };
            if self.try_move(step, length - path.len() - 1) {
                path.push(frame);
                untried = exits[self.blank] & !bits[step.opposite() as usize];
                run.expand(1)?;
            }
        }
    }
}

/// Given the homes of the tiles along a row (axis 0) or a column (axis 1), how many must step out.
#[inline]
pub(crate) fn out_of_order(homes: impl Iterator<Item = Point>, axis: usize, line: u8) -> usize {
    // Patience sorting, with a bit for the top card of each pile.
    let (mut piles, mut leaving) = (0u32, 0);
    for home in homes {
        let card = u32::from(home[axis] == line) << (home[1 - axis] % 32);
        let higher = piles & card.wrapping_neg();
        piles ^= card | higher & higher.wrapping_neg();
        leaving += usize::from(higher != 0);
    }
    leaving
}

impl BoundedSearch for ConflictSearch {
    fn estimate(&self) -> usize {
        self.estimate
    }

    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        self.clone().descend(length, MoveOrder::default(), run, ControlFlow::Break)
    }

    fn for_each_path(
        &mut self,
        length: usize,
        order: MoveOrder,
        run: &mut Run<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Limit> {
        let go_on = |path| {
            visit(path);
            ControlFlow::Continue(())
        };
        self.clone().descend(length, order, run, go_on).map(drop)
    }
}
