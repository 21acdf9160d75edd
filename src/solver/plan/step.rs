//! One step of a plan: an engine, the role that it plays, and its share of the budget.

use std::time::Duration;

use super::SizeClass;
use super::tuning::*;
use crate::limits::Activity;
use crate::puzzle::Metric;
use crate::search::{Algorithm, Run};

/// An algorithm that works on a run. `Solver::run_step` dispatches to each engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Table,
    /// Sets the lower bound to the table's length, but does not offer the table's path.
    TableBound,
    /// Sets the lower bound to a heuristic's value.
    HeuristicBound,
    Bfs,
    /// The textbook search that the plan specifies.
    Textbook,
    /// Gets the pattern databases for a board of more than 16 cells. For smaller boards, `IdaStar`
    /// gets the databases itself.
    Databases,
    IdaStar,
    Reduction,
    Beam,
    /// A* with its fastest options. It supports tile costs and goal sets, for which it treats
    /// boards that differ only in interchangeable tiles as one state.
    AStar,

    /// For a puzzle in another metric: offers a shortest single-tile path, and proves nothing. Near
    /// the goal of a large board, that path is far better than the beam's.
    SingleTilePath,

    // These engines are for tile costs.
    /// A* that ignores the budget. A board of up to 9 cells has too few states for that to matter.
    CheapestPath,
    /// Sets the lower bound to the length of that search's path, but does not offer the path.
    CheapestPathBound,
    /// The textbook IDA* with linear conflicts.
    CostIdaStar,

    // The remaining engines are for a goal set of many boards.
    /// IDA* to each board of the goal set.
    EachGoal,
    /// Multi-tile IDA* to the whole goal set at once, which cannot use tables.
    GoalSetIdaStar,
    /// Runs this algorithm's plan for one nearby board of the goal set.
    NearbyGoal(Algorithm),
}

/// The purpose of a step. Scheduling priorities, cost estimates and the phases of a batch all
/// follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Role {
    /// Looks up the answer in a full table, even if no budget remains.
    TableAnswer,
    /// Searches about a thousand states, in case the board is nearly solved.
    QuickTry,
    /// Finds a first path or a lower bound, even if no budget remains.
    Baseline,
    /// Shortens the first path briefly if the budget is long, because the later steps then take a
    /// long time to give their first results.
    Preview,
    /// Gets the tables that later steps need.
    Prepare,
    /// Tries a proof that succeeds only if the board is easy.
    Attempt,
    /// Runs the main exact search.
    Prove,
    /// Like `Prove`, but only if the best path is close to the lower bound.
    CloseGap,
    /// Shortens the best path.
    Improve,
}

impl Role {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanStep {
    pub role: Role,
    pub engine: Engine,
    /// The step's fraction of the budget that remains.
    pub share: f64,
    /// Replaces `share` if the budget is a number of states.
    share_of_states: f64,
    /// Caps the share, if the budget is a time.
    max_time: Option<Duration>,
}

impl PlanStep {
    /// With a share of 0, a search stops at its first check of the budget.
    pub const QUICK_TRY: Self = Self::new(Role::QuickTry, Engine::IdaStar, 0.0);

    pub(super) const fn new(role: Role, engine: Engine, share: f64) -> Self {
        Self { role, engine, share, share_of_states: share, max_time: None }
    }

    pub(super) const fn with_share_of_states(self, share_of_states: f64) -> Self {
        Self { share_of_states, ..self }
    }

    pub(super) const fn with_max_time(self, max_time: Duration) -> Self {
        Self { max_time: Some(max_time), ..self }
    }

    /// The step's share of what remains of the run's budget.
    pub fn share_of(&self, run: &Run<'_>) -> f64 {
        match self.role {
            Role::Preview => preview_share(run),
            _ if run.is_reproducible() => self.share_of_states,
            _ => match self.max_time {
                Some(time) => self.share.min(time.div_duration_f64(run.remaining())),
                None => self.share,
            },
        }
    }

    pub fn activity(&self) -> Activity {
        match self.role {
            Role::TableAnswer | Role::QuickTry | Role::Baseline => Activity::Required,
            Role::Prepare | Role::Attempt | Role::Prove | Role::CloseGap => Activity::Proving,
            Role::Preview | Role::Improve => Activity::Improving,
        }
    }

    pub fn is_useful(&self, run: &Run<'_>) -> bool {
        let is_hopeless = self.role == Role::CloseGap
            && run.incumbent_length() - run.lower_bound() > closable_gap(run);
        // A textbook search would only find the same path again.
        let is_repeated = self.engine == Engine::Textbook && run.path().is_some();
        let is_needless_preview = self.role == Role::Preview
            && (run.remaining() < MIN_TIME_FOR_PREVIEW
                || preview_share(run) > self.share
                || SizeClass::of(run.puzzle()) <= SizeClass::Medium);
        !run.is_proven() && !is_hopeless && !is_repeated && !is_needless_preview
    }
}

fn closable_gap(run: &Run<'_>) -> usize {
    if *run.puzzle().metric() == Metric::MultiTile { MULTI_TILE_CLOSABLE_GAP } else { CLOSABLE_GAP }
}

/// The share that a preview needs. The preview is skipped if that exceeds its step's share.
fn preview_share(run: &Run<'_>) -> f64 {
    let moves = run.puzzle().moves_for_length(run.lower_bound());
    (PREVIEW_TIME_PER_MOVE * moves as u32).div_duration_f64(run.remaining())
}

impl Engine {
    /// The algorithm that a reply reports for this engine's paths.
    pub(super) fn reported_algorithm(self) -> Algorithm {
        match self {
            Self::Table | Self::TableBound => Algorithm::Table,
            Self::Bfs | Self::Textbook => Algorithm::Bfs,
            Self::HeuristicBound | Self::AStar | Self::CheapestPath | Self::CheapestPathBound => {
                Algorithm::AStar
            }
            Self::Databases
            | Self::IdaStar
            | Self::SingleTilePath
            | Self::CostIdaStar
            | Self::EachGoal
            | Self::GoalSetIdaStar => Algorithm::IdaStar,
            Self::Reduction | Self::NearbyGoal(Algorithm::Reduction) => Algorithm::Reduction,
            Self::Beam | Self::NearbyGoal(_) => Algorithm::Beam,
        }
    }
}
