//! The heuristics that have been built, and the building of more in the background.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::heuristic::partition;
use super::pattern::PatternSet;
use super::{Heuristic, Pruning, large};
use crate::puzzle::Size;

/// A size, and the cell where the blank belongs.
type Key = (Size, usize);

/// Builds each heuristic once, on a thread that no request owns: many may wait for the same one, and
/// any may give up without losing the work.
#[derive(Default)]
pub(crate) struct Library {
    /// `None` while it is being built.
    heuristics: Mutex<HashMap<Key, Option<Arc<Heuristic>>>>,
    built: Condvar,
    /// Held throughout a build, so that only one at a time needs working memory.
    parts: Mutex<Parts>,
}

/// What heuristics share with each other.
#[derive(Default)]
struct Parts {
    sets: HashMap<Key, Arc<PatternSet>>,
    prunings: HashMap<Size, Arc<Pruning>>,
}

impl Library {
    /// A library whose 4x4 goals with a corner blank use the large tables.
    pub fn with_large(tables: large::Tables) -> Self {
        let (library, size) = (Self::default(), large::size());
        lock(&library.parts).sets.insert((size, large::BLANK_HOME), Arc::new(tables.0));
        for corner in size.corners() {
            library.build((size, corner));
        }
        library
    }

    /// The heuristic, if it is ready.
    pub fn get(&self, key: Key) -> Option<Arc<Heuristic>> {
        lock(&self.heuristics).get(&key)?.clone()
    }

    /// Has the heuristic built, unless that has begun, and waits for it at most `patience`.
    pub fn order(self: &Arc<Self>, key: Key, patience: Duration) -> Option<Arc<Heuristic>> {
        let mut heuristics = lock(&self.heuristics);
        if let Entry::Vacant(entry) = heuristics.entry(key) {
            let library = Arc::clone(self);
            if thread::Builder::new()
                .name("tables".into())
                .spawn(move || library.build(key))
                .is_ok()
            {
                entry.insert(None);
            }
        }
        let waited = self.built.wait_timeout_while(heuristics, patience, |heuristics| {
            !matches!(heuristics.get(&key), Some(Some(_)))
        });
        waited.unwrap_or_else(PoisonError::into_inner).0.get(&key)?.clone()
    }

    fn build(&self, key: Key) {
        let heuristic = lock(&self.parts).assemble(key);
        match heuristic {
            Ok(heuristic) => lock(&self.heuristics).insert(key, Some(Arc::new(heuristic))),
            // Out of memory for now. The next order tries again.
            Err(_) => lock(&self.heuristics).remove(&key),
        };
        self.built.notify_all();
    }
}

impl Parts {
    fn assemble(&mut self, (size, blank_home): Key) -> io::Result<Heuristic> {
        let pruning =
            self.prunings.entry(size).or_insert_with(|| Pruning::of_duplicates(size).into());
        Heuristic::new(size, blank_home, Arc::clone(pruning), |size, blank_home| {
            Ok(Arc::clone(match self.sets.entry((size, blank_home)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let mut set =
                        PatternSet::empty(size, blank_home, &partition(size, blank_home))?;
                    set.fill(&|_| {})?;
                    entry.insert(Arc::new(set))
                }
            }))
        })
    }
}

/// Only finished things go into the maps, so a panic cannot leave one half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
