//! Fits pattern sets to a goal.
//!
//! A set serves every goal whose blank can be brought to the set's by turning or flipping the
//! board, since tiles are known only by their homes. Where two such views exist, as on any square,
//! each gives a bound and a search takes the larger.

use std::sync::Arc;

use super::pattern::{PatternSet, Position, Probe, SetKey};
use super::{Packed, Pruning};
use crate::puzzle::Size;

/// All that a search needs for one size and one cell of the goal's blank.
pub(crate) struct Heuristic {
    pub views: Vec<View>,
    pub pruning: Arc<Pruning>,
}

/// A pattern set, seen through a symmetry of the board.
pub(crate) struct View {
    pub(super) set: Arc<PatternSet>,
    pub(super) image: CellMap,
}

pub(super) type CellMap = [u8; Packed::MAX_CELLS];

impl Heuristic {
    pub const MAX_VIEWS: usize = 2;

    /// The sets that serve a goal, and how each sees the board. Their blank is in the top left quarter.
    pub(super) fn sets(size: Size, blank_home: usize) -> impl Iterator<Item = (SetKey, CellMap)> {
        let upright = if size.cols() > size.rows() { size.transposed() } else { size };
        symmetries(size, upright)
            .map(move |image| {
                (SetKey { size: upright, blank_home: image[blank_home].into() }, image)
            })
            .filter(move |(key, _)| {
                let (row, col) = upright.row_col(key.blank_home);
                2 * row < upright.rows() && 2 * col < upright.cols()
            })
            .take(Self::MAX_VIEWS)
    }
}

impl View {
    /// The position of a solvable board, given as the home of what each cell holds.
    pub fn locate(&self, homes: &[u16]) -> Position {
        let mut seen = vec![0; homes.len()];
        for (cell, &home) in homes.iter().enumerate() {
            seen[self.image_of(cell)] = self.image_of(home.into());
        }
        self.set.locate(&seen)
    }

    #[inline]
    pub fn probe(&self, position: &Position, home: usize, from: usize, to: usize) -> Probe {
        self.set.probe(position, self.image_of(home), self.image_of(from), self.image_of(to))
    }

    #[inline]
    pub fn is_farther(&self, probe: &Probe) -> bool {
        self.set.is_farther(probe)
    }

    /// The remainders change nothing, but they let the compiler drop the bounds checks.
    #[inline]
    fn image_of(&self, cell: usize) -> usize {
        usize::from(self.image[cell % Packed::MAX_CELLS]) % Packed::MAX_CELLS
    }
}

/// Every way to lay a board of `size` onto one of `target` by turning and flipping it.
fn symmetries(size: Size, target: Size) -> impl Iterator<Item = CellMap> {
    (0..8).filter_map(move |choice| {
        let [transpose, flip_cols, flip_rows] = [1, 2, 4].map(|bit| choice & bit != 0);
        if target != if transpose { size.transposed() } else { size } {
            return None;
        }
        let mut image = CellMap::default();
        for (cell, image) in image.iter_mut().enumerate().take(size.cells()) {
            let (row, col) = size.row_col(cell);
            let (row, col) = if transpose { (col, row) } else { (row, col) };
            let row = if flip_rows { target.rows() - 1 - row } else { row };
            let col = if flip_cols { target.cols() - 1 - col } else { col };
            *image = target.cell(row, col) as u8;
        }
        Some(image)
    })
}

/// The built-in split of an upright board's tiles into patterns, as sets of homes: bands of seven.
/// Sixteen cells leave one tile over. The best one measured is at the bottom of a 4x4, but halfway
/// down an 8x2, where one at an end is ten times slower.
pub(super) fn partition(SetKey { size, blank_home }: SetKey) -> Vec<u16> {
    let mut homes: Vec<_> = (0..size.cells()).filter(|&cell| cell != blank_home).collect();
    if size.cells() == Packed::MAX_CELLS {
        let row = if size.cols() == 2 { size.rows() / 2 } else { size.rows() - 1 };
        homes.sort_by_key(|&home| home == size.cell(row, 0));
    }
    homes.chunks(7).map(|homes| homes.iter().map(|home| 1 << home).sum()).collect()
}
