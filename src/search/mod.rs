//! One algorithm a file, and the [`Budget`] that they all poll. Nothing here chooses between them.
//!
//! Every search takes a puzzle that is known to be solvable.

pub(crate) mod bfs;
mod budget;

pub(crate) use budget::{Budget, OutOfBudget, Progress};
