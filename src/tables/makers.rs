//! How the built-in tables come about: from the cache if they are there, and else by computing.

use std::fmt::{self, Write};
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use super::heuristic::partition;
use super::pattern::{PatternSet, SetKey};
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
}

impl Maker for SetMaker {
    type Key = SetKey;
    type Table = PatternSet;

    fn cost(key: SetKey) -> usize {
        key.size.cells()
    }

    fn make(&self, key: SetKey, lease: &mut Lease) -> io::Result<(PatternSet, Origin)> {
        // Its pages take no memory until they are written.
        let mut set = PatternSet::empty(key, &partition(key))?;
        if let Some(path) = self.cached(key) {
            reserve(lease, set.footprint())?;
            match file::read(&path, &mut set) {
                Ok(()) => return Ok((set, Origin::Loaded)),
                Err(fault) => tracing::warn!("{} {fault}; building it anew", path.display()),
            }
            set.bytes_mut().fill(0);
        }
        reserve(lease, set.footprint() + set.working_bytes())?;
        // On the global pool, a caller's `par_iter` could be waiting for this on every thread.
        let pool = ThreadPoolBuilder::new().build().map_err(io::Error::other)?;
        pool.install(|| set.fill(&|_| {}))?;
        lease.shrink_to(set.footprint());
        Ok((set, Origin::Built))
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

/// It names the patterns, so that releases that split the tiles differently can share a cache.
fn file_name(key: SetKey) -> String {
    let mut name = format!("{}-{}", key.size, key.blank_home);
    for homes in partition(key) {
        let _ = write!(name, "-{homes:04x}");
    }
    name + ".pdb"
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
        reserve(lease, pruning.footprint())?;
        Ok((pruning, Origin::Built))
    }
}

fn reserve(lease: &mut Lease, bytes: usize) -> io::Result<()> {
    let settled = || Some(lease.fit(bytes)).filter(|&outcome| outcome != Err(Shortage::ForNow));
    if Budget::new(Some(MAX_MEMORY_WAIT)).wait_for(Duration::ZERO, settled) == Ok(Ok(())) {
        return Ok(());
    }
    let message = format!("no room for {} MiB under the memory limit", bytes >> 20);
    Err(io::Error::new(io::ErrorKind::OutOfMemory, message))
}
