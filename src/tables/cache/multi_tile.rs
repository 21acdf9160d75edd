//! Loads or computes the multi-tile databases of one goal.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use thread_priority::ThreadPriority;

use super::builder::{DatabaseBuilder, SETUP_BYTES, build_pool, reserve};
use crate::limits::Reservation;
use crate::puzzle::Board;
use crate::tables::MultiTileHeuristic;
use crate::tables::multi_tile::{ColourTable, GoalRow, Graph};

/// Two tables are enough to have one for each axis.
const MIN_TABLES: usize = 2;
/// The size of the largest table, which is that of a 2x8.
const MAX_TABLE_BYTES: usize = 20 << 20;

/// The goal row and the colouring of each table. Goals that are rotations or reflections of each
/// other have the same key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MultiTileKey([(GoalRow, usize); MultiTileHeuristic::TABLES]);

impl MultiTileKey {
    /// The tables, and working memory of twice their size.
    pub const MAX_BUILD_BYTES: usize = 3 * MultiTileHeuristic::TABLES * MAX_TABLE_BYTES;

    pub fn of(goal: &Board) -> Self {
        Self(MultiTileHeuristic::tables(goal))
    }

    pub fn first(self) -> GoalRow {
        self.0[0].0
    }

    pub fn file_names(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(goal_row, index)| ColourTable::file_name(goal_row, index))
    }
}

pub(super) struct MultiTileDatabases {
    tables: Vec<Arc<ColourTable>>,
    /// The index and the file name of each table that is not in the disk cache yet.
    computed: Vec<(usize, String)>,
}

impl MultiTileDatabases {
    pub fn heuristic(&self, goal: &Board) -> MultiTileHeuristic {
        MultiTileHeuristic::new(goal, &self.tables)
    }

    pub fn is_in_use(&self) -> bool {
        self.tables.iter().any(|table| Arc::strong_count(table) > 1)
    }

    pub fn save(&self, builder: &DatabaseBuilder) -> io::Result<()> {
        self.computed
            .iter()
            .try_for_each(|(index, name)| builder.write(name, &*self.tables[*index]))
    }
}

impl DatabaseBuilder {
    pub(super) fn build_multi_tile(
        &self,
        key: MultiTileKey,
        reservation: &mut Reservation,
        priority: Option<ThreadPriority>,
    ) -> io::Result<MultiTileDatabases> {
        let (started, mut graphs) = (Instant::now(), FxHashMap::default());
        let empty = |(goal_row @ GoalRow { size, .. }, index)| {
            let graph = graphs.entry(size).or_insert_with(|| Arc::new(Graph::new(size)));
            ColourTable::empty(goal_row, index, Arc::clone(graph))
        };
        let mut tables = key.0.into_iter().map(empty).collect::<io::Result<Vec<_>>>()?;
        // Further tables only make a search faster, so they are dropped under a low memory limit.
        let bytes_of =
            |tables: &[ColourTable]| tables.iter().map(ColourTable::footprint).sum::<usize>();
        if bytes_of(&tables) > self.memory.guaranteed_for_tables() {
            tables.truncate(MIN_TABLES);
        }
        let table_bytes = bytes_of(&tables);
        reserve(reservation, SETUP_BYTES + table_bytes)?;

        let (mut missing, mut computed) = (Vec::new(), Vec::new());
        for (index, (table, name)) in tables.iter_mut().zip(key.file_names()).enumerate() {
            if !(self.has_file(&name) && self.read(&name, table)) {
                missing.push(table);
                computed.push((index, name));
            }
        }
        // Each thread builds one table, and needs working memory of its own.
        let bytes_per_thread =
            missing.iter().map(|table| table.working_bytes()).fold(1, usize::max);
        let pool = build_pool(priority)?;
        let affordable = self.memory.available() / bytes_per_thread;
        let threads = pool.current_num_threads().min(affordable).max(1).min(missing.len());
        reserve(reservation, SETUP_BYTES + table_bytes + threads * bytes_per_thread)?;
        for tables in missing.chunks_mut(threads.max(1)) {
            pool.install(|| tables.par_iter_mut().try_for_each(|table| table.compute()))?;
        }
        let verb = if computed.is_empty() { "loaded" } else { "built" };
        tracing::info!(elapsed = ?started.elapsed(), "{verb} {}", key.first());

        reservation.shrink_to(table_bytes + graphs.len() * Graph::MAX_BYTES);
        Ok(MultiTileDatabases { tables: tables.into_iter().map(Arc::new).collect(), computed })
    }
}
