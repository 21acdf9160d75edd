//! Keeps tables, and makes missing ones in the background.
//!
//! A table is missing, being made, ready or failed. One thread that no request owns makes them, one
//! at a time, so that only one needs working memory: many may wait for the same table, and any may
//! give up without losing the work. When memory is short, the least recently used table goes.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};
use std::task::Poll;
use std::time::{Duration, Instant};
use std::{io, thread};

use crate::limits::{Evict, Lease, Memory, Purpose, lock};

/// Makes one kind of table.
pub(super) trait Maker: Send + Sync + 'static {
    type Key: Copy + Eq + Hash + Display + Send;
    type Table: Send + Sync;

    /// How long after a failure the table is not tried again.
    const PAUSE: Duration = Duration::from_secs(1);

    /// Of the tables that wait, the cheapest is made first.
    fn cost(key: Self::Key) -> usize;

    /// Makes the table, and leaves `lease` at its size.
    fn make(&self, key: Self::Key, lease: &mut Lease) -> io::Result<(Self::Table, Origin)>;

    /// Keeps a table for other processes, once those who wait for it have it.
    fn save(&self, _key: Self::Key, _table: &Self::Table) {}
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Origin {
    Built,
    Loaded,
}

/// A claim on a table that may not be ready yet. While one is held, the table is not evicted.
pub(super) struct Ticket<T>(Arc<OnceLock<Outcome<T>>>);

enum Outcome<T> {
    Ready { table: Arc<T>, _lease: Lease },
    Failed { at: Instant },
}

impl<T> Ticket<T> {
    /// The table, or `None` if making it failed.
    pub fn poll(&self) -> Poll<Option<Arc<T>>> {
        match self.0.get() {
            None => Poll::Pending,
            Some(Outcome::Ready { table, .. }) => Poll::Ready(Some(Arc::clone(table))),
            Some(Outcome::Failed { .. }) => Poll::Ready(None),
        }
    }

    /// Whether dropping this ticket would free the table.
    fn is_last_claim(&self) -> bool {
        Arc::strong_count(&self.0) == 1
            && matches!(self.0.get(), Some(Outcome::Ready { table, .. }) if Arc::strong_count(table) == 1)
    }
}

impl<T> Clone for Ticket<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

pub(super) struct Store<M: Maker>(Arc<Shared<M>>);

struct Shared<M: Maker> {
    maker: M,
    memory: Arc<Memory>,
    state: Mutex<State<M>>,
    /// False once the store is dropped. It is locked during a save, so that the drop waits for it.
    is_open: Mutex<bool>,
}

struct State<M: Maker> {
    entries: HashMap<M::Key, Entry<M::Table>>,
    /// Counts uses, to tell which came last.
    clock: u64,
    to_make: Vec<M::Key>,
    is_making: bool,
}

struct Entry<T> {
    ticket: Ticket<T>,
    last_used: u64,
}

impl<M: Maker> Store<M> {
    pub fn new(maker: M, memory: &Arc<Memory>) -> Self {
        let state =
            State { entries: HashMap::new(), clock: 0, to_make: Vec::new(), is_making: false };
        let memory = Arc::clone(memory);
        let shared = Arc::new(Shared { maker, memory, state: state.into(), is_open: true.into() });
        shared.memory.add_evictor(Arc::<Shared<M>>::downgrade(&shared));
        Self(shared)
    }

    pub fn maker(&self) -> &M {
        &self.0.maker
    }

    /// Adds a table whose memory is counted elsewhere.
    pub fn insert(&self, key: M::Key, table: M::Table) -> Ticket<M::Table> {
        let ready = Outcome::Ready { table: table.into(), _lease: self.0.lease() };
        lock(&self.0.state).insert(key, ready.into())
    }

    /// The table, unless it is missing.
    pub fn find(&self, key: M::Key) -> Option<Ticket<M::Table>> {
        lock(&self.0.state).touch(key)
    }

