//! Precomputed knowledge about whole state spaces. Nothing here knows of requests or deadlines.

mod full;
mod packed;

pub(crate) use full::FullTables;
pub(crate) use packed::Packed;
