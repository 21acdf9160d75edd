//! Precomputed knowledge about whole state spaces. Nothing here knows of requests or deadlines.

mod file;
mod full;
mod heuristic;
mod large;
mod makers;
mod packed;
mod pattern;
mod pruning;
mod store;
mod supply;

pub(crate) use full::FullTables;
pub(crate) use heuristic::{Heuristic, View};
pub(crate) use large::LargeTables;
pub use large::TablesError;
pub(crate) use packed::Packed;
pub(crate) use pattern::{Position, Probe};
pub(crate) use pruning::Pruning;
pub(crate) use supply::Supply;
