//! Precomputed knowledge about whole state spaces. Nothing here knows of requests or deadlines.

mod full;
mod heuristic;
pub(crate) mod large;
mod library;
mod packed;
mod pattern;
mod pruning;

pub(crate) use full::FullTables;
pub(crate) use heuristic::{Heuristic, View};
pub use large::TablesError;
pub(crate) use library::Library;
pub(crate) use packed::Packed;
pub(crate) use pattern::{Position, Probe};
pub(crate) use pruning::Pruning;
