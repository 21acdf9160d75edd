use crate::puzzle::Size;
use crate::tables::{FullTables, Packed, PatternHeuristic};

/// What a board's size makes possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scale {
    /// Every answer is in the table.
    Small,
    /// It fits in a word, and its pattern databases are built in under a second.
    Medium,
    /// Its pattern databases take seconds, and prove only some boards.
    Large,
    /// Only easy boards can be proven.
    Huge,
}

impl Scale {
    pub fn of(size: Size) -> Self {
        match size.cells() {
            cells if cells <= FullTables::MAX_CELLS => Self::Small,
            cells if cells <= Packed::MAX_CELLS => Self::Medium,
            cells if cells <= PatternHeuristic::MAX_CELLS => Self::Large,
            _ => Self::Huge,
        }
    }

    pub fn has_patterns(self) -> bool {
        self <= Self::Large
    }

    /// Whether a proof is better off waiting for its tables, whatever its budget.
    pub fn waits_for_patterns(self) -> bool {
        self <= Self::Medium
    }
}
