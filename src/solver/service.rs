//! What the server and the commands need of a solver besides answers.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::Solver;
use super::plan::Scale;
use crate::limits::{Budget, Memory};
use crate::puzzle::{Board, Goal, Size};
use crate::search::Usage;
use crate::tables::Backlog;

impl Solver {
    /// Builds the tables for up to 9 cells, so that those answers are instant from the first.
    pub(crate) fn warm_up(&self) {
        self.full.build_all();
    }

    /// Whether a size has tables that are worth keeping in a cache.
    pub(crate) fn has_tables_for(size: Size) -> bool {
        matches!(Scale::of(size), Scale::Medium | Scale::Large)
    }

    /// Starts on the tables for a size's goals with a corner blank, if such a size has any.
    pub(crate) fn preload(&self, size: Size) {
        if Scale::of(size).has_patterns() {
            self.patterns.request(&Goal::BlankLast.board(size));
        } else {
            tracing::info!("a {size} board has no tables to preload");
        }
    }

    pub(crate) fn fill_cache(&self, goal: &Board) -> io::Result<()> {
        self.patterns.fill_cache(goal)
    }

    /// The tables that are being built, if the cache would take them.
    pub(crate) fn unsaved_tables(&self) -> Option<Backlog> {
        let backlog = self.patterns.backlog();
        ((backlog.light || backlog.heavy) && self.patterns.can_save()).then_some(backlog)
    }

    /// Waits until the light tables that were asked for are built and saved, or gives up.
    pub(crate) fn wait_for_light_tables(&self) {
        let is_done = || (!self.patterns.backlog().light).then_some(());
        let _ = Budget::new(Some(Budget::MAX_TABLE_WAIT)).wait_for(Duration::ZERO, is_done);
    }

    pub(crate) fn usage(&self) -> &Usage {
        &self.commons.usage
    }

    pub(crate) fn memory(&self) -> &Arc<Memory> {
        &self.commons.memory
    }
}
