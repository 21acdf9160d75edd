use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Algorithm, Solution, SolveError};

/// Running totals of what a solver has done.
#[derive(Debug, Default)]
pub(crate) struct Usage {
    solutions: [AtomicU64; Algorithm::ALL.len()],
    explored: AtomicU64,
}

impl Usage {
    pub(super) fn record(&self, outcome: &Result<Solution, SolveError>) {
        match outcome {
            Ok(solution) => {
                self.solutions[solution.algorithm as usize].fetch_add(1, Relaxed);
                // A table reports the count of a search that did not run.
                if solution.algorithm != Algorithm::Table {
                    self.record_explored(solution.explored());
                }
            }
            Err(SolveError::SearchLimit { explored, .. }) => self.record_explored(*explored),
            Err(_) => {}
        }
    }

    pub(super) fn record_explored(&self, states: u64) {
        self.explored.fetch_add(states, Relaxed);
    }

    pub fn solutions(&self, algorithm: Algorithm) -> u64 {
        self.solutions[algorithm as usize].load(Relaxed)
    }

    pub fn explored(&self) -> u64 {
        self.explored.load(Relaxed)
    }
}
