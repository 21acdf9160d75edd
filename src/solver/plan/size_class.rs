//! Classifies boards by the tables that exist for their size.

use crate::puzzle::{Metric, Puzzle, Size};
use crate::tables::{FullTables, PackedBoard, PatternHeuristic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SizeClass {
    /// Up to 9 cells: every answer is in a table, or with tile costs is found by A*.
    Small,
    /// Up to 16 cells: pattern databases are built within seconds, and prove nearly every board.
    Medium,
    /// Up to 25 cells: pattern databases take seconds to build, and prove only some boards.
    Large,
    /// There are no pattern databases, so only easy boards can be proven.
    Huge,
}

impl SizeClass {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_size(puzzle.size(), puzzle.metric())
    }

    /// Only the single-tile metric has large databases. Tile costs have no tables at all, but their
    /// proofs always succeed on small boards, and often on medium ones.
    pub fn of_size(size: Size, metric: &Metric) -> Self {
        match size.cells() {
            cells if cells <= FullTables::MAX_CELLS => Self::Small,
            cells if cells <= PackedBoard::MAX_CELLS => Self::Medium,
            cells if cells <= PatternHeuristic::MAX_CELLS && *metric == Metric::SingleTile => {
                Self::Large
            }
            _ => Self::Huge,
        }
    }
}
