use std::fmt;
use std::time::Duration;

use crate::puzzle::MoveOrder;

/// A way to find a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The proven shortest path when the time allows, or else the best path found.
    #[default]
    Auto,
    /// Looks up the answer of [`Bfs`](Self::Bfs) in constant time. Up to 9 cells.
    Table,
    /// Breadth-first search: the first shortest path in the order up, down, left, right.
    /// Up to 16 cells and 3.5 million states.
    Bfs,
    /// Iterative-deepening A*: a shortest path on a board of any size, given the time.
    IdaStar,
    /// A short path on any board, made shorter for as long as the time lasts.
    Beam,
    /// A long path on any board, at once.
    Reduction,
}

impl Algorithm {
    pub(crate) const ALL: [Self; 6] =
        [Self::Auto, Self::Table, Self::Bfs, Self::IdaStar, Self::Beam, Self::Reduction];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Table => "table",
            Self::Bfs => "bfs",
            Self::IdaStar => "idastar",
            Self::Beam => "beam",
            Self::Reduction => "reduction",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How to solve: by default with [`Algorithm::Auto`], within one second.
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) method: Method,
    pub(super) timeout: Duration,
}

impl Options {
    pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);

    /// Sets the algorithm.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { method: Method { algorithm, ..self.method }, ..self }
    }

    /// Sets how long a search may take.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { method: Method::default(), timeout: Self::DEFAULT_TIMEOUT }
    }
}

/// The part of the options that does not concern time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Method {
    pub algorithm: Algorithm,
    pub order: MoveOrder,
}
