//! Picks an algorithm for a puzzle and runs it. Nothing here knows of JSON or of tokio.

mod all_paths;
mod auto;
mod hint;
mod judge;
mod options;
mod proof;
mod scramble;
mod solution;
#[cfg(test)]
mod tests;
mod usage;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::hint::Choice;
pub(crate) use self::options::Method;
pub use self::options::{Algorithm, Options};
pub(crate) use self::scramble::{Recipe, ScrambleError};
pub use self::solution::{Solution, SolveError};
use self::usage::Usage;
use crate::puzzle::{MoveOrder, Puzzle, Size};
use crate::search::{Budget, OutOfBudget, Progress, bfs};
use crate::tables::{FullTables, Library, Packed, TablesError, large};

/// Solves puzzles. It builds its tables on first need and keeps them, so make one and share it.
pub struct Solver {
    full: FullTables,
    patterns: Arc<Library>,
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
        Self { full: FullTables::new(), patterns: Arc::default(), usage: Usage::default() }
    }

    /// A solver that also uses the large 4x4 tables, which `slidesolve tables build DIR` makes.
    ///
    /// # Errors
    /// If the tables in `dir` are missing, damaged or of another format.
    pub fn with_tables(dir: impl AsRef<Path>) -> Result<Self, TablesError> {
        let patterns = Library::with_large(large::Tables::load(dir.as_ref())?);
        Ok(Self { patterns: Arc::new(patterns), ..Self::new() })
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
        let mut progress = Progress::default();
        let moves = match algorithm {
            Algorithm::Table => {
                let (moves, explored) = self.full.solve(puzzle);
                return Ok(Solution::shortest(moves, algorithm, explored));
            }
            Algorithm::Bfs => bfs::solve(puzzle, order, &mut progress, budget),
            Algorithm::IdaStar => self.shortest_path(puzzle, &mut progress, budget),
            Algorithm::Reduction => return Ok(Solution::by_reduction(puzzle).checked(puzzle)),
            Algorithm::Beam => {
                let mut solution = Solution { algorithm, ..Solution::by_reduction(puzzle) };
                solution.shorten(puzzle, budget);
                return Ok(solution.checked(puzzle));
            }
            Algorithm::Auto => return Ok(self.best_effort(puzzle, budget).checked(puzzle)),
        };
        let moves = moves.map_err(|OutOfBudget| SolveError::search_limit(progress))?;
        Ok(Solution::shortest(moves, algorithm, progress.explored).checked(puzzle))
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
            Ok(Algorithm::Reduction) => Effort::Brief,
            Ok(_) => Effort::Search,
        }
    }

    /// The fraction of the remaining time to give a puzzle that is the first of so many searches.
    pub fn share_among(self, searches: usize, puzzle: &Puzzle) -> f64 {
        let even_share = 1.0 / searches as f64;
        match self.choose(puzzle) {
            // A proof ends early as a rule, so a hard one may take more than its even share.
            Ok(Algorithm::Auto) if puzzle.size().cells() <= Packed::MAX_CELLS => even_share.sqrt(),
            Ok(Algorithm::Auto | Algorithm::Beam) => even_share,
            // An exact search that is cut short gives nothing at all.
            _ => 1.0,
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
            Algorithm::Auto if size.cells() <= FullTables::MAX_CELLS => Algorithm::Table,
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
