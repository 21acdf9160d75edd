//! Multi-tile IDA* without tables. It works on any size, and for any goal set.
//!
//! A vertical move takes at most one tile across the boundary between two rows. A path therefore
//! has at least as many vertical moves as there are tiles that must cross any one such boundary.
//! The same holds for columns, and a shortest path alternates between the two kinds of moves.

use super::{FIRST_AXES, push_between, steps_through};
use crate::limits::Limit;
use crate::puzzle::{Board, Move, Puzzle};
use crate::search::Run;
use crate::search::idastar::{BoundedSearch, Point, point};
use crate::tables::Axis;

#[derive(Clone)]
pub(in crate::search::idastar) struct CrossingSearch {
    board: Board,
    points: Vec<Point>,
    /// For each tile, the corners of the rectangle around the cells in which it may end.
    goal_areas: Vec<[Point; 2]>,
    /// For rows and for columns: how many tiles must cross the boundary after each line.
    crossings: [Vec<u16>; 2],
    /// The positions to which the blank has moved, in reverse order, once the goal is found.
    reversed_path: Vec<usize>,
}

impl CrossingSearch {
    pub fn new(puzzle: &Puzzle) -> Self {
        let size = puzzle.size();
        let points = Vec::from_iter((0..size.cells()).map(|cell| point(size, cell)));
        let goal_areas = goal_areas(puzzle, &points);
        let mut crossings = [size.rows(), size.cols()].map(|lines| vec![0; lines - 1]);
        for (&tile, point) in
            puzzle.start().tiles().iter().zip(&points).filter(|&(&tile, _)| tile != 0)
        {
            let [first, last] = goal_areas[usize::from(tile)];
            for (index, counts) in crossings.iter_mut().enumerate() {
                let boundaries = (point[index]..first[index]).chain(last[index]..point[index]);
                boundaries.for_each(|boundary| counts[usize::from(boundary)] += 1);
            }
        }
        let board = puzzle.start().clone();
        Self { board, points, goal_areas, crossings, reversed_path: Vec::new() }
    }

    /// A lower bound on the number of moves along an axis.
    fn min_moves_along(&self, axis: Axis) -> usize {
        self.crossings[usize::from(axis == Axis::Row)].iter().copied().fold(0, u16::max).into()
    }

    /// A lower bound on the length of the paths that start along `axis`.
    fn min_length(&self, axis: Axis) -> usize {
        (2 * self.min_moves_along(axis))
            .saturating_sub(1)
            .max(2 * self.min_moves_along(axis.other()))
    }

    fn slide(&mut self, step: Move) {
        let (to, index) = (self.board.blank(), usize::from(!step.is_vertical()));
        let from = self.board.size().neighbour_unchecked(to, step);
        let [first, last] = self.goal_areas[usize::from(self.board.tiles()[from])];
        self.board.swap(from, to);
        let [from, to] = [from, to].map(|cell| self.points[cell][index]);
        let boundary = from.min(to);
        let must_cross =
            |line| if line <= boundary { first[index] > boundary } else { last[index] <= boundary };
        let count = &mut self.crossings[index][usize::from(boundary)];
        *count = *count + u16::from(must_cross(to)) - u16::from(must_cross(from));
    }

    /// Whether a path of `length` moves, starting along `axis`, reaches the goal. The board is
    /// restored only if there is none.
    fn search(&mut self, axis: Axis, length: usize, run: &mut Run<'_>) -> Result<bool, Limit> {
        if self.min_length(axis) > length {
            return Ok(false);
        } else if length == 0 {
            return Ok(run.puzzle().is_goal(&self.board));
        }
        run.count_expanded(1)?;
        let size = self.board.size();
        let (start, line_length) =
            (axis.line_and_position(size, self.board.blank()).1, axis.lines_and_length(size).1);
        let mut current = start;
        for position in (0..line_length).filter(|&position| position != start) {
            push_between(axis, current, position).steps().for_each(|step| self.slide(step));
            current = position;
            if self.search(axis.other(), length - 1, run)? {
                self.reversed_path.push(position);
                return Ok(true);
            }
        }
        push_between(axis, current, start).steps().for_each(|step| self.slide(step));
        Ok(false)
    }
}

/// A tile may end in the cells that require its class. If its class has more tiles than such cells,
/// the tile may end anywhere.
fn goal_areas(puzzle: &Puzzle, points: &[Point]) -> Vec<[Point; 2]> {
    let mut areas = vec![[[u8::MAX; 2], [0; 2]]; points.len()];
    let mut surplus = vec![0; points.len()];
    for (cell, &[row, col]) in points.iter().enumerate() {
        surplus[usize::from(puzzle.tile_class(cell as u16))] += 1;
        if let Some(class) = puzzle.required_class(cell).map(usize::from) {
            let [[top, left], [bottom, right]] = areas[class];
            areas[class] = [[top.min(row), left.min(col)], [bottom.max(row), right.max(col)]];
            surplus[class] -= 1;
        }
    }
    let whole_board = [points[0], points[points.len() - 1]];
    let classes = (0..points.len() as u16).map(|tile| usize::from(puzzle.tile_class(tile)));
    classes.map(|class| if surplus[class] > 0 { whole_board } else { areas[class] }).collect()
}

impl BoundedSearch for CrossingSearch {
    fn heuristic_value(&self) -> usize {
        self.min_length(Axis::Row).min(self.min_length(Axis::Column))
    }

    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let mut search = self.clone();
        for axis in FIRST_AXES {
            if search.search(axis, length, run)? {
                return Ok(Some(steps_through(
                    run.puzzle(),
                    axis,
                    search.reversed_path.into_iter().rev(),
                )));
            }
        }
        Ok(None)
    }
}
