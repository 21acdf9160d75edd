//! The pattern database cache: an LRU cache with one entry for all the tables of a heuristic.
//!
//! Two background threads build missing entries. One thread builds small databases (up to 16 cells)
//! and the other builds large databases, so a small build never waits for a large build. Many
//! searches can wait for one build, and the build continues even if they all give up.
//!
//! [`extra`] admits the sets that only speed up a long proof, and [`directory`] is the disk cache.

mod builder;
mod directory;
mod extra;
mod multi_tile;
mod rate_limiter;
mod single_tile;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, Weak};
use std::time::{Duration, Instant};
use std::{io, thread};

use thread_priority::ThreadPriority;

use self::builder::{DatabaseBuilder, Databases, Key};
pub(crate) use self::directory::CacheDirectory;
pub(crate) use self::extra::ExtraSet;
use self::rate_limiter::RateLimiter;
use super::{Large4x4Tables, MultiTileHeuristic, PatternHeuristic};
use crate::limits::{Evict, Memory, lock};
use crate::puzzle::{Puzzle, Size};

/// The minimum time before a failed build is retried.
const RETRY_DELAY: Duration = Duration::from_secs(1);

/// What [`DatabaseCache::get`] does about missing databases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Demand {
    /// Start no build.
    None,
    /// Start a build only if the builder is idle and nothing has to be evicted. The memory that
    /// must be free is about 370 MiB for a 5x5, and 65 MiB for a 4x5.
    Optional,
    /// Queue a build, which may evict other entries. The rate limit on large builds still applies.
    Required,
}

pub(crate) enum Lookup {
    /// The databases cannot be evicted while this value exists.
    Ready(GoalTables),
    Building(Build),
    /// No build was started, or the build failed.
    Unavailable,
}

/// The heuristic for one goal, in the puzzle's metric.
pub(crate) enum GoalTables {
    SingleTile(PatternHeuristic),
    MultiTile(MultiTileHeuristic),
}

/// A build that is queued or running.
#[derive(Clone)]
pub(crate) struct Build(Weak<Slot>);

pub(crate) struct DatabaseCache {
    shared: Arc<Shared>,
    /// A limit on the tables' memory that applies only to adding an [extra set](extra).
    pub limit_for_extra_sets: Option<fn() -> usize>,
}

struct Shared {
    builder: DatabaseBuilder,
    state: Mutex<State>,
    /// Notified when a build ends, and when a builder thread ends.
    progress: Condvar,
    /// False once the cache is closed. Saving to disk holds a read lock, so closing waits for a
    /// save to finish.
    is_open: RwLock<bool>,
}

#[derive(Default)]
struct State {
    entries: HashMap<Key, Entry>,
    /// Whether the builder threads for small and for large databases are running.
    is_building: [bool; 2],
    limiter: RateLimiter,
    /// Builds of [extra sets](extra) have their own limit, so that they cannot block other builds.
    extra_limiter: RateLimiter,
}

struct Entry {
    slot: Arc<Slot>,
    last_used: Instant,
    /// Whether the entry has only been used as an [extra set](extra).
    is_extra: bool,
}

/// The result of a build, which is empty until the build ends. An error holds the time from which
/// the build may be retried, or `None` if the build can never succeed.
type Slot = OnceLock<Result<Databases, Option<Instant>>>;

impl DatabaseCache {
    pub fn new(
        memory: &Arc<Memory>,
        directory: Option<CacheDirectory>,
        large_4x4_tables: Option<Large4x4Tables>,
    ) -> Self {
        let large_4x4_tables = large_4x4_tables.map(|tables| tables.into_search_set().into());
        let builder = DatabaseBuilder { memory: Arc::clone(memory), directory, large_4x4_tables };
        let (state, progress) = Default::default();
        let shared = Arc::new(Shared { builder, state, progress, is_open: true.into() });
        memory.set_evictor(Arc::<Shared>::downgrade(&shared));
        Self { shared, limit_for_extra_sets: None }
    }

    /// Gets the heuristic for a puzzle's goal and metric. Blocks for up to `timeout` while its
    /// databases are built.
    pub fn get(&self, puzzle: &Puzzle, demand: Demand, timeout: Duration) -> Lookup {
        let Some(key) = Key::of(puzzle) else { return Lookup::Unavailable };
        let mut state = lock(&self.shared.state);
        let slot = match state.find(key) {
            Some(slot) => slot,
            None if self.shared.try_admit_build(&mut state, key, demand) => {
                self.shared.queue(&mut state, key)
            }
            None => return Lookup::Unavailable,
        };
        self.shared.wait_for(state, &slot, puzzle, timeout)
    }

