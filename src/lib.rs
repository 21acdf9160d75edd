//! Solves sliding-tile puzzles, from the 8-puzzle to 32x32, to any goal.
//!
//! ```
//! use slidesolve::{Goal, Options, Puzzle, Solver};
//!
//! let puzzle = Puzzle::with_goal("2 3 4 1 5 x 7 6 8".parse()?, Goal::BlankLast);
//! let solution = Solver::new().solve(&puzzle, &Options::default())?;
//!
//! assert_eq!(solution.to_string(), "ullddrurdllurdruldr");
//! assert!(solution.is_optimal());
//! assert!(puzzle.is_solved_by(solution.moves()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `server` adds the HTTP service and the command line. Turn it off to depend
//! on the solver alone.

// Some of the solver is reached only through the service.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
mod http;
mod puzzle;
mod read;
mod search;
mod solver;
mod tables;

#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::main;
pub use puzzle::{Board, BoardError, BoardErrorKind, Goal, Move, Puzzle, Size};
pub use solver::{Algorithm, Options, Solution, SolveError, Solver};
pub use tables::TablesError;
