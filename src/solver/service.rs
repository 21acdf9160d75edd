//! What the server and the commands need of a solver besides answers.

use std::sync::Arc;
use std::time::Duration;

use super::Solver;
use super::plan::Scale;
use crate::limits::{Budget, Memory};
use crate::puzzle::{Goal, Size};
use crate::search::Usage;

impl Solver {
    /// Builds the tables for up to 9 cells, so that those answers are instant from the first.
    pub(crate) fn warm_up(&self) {
        self.full.build_all();
    }

    /// Starts on the tables for a size's goals with a corner blank, if such a size has any.
    pub(crate) fn preload(&self, size: Size) {
        if Scale::of(size).has_patterns() {
            self.patterns.request(&Goal::BlankLast.board(size));
        } else {
            tracing::info!("a {size} board has no tables to preload");
        }
    }

    /// Whether tables are being built that the cache would take.
    pub(crate) fn is_filling_cache(&self) -> bool {
        self.patterns.is_filling_cache()
    }

    /// Waits until all tables that were asked for are built and saved, or gives up.
    pub(crate) fn wait_for_tables(&self) {
        let is_done = || self.patterns.is_idle().then_some(());
        let _ = Budget::new(Some(Budget::MAX_TABLE_WAIT)).wait_for(Duration::ZERO, is_done);
    }

    pub(crate) fn usage(&self) -> &Usage {
        &self.commons.usage
    }

    pub(crate) fn memory(&self) -> &Arc<Memory> {
        &self.commons.memory
    }
}
