//! IDA* in the multi-tile metric.
//!
//! A shortest path alternates between vertical and horizontal moves, so a move is just the position
//! to which the blank goes in its line. [`tables`] searches with pattern databases, and
//! [`crossings`] without any. Both try a vertical first move before a horizontal one, and try
//! positions in ascending order, so they find the same path.

mod crossings;
mod tables;

pub(super) use self::crossings::CrossingSearch;
pub(super) use self::tables::ColourSearch;
use crate::puzzle::{Move, Push, Puzzle};
use crate::tables::Axis;

/// The axes of a path's first move, in the order in which they are tried.
const FIRST_AXES: [Axis; 2] = [Axis::Column, Axis::Row];

/// The push that takes the blank along `axis` from one position to another.
fn push_between(axis: Axis, from: usize, to: usize) -> Push {
    let forward = if axis == Axis::Row { Move::Right } else { Move::Down };
    Push { step: if to > from { forward } else { forward.opposite() }, count: from.abs_diff(to) }
}

/// The steps that take the blank to each of `positions` in turn, starting along `axis`.
fn steps_through(
    puzzle: &Puzzle,
    mut axis: Axis,
    positions: impl Iterator<Item = usize>,
) -> Vec<Move> {
    let (mut line, mut position) = axis.line_and_position(puzzle.size(), puzzle.start().blank());
    let mut steps = Vec::new();
    for next in positions {
        steps.extend(push_between(axis, position, next).steps());
        (axis, line, position) = (axis.other(), next, line);
    }
    steps
}
