//! Admission control for tokio's blocking threads, whose own pool and queue are practically
//! unbounded.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing::Span;

use crate::api::{Code, Problem};
use crate::limits::{Budget, Task};
use crate::solver::{CostClass, CostEstimate, Solver};

const SHORT_JOB_THREADS: usize = 2;
const SHORT_JOB_QUEUE: usize = 1024;
/// At most this many queued searches get a thread, on which they wait for a worker. The rest wait
/// for a thread.
const MAX_SLEEPING_SEARCHES: usize = 1024;
/// A job is refused if it has not started by its deadline. A budget may be 0, so every job may wait
/// at least this long.
const MIN_START_WAIT: Duration = Duration::from_millis(100);

/// Two *lanes*, each with its own threads and queue, so that short jobs are admitted even when the
/// queue of searches is full.
#[derive(Debug)]
pub(super) struct Pool {
    solver: Arc<Solver>,
    /// Each search has a thread, and the solver's scheduler decides which of them run.
    searches: Lane,
    /// Short jobs run to completion, in order of arrival.
    short_jobs: Lane,
}

/// The number of jobs in a lane.
pub(super) struct Load {
    pub running: usize,
    pub waiting: usize,
}

impl Pool {
    pub fn new(solver: Arc<Solver>, workers: usize, queue: usize) -> Self {
        Self {
            solver,
            searches: Lane::new(search_threads(workers, queue), workers + queue),
            short_jobs: Lane::new(SHORT_JOB_THREADS, SHORT_JOB_THREADS + SHORT_JOB_QUEUE),
        }
    }

    /// The most threads that a pool with these limits uses.
    pub fn threads(workers: usize, queue: usize) -> usize {
        search_threads(workers, queue) + SHORT_JOB_THREADS
    }

    /// Runs a job in the lane for its cost class, or refuses it if it cannot start in time. The
    /// budget is cancelled when `cancellation` fires or this future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        cost: CostEstimate,
        budget: Budget,
        cancellation: &CancellationToken,
        job: impl FnOnce(&Solver, &Task<'_>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        if cost.class() == CostClass::Instant {
            return job(&self.solver, &Task::new(budget, None));
        }
        let start_by = budget.deadline().max(Instant::now() + MIN_START_WAIT);
        // A search with no time left only finds a first path or a bound, which may be a short job.
        let uses_budget = cost.uses_budget && !budget.remaining().is_zero();
        let may_run_as_short_job =
            CostEstimate { uses_budget, ..cost }.class() != CostClass::Search;

        let (solver, token) = (Arc::clone(&self.solver), cancellation.child_token());
        let _cancel_on_drop = token.clone().drop_guard();
        let budget = budget.cancelled_by(move || token.is_cancelled());
        match (cost.class() == CostClass::Search).then(|| self.searches.admit()) {
            Some(Ok(slot)) => {
                let search = move || {
                    let task = solver.task(budget).start(cost.required, time_until(start_by));
                    job(&solver, &task.ok_or_else(not_started)?)
                };
                self.searches.run(slot, start_by, search).await
            }
            Some(Err(refusal)) if !may_run_as_short_job => Err(refusal),
            // A short job, or a search with no time left that found the search queue full.
            _ => {
                let job = move || job(&solver, &Task::new(budget, None));
                self.short_jobs.run(self.short_jobs.admit()?, start_by, job).await
            }
        }
    }

    /// Runs a job of a few milliseconds that has no budget of its own, such as parsing a request.
    pub async fn run_short<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let start_by = Instant::now() + Budget::DEFAULT;
        self.short_jobs.run(self.short_jobs.admit()?, start_by, job).await
    }

    /// Each lane's name in the metrics, and its load.
    pub fn loads(&self) -> [(&'static str, Load); 2] {
        let searches = self.solver.resources.scheduler.running_tasks();
        let short_jobs = SHORT_JOB_THREADS - self.short_jobs.free_threads.available_permits();
        [("search", self.searches.load(searches)), ("brief", self.short_jobs.load(short_jobs))]
    }
}

#[derive(Debug)]
struct Lane {
    capacity: usize,
    free_threads: Arc<Semaphore>,
    /// One permit for each job that may be running or waiting.
    free_slots: Arc<Semaphore>,
}

