//! Puts a goal's [`Heuristic`] together from the tables in store.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::{Poll, ready};

use super::heuristic::CellMap;
use super::makers::{PruningKey, PruningMaker, SetMaker};
use super::pattern::PatternSet;
use super::store::{Store, Ticket};
use super::{Heuristic, LargeTables, Pruning, View};
use crate::limits::Memory;
use crate::puzzle::Board;

/// The source of heuristics, for goals of up to 16 cells.
pub(crate) struct Supply {
    sets: Store<SetMaker>,
    prunings: Store<PruningMaker>,
    /// Keeps the large tables from being evicted.
    _large: Option<Ticket<PatternSet>>,
}

/// The parts of a heuristic, which may not be ready yet.
pub(crate) struct Parts {
    pruning: Ticket<Pruning>,
    sets: Vec<(Ticket<PatternSet>, CellMap)>,
}

impl Supply {
    /// The `large` tables serve in place of the built-in set for the same goals.
    pub fn new(memory: &Arc<Memory>, cache: Option<PathBuf>, large: Option<LargeTables>) -> Self {
        let sets = Store::new(SetMaker { cache }, memory);
        let prunings = Store::new(PruningMaker, memory);
        let large = large.map(|LargeTables(set)| sets.insert(set.key(), set));
        Self { sets, prunings, _large: large }
    }

    /// The heuristic, if it is ready.
    pub fn get(&self, goal: &Board) -> Option<Heuristic> {
        let pruning = self.prunings.find(PruningKey(goal.size()))?;
        let sets = Heuristic::sets(goal.size(), goal.blank())
            .map(|(key, image)| Some((self.sets.find(key)?, image)));
        match (Parts { pruning, sets: sets.collect::<Option<_>>()? }).poll() {
            Poll::Ready(heuristic) => heuristic,
            Poll::Pending => None,
        }
    }

    /// Has whatever is missing made.
    pub fn request(&self, goal: &Board) -> Parts {
        let sets = Heuristic::sets(goal.size(), goal.blank())
            .map(|(key, image)| (self.sets.request(key), image));
        Parts { sets: sets.collect(), pruning: self.prunings.request(PruningKey(goal.size())) }
    }

    /// Whether no set has to be computed, so that the heuristic is only milliseconds away.
    pub fn is_near(&self, goal: &Board) -> bool {
        Heuristic::sets(goal.size(), goal.blank()).all(|(key, _)| {
            self.sets.find(key).is_some_and(|set| set.poll().is_ready())
                || self.sets.maker().cached(key).is_some()
        })
    }

    /// Whether every set that was asked for has been made and saved.
    #[cfg(feature = "server")]
    pub fn is_idle(&self) -> bool {
        self.sets.is_idle()
    }

    /// Whether a set is being made, and the cache would take it.
    #[cfg(feature = "server")]
    pub fn is_filling_cache(&self) -> bool {
        let is_writable =
            |dir| std::fs::create_dir_all(dir).and_then(|()| tempfile::tempfile_in(dir)).is_ok();
        !self.is_idle() && self.sets.maker().cache.as_ref().is_some_and(is_writable)
    }
}

impl Parts {
    /// The heuristic, or `None` if a part could not be made.
    pub fn poll(&self) -> Poll<Option<Heuristic>> {
        let mut views = Vec::with_capacity(self.sets.len());
        for (ticket, image) in &self.sets {
            let Some(set) = ready!(ticket.poll()) else { return Poll::Ready(None) };
            views.push(View { set, image: *image });
        }
        self.pruning.poll().map(|pruning| Some(Heuristic { views, pruning: pruning? }))
    }
}