    /// The table, which is made if it is missing.
    pub fn request(&self, key: M::Key) -> Ticket<M::Table> {
        let mut state = lock(&self.0.state);
        if let Some(ticket) = state.touch(key) {
            return ticket;
        }
        if !state.is_making {
            let shared = Arc::clone(&self.0);
            let thread = thread::Builder::new().name("tables".into());
            if let Err(error) = thread.spawn(move || shared.make_all()) {
                return state.insert(key, failed(key, &error).into());
            }
            state.is_making = true;
        }
        state.to_make.push(key);
        state.insert(key, OnceLock::new())
    }

    /// Whether every table that was asked for has been made and saved.
    pub fn is_idle(&self) -> bool {
        !lock(&self.0.state).is_making
    }

    /// Whether this table would have to wait for another.
    pub fn is_busy_with_other_than(&self, key: M::Key) -> bool {
        let is_other =
            |(other, entry): (_, &Entry<_>)| other != &key && entry.ticket.0.get().is_none();
        lock(&self.0.state).entries.iter().any(is_other)
    }
}

impl<M: Maker> Drop for Store<M> {
    fn drop(&mut self) {
        lock(&self.0.state).to_make.clear();
        *lock(&self.0.is_open) = false;
    }
}

impl<M: Maker> State<M> {
    /// A table that failed long enough ago counts as missing.
    fn touch(&mut self, key: M::Key) -> Option<Ticket<M::Table>> {
        let entry = self.entries.get_mut(&key)?;
        if matches!(entry.ticket.0.get(), Some(Outcome::Failed { at }) if at.elapsed() >= M::PAUSE)
        {
            return None;
        }
        self.clock += 1;
        entry.last_used = self.clock;
        Some(entry.ticket.clone())
    }

    fn insert(&mut self, key: M::Key, outcome: OnceLock<Outcome<M::Table>>) -> Ticket<M::Table> {
        let ticket = Ticket(Arc::new(outcome));
        self.clock += 1;
        self.entries.insert(key, Entry { ticket: ticket.clone(), last_used: self.clock });
        ticket
    }

    fn next_to_make(&mut self) -> Option<(M::Key, Ticket<M::Table>)> {
        let cheapest = (0..self.to_make.len()).min_by_key(|&at| M::cost(self.to_make[at]));
        self.is_making = cheapest.is_some();
        let key = self.to_make.remove(cheapest?);
        Some((key, self.entries[&key].ticket.clone()))
    }
}

impl<M: Maker> Shared<M> {
    fn lease(&self) -> Lease {
        self.memory.lease(Purpose::Tables)
    }

    fn make_all(&self) {
        let next = || lock(&self.state).next_to_make();
        while let Some((key, ticket)) = next() {
            // The thread must outlive a bug, or no table would ever be made again.
            if catch_unwind(AssertUnwindSafe(|| self.make(key, &ticket))).is_err() {
                ticket.0.get_or_init(|| failed(key, &"a bug"));
            }
        }
    }

    fn make(&self, key: M::Key, ticket: &Ticket<M::Table>) {
        let (started, mut lease) = (Instant::now(), self.lease());
        match self.maker.make(key, &mut lease) {
            Ok((table, origin)) => {
                tracing::info!(elapsed = ?started.elapsed(), "{origin} {key}");
                let (table, is_open) = (Arc::new(table), lock(&self.is_open));
                ticket
                    .0
                    .get_or_init(|| Outcome::Ready { table: Arc::clone(&table), _lease: lease });
                if origin == Origin::Built && *is_open {
                    self.maker.save(key, &table);
                }
            }
            Err(error) => {
                ticket.0.get_or_init(|| failed(key, &error));
            }
        }
    }
}

impl<M: Maker> Evict for Shared<M> {
    fn evict(&self) -> bool {
        let entries = &mut lock(&self.state).entries;
        let unused = entries.iter().filter(|(_, entry)| entry.ticket.is_last_claim());
        let Some((&key, _)) = unused.min_by_key(|(_, entry)| entry.last_used) else { return false };
        entries.remove(&key);
        tracing::info!("dropped {key} to make room");
        true
    }
}

fn failed<T>(key: impl Display, error: &dyn Display) -> Outcome<T> {
    tracing::warn!("cannot build {key}: {error}");
    Outcome::Failed { at: Instant::now() }
}
