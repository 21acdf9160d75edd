//! Admission to tokio's blocking threads, whose own pool and queue are as good as unbounded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::Span;

use super::turns::Turns;
use crate::api::{Code, Problem};
use crate::limits::{Aim, Budget, Turn};

pub(super) const BRIEF_WORKERS: usize = 2;
const BRIEF_QUEUE: usize = 1024;
const MAX_BRIEF_WAIT: Duration = Duration::from_secs(5);

/// The most searches that may be asleep on a thread. Any others wait to be started.
const MAX_SLEEPING: usize = 1024;
/// What a started search holds without a lease of its own: its stack and a beam's own tables.
pub(super) const BYTES_A_SEARCH: usize = 768 << 10;

pub(super) fn search_threads(workers: usize, queue: usize) -> usize {
    workers + queue.min(MAX_SLEEPING)
}

/// Jobs in a lane.
pub(super) struct Load {
    pub running: usize,
    pub waiting: usize,
}

/// Two lanes, so that work of a few milliseconds never waits behind a long search.
#[derive(Debug)]
pub(super) struct Pool {
    searches: Lane,
    turns: Arc<Turns>,
    brief: Lane,
}

impl Pool {
    pub fn new(workers: usize, queue: usize) -> Self {
        Self {
            searches: Lane::new(search_threads(workers, queue), workers + queue),
            turns: Turns::new(workers),
            brief: Lane::new(BRIEF_WORKERS, BRIEF_WORKERS + BRIEF_QUEUE),
        }
    }

    /// Runs a job that may use its whole budget. The budget is cancelled by `hurry`, or if this
    /// future is dropped.
    pub async fn search<T: Send + 'static>(
        &self,
        budget: Budget,
        hurry: &CancellationToken,
        job: impl FnOnce(&Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let flag = RaiseOnDrop::default();
        let cancelled = Arc::clone(&flag.0);
        let mut work = std::pin::pin!(async move {
            let seat = match budget.remaining() {
                Duration::ZERO => None,
                remaining => {
                    let seat = hurry.run_until_cancelled(self.searches.enter(remaining)).await;
                    seat.transpose()?.flatten()
                }
            };
            let budget = budget.cancelled_by(Some(Arc::clone(&cancelled)));
            let Some(seat) = seat else {
                // With no time left, the job gives at once the best that it can.
                return self.briefly(move || job(&budget)).await;
            };
            let player = self.turns.join(budget.deadline(), cancelled);
            seat.run(move || {
                player.take(Aim::Prove);
                job(&budget.taking(player))
            })
            .await
        });
        tokio::select! {
            biased;
            () = hurry.cancelled() => {
                drop(flag);
                work.await
            }
            outcome = &mut work => outcome,
        }
    }

    /// Runs a job of a few milliseconds.
    pub async fn briefly<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.brief.enter(MAX_BRIEF_WAIT).await?.ok_or_else(overloaded)?.run(job).await
    }

    /// Each lane's name and load.
    pub fn loads(&self) -> [(&'static str, Load); 2] {
        let brief =
            self.brief.load(self.brief.threads - self.brief.free_threads.available_permits());
        [("search", self.searches.load(self.turns.running())), ("brief", brief)]
    }
}

#[derive(Debug)]
struct Lane {
    threads: usize,
    capacity: usize,
    free_threads: Arc<Semaphore>,
    /// Counts running and waiting jobs alike.
    free_places: Arc<Semaphore>,
}

impl Lane {
    fn new(threads: usize, capacity: usize) -> Self {
        let free_threads = Arc::new(Semaphore::new(threads));
        Self { threads, capacity, free_threads, free_places: Arc::new(Semaphore::new(capacity)) }
    }

    /// Waits for a thread: `None` if none is free in time, an error at once if the queue is full.
    async fn enter(&self, max_wait: Duration) -> Result<Option<Seat>, Problem> {
        let place = Arc::clone(&self.free_places).try_acquire_owned().map_err(|_| overloaded())?;
        let thread = timeout(max_wait, Arc::clone(&self.free_threads).acquire_owned()).await;
        Ok(thread.ok().and_then(Result::ok).map(|thread| Seat { _permits: [thread, place] }))
    }

    fn load(&self, running: usize) -> Load {
        let admitted = self.capacity - self.free_places.available_permits();
        Load { running, waiting: admitted.saturating_sub(running) }
    }
}

/// The right to one blocking thread.
struct Seat {
    _permits: [OwnedSemaphorePermit; 2],
}

impl Seat {
    async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let request = Span::current();
        let thread = tokio::task::spawn_blocking(move || {
            // The seat lives here, not in the handler: a job outlasts a client that has left.
            let _seat = self;
            request.in_scope(|| {
                tracing::debug!("a worker starts");
                job()
            })
        });
        thread.await.unwrap_or_else(|_| Err(Problem::internal()))
    }
}

#[derive(Default)]
struct RaiseOnDrop(Arc<AtomicBool>);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub(super) fn overloaded() -> Problem {
    Problem::new(Code::Overloaded, "every worker is busy and the queue is full; try again shortly")
}
