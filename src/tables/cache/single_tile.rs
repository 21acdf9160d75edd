//! Loads or computes the additive pattern databases of one goal, and their move pruning.

use std::fmt::Write;
use std::sync::Arc;
use std::time::Instant;
use std::{io, thread};

use thread_priority::ThreadPriority;

use super::builder::{DatabaseBuilder, SETUP_BYTES, build_pool, reserve};
use crate::limits::Reservation;
use crate::puzzle::{Board, Size};
use crate::tables::partition::{min_bytes, partition};
use crate::tables::pattern::{Layout, PatternSet, SetKey};
use crate::tables::{MovePruning, PatternHeuristic, View};

/// Identifies the pattern sets of a goal. There is one set, or two mirror images that together give
/// a better heuristic. Goals that are rotations or reflections of each other have the same key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SingleTileKey {
    pub first: SetKey,
    second: Option<SetKey>,
}

impl SingleTileKey {
    pub fn of(goal: &Board, partition: usize) -> Self {
        let sets = PatternHeuristic::sets(goal, partition);
        let mut sets = Vec::from_iter(sets.into_iter().map(|(set, _)| set));
        sets.sort_by_key(|set| set.blank_goal_cell);
        sets.dedup();
        Self { first: sets[0], second: sets.get(1).copied() }
    }

    /// A lower bound on the size of the sets.
    pub fn min_bytes(self) -> usize {
        min_bytes(self.first) + self.second.map_or(0, min_bytes)
    }

    /// Building a set takes at most six times its [`min_bytes`].
    pub fn max_build_bytes(self) -> usize {
        6 * self.min_bytes()
    }
}

pub(super) struct SingleTileDatabases {
    partition: usize,
    sets: Vec<Arc<PatternSet>>,
    /// The large 4x4 tables, if they replace the key's set. The builder owns them too.
    large_4x4_tables: Option<Arc<PatternSet>>,
    /// The move pruning for the key's size, and for its transpose if that differs.
    prunings: Vec<(Size, Arc<MovePruning>)>,
    /// The sets that were computed, and so are not in the disk cache yet.
    computed: Vec<SetKey>,
}

impl SingleTileDatabases {
    pub fn heuristic(&self, goal: &Board) -> PatternHeuristic {
        let sets = PatternHeuristic::sets(goal, self.partition);
        let views = Vec::from_iter(sets.iter().filter_map(|&(key, cell_map)| {
            let set =
                self.sets.iter().chain(&self.large_4x4_tables).find(|set| set.key() == key)?;
            Some(View::new(goal.size(), Arc::clone(set), cell_map))
        }));
        let pruning = self.prunings.iter().find(|(size, _)| *size == goal.size());
        let (_, pruning) = pruning.expect("the goal has the key's size, upright or transposed");
        let has_all_views = views.len() == sets.len();
        PatternHeuristic { views, has_all_views, pruning: Arc::clone(pruning) }
    }

    /// Whether any [heuristic](Self::heuristic) still refers to these tables. A heuristic can pair
    /// sets of two entries, and holds the pruning of only one.
    pub fn is_in_use(&self) -> bool {
        self.sets.iter().any(|set| Arc::strong_count(set) > 1)
            || self.prunings.iter().any(|(_, pruning)| Arc::strong_count(pruning) > 1)
    }

    pub fn save(&self, builder: &DatabaseBuilder) -> io::Result<()> {
        let mut missing = self.sets.iter().filter(|set| self.computed.contains(&set.key()));
        missing.try_for_each(|set| builder.write(&file_name(set.key()), &**set))
    }
}

impl DatabaseBuilder {
    pub(super) fn is_set_stored(&self, key: SetKey) -> bool {
        self.large_4x4_tables(key).is_some() || self.has_file(&file_name(key))
    }

