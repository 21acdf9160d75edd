//! Puts a goal's [`PatternHeuristic`] together from the tables in store.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::task::{Poll, ready};
use std::time::Instant;

use super::heuristic::CellMap;
use super::makers::{PruningKey, PruningMaker, SetMaker};
use super::partition::{is_heavy, least_bytes};
use super::pattern::PatternSet;
use super::ration::{Demand, Ration};
use super::store::{Store, Ticket};
use super::{LargeTables, PatternHeuristic, Pruning, View};
use crate::limits::{Memory, lock};
use crate::puzzle::{Board, Size};

/// A build takes up to four times a set's least size. One that nobody waits for must push out no
/// table and leave room for searches.
const AMPLE_ROOM: usize = 6;

/// The source of heuristics, for goals of up to 25 cells.
pub(crate) struct Supply {
    memory: Arc<Memory>,
    /// They have a store of their own, so that no light set waits for one, and they are evicted first.
    heavy_sets: Store<SetMaker>,
    ration: Mutex<Ration>,
    light_sets: Store<SetMaker>,
    prunings: Store<PruningMaker>,
    /// Keeps the large tables from being evicted.
    _large: Option<Ticket<PatternSet>>,
}

/// The parts of a heuristic, which may not be ready yet.
pub(crate) struct Parts {
    size: Size,
    pruning: Ticket<Pruning>,
    sets: Vec<(Ticket<PatternSet>, CellMap)>,
}

impl Supply {
    /// The `large` tables serve in place of the built-in set for the same goals.
    pub fn new(memory: &Arc<Memory>, cache: Option<PathBuf>, large: Option<LargeTables>) -> Self {
        let heavy_sets = Store::new(SetMaker { cache: cache.clone() }, memory);
        let light_sets = Store::new(SetMaker { cache }, memory);
        let prunings = Store::new(PruningMaker, memory);
        let large = large.map(LargeTables::for_searching).map(|it| light_sets.insert(it.key(), it));
        let (memory, ration) = (Arc::clone(memory), Mutex::default());
        Self { memory, heavy_sets, ration, light_sets, prunings, _large: large }
    }

    /// The heuristic, if it is ready.
    pub fn get(&self, goal: &Board) -> Option<PatternHeuristic> {
        if let Poll::Ready(heuristic) = self.find(goal)?.poll() { heuristic } else { None }
    }

    /// The parts, if all have been asked for.
    pub fn find(&self, goal: &Board) -> Option<Parts> {
        let size = goal.size();
        let pruning = self.prunings.find(PruningKey(size))?;
        let sets = (PatternHeuristic::sets(goal).into_iter())
            .map(|(key, image)| Some((self.store(size).find(key)?, image)));
        Some(Parts { size, pruning, sets: sets.collect::<Option<_>>()? })
    }

    /// Has whatever is missing made.
    pub fn request(&self, goal: &Board) -> Parts {
        let size = goal.size();
        let sets = (PatternHeuristic::sets(goal).into_iter())
            .map(|(key, image)| (self.store(size).request(key), image));
        Parts { size, sets: sets.collect(), pruning: self.prunings.request(PruningKey(size)) }
    }

    /// Like [`Self::request`], but builds of heavy sets never queue up, and they are rationed.
    pub fn ask(&self, goal: &Board, demand: Demand) -> Option<Parts> {
        let (store, mut ration) = (self.store(goal.size()), lock(&self.ration));
        let needs_no_build =
            |&(key, _): &_| store.find(key).is_some() || store.maker().cached(key).is_some();
        let has_room = |&(key, _): &_| {
            demand == Demand::Waiting || self.memory.unleased() >= AMPLE_ROOM * least_bytes(key)
        };
        let sets = PatternHeuristic::sets(goal);
        let is_granted = sets.iter().all(needs_no_build)
            || store.is_idle() && sets.iter().all(has_room) && ration.take(demand, Instant::now());
        is_granted.then(|| self.request(goal))
    }

    /// Whether no set has to be computed, so that the heuristic is only milliseconds away.
    pub fn is_near(&self, goal: &Board) -> bool {
        let store = self.store(goal.size());
        PatternHeuristic::sets(goal).into_iter().all(|(key, _)| {
            store.find(key).is_some_and(|set| set.poll().is_ready())
                || store.maker().cached(key).is_some() && !store.is_busy_with_other_than(key)
        })
    }

    fn store(&self, size: Size) -> &Store<SetMaker> {
        if is_heavy(size) { &self.heavy_sets } else { &self.light_sets }
    }
}

/// Which sets are being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Backlog {
    pub light: bool,
    pub heavy: bool,
}

impl Supply {
    /// What was asked for and has yet to be made and saved.
    pub fn backlog(&self) -> Backlog {
        Backlog { light: !self.light_sets.is_idle(), heavy: !self.heavy_sets.is_idle() }
    }

    /// Builds, on this thread and at its priority, those of a goal's sets that the cache lacks.
    #[cfg(feature = "server")]
    pub fn fill_cache(&self, goal: &Board) -> std::io::Result<()> {
        let lease = || self.memory.lease(crate::limits::Purpose::Tables);
        let maker = self.store(goal.size()).maker();
        PatternHeuristic::sets(goal)
            .into_iter()
            .try_for_each(|(key, _)| maker.fill_cache(key, lease()))
    }

    /// Whether there is a cache, and it would take a set.
    #[cfg(feature = "server")]
    pub fn can_save(&self) -> bool {
        let is_writable =
            |dir| std::fs::create_dir_all(dir).and_then(|()| tempfile::tempfile_in(dir)).is_ok();
        self.light_sets.maker().cache.as_ref().is_some_and(is_writable)
    }
}

impl Parts {
    /// The heuristic, or `None` if a part could not be made.
    pub fn poll(&self) -> Poll<Option<PatternHeuristic>> {
        let mut views = Vec::with_capacity(self.sets.len());
        for (ticket, image) in &self.sets {
            let Some(set) = ready!(ticket.poll()) else { return Poll::Ready(None) };
            views.push(View::new(self.size, set, *image));
        }
        self.pruning.poll().map(|pruning| Some(PatternHeuristic { views, pruning: pruning? }))
    }
}
