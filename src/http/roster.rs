//! The open connections. It closes those that are overdue, notices those whose client has left, and
//! at the cap makes room for a newcomer, which may be a health probe.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::connection::Connection;
use super::stage::{Patience, Stage};
use crate::limits::lock;

/// How often each connection is looked at. One round costs less than a timer for each request.
const ROUND: Duration = Duration::from_millis(25);
/// A client that has only shut its sending side looks like one that has left, so a search gets this
/// long either way. That is enough for most exact answers.
const BENEFIT_OF_DOUBT: Duration = Duration::from_millis(100);
const BETWEEN_WARNINGS: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct Roster {
    capacity: usize,
    free_slots: Arc<Semaphore>,
    entries: Mutex<Vec<Entry>>,
    /// A newcomer waits, and no connection is quiet enough to be closed.
    is_crowded: AtomicBool,
    last_warning: Mutex<Option<Instant>>,
    pub evictions: Counter,
}

#[derive(Debug)]
struct Entry {
    connection: Weak<Connection>,
    task: JoinHandle<()>,
}

impl Roster {
    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            free_slots: Semaphore::new(capacity).into(),
            entries: Mutex::default(),
            is_crowded: false.into(),
            last_warning: Mutex::default(),
            evictions: Counter::default(),
        }
    }

    pub fn open(&self) -> usize {
        self.capacity - self.free_slots.available_permits()
    }

    /// A slot for a client that is waiting.
    pub async fn admit(&self) -> OwnedSemaphorePermit {
        if let Ok(slot) = Arc::clone(&self.free_slots).try_acquire_owned() {
            return slot;
        }
        self.warn("--max-connections is reached");
        loop {
            self.make_room().await;
            if let Ok(Ok(slot)) = timeout(ROUND, Arc::clone(&self.free_slots).acquire_owned()).await
            {
                self.is_crowded.store(false, Ordering::Relaxed);
                return slot;
            }
        }
    }

    pub fn add(&self, connection: &Arc<Connection>, task: JoinHandle<()>) {
        let mut entries = lock(&self.entries);
        // An entry holds its task's memory, which short connections would pile up between rounds.
        if entries.len() > 2 * self.open() {
            entries.retain(|entry| !entry.task.is_finished());
        }
        entries.push(Entry { connection: Arc::downgrade(connection), task });
    }

    /// Closes the connection that has been quiet for longest, and says whether any could be spared.
    /// If not, the next one to be answered is closed.
    pub async fn make_room(&self) -> bool {
        let quietest = self.take_quietest();
        self.is_crowded.store(quietest.is_none(), Ordering::Relaxed);
        let Some(task) = quietest else { return false };
        task.abort();
        // Its socket and its slot are free once it has ended.
        let _ = task.await;
        true
    }

    fn take_quietest(&self) -> Option<JoinHandle<()>> {
        let (mut entries, now) = (lock(&self.entries), Instant::now());
        let spare = entries.iter().enumerate().filter_map(|(index, entry)| {
            let connection = entry.connection.upgrade()?;
            Some((connection.progress().rank_if_spare(now)?, index, connection))
        });
        let (_, index, connection) = spare.min_by_key(|&(rank, ..)| rank)?;
        let is_deaf = connection.progress().stage().0 == Stage::Reply;
        if !is_deaf && connection.has_unread_input() {
            return None;
        }
        self.count_eviction(&connection);
        Some(entries.swap_remove(index).task)
    }

    /// Whether the reply at hand is to be its connection's last, to make room.
    pub fn claims(&self, connection: &Connection) -> bool {
        // Nearly always the load is all, so the cores need not fight over the flag.
        let is_claimed = self.is_crowded.load(Ordering::Relaxed)
            && self.is_crowded.swap(false, Ordering::Relaxed);
        if is_claimed {
            self.count_eviction(connection);
        }
        is_claimed
    }

    /// Once only, though a connection that was claimed may linger until it is closed by force.
    fn count_eviction(&self, connection: &Connection) {
        if !connection.is_evicted.swap(true, Ordering::Relaxed) {
            self.evictions.inc();
        }
    }

    /// Says why connections are being closed, but not for each one.
    pub fn warn(&self, cause: &str) {
        let mut last = lock(&self.last_warning);
        if last.is_none_or(|last| last.elapsed() >= BETWEEN_WARNINGS) {
            *last = Some(Instant::now());
            tracing::warn!(open = self.open(), "{cause}; the quietest connections make room");
        }
    }

    /// Returns once no connection is sending a body or waiting for its answer.
    pub async fn wait_until_idle(&self) {
        let is_busy = |entry: &Entry| {
            let stage = entry.connection.upgrade().map(|it| it.progress().stage().0);
            matches!(stage, Some(Stage::Body | Stage::Work))
        };
        while lock(&self.entries).iter().any(is_busy) {
            sleep(ROUND).await;
        }
    }

    /// Never returns.
    pub async fn watch(&self, patience: Patience) {
        loop {
            sleep(ROUND).await;
            let now = Instant::now();
            lock(&self.entries).retain(|entry| entry.may_stay(patience, now));
        }
    }
}

impl Entry {
    fn may_stay(&self, patience: Patience, now: Instant) -> bool {
        let Some(connection) = self.connection.upgrade() else { return false };
        let progress = connection.progress();
        let (stage, since) = progress.stage();
        if progress.is_overdue(patience, now) {
            tracing::debug!(?stage, "closing an overdue connection");
            self.task.abort();
            return false;
        }
        if stage == Stage::Work && now >= since + BENEFIT_OF_DOUBT {
            connection.cancel_if_left();
        }
        true
    }
}
