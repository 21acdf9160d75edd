//! The three heuristics.
//!
//! A tile's home is any cell in which it could end. Where there are several, the nearest counts.

use super::Heuristic;
use crate::puzzle::{Puzzle, Size};
use crate::search::idastar::{NOWHERE, Point, out_of_order, point};

pub(super) struct Estimator {
    size: Size,
    /// By kind and then by cell, the steps to the nearest home.
    distances: Vec<u8>,
    /// By kind, the home of a tile that has only one.
    only_homes: Vec<Point>,
}

impl Estimator {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (size, cells) = (puzzle.size(), puzzle.size().cells());
        let point = |cell| point(size, cell);
        let (mut homes, mut open) = (vec![Vec::new(); cells], Vec::new());
        let mut tiles = vec![0; cells];
        for cell in 0..cells {
            tiles[usize::from(puzzle.kind(cell as u16))] += 1;
            let wanted = puzzle.wanted(cell);
            wanted.map_or(&mut open, |kind| &mut homes[usize::from(kind)]).push(point(cell));
        }
        let has_spares = |kind: usize| tiles[kind] > homes[kind].len();

        let (rows, cols): (Vec<u8>, Vec<u8>) = (0..cells).map(|cell| point(cell).into()).unzip();
        let to_nearest = |distances: &mut [u8], homes: &[Point]| {
            for &[row, col] in homes {
                // Rows and columns are separate slices, so that the compiler can vectorize this loop.
                for (distance, (r, c)) in distances.iter_mut().zip(rows.iter().zip(&cols)) {
                    *distance = (*distance).min(r.abs_diff(row) + c.abs_diff(col));
                }
            }
        };
        let mut to_open = vec![u8::MAX; cells];
        to_nearest(&mut to_open, &open);
        let mut distances = vec![0; cells * cells];
        for (kind, distances) in distances.chunks_mut(cells).enumerate().skip(1) {
            if has_spares(kind) {
                distances.copy_from_slice(&to_open);
            } else if tiles[kind] > 0 {
                distances.fill(u8::MAX);
            }
            to_nearest(distances, &homes[kind]);
        }
        let only_home = |kind: usize| match homes[kind][..] {
            [home] if kind != 0 && !has_spares(kind) => home,
            _ => NOWHERE,
        };
        Self { size, distances, only_homes: (0..cells).map(only_home).collect() }
    }

    #[inline(never)]
    pub fn estimate(&self, heuristic: Heuristic, kind_in: impl Fn(usize) -> usize) -> usize {
        let cells = self.only_homes.len();
        let steps =
            (0..cells).map(|cell| usize::from(self.distances[kind_in(cell) * cells + cell]));
        match heuristic {
            Heuristic::Misplaced => steps.filter(|&steps| steps > 0).count(),
            Heuristic::Manhattan => steps.sum(),
            Heuristic::LinearConflict => steps.sum::<usize>() + 2 * self.conflicts(&kind_in),
        }
    }

    /// The same from the estimate before a tile slid. The first two need only look at that tile.
    #[inline(always)]
    pub fn after_slide(
        &self,
        heuristic: Heuristic,
        before: u32,
        [from, to]: [usize; 2],
        kind_in: impl Fn(usize) -> usize,
    ) -> u32 {
        let steps =
            |cell: usize| u32::from(self.distances[kind_in(to) * self.only_homes.len() + cell]);
        match heuristic {
            Heuristic::Misplaced => before + steps(to).min(1) - steps(from).min(1),
            Heuristic::Manhattan => before + steps(to) - steps(from),
            Heuristic::LinearConflict => self.estimate(heuristic, kind_in) as u32,
        }
    }

    pub fn of_start(&self, puzzle: &Puzzle, heuristic: Heuristic) -> usize {
        self.estimate(heuristic, |cell| puzzle.kind(puzzle.start().tiles()[cell]).into())
    }

    /// How many tiles must step out of their home row or column.
    fn conflicts(&self, kind_in: &impl Fn(usize) -> usize) -> usize {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let home = |row, col| self.only_homes[kind_in(row * cols + col)];
        let in_row = |row| out_of_order((0..cols).map(|col| home(row, col)), 0, row as u8);
        let in_col = |col| out_of_order((0..rows).map(|row| home(row, col)), 1, col as u8);
        (0..rows).map(in_row).sum::<usize>() + (0..cols).map(in_col).sum::<usize>()
    }
}

/// The best of the three, for the start.
pub(crate) fn lower_bound(puzzle: &Puzzle) -> usize {
    Estimator::new(puzzle).of_start(puzzle, Heuristic::LinearConflict)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::puzzle::{Goal, Move};

    #[test]
    fn no_heuristic_overestimates_on_any_3x3() {
        use Heuristic::{LinearConflict, Manhattan, Misplaced};

        for goal in [Goal::BlankLast, Goal::Snail].map(|it| it.board(Size::new(3, 3).unwrap())) {
            let estimator = Estimator::new(&Puzzle::solved(goal.clone()));
            let (mut seen, mut level) = (HashSet::from([goal.clone()]), vec![goal]);
            for distance in 0..32 {
                for board in &level {
                    let kind_in = |cell: usize| board.tiles()[cell].into();
                    let estimates = [Misplaced, Manhattan, LinearConflict]
                        .map(|heuristic| estimator.estimate(heuristic, kind_in));
                    assert!(estimates.is_sorted() && estimates[2] <= distance, "{board}");
                }
                let next = level.iter().flat_map(|it| Move::ALL.map(|step| it.after(&[step])));
                level = next.flatten().filter(|board| seen.insert(board.clone())).collect();
            }
            assert_eq!(seen.len(), 181_440);
        }
    }
}
