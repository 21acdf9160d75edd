//! Picks an algorithm for a puzzle and runs it. Nothing here knows of JSON or of tokio.

mod options;
mod solution;
mod usage;

use std::fmt;

pub(crate) use self::options::Method;
pub use self::options::{Algorithm, Options};
pub use self::solution::{Solution, SolveError};
use self::usage::Usage;
use crate::puzzle::{MoveOrder, Puzzle, Size};
use crate::search::{Budget, OutOfBudget, Progress, bfs};
use crate::tables::{FullTables, Packed};

/// Solves puzzles. It builds its tables on first need and keeps them, so make one and share it.
pub struct Solver {
    full: FullTables,
    usage: Usage,
}

/// How long a piece of work can take, which decides where a server runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// Microseconds.
    Instant,
    /// Milliseconds, whatever the budget.
    Brief,
    /// Up to the whole budget, and brief once that is spent.
    Search,
}

impl Solver {
    /// A solver with the built-in tables.
    pub fn new() -> Self {
        Self { full: FullTables::new(), usage: Usage::default() }
    }

    /// Finds a path from the puzzle's start to its goal.
    ///
    /// # Errors
    /// If the puzzle is unsolvable, or if the options name an algorithm that cannot take a board
    /// this large or cannot finish in time.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Solution, SolveError> {
        self.solve_within(puzzle, options.method, &Budget::new(options.timeout))
    }

    pub(crate) fn solve_within(
        &self,
        puzzle: &Puzzle,
        method: Method,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        let algorithm = method.choose(puzzle)?;
        let outcome = self.run(algorithm, method.order, puzzle, budget);
        self.usage.record(&outcome);
        outcome
    }

    fn run(
        &self,
        algorithm: Algorithm,
        order: MoveOrder,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        if algorithm == Algorithm::Table {
            let (moves, explored) = self.full.solve(puzzle);
            return Ok(Solution::shortest(moves, algorithm, explored));
        }
        let mut progress = Progress::default();
        match bfs::solve(puzzle, order, &mut progress, budget) {
            Ok(moves) => Ok(Solution::shortest(moves, Algorithm::Bfs, progress.explored)),
            Err(OutOfBudget) => Err(SolveError::search_limit(progress)),
        }
    }

    /// Builds the tables for up to 9 cells, so that those answers are instant from the first.
    pub(crate) fn warm_up(&self) {
        self.full.build_all();
    }

    pub(crate) fn usage(&self) -> &Usage {
        &self.usage
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Method {
    /// Whether the algorithm can follow the order.
    pub fn is_consistent(self) -> bool {
        self.order == MoveOrder::default()
            || matches!(self.algorithm, Algorithm::Auto | Algorithm::Bfs)
    }

    pub fn effort(self, puzzle: &Puzzle) -> Effort {
        match self.choose(puzzle) {
            Err(_) | Ok(Algorithm::Table) => Effort::Instant,
            Ok(_) => Effort::Search,
        }
    }

    /// The algorithm to run, or the answer if none needs to.
    fn choose(self, puzzle: &Puzzle) -> Result<Algorithm, SolveError> {
        let size = puzzle.size();
        if !puzzle.is_solvable() {
            return Err(SolveError::Unsolvable);
        }
        let algorithm = match self.algorithm {
            Algorithm::Auto if self.order != MoveOrder::default() => Algorithm::Bfs,
            Algorithm::Auto => Algorithm::Table,
            algorithm => algorithm,
        };
        match algorithm {
            Algorithm::Table => require_at_most(FullTables::MAX_CELLS, size)?,
            Algorithm::Bfs => require_at_most(Packed::MAX_CELLS, size)?,
            _ => {}
        }
        Ok(algorithm)
    }
}

fn require_at_most(max_cells: usize, size: Size) -> Result<(), SolveError> {
    if size.cells() <= max_cells { Ok(()) } else { Err(SolveError::TooLarge { max_cells }) }
}