    /// Whether the puzzle's first table only has to be loaded, with no other build ahead of it.
    pub fn can_load_immediately(&self, puzzle: &Puzzle) -> bool {
        let Some(key) = Key::of(puzzle) else { return false };
        self.shared.builder.is_stored(key)
            && lock(&self.shared.state)
                .pending_builds(key.is_large())
                .all(|(other, _)| other == key)
    }

    /// Queues a build that is not rate-limited, if the puzzle has databases.
    pub fn preload(&self, puzzle: &Puzzle) -> Option<Build> {
        let (key, mut state) = (Key::of(puzzle)?, lock(&self.shared.state));
        let slot = state.find(key).unwrap_or_else(|| self.shared.queue(&mut state, key));
        Some(Build(Arc::downgrade(&slot)))
    }

    /// Puts the databases of every partition for the puzzle's goal in the disk cache. Blocks, and
    /// builds at normal priority.
    pub fn build_and_save(&self, puzzle: &Puzzle) -> io::Result<()> {
        let builder = &self.shared.builder;
        if builder.directory.is_none() {
            return Err(io::Error::other("there is no cache directory; set one with --cache"));
        } else if Key::of(puzzle).is_none() {
            return Err(io::Error::other("this size has no tables in that metric"));
        }
        Key::of_each_partition(puzzle).try_for_each(|key| builder.save(&builder.build(key, None)?))
    }

    /// Whether the disk cache has the first table of each partition that [`Self::build_and_save`]
    /// puts there.
    pub fn is_saved(&self, puzzle: &Puzzle) -> bool {
        Key::of_each_partition(puzzle).all(|key| self.shared.builder.is_stored(key))
    }

    /// Whether a build is running that has the lowest priority, and so needs idle cores.
    pub fn needs_idle_cores(&self) -> bool {
        lock(&self.shared.state).is_building[1]
    }

    /// For small and for large databases: whether a build is running whose result could be saved to
    /// the disk cache.
    pub fn saveable_builds_running(&self) -> [bool; 2] {
        let is_building = lock(&self.shared.state).is_building;
        is_building.map(|is_building| {
            is_building
                && self.shared.builder.directory.as_ref().is_some_and(CacheDirectory::is_writable)
        })
    }

    /// The smallest size whose databases are being built or loaded.
    pub fn running_build(&self) -> Option<Size> {
        let state = lock(&self.shared.state);
        let pending = state.pending_builds(false).chain(state.pending_builds(true));
        pending.map(|(key, _)| key.size()).min_by_key(|size| size.cells())
    }

    /// Blocks until all queued small databases are built and saved, or until `timeout` has passed.
    pub fn finish_small_builds(&self, timeout: Duration) {
        let state = lock(&self.shared.state);
        drop(self.shared.progress.wait_timeout_while(state, timeout, |state| state.is_building[0]));
    }

    /// Drops the queued builds, and waits for a save that has begun. No later build is saved.
    pub fn close(&self) {
        lock(&self.shared.state).entries.clear();
        *self.shared.is_open.write().unwrap_or_else(PoisonError::into_inner) = false;
    }
}

impl Drop for DatabaseCache {
    fn drop(&mut self) {
        self.close();
    }
}

impl GoalTables {
    /// False if a low memory limit has left out some tables, which weakens the heuristic.
    pub fn is_complete(&self) -> bool {
        match self {
            Self::SingleTile(heuristic) => heuristic.has_all_views,
            Self::MultiTile(heuristic) => heuristic.has_all_views,
        }
    }
}

impl Build {
    /// Whether the build has succeeded or failed.
    pub fn has_ended(&self) -> bool {
        self.0.upgrade().is_none_or(|slot| slot.get().is_some())
    }
}

impl Entry {
    fn new(slot: Arc<Slot>) -> Self {
        Self { slot, last_used: Instant::now(), is_extra: false }
    }
}

impl State {
    /// Finds an entry, and marks it as used and as not extra.
    fn find(&mut self, key: Key) -> Option<Arc<Slot>> {
        self.entries.get_mut(&key)?.is_extra = false;
        self.touch(key)
    }

    /// Finds an entry and marks it as used. A failed entry counts as missing once its build may be
    /// retried.
    fn touch(&mut self, key: Key) -> Option<Arc<Slot>> {
        let entry = self.entries.get_mut(&key)?;
        entry.last_used = Instant::now();
        let may_retry = matches!(entry.slot.get(), Some(Err(Some(at))) if *at <= entry.last_used);
        (!may_retry).then(|| Arc::clone(&entry.slot))
    }

