use std::time::Duration;

use super::Effort;
use crate::limits::Aim;
use crate::search::{Algorithm, Run};

/// About what the narrowest beam takes on a small board, where it nearly halves the reduction's path.
pub(crate) const NARROW_BEAM: Duration = Duration::from_micros(250);

/// Something that works on a run. `Solver::drive` says where each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Table,
    Bfs,
    /// The search that the plan names, from those of the textbooks.
    Textbook,
    /// Sets the bound to the table's length, and keeps the table's path to itself.
    Measure,
    /// Sets a bound that takes no search.
    Estimate,
    /// Gets the pattern databases that later steps do not wait for.
    Fetch,
    IdaStar,
    Reduction,
    Beam,

    // The rest are for a goal that many boards fit.
    /// The table, with a look-up for each.
    TableOfEach,
    /// IDA* towards each.
    EachGoal,
    /// A* on the labels, to which boards that differ only in equal tiles are one state.
    AStar,
    /// That algorithm's plan for one of them.
    Matched(Algorithm),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub engine: Engine,
    /// Its fraction of the time that is left.
    share: f64,
    /// It runs only if the best path is at most this much longer than the bound.
    max_gap: usize,
}

pub(super) const fn step(engine: Engine, share: f64) -> Step {
    Step { engine, share, max_gap: usize::MAX }
}

pub(super) const fn only(engine: Engine) -> [Step; 1] {
    [step(engine, 1.0)]
}

impl Engine {
    fn traits(self) -> (Algorithm, Effort, Aim) {
        match self {
            Self::Table => (Algorithm::Table, Effort::Instant, Aim::Prove),
            Self::Measure | Self::TableOfEach => (Algorithm::Table, Effort::Brief, Aim::Prove),
            Self::Estimate => (Algorithm::AStar, Effort::Brief, Aim::Prove),
            Self::Bfs | Self::Textbook => (Algorithm::Bfs, Effort::Search, Aim::Prove),
            Self::AStar => (Algorithm::AStar, Effort::Search, Aim::Prove),
            Self::Fetch | Self::IdaStar | Self::EachGoal => {
                (Algorithm::IdaStar, Effort::Search, Aim::Prove)
            }
            Self::Reduction | Self::Matched(Algorithm::Reduction) => {
                (Algorithm::Reduction, Effort::Brief, Aim::Improve)
            }
            Self::Beam | Self::Matched(_) => (Algorithm::Beam, Effort::Search, Aim::Improve),
        }
    }
}

impl Step {
    pub const fn if_gap_is_at_most(self, max_gap: usize) -> Self {
        Self { max_gap, ..self }
    }

    pub fn label(&self) -> Algorithm {
        self.engine.traits().0
    }

    #[cfg(feature = "server")]
    pub fn effort(&self) -> Effort {
        self.engine.traits().1
    }

    pub fn aim(&self) -> Aim {
        self.engine.traits().2
    }

    /// Whether it only tries if the board is easy.
    #[cfg(feature = "server")]
    pub fn is_a_short_try(&self) -> bool {
        matches!(self.engine, Engine::IdaStar | Engine::EachGoal | Engine::AStar)
            && self.share < 0.5
    }

    pub fn is_of_use(&self, run: &Run<'_>) -> bool {
        // It would only find the same path again.
        let is_done = self.engine == Engine::Textbook && run.path().is_some();
        !is_done && !run.is_proven() && run.to_beat() - run.lower_bound() <= self.max_gap
    }

    /// Its part of the run's time, unless it may have all of it.
    pub fn time(&self, run: &Run<'_>) -> Option<Duration> {
        let remaining = (self.share < 1.0).then(|| run.remaining())?;
        Some(remaining.mul_f64(self.share).min(remaining.saturating_sub(NARROW_BEAM)))
    }
}