    pub(super) fn build_single_tile(
        &self,
        key: SingleTileKey,
        reservation: &mut Reservation,
        priority: Option<ThreadPriority>,
    ) -> io::Result<SingleTileDatabases> {
        let mut sizes = vec![key.first.size, key.first.size.transposed()];
        sizes.dedup();
        let pruning = |size| (size, Arc::new(MovePruning::of_duplicates(size)));
        let prunings =
            thread::Builder::new().spawn(move || sizes.into_iter().map(pruning).collect())?;

        let mut sets = self.empty_sets(key)?;
        let set_bytes: usize = sets.iter().map(PatternSet::footprint).sum();
        let to_compute = sets.iter().filter(|set| !is_to_be_loaded(set));
        let working_bytes = to_compute.map(PatternSet::working_bytes).max().unwrap_or(0);
        reserve(reservation, SETUP_BYTES + set_bytes + working_bytes)?;

        let mut computed = Vec::new();
        for set in &mut sets {
            if !self.load(set)? {
                // This grows the reservation only if a cache file turned out to be damaged.
                reserve(reservation, SETUP_BYTES + set_bytes + set.working_bytes())?;
                compute(set, priority)?;
                computed.push(set.key());
            }
        }

        let prunings: Vec<_> = prunings.join().expect("computing the move pruning does not panic");
        let pruning_bytes: usize = prunings.iter().map(|(_, pruning)| pruning.footprint()).sum();
        reservation.shrink_to(set_bytes + pruning_bytes);
        Ok(SingleTileDatabases {
            partition: key.first.partition,
            sets: sets.into_iter().map(Arc::new).collect(),
            large_4x4_tables: self.large_4x4_tables(key.first).cloned(),
            prunings,
            computed,
        })
    }

    /// Allocates the sets, each in the layout for loading or for computing it. Their pages take no
    /// memory until they are written.
    fn empty_sets(&self, key: SingleTileKey) -> io::Result<Vec<PatternSet>> {
        let keys = [Some(key.first), key.second].into_iter().flatten();
        let empty = |key| {
            let layout =
                if self.is_set_stored(key) { Layout::ByPermutation } else { Layout::ByBlock };
            PatternSet::empty(key, &partition(key), layout)
        };
        let keys = keys.filter(|&key| self.large_4x4_tables(key).is_none());
        let mut sets = keys.map(empty).collect::<io::Result<Vec<_>>>()?;
        // A second set only makes a search faster, so it is dropped if the two sets would exceed
        // the memory that is guaranteed for tables.
        let bytes: usize = sets.iter().map(PatternSet::footprint).sum();
        if bytes > self.memory.guaranteed_for_tables() {
            sets.truncate(1);
        }
        Ok(sets)
    }

    /// Fills an empty set from the disk cache. On failure, returns false and leaves the set ready
    /// to be computed.
    fn load(&self, set: &mut PatternSet) -> io::Result<bool> {
        let (key, started) = (set.key(), Instant::now());
        if !is_to_be_loaded(set) {
            return Ok(false);
        } else if !self.read(&file_name(key), set) {
            *set = PatternSet::empty(key, &partition(key), Layout::ByBlock)?;
            return Ok(false);
        }
        tracing::info!(elapsed = ?started.elapsed(), "loaded {key}");
        Ok(true)
    }

    fn large_4x4_tables(&self, key: SetKey) -> Option<&Arc<PatternSet>> {
        self.large_4x4_tables.as_ref().filter(|set| set.key() == key)
    }
}

fn compute(set: &mut PatternSet, priority: Option<ThreadPriority>) -> io::Result<()> {
    let started = Instant::now();
    build_pool(priority)?.install(|| set.compute(&|_| {}).map(|()| set.convert_for_search()))?;
    tracing::info!(elapsed = ?started.elapsed(), "built {}", set.key());
    Ok(())
}

/// An empty set has the layout of a file if it will be loaded, and another if it will be computed.
fn is_to_be_loaded(set: &PatternSet) -> bool {
    set.layout() == Layout::ByPermutation
}

/// The name includes the patterns and the format, so that different releases can share a directory.
fn file_name(key: SetKey) -> String {
    let mut name = format!("{}-{}", key.size, key.blank_goal_cell);
    for goal_cells in partition(key) {
        let _ = write!(name, "-{goal_cells:04x}");
    }
    name + "-v2.pdb"
}
