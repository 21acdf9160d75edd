//! One algorithm a file, and the [`Budget`] that they all poll. Nothing here chooses between them.
//!
//! Every search takes a puzzle that is known to be solvable.

pub(crate) mod beam;
pub(crate) mod bfs;
mod budget;
pub(crate) mod idastar;
pub(crate) mod reduction;
mod region;

pub(crate) use budget::{Budget, OutOfBudget, Progress};
