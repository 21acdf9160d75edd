//! How the built-in tables come about: from the cache if they are there, and else by computing.

use std::fmt::{self, Write};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use thread_priority::{ThreadPriority, set_current_thread_priority};

use super::partition::{is_heavy, partition};
use super::pattern::{Layout, PatternSet, SetKey};
use super::store::{Maker, Origin};
use super::{Pruning, file};
use crate::limits::{Budget, Lease, Shortage};
use crate::puzzle::Size;

/// How long a build waits for memory that others hold.
const MAX_MEMORY_WAIT: Duration = Duration::from_secs(5);

pub(super) struct SetMaker {
    pub cache: Option<PathBuf>,
}

impl SetMaker {
    /// The set's file, if the cache has one.
    pub fn cached(&self, key: SetKey) -> Option<PathBuf> {
        Some(self.cache.as_ref()?.join(file_name(key))).filter(|path| path.is_file())
    }

    #[cfg(feature = "server")]
    pub fn fill_cache(&self, key: SetKey, mut lease: Lease) -> io::Result<()> {
        let dir = self.cache.as_ref().ok_or(io::Error::other("no --cache is set"))?;
        if self.load(key, &mut lease)?.is_none() {
            file::write(dir, &file_name(key), &build(key, &mut lease, None)?, |_| Ok(()))?;
        }
        Ok(())
    }

    fn load(&self, key: SetKey, lease: &mut Lease) -> io::Result<Option<PatternSet>> {
        let Some(path) = self.cached(key) else { return Ok(None) };
        let mut set = PatternSet::empty(key, &partition(key), Layout::ByPermutation)?;
        reserve(lease, set.footprint(), is_heavy(key.size))?;
        let warn = |fault: &_| tracing::warn!("{} {fault}; building it anew", path.display());
        Ok(file::read(&path, &mut set).inspect_err(warn).is_ok().then_some(set))
    }
}

fn build(
    key: SetKey,
    lease: &mut Lease,
    priority: Option<ThreadPriority>,
) -> io::Result<PatternSet> {
    // Its pages take no memory until they are written.
    let mut set = PatternSet::empty(key, &partition(key), Layout::ByBlock)?;
    reserve(lease, set.footprint() + set.working_bytes(), is_heavy(key.size))?;
    // On the global pool, a caller's `par_iter` could be waiting for this on every thread.
    let pool = ThreadPoolBuilder::new().start_handler(move |_| {
        // If the system refuses, searches are only slowed.
        let _ = priority.map(set_current_thread_priority);
    });
    let pool = pool.build().map_err(io::Error::other)?;
    pool.install(|| set.fill(&|_| {}).map(|()| set.arrange()))?;
    lease.shrink_to(set.footprint());
    Ok(set)
}

impl Maker for SetMaker {
    type Key = SetKey;
    type Table = PatternSet;

    fn cost(key: SetKey) -> usize {
        key.size.cells()
    }

    fn make(&self, key: SetKey, lease: &mut Lease) -> io::Result<(PatternSet, Origin)> {
        if let Some(set) = self.load(key, lease)? {
            return Ok((set, Origin::Loaded));
        }
        // Searches go on without a heavy set, so they go first.
        let priority = is_heavy(key.size).then_some(ThreadPriority::Min);
        Ok((build(key, lease, priority)?, Origin::Built))
    }

    /// It does not wait for the disk: what a crash leaves behind fails its checksum.
    fn save(&self, key: SetKey, set: &PatternSet) {
        if let Some(dir) = &self.cache
            && let Err(error) = file::write(dir, &file_name(key), set, |_| Ok(()))
        {
            tracing::warn!("cannot keep {key} in {}: {error}", dir.display());
        }
    }
}

/// It names the patterns and the format, so that releases that differ in them can share a cache.
fn file_name(key: SetKey) -> String {
    let mut name = format!("{}-{}", key.size, key.blank_home);
    for homes in partition(key) {
        let _ = write!(name, "-{homes:04x}");
    }
    name + "-v2.pdb"
}

pub(super) struct PruningMaker;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PruningKey(pub Size);

impl fmt::Display for PruningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} move pruning", self.0)
    }
}

impl Maker for PruningMaker {
    type Key = PruningKey;
    type Table = Pruning;

    fn cost(key: PruningKey) -> usize {
        key.0.cells()
    }

    fn make(&self, key: PruningKey, lease: &mut Lease) -> io::Result<(Pruning, Origin)> {
        let pruning = Pruning::of_duplicates(key.0);
        reserve(lease, pruning.footprint(), false)?;
        Ok((pruning, Origin::Built))
    }
}

/// A heavy set may not take nearly all of the memory, since searches go on while it is made.
fn reserve(lease: &mut Lease, bytes: usize, is_heavy: bool) -> io::Result<()> {
    let is_allowed = !is_heavy || bytes <= lease.most() / 8 * 7;
    let settled = || Some(lease.fit(bytes)).filter(|&outcome| outcome != Err(Shortage::ForNow));
    if is_allowed
        && Budget::new(Some(MAX_MEMORY_WAIT)).wait_for(Duration::ZERO, settled) == Ok(Ok(()))
    {
        return Ok(());
    }
    let message = format!("no room for {} MiB under the memory limit", bytes >> 20);
    Err(io::Error::new(io::ErrorKind::OutOfMemory, message))
}