impl Lane {
    fn new(threads: usize, capacity: usize) -> Self {
        let free_threads = Arc::new(Semaphore::new(threads));
        Self { capacity, free_threads, free_slots: Arc::new(Semaphore::new(capacity)) }
    }

    fn admit(&self) -> Result<OwnedSemaphorePermit, Problem> {
        Arc::clone(&self.free_slots).try_acquire_owned().map_err(|_| queue_is_full())
    }

    async fn run<T: Send + 'static>(
        &self,
        slot: OwnedSemaphorePermit,
        start_by: Instant,
        job: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let thread = timeout(time_until(start_by), Arc::clone(&self.free_threads).acquire_owned());
        let (thread, span) = (thread.await.map_err(|_| not_started())?, Span::current());
        let work = tokio::task::spawn_blocking(move || {
            // The job holds the permits, not the handler, because the job keeps running after a
            // client disconnects.
            let _permits = (thread, slot);
            span.in_scope(|| {
                tracing::debug!("the job started");
                job()
            })
        });
        work.await.unwrap_or_else(|_| Err(Problem::internal()))
    }

    fn load(&self, running: usize) -> Load {
        let admitted = self.capacity - self.free_slots.available_permits();
        Load { running, waiting: admitted.saturating_sub(running) }
    }
}

fn search_threads(workers: usize, queue: usize) -> usize {
    workers + queue.min(MAX_SLEEPING_SEARCHES)
}

fn time_until(instant: Instant) -> Duration {
    instant.saturating_duration_since(Instant::now())
}

pub(super) fn queue_is_full() -> Problem {
    Problem::new(Code::Overloaded, "every worker is busy and the queue is full; try again shortly")
}

fn not_started() -> Problem {
    Problem::new(Code::Overloaded, "no worker became free in time; try again shortly")
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    /// Runs `job` with a budget of 0.
    async fn run(
        pool: Arc<Pool>,
        cost: CostEstimate,
        job: impl FnOnce() + Send + 'static,
    ) -> Result<(), Box<str>> {
        let (budget, cancellation) = (Budget::until(Instant::now()), CancellationToken::new());
        let outcome = pool.run(cost, budget, &cancellation, |_, _| {
            job();
            Ok(())
        });
        outcome.await.map_err(|problem| problem.detail)
    }

    /// Starts a job that never yields. The job ends when the returned sender is dropped.
    async fn occupy(pool: &Arc<Pool>, cost: CostEstimate) -> oneshot::Sender<()> {
        let ((started, has_started), (end, has_ended)) = (oneshot::channel(), oneshot::channel());
        tokio::spawn(run(Arc::clone(pool), cost, || {
            started.send(()).unwrap();
            let _ = has_ended.blocking_recv();
        }));
        has_started.await.unwrap();
        end
    }

    fn pool(queue: usize) -> Arc<Pool> {
        let solver = Solver::builder().threads(1).time_slices().build().unwrap();
        Pool::new(solver.into(), 1, queue).into()
    }

    const SEARCH: CostEstimate = CostEstimate { required: Duration::ZERO, uses_budget: true };
    const SHORT: CostEstimate =
        CostEstimate { required: Duration::from_millis(1), uses_budget: false };

    #[tokio::test]
    async fn a_job_that_cannot_start_in_time_is_refused() {
        let pool = pool(10);
        let mut busy = Vec::new();
        for cost in [SEARCH, SHORT, SHORT] {
            busy.push(occupy(&pool, cost).await);
        }
        for cost in [SEARCH, SHORT] {
            assert_eq!(run(Arc::clone(&pool), cost, || ()).await, Err(not_started().detail));
        }
        assert_eq!(run(pool, CostEstimate::default(), || ()).await, Ok(()));
    }

    #[tokio::test]
    async fn a_search_with_no_time_left_bypasses_a_full_queue_only_as_a_short_job() {
        let pool = pool(0);
        let _busy = occupy(&pool, SEARCH).await;
        assert_eq!(run(Arc::clone(&pool), SEARCH, || ()).await, Ok(()));
        let long = CostEstimate { required: Duration::from_secs(1), ..SEARCH };
        assert_eq!(run(pool, long, || ()).await, Err(queue_is_full().detail));
    }
}
