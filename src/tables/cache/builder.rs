//! Loads or computes all the databases of one heuristic, under one memory reservation. Each metric
//! has a module of its own for the details.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io};

use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, set_current_thread_priority};

use super::GoalTables;
use super::directory::CacheDirectory;
use super::multi_tile::{MultiTileDatabases, MultiTileKey};
use super::single_tile::{SingleTileDatabases, SingleTileKey};
use crate::limits::{Memory, Purpose, Reservation, Shortage};
use crate::puzzle::{Board, Metric, Puzzle, Size};
use crate::tables::file::TableFile;
use crate::tables::pattern::PatternSet;
use crate::tables::{FullTables, PackedBoard, PatternHeuristic, partition};

/// How long a build waits for memory that other work holds.
const MAX_MEMORY_WAIT: Duration = Duration::from_secs(5);
/// How often a waiting build checks for tables that can be evicted. There is no notification when
/// the last search stops using a table.
const UNUSED_TABLES_INTERVAL: Duration = Duration::from_millis(25);
/// Reserved first, for the move pruning and the empty sets. The full reservation follows, because a
/// set's size is known only once the set exists.
pub(super) const SETUP_BYTES: usize = 4 << 20;

/// Identifies the databases for a goal in a metric.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    SingleTile(SingleTileKey),
    MultiTile(MultiTileKey),
}

impl Key {
    /// Returns `None` if there are no databases for the puzzle's size and metric.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let cells = puzzle.size().cells();
        match puzzle.metric() {
            Metric::SingleTile if cells <= PatternHeuristic::MAX_CELLS => {
                Some(Self::SingleTile(SingleTileKey::of(puzzle.goal(), 0)))
            }
            Metric::MultiTile
                if cells > FullTables::MAX_CELLS && cells <= PackedBoard::MAX_CELLS =>
            {
                Some(Self::MultiTile(MultiTileKey::of(puzzle.goal())))
            }
            _ => None,
        }
    }

    /// The puzzle's key, followed by the keys of its other partitions.
    pub fn of_each_partition(puzzle: &Puzzle) -> impl Iterator<Item = Self> {
        let partitions = 1..PatternHeuristic::partition_count(puzzle.size());
        let others =
            partitions.map(|index| Self::SingleTile(SingleTileKey::of(puzzle.goal(), index)));
        Self::of(puzzle).into_iter().chain(others)
    }

    pub fn size(self) -> Size {
        match self {
            Self::SingleTile(key) => key.first.size,
            Self::MultiTile(key) => key.first().size,
        }
    }

    /// An upper bound on a build's memory.
    pub fn max_build_bytes(self) -> usize {
        match self {
            Self::SingleTile(key) => SETUP_BYTES + key.max_build_bytes(),
            Self::MultiTile(_) => SETUP_BYTES + MultiTileKey::MAX_BUILD_BYTES,
        }
    }

    /// Whether the board has more than 16 cells. Such builds have their own thread, and are
    /// rate-limited.
    pub fn is_large(self) -> bool {
        partition::is_large(self.size())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SingleTile(key) => key.first.fmt(f),
            Self::MultiTile(key) => key.first().fmt(f),
        }
    }
}

/// All the tables for one key, which are cached and evicted together.
pub(super) struct Databases {
    tables: Tables,
    _reservation: Reservation,
}

enum Tables {
    SingleTile(SingleTileDatabases),
    MultiTile(MultiTileDatabases),
}

impl Databases {
    pub fn for_goal(&self, goal: &Board) -> GoalTables {
        match &self.tables {
            Tables::SingleTile(tables) => GoalTables::SingleTile(tables.heuristic(goal)),
            Tables::MultiTile(tables) => GoalTables::MultiTile(tables.heuristic(goal)),
        }
    }

    /// Whether any result of [`Self::for_goal`] still refers to these tables.
    pub fn is_in_use(&self) -> bool {
        match &self.tables {
            Tables::SingleTile(tables) => tables.is_in_use(),
            Tables::MultiTile(tables) => tables.is_in_use(),
        }
    }
}

pub(super) struct DatabaseBuilder {
    pub memory: Arc<Memory>,
    pub directory: Option<CacheDirectory>,
    /// The large 4x4 tables, which replace the built-in set with the same key.
    pub large_4x4_tables: Option<Arc<PatternSet>>,
}

impl DatabaseBuilder {
    /// Whether the first table only has to be loaded, which takes milliseconds, instead of being
    /// computed.
    pub fn is_stored(&self, key: Key) -> bool {
        match key {
            Key::SingleTile(key) => self.is_set_stored(key.first),
            Key::MultiTile(key) => key.file_names().take(1).all(|name| self.has_file(&name)),
        }
    }

    /// Loads or computes the databases. `priority` applies to the threads that compute them.
    pub fn build(&self, key: Key, priority: Option<ThreadPriority>) -> io::Result<Databases> {
        let mut reservation = self.memory.reservation(Purpose::Tables);
        reserve(&mut reservation, SETUP_BYTES)?;
        let tables = match key {
            Key::SingleTile(key) => {
                Tables::SingleTile(self.build_single_tile(key, &mut reservation, priority)?)
            }
            Key::MultiTile(key) => {
                Tables::MultiTile(self.build_multi_tile(key, &mut reservation, priority)?)
            }
        };
        Ok(Databases { tables, _reservation: reservation })
    }

    /// Writes the computed tables to the disk cache, if there is one.
    pub fn save(&self, databases: &Databases) -> io::Result<()> {
        match &databases.tables {
            Tables::SingleTile(tables) => tables.save(self),
            Tables::MultiTile(tables) => tables.save(self),
        }
    }

    pub(super) fn has_file(&self, name: &str) -> bool {
        self.directory.as_ref().is_some_and(|directory| directory.has(name))
    }

    /// Fills `tables` from the disk cache, or returns false.
    pub(super) fn read(&self, name: &str, tables: &mut impl TableFile) -> bool {
        self.directory.as_ref().is_some_and(|directory| directory.read(name, tables))
    }

    pub(super) fn write(&self, name: &str, tables: &impl TableFile) -> io::Result<()> {
        self.directory.iter().try_for_each(|directory| directory.write(name, tables))
    }
}

/// A build needs its own pool. Every thread of the global pool could be blocked in a caller's
/// `par_iter`, waiting for that build.
pub(super) fn build_pool(priority: Option<ThreadPriority>) -> io::Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().start_handler(move |_| {
        // If the priority cannot be lowered, searches are merely slower during the build.
        let _ = priority.map(set_current_thread_priority);
    });
    pool.build().map_err(io::Error::other)
}

/// Fails with `QuotaExceeded` if the memory limit is too low, and with `OutOfMemory` if other work
/// holds the memory for too long.
pub(super) fn reserve(reservation: &mut Reservation, bytes: usize) -> io::Result<()> {
    let started = Instant::now();
    let kind = loop {
        match reservation.grow_or_wait(bytes, UNUSED_TABLES_INTERVAL) {
            Ok(()) => return Ok(()),
            Err(Shortage::Permanent) => break io::ErrorKind::QuotaExceeded,
            Err(_) if started.elapsed() >= MAX_MEMORY_WAIT => break io::ErrorKind::OutOfMemory,
            Err(_) => {}
        }
    };
    Err(io::Error::new(kind, format!("{} MiB do not fit within the memory limit", bytes >> 20)))
}
