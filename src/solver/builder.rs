//! Configures a solver's tables, cache, memory limit and threads.

use std::path::PathBuf;

use super::Solver;
use crate::limits::{Memory, Scheduler};
use crate::search::{Resources, Totals};
use crate::tables::{CacheDirectory, DatabaseCache, FullTables, Large4x4Tables, TablesError};

/// The lowest memory limit that is applied. It is enough for a 3x3 search and a narrow beam.
const MIN_MEMORY: usize = 12 << 20;
/// Stands for no limit. It is small enough that sums of reservations cannot overflow.
const NO_LIMIT: usize = usize::MAX / 2;

/// Configures a [`Solver`]. The solver uses the disk only if it is given a directory.
///
/// ```
/// use slidesolve::{Goal, Options, Puzzle, Solver};
///
/// let cache = tempfile::tempdir()?;
/// let solver = Solver::builder().cache(cache.path()).memory_limit(200 << 20).build()?;
///
/// let puzzle = Puzzle::with_goal("0 3 2 1/4 7 6 5/8 11 9 10".parse()?, Goal::BlankLast);
/// assert!(solver.solve(&puzzle, &Options::default())?.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SolverBuilder {
    tables: Option<PathBuf>,
    cache: Option<PathBuf>,
    cache_limit: Option<u64>,
    memory_limit: Option<usize>,
    limit_for_extra_sets: Option<fn() -> usize>,
    threads: usize,
    has_time_slices: bool,
}

impl SolverBuilder {
    /// Uses the large 4x4 tables, which `slidesolve tables build DIR` writes.
    pub fn tables(self, dir: impl Into<PathBuf>) -> Self {
        Self { tables: Some(dir.into()), ..self }
    }

    /// Saves built pattern databases in `dir`, and loads them from there. If a file is damaged or
    /// the directory is not writable, the databases are simply built again.
    pub fn cache(self, dir: impl Into<PathBuf>) -> Self {
        Self { cache: Some(dir.into()), ..self }
    }

    /// Limits the size of the databases in the [cache](Self::cache) directory, which is 2 GiB by
    /// default. To stay within the limit, the least recently used databases are deleted.
    pub fn cache_limit(self, bytes: u64) -> Self {
        Self { cache_limit: Some(bytes), ..self }
    }

    /// Limits the memory of the pattern databases and all searches together. To stay within the
    /// limit, unused databases are evicted, beams become narrower, and breadth-first searches wait
    /// for each other.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Lets a proof or a beam search use up to `count` threads. By default it uses only the
    /// caller's thread. All running searches count against the limit, so a search gives up threads
    /// when others start.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: count, ..self }
    }

    /// Adds no extra set of databases that would take the tables over `bytes()`. The function is
    /// called only when a long proof wants such a set.
    pub(crate) fn limit_for_extra_sets(self, bytes: fn() -> usize) -> Self {
        Self { limit_for_extra_sets: Some(bytes), ..self }
    }

    /// Enables time slices, so that no more searches run at once than there are
    /// [threads](Self::threads).
    pub(crate) fn time_slices(self) -> Self {
        Self { has_time_slices: true, ..self }
    }

    /// Makes the solver.
    ///
    /// # Errors
    /// If the large tables are missing, damaged or of another format.
    pub fn build(self) -> Result<Solver, TablesError> {
        let large = self.tables.as_deref().map(Large4x4Tables::load).transpose()?;
        Ok(self.build_with(large))
    }

    pub(super) fn build_with(self, large: Option<Large4x4Tables>) -> Solver {
        let limit = self.memory_limit.unwrap_or(NO_LIMIT).min(NO_LIMIT);
        let left = limit.saturating_sub(large.as_ref().map_or(0, Large4x4Tables::footprint));
        let memory = Memory::new(left.max(MIN_MEMORY));
        let max_bytes = self.cache_limit.unwrap_or(CacheDirectory::DEFAULT_MAX_BYTES);
        let directory = self.cache.map(|path| CacheDirectory { path, max_bytes });
        let mut databases = DatabaseCache::new(&memory, directory, large);
        databases.limit_for_extra_sets = self.limit_for_extra_sets;
        Solver {
            full: FullTables::new(),
            databases,
            resources: Resources {
                memory,
                scheduler: Scheduler::new(self.threads.max(1), self.has_time_slices),
                totals: Totals::default(),
            },
        }
    }
}
