//! Builds tables before they are needed, for the server's startup and for `slidesolve tables
//! cache`.

use super::Solver;
use super::plan::SizeClass;
use crate::puzzle::{Goal, Metric, Puzzle, Size};
use crate::tables::Build;

impl Solver {
    /// Builds all full tables, so that even the first answer for up to 9 cells is instant.
    pub(crate) fn warm_up(&self) {
        self.full.build_all();
    }

    /// Whether a size uses pattern databases, and so has something to keep in the disk cache.
    pub(crate) fn has_databases_for(size: Size) -> bool {
        matches!(
            SizeClass::of_size(size, &Metric::SingleTile),
            SizeClass::Medium | SizeClass::Large
        )
    }

    /// Starts building the databases for goals of this size with a corner blank, if the size has
    /// any.
    pub(crate) fn preload(&self, size: Size) -> Option<Build> {
        let build = self.databases.preload(&Puzzle::solved(Goal::BlankLast.board(size)));
        if build.is_none() {
            tracing::info!("a {size} board has no tables to preload");
        }
        build
    }
}
