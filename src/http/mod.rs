//! The HTTP service. It decides where and for how long work runs, never how a search works.

mod accept;
mod assets;
mod extract;
mod memory;
mod metrics;
mod observe;
mod pool;
mod router;
#[cfg(test)]
mod spec;
mod stream;
mod turns;

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderValue;

pub(crate) use self::accept::{listen, serve};
use self::metrics::Metrics;
use self::pool::Pool;
pub(crate) use self::router::HEALTH_PATH;
use crate::solver::Solver;

/// The limits that an operator can set.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub workers: usize,
    pub queue: usize,
    pub max_connections: usize,
    pub max_timeout: Duration,
    /// For a request's head, for its body, for an idle connection, and for taking a reply.
    pub read_timeout: Duration,
    /// Empty allows any origin.
    pub cors_origins: Vec<HeaderValue>,
}

impl Config {
    /// The most threads that the service asks of tokio's blocking pool.
    pub fn blocking_threads(&self) -> usize {
        pool::search_threads(self.workers, self.queue) + pool::BRIEF_WORKERS
    }
}

/// What every request shares.
struct App {
    config: Config,
    solver: Arc<Solver>,
    pool: Arc<Pool>,
    metrics: Metrics,
}

impl App {
    fn new(config: Config, solver: Solver) -> Arc<Self> {
        let solver = Arc::new(solver);
        let pool = Arc::new(Pool::new(config.workers, config.queue));
        let metrics = Metrics::new(Arc::clone(&solver), Arc::clone(&pool));
        Arc::new(Self { config, solver, pool, metrics })
    }
}
