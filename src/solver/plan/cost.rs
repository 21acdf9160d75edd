//! Estimates how long an operation takes. The server uses the estimate to choose a thread for the
//! operation, and its priority.

use std::ops::Add;
use std::time::Duration;

use super::tuning::*;
use super::{Engine, Plan, Role, ScramblePlan, check_listing};
use crate::puzzle::Puzzle;
use crate::solver::{Method, Recipe};
use crate::tables::FullTables;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CostEstimate {
    /// The time of the work that is done even if no budget remains.
    pub required: Duration,
    /// Whether the operation may also use its whole budget.
    pub uses_budget: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CostClass {
    /// Takes microseconds.
    Instant,
    /// Takes milliseconds.
    Short,
    /// May use the whole budget, or takes longer than a short job may.
    Search,
}

impl CostEstimate {
    const SEARCH: Self = Self { required: Duration::ZERO, uses_budget: true };

    pub fn class(self) -> CostClass {
        match self.required {
            time if self.uses_budget || time > MAX_SHORT => CostClass::Search,
            time if time > MAX_INSTANT => CostClass::Short,
            _ => CostClass::Instant,
        }
    }

    /// A puzzle that is unsolvable or invalid has no steps, and costs only its reply.
    pub fn of_solving(puzzle: &Puzzle, method: &Method) -> Self {
        let steps = Plan::choose(puzzle, method).map_or(&[][..], |plan| plan.steps);
        let costs = steps.iter().map(|step| match step.role {
            Role::TableAnswer => {
                Self::times(PER_TABLE_LOOKUP, puzzle.goal_count().min(FullTables::MAX_LOOKUPS))
            }
            Role::QuickTry => Self::default(),
            _ if matches!(step.engine, Engine::CheapestPath) => Self::SEARCH,
            Role::Baseline => Self::times(BASELINE_PER_CELL, puzzle.size().cells()),
            _ => Self::SEARCH,
        });
        costs.fold(
            Self::times(PER_ITEM, puzzle.size().cells() + method.known_path_length()),
            Self::add,
        )
    }

    pub fn of_verifying(puzzle: &Puzzle, moves: usize) -> Self {
        Self::of_solving(puzzle, &Method::default()) + Self::times(PER_ITEM, moves)
    }

    /// The additional cost of a review.
    pub fn of_reviewing(puzzle: &Puzzle, moves: usize) -> Self {
        let lookups =
            if puzzle.size().cells() <= FullTables::MAX_CELLS { puzzle.goal_count() } else { 0 };
        Self::times(PER_RESULT, moves)
            + Self::times(PER_TABLE_LOOKUP, moves * lookups.min(FullTables::MAX_LOOKUPS))
    }

    pub fn of_listing(puzzle: &Puzzle) -> Self {
        check_listing(puzzle).map_or(Self::default(), |()| Self::SEARCH)
    }

    pub fn of_scrambling(recipe: &Recipe) -> Self {
        let cells = recipe.board_count() * recipe.goal.size().cells();
        let plan = ScramblePlan::new(recipe);
        let paths = Self::times(PER_RESULT, usize::from(recipe.wants_path) * recipe.board_count());
        match plan {
            _ if recipe.wants_path && !plan.has_paths_in_table() => Self::SEARCH,
            ScramblePlan::Uniform { .. } if cells <= MAX_UNBUDGETED_CELLS => {
                Self::times(PER_ITEM, cells) + paths
            }
            ScramblePlan::Pick(_) => Self::times(BFS_3X3_TIME, 1) + paths,
            ScramblePlan::Uniform { .. } | ScramblePlan::Search(_) => Self::SEARCH,
        }
    }

    /// The cost of writing the results of a batch.
    pub fn of_results(count: usize) -> Self {
        Self::times(PER_RESULT, count)
    }

    fn times(each: Duration, count: usize) -> Self {
        Self { required: each * count as u32, uses_budget: false }
    }
}

impl Add for CostEstimate {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let uses_budget = self.uses_budget || other.uses_budget;
        Self { required: self.required + other.required, uses_budget }
    }
}
