//! Precomputed knowledge about whole state spaces. Nothing here knows of requests or deadlines.

mod file;
mod full;
mod heuristic;
mod large;
mod makers;
mod packed;
mod partition;
mod pattern;
mod pruning;
mod ration;
mod store;
mod supply;

pub(crate) use full::FullTables;
pub(crate) use heuristic::{PatternHeuristic, View};
pub(crate) use large::LargeTables;
pub use large::TablesError;
pub(crate) use packed::Packed;
pub(crate) use pattern::{Position, Probes};
pub(crate) use pruning::{Edge, Pruning};
pub(crate) use ration::Demand;
#[cfg(feature = "server")]
pub(crate) use supply::Backlog;
pub(crate) use supply::{Parts, Supply};