    /// Evicts the least recently used entry that `may_evict` accepts and that is not in use. Extra
    /// sets go first. Returns false if there is no such entry.
    fn evict(&mut self, may_evict: impl Fn(&Entry) -> bool) -> bool {
        let unused = self.entries.iter().filter(|(_, entry @ Entry { slot, .. })| {
            may_evict(entry)
                && Arc::strong_count(slot) == 1
                && matches!(slot.get(), Some(Ok(databases)) if !databases.is_in_use())
        });
        let oldest = unused.min_by_key(|(_, entry)| (!entry.is_extra, entry.last_used));
        let Some((&key, _)) = oldest else { return false };
        self.entries.remove(&key);
        tracing::info!("evicted {key} to free memory");
        true
    }

    /// The queued and running builds of one of the two builder threads.
    fn pending_builds(&self, is_large: bool) -> impl Iterator<Item = (Key, Arc<Slot>)> {
        let entries = self.entries.iter().filter(|(_, entry)| entry.slot.get().is_none());
        let entries = entries.filter(move |(key, _)| key.is_large() == is_large);
        entries.map(|(&key, entry)| (key, Arc::clone(&entry.slot)))
    }

    /// The smallest pending build. If there is none, the builder thread is marked as stopped and
    /// must exit.
    fn next_build(&mut self, is_large: bool) -> Option<(Key, Arc<Slot>)> {
        let next = self.pending_builds(is_large).min_by_key(|(key, _)| key.size().cells());
        self.is_building[usize::from(is_large)] = next.is_some();
        next
    }
}

impl Shared {
    fn try_admit_build(&self, state: &mut State, key: Key, demand: Demand) -> bool {
        let is_wanted = match demand {
            Demand::None => false,
            Demand::Optional => {
                !state.is_building[usize::from(key.is_large())]
                    && self.builder.memory.available() >= key.max_build_bytes()
            }
            Demand::Required => true,
        };
        is_wanted
            && (!key.is_large()
                || self.builder.is_stored(key)
                || state.limiter.try_acquire(demand, Instant::now()))
    }

    fn queue(self: &Arc<Self>, state: &mut State, key: Key) -> Arc<Slot> {
        let slot = Arc::new(Slot::new());
        state.entries.insert(key, Entry::new(Arc::clone(&slot)));
        let is_building = &mut state.is_building[usize::from(key.is_large())];
        if !*is_building {
            let (shared, thread) = (Arc::clone(self), thread::Builder::new().name("tables".into()));
            match thread.spawn(move || shared.run_builder_thread(key.is_large())) {
                Ok(_) => *is_building = true,
                Err(error) => drop(slot.set(Err(log_failure(key, &error)))),
            }
        }
        slot
    }

    fn wait_for(
        &self,
        state: MutexGuard<'_, State>,
        slot: &Arc<Slot>,
        puzzle: &Puzzle,
        timeout: Duration,
    ) -> Lookup {
        drop(self.progress.wait_timeout_while(state, timeout, |_| slot.get().is_none()));
        match slot.get() {
            Some(Ok(databases)) => Lookup::Ready(databases.for_goal(puzzle.goal())),
            Some(Err(_)) => Lookup::Unavailable,
            None => Lookup::Building(Build(Arc::downgrade(slot))),
        }
    }

    fn run_builder_thread(&self, is_large: bool) {
        let next = || lock(&self.state).next_build(is_large);
        while let Some((key, slot)) = next() {
            // Searches continue without a large database, so its build gets the lowest priority.
            let build = || self.builder.build(key, is_large.then_some(ThreadPriority::Min));
            // The thread must survive a panic, or no database would ever be built again.
            let outcome = catch_unwind(AssertUnwindSafe(build))
                .unwrap_or_else(|_| Err(io::Error::other("the build panicked")));

            let is_open = self.is_open.read().unwrap_or_else(PoisonError::into_inner);
            let state = lock(&self.state);
            let outcome = slot.get_or_init(|| outcome.map_err(|error| log_failure(key, &error)));
            drop(state);
            self.progress.notify_all();
            if let (Ok(databases), true) = (outcome, *is_open)
                && let Err(error) = self.builder.save(databases)
            {
                tracing::warn!("cannot save {key} to {error}");
            }
        }
        self.progress.notify_all();
    }
}

impl Evict for Shared {
    fn evict(&self) -> bool {
        lock(&self.state).evict(|_| true)
    }
}

/// Logs a failed build, and returns the time for a retry. A build that can never fit is not
/// retried.
fn log_failure(key: Key, error: &io::Error) -> Option<Instant> {
    tracing::warn!("cannot build {key}: {error}");
    (error.kind() != io::ErrorKind::QuotaExceeded).then(|| Instant::now() + RETRY_DELAY)
}
