//! *Extra sets* are databases that only make a long proof faster: those of another partition, and
//! those for a search from the goal to the start. They use only memory that nothing else needs.

use std::time::{Duration, Instant};

use super::builder::Key;
use super::single_tile::SingleTileKey;
use super::{DatabaseCache, Demand, Entry, Lookup, State};
use crate::limits::{Memory, Purpose, lock};
use crate::puzzle::Puzzle;

/// The most extra sets in memory, even without a memory limit. One 5x5 proof can use five.
const MAX_EXTRA_SETS: usize = 6;
/// In the time in which a search expands one node, about this many bytes of a set's minimum size
/// are computed, or loaded from disk.
const BYTES_BUILT_PER_NODE: usize = 1;
const BYTES_LOADED_PER_NODE: usize = 24;

/// The databases of one partition, for the goal of a single-tile puzzle.
#[derive(Clone, Copy)]
pub(crate) struct ExtraSet<'a> {
    pub puzzle: &'a Puzzle,
    pub partition: usize,
}

impl DatabaseCache {
    /// Like [`Self::get`]. A set that is not ready is unavailable, unless building or loading it
    /// takes less time than a search of `max_nodes` nodes. A build starts only if the builder is
    /// idle and plenty of memory is free.
    pub fn get_extra(&self, set: ExtraSet<'_>, max_nodes: usize, timeout: Duration) -> Lookup {
        let single_tile_key = SingleTileKey::of(set.puzzle.goal(), set.partition);
        let (key, builder) = (Key::SingleTile(single_tile_key), &self.shared.builder);
        let is_stored = builder.is_stored(key);
        let bytes_per_node = if is_stored { BYTES_LOADED_PER_NODE } else { BYTES_BUILT_PER_NODE };
        let is_worth_waiting = single_tile_key.min_bytes() / bytes_per_node <= max_nodes;
        let mut state = lock(&self.shared.state);
        match state.touch(key) {
            Some(slot) if is_worth_waiting || slot.get().is_some() => {
                return self.shared.wait_for(state, &slot, set.puzzle, timeout);
            }
            _ if !is_worth_waiting => return Lookup::Unavailable,
            _ => {}
        }
        let limit = || self.limit_for_extra_sets.map_or(usize::MAX, |limit| limit());
        let is_admitted = state.pending_builds(key.is_large()).next().is_none()
            && state.make_room_for_extra(single_tile_key, &builder.memory, limit())
            && (is_stored || state.extra_limiter.try_acquire(Demand::Required, Instant::now()));
        if !is_admitted {
            return Lookup::Unavailable;
        }
        let slot = self.shared.queue(&mut state, key);
        state.entries.entry(key).and_modify(|entry| entry.is_extra = true);
        self.shared.wait_for(state, &slot, set.puzzle, timeout)
    }
}

impl State {
    /// Evicts other extra sets until a new one fits, or returns false.
    fn make_room_for_extra(&mut self, key: SingleTileKey, memory: &Memory, limit: usize) -> bool {
        loop {
            // Tables beyond their guaranteed share could keep requests from getting memory, because
            // a set that is in use cannot be evicted. A set has under twice its minimum size.
            let table_bytes = memory.reserved(Purpose::Tables);
            let is_in_memory =
                |entry: &&Entry| entry.is_extra && matches!(entry.slot.get(), Some(Ok(_)));
            let fits = self.entries.values().filter(is_in_memory).count() < MAX_EXTRA_SETS
                && table_bytes + 2 * key.min_bytes() <= memory.guaranteed_for_tables()
                && table_bytes + key.max_build_bytes() <= limit
                && key.max_build_bytes() <= memory.available();
            if fits || !self.evict(|entry| entry.is_extra) {
                return fits;
            }
        }
    }
}
