//! Admission to tokio's blocking threads, whose own pool and queue are as good as unbounded.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::Span;

use crate::api::{Code, Problem};
use crate::search::Budget;

pub(super) const BRIEF_WORKERS: usize = 2;
const BRIEF_QUEUE: usize = 1024;
const MAX_BRIEF_WAIT: Duration = Duration::from_secs(5);

/// Two lanes, so that work of a few milliseconds never waits behind a long search.
#[derive(Debug)]
pub(super) struct Pool {
    pub searches: Lane,
    pub brief: Lane,
    stopping: CancellationToken,
}

impl Pool {
    pub fn new(workers: usize, queue: usize) -> Self {
        Self {
            searches: Lane::new(workers, queue),
            brief: Lane::new(BRIEF_WORKERS, BRIEF_QUEUE),
            stopping: CancellationToken::new(),
        }
    }

    /// Runs a job that may use its whole budget. The budget is cancelled if this future is dropped,
    /// as it is when the client leaves.
    pub async fn search<T: Send + 'static>(
        &self,
        budget: Budget,
        job: impl FnOnce(&Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let flag = RaiseOnDrop::default();
        let budget = budget.cancelled_by(Arc::clone(&flag.0));
        let mut work = std::pin::pin!(async {
            match self.searches.enter(budget.remaining()).await? {
                Some(seat) => seat.run(move || job(&budget)).await,
                // With its budget spent in the queue, the job gives at once the best that it can.
                None => self.briefly(move || job(&budget.at_most(Duration::ZERO))).await,
            }
        });
        tokio::select! {
            outcome = &mut work => outcome,
            () = self.stopping.cancelled() => {
                drop(flag);
                work.await
            }
        }
    }

    /// Runs a job of a few milliseconds.
    pub async fn briefly<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.brief.enter(MAX_BRIEF_WAIT).await?.ok_or_else(overloaded)?.run(job).await
    }

    /// Ends the budget of every search, running or yet to run.
    pub fn cancel_all(&self) {
        self.stopping.cancel();
    }
}

#[derive(Debug)]
pub(super) struct Lane {
    workers: usize,
    capacity: usize,
    free_workers: Arc<Semaphore>,
    /// Counts running and waiting jobs alike.
    free_places: Arc<Semaphore>,
}

impl Lane {
    fn new(workers: usize, queue: usize) -> Self {
        let capacity = workers + queue;
        let free_workers = Arc::new(Semaphore::new(workers));
        Self { workers, capacity, free_workers, free_places: Arc::new(Semaphore::new(capacity)) }
    }

    /// Waits for a worker: `None` if none is free in time, an error at once if the queue is full.
    async fn enter(&self, max_wait: Duration) -> Result<Option<Seat>, Problem> {
        let place = Arc::clone(&self.free_places).try_acquire_owned().map_err(|_| overloaded())?;
        let worker = timeout(max_wait, Arc::clone(&self.free_workers).acquire_owned()).await;
        Ok(worker.ok().and_then(Result::ok).map(|worker| Seat { _permits: [worker, place] }))
    }

    pub fn running(&self) -> usize {
        self.workers - self.free_workers.available_permits()
    }

    pub fn waiting(&self) -> usize {
        (self.capacity - self.free_places.available_permits()).saturating_sub(self.running())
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

fn overloaded() -> Problem {
    Problem::new(Code::Overloaded, "every worker is busy and the queue is full; try again shortly")
}
