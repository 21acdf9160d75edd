//! How the built-in pattern databases partition the tiles into patterns.

use super::PackedBoard;
use super::pattern::{Cells, SetKey};
use crate::puzzle::Size;

/// Up to this many cells, a set is built in well under a second. The planner's size classes use the
/// same boundary.
const MAX_SMALL_CELLS: usize = PackedBoard::MAX_CELLS;

/// The drawings for a 5x5, as [`compact_patterns`] reads them. The first is the best on average,
/// and the others are strong on boards where the first is weak. They are from the catalogues of
/// Robert Clausecker's 24puzzle.
const PARTITIONS_5X5: [&str; 3] = [
    ".aabb/aabbb/aabcc/dddcc/dddcc",
    ".abbb/aabbb/acccd/acccd/adddd",
    ".aabb/aaccb/aaccb/dddcb/dddcb",
];

/// The number of partitions that a size has.
pub(super) fn count(size: Size) -> usize {
    if (size.rows(), size.cols()) == (5, 5) { PARTITIONS_5X5.len() } else { 1 }
}

/// Whether a size needs *large* databases, which take seconds to build and up to 90 MiB.
pub(super) fn is_large(size: Size) -> bool {
    size.cells() > MAX_SMALL_CELLS
}

/// A lower bound on a set's size. It assumes that the tiles never split the free cells into several
/// regions.
pub(super) fn min_bytes(key: SetKey) -> usize {
    let placements = |goal_cells: Cells| -> usize {
        (0..goal_cells.count_ones() as usize).map(|placed| key.size.cells() - placed).product()
    };
    partition(key).into_iter().map(placements).sum::<usize>() / 8
}

/// The goal cells of each pattern's tiles.
pub(super) fn partition(key: SetKey) -> Vec<Cells> {
    if is_large(key.size) { compact_patterns(key) } else { consecutive_patterns(key) }
}

/// Patterns of up to seven consecutive tiles. With 16 cells, one tile is left over and forms its
/// own pattern. In measurements, the best tile to leave over is in the bottom row of a 4x4, and
/// halfway down an 8x2. On the 8x2, leaving over a tile at either end makes searches ten times
/// slower.
fn consecutive_patterns(SetKey { size, blank_goal_cell, .. }: SetKey) -> Vec<Cells> {
    let mut goal_cells: Vec<_> =
        (0..size.cells()).filter(|&cell| cell != blank_goal_cell).collect();
    if size.cells() == MAX_SMALL_CELLS {
        let row = if size.cols() == 2 { size.rows() / 2 } else { size.rows() - 1 };
        goal_cells.sort_by_key(|&goal_cell| goal_cell == size.cell(row, 0));
    }
    goal_cells
        .chunks(7)
        .map(|goal_cells| goal_cells.iter().map(|goal_cell| 1 << goal_cell).sum())
        .collect()
}

/// Patterns of tiles that lie close together. Each drawing marks a pattern's cells with one letter,
/// for a goal with the blank in the top left corner. For other goals the blank slides from there to
/// its goal cell, which keeps the patterns nearly as compact.
fn compact_patterns(SetKey { size, blank_goal_cell, partition }: SetKey) -> Vec<Cells> {
    let drawing = match (size.rows(), size.cols()) {
        (5, 5) => PARTITIONS_5X5[partition],
        (6, 4) => ".aaa/aabb/bbbb/ccdd/ccdd/ccdd",
        (5, 4) => ".aaa/aaad/bbcc/bbcc/bbcc",
        (8, 3) => ".aa/aaa/bbb/bbb/ccc/ccc/ddd/ddd",
        (7, 3) => ".aa/bbb/bbb/ccc/ccc/ddd/ddd",
        (6, 3) => ".aa/aaa/aab/bbb/ccc/ccc",
        (12, 2) => ".a/aa/aa/bb/bb/bb/cc/cc/cc/dd/dd/dd",
        (11, 2) => ".a/aa/aa/bb/bb/bb/cc/cc/cc/dd/dd",
        (10, 2) => ".a/aa/aa/bb/bb/bb/cc/cc/cc/dd",
        _ => ".a/aa/aa/bb/bb/bb/cc/cc/cc",
    };
    let mut letters = Vec::from_iter(drawing.bytes().filter(|&letter| letter != b'/'));
    let (row, col) = size.row_col(blank_goal_cell);
    let blank_path = Vec::from_iter((0..col).chain((0..=row).map(|row| size.cell(row, col))));
    blank_path.windows(2).for_each(|step| letters.swap(step[0], step[1]));
    let goal_cells = |letter| {
        (0..).zip(&letters).map(|(cell, &drawn)| Cells::from(drawn == letter) << cell).sum()
    };
    b"abcd".map(goal_cells).into_iter().filter(|&goal_cells| goal_cells != 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Goal;
    use crate::tables::PatternHeuristic;

    #[test]
    fn every_tile_of_every_goal_is_in_one_pattern() {
        let sides = (2..=12).flat_map(|rows| (2..=12).map(move |cols| (rows, cols)));
        for (rows, cols) in sides.filter(|(rows, cols)| rows * cols <= PatternHeuristic::MAX_CELLS)
        {
            for blank in 0..rows * cols {
                let mut goal = Goal::BlankFirst.board(Size::new(rows, cols).unwrap());
                goal.swap(0, blank);
                let sets = |partition| PatternHeuristic::sets(&goal, partition);
                for (key, _) in (0..count(goal.size())).flat_map(sets) {
                    let patterns = partition(key);
                    let tiles: u32 =
                        patterns.iter().map(|goal_cells| goal_cells.count_ones()).sum();
                    let all = patterns
                        .iter()
                        .fold(1 << key.blank_goal_cell, |all, goal_cells| all | goal_cells);
                    assert_eq!((tiles as usize + 1, all), (rows * cols, (1 << (rows * cols)) - 1));
                }
            }
        }
    }
}
