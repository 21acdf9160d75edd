//! Precomputed tables: full state spaces, pattern databases and move pruning, with their cache and
//! file format. Nothing here depends on requests or budgets.

mod cache;
mod file;
mod full;
mod heuristic;
mod large;
mod multi_tile;
mod packed;
mod partition;
mod pattern;
mod pruning;

pub(crate) use cache::{
    Build, CacheDirectory, DatabaseCache, Demand, ExtraSet, GoalTables, Lookup,
};
pub(crate) use full::{FullTables, boards_at_multi_tile_distance};
pub(crate) use heuristic::{PatternHeuristic, View};
pub(crate) use large::Large4x4Tables;
pub use large::TablesError;
pub(crate) use multi_tile::{Axis, ColourView, Colours, MultiTileHeuristic};
pub(crate) use packed::PackedBoard;
pub(crate) use pattern::{AbstractState, Probes};
pub(crate) use pruning::{Edge, MovePruning};
