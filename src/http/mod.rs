//! The HTTP service. It decides where and for how long work runs, never how a search works.

mod accept;
mod assets;
mod connection;
mod cors;
mod extract;
mod file;
mod headers;
mod memory;
mod metrics;
mod observe;
mod pool;
mod roster;
mod router;
#[cfg(test)]
mod spec;
mod stage;
mod turns;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::accept::{listen, serve};
pub(crate) use self::cors::Origins;
use self::metrics::Metrics;
use self::pool::Pool;
use self::roster::Roster;
pub(crate) use self::router::HEALTH_PATH;
pub(crate) use self::stage::Patience;
use crate::solver::Solver;

/// The limits that an operator can set.
#[derive(Clone, Debug)]
pub(crate) struct Config {
    pub workers: usize,
    pub queue: usize,
    pub max_connections: usize,
    pub max_timeout: Duration,
    pub patience: Patience,
    pub cors_origins: Vec<Origins>,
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
    roster: Arc<Roster>,
    metrics: Metrics,
}

impl App {
    fn new(config: Config, solver: Solver) -> Arc<Self> {
        let solver = Arc::new(solver);
        let pool = Arc::new(Pool::new(config.workers, config.queue));
        let roster = Arc::new(Roster::new(config.max_connections));
        let metrics = Metrics::new(Arc::clone(&solver), Arc::clone(&pool), Arc::clone(&roster));
        Arc::new(Self { config, solver, pool, roster, metrics })
    }
}
