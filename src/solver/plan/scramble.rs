//! Chooses the method for making a scramble.

use std::time::Duration;

use super::SizeClass::{self, Huge, Large, Medium, Small};
use super::tuning::*;
use crate::puzzle::{Puzzle, Size};
use crate::search::{Run, idastar};
use crate::solver::{Recipe, Sampling};

#[derive(Clone, Copy)]
pub(crate) enum ScramblePlan {
    /// A uniformly random board. Its distance is reported only if a full table has it.
    Uniform { reports_length: bool },
    /// A uniform choice among all boards at this distance.
    Pick(usize),
    /// A board that a walk finds at the requested distance.
    Search(WalkPlan),
}

/// How to reach a distance from the goal. A *measured walk* is random, and IDA* computes its
/// distance. In a *constructed walk*, every move raises the heuristic. Either walk can end with
/// hill climbing.
#[derive(Clone, Copy)]
pub(crate) struct WalkPlan {
    pub length: usize,
    /// `None` means a measured walk if the budget allows, and otherwise a constructed one.
    pub sampling: Option<Sampling>,
    /// Whether a measured walk should wait for databases that take seconds to build.
    pub needs_large_databases: bool,
    /// After this many steps without progress, a constructed walk gives way to hill climbing.
    pub stall_limit: u64,
    /// Hill climbing may exceed the target by the current distance divided by this.
    pub overshoot_divisor: usize,
}

impl ScramblePlan {
    pub fn new(recipe: &Recipe) -> Self {
        let size_class = SizeClass::of_size(recipe.goal.size(), &recipe.metric);
        let Some(length) = recipe.length else {
            return Self::Uniform { reports_length: size_class == Small && recipe.is_solvable };
        };
        let sampling = match (recipe.sampling, size_class) {
            (None | Some(Sampling::Uniform), Small) => return Self::Pick(length),
            (None, Medium) => Some(Sampling::Walk),
            (sampling, _) => sampling,
        };
        Self::Search(WalkPlan {
            length,
            sampling,
            needs_large_databases: size_class == Large && length >= MIN_LENGTH_FOR_DATABASES,
            stall_limit: if size_class == Huge { u64::MAX } else { MAX_STALLED_STEPS },
            overshoot_divisor: match size_class {
                Small | Medium => MEDIUM_OVERSHOOT_DIVISOR,
                Large | Huge => LARGE_OVERSHOOT_DIVISOR,
            },
        })
    }

    pub fn has_paths_in_table(self) -> bool {
        matches!(self, Self::Uniform { reports_length: true } | Self::Pick(_))
    }

    /// The states of the beam that finds the path to a board, or `None` if the path is proven.
    pub fn states_for_path(self, puzzle: &Puzzle) -> Option<u64> {
        let states = || PATH_STATES_PER_MOVE * idastar::heuristic_value(puzzle) as u64;
        matches!(self, Self::Uniform { reports_length: false })
            .then(|| states().min(MAX_PATH_STATES))
    }
}

impl WalkPlan {
    /// The method of a set's first walks, if each board has the budget of `run`.
    pub fn first_sampling(&self, run: &Run<'_>) -> Option<Sampling> {
        let (size, doublings) = (run.puzzle().size(), run.remaining().as_secs().max(1).ilog2());
        let max_length = size.rows()
            + size.cols()
            + BASE_MAX_WALK_LENGTH
            + WALK_LENGTH_PER_DOUBLING * doublings as usize;
        self.sampling.or((self.length > max_length).then_some(Sampling::Constructed))
    }

    /// The part of a task's `time` that measured walks must leave, so that all of the task's
    /// `boards` could still be constructed.
    pub fn time_for_constructing(&self, boards: usize, size: Size, time: Duration) -> Duration {
        let needed = CONSTRUCTED_TIME_PER_ITEM * (boards * (self.length + size.cells())) as u32;
        needed.clamp(time.mul_f64(MIN_CONSTRUCTED_SHARE), time.mul_f64(MAX_CONSTRUCTED_SHARE))
    }

    /// The share of the run's budget for a measured walk.
    pub fn measured_share(&self, run: &Run<'_>, time_for_constructing: Duration) -> f64 {
        let for_constructing = match self.sampling {
            Some(_) => 0.0,
            None if run.is_reproducible() => MIN_CONSTRUCTED_SHARE,
            None => time_for_constructing.div_duration_f64(run.remaining()),
        };
        (1.0 - for_constructing).max(0.0)
    }

    /// The share for waiting for the large databases, or `None` if they could not be built in time.
    pub fn database_share(&self, run: &Run<'_>, time_for_constructing: Duration) -> Option<f64> {
        let share = self.measured_share(run, time_for_constructing);
        (run.remaining().mul_f64(share) >= MIN_TIME_FOR_BUILD).then_some(share)
    }
}
