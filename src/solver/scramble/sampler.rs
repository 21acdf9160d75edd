//! Completes the pending boards of a set: finds the board of a walk, and the path to a board.

use std::time::Duration;

use super::{Recipe, Sampling};
use crate::limits::{Activity, Limit, Task};
use crate::puzzle::{Board, Move, Puzzle, Random, inverse};
use crate::search::Algorithm;
use crate::solver::plan::{Plan, Role, ScramblePlan, WalkPlan};
use crate::solver::{SolveError, Solver};

/// A board of a set that may still need a search: for its path, or to find the board itself.
pub(crate) enum PendingBoard {
    Board(Board),
    /// Without a `sampling`, the walk is measured if its budget allows, and otherwise constructed.
    Walk {
        index: usize,
        sampling: Option<Sampling>,
    },
}

/// A finished board of a set.
pub(crate) struct Sample {
    pub board: Board,
    /// The moves from the goal to the board, if the recipe asks for them.
    pub path: Option<Vec<Move>>,
    pub(super) is_constructed: bool,
}

pub(crate) struct SampleResult {
    pub(super) result: Result<Sample, SolveError>,
    /// Whether a measured walk exceeded its budget.
    pub(super) exceeded_budget: bool,
}

#[derive(Clone)]
pub(crate) struct Sampler {
    pub(super) solved: Puzzle,
    pub(super) recipe: Recipe,
    pub(super) plan: ScramblePlan,
}

/// The search for one board at a given distance. Its methods return a shortest path from the goal.
pub(super) struct Walker<'a> {
    pub solver: &'a Solver,
    pub plan: WalkPlan,
    pub random: Random,
    /// The greatest distance that has been proven.
    pub farthest: usize,
}

impl Sampler {
    pub(super) fn new(recipe: &Recipe) -> Self {
        let solved = Puzzle::solved(recipe.goal.clone()).with_metric(recipe.metric.clone());
        Self { solved, recipe: recipe.clone(), plan: ScramblePlan::new(recipe) }
    }

    pub(super) fn random(&self, index: usize) -> Random {
        // Hashing the seed keeps the sets of consecutive seeds from sharing walks.
        let (seed, hashed) = (self.recipe.seed, Random::new(self.recipe.seed).next_u64());
        Random::new(if index == 0 { seed } else { hashed ^ index as u64 })
    }

    pub fn needs_search(&self, pending: &PendingBoard) -> bool {
        let needs_path = self.recipe.wants_path && !self.plan.has_paths_in_table();
        matches!(pending, PendingBoard::Walk { .. }) || needs_path
    }

    /// The time that a task must set aside when it begins, if it makes this many boards.
    pub fn time_for_constructing(&self, boards: usize, task: &Task<'_>) -> Duration {
        let ScramblePlan::Search(plan) = self.plan else { return Duration::ZERO };
        plan.time_for_constructing(boards, self.solved.size(), task.budget.remaining())
    }

    pub fn complete(
        &self,
        pending: PendingBoard,
        solver: &Solver,
        task: &Task<'_>,
        time_for_constructing: Duration,
    ) -> SampleResult {
        task.start_next_board();
        match (pending, self.plan) {
            (PendingBoard::Walk { index, sampling }, ScramblePlan::Search(plan)) => {
                let walker = Walker {
                    solver,
                    plan: WalkPlan { sampling, ..plan },
                    random: self.random(index),
                    farthest: 0,
                };
                self.walk(index, walker, task, time_for_constructing)
            }
            (PendingBoard::Walk { .. }, _) => unreachable!("only a search has walks"),
            (PendingBoard::Board(board), _) => {
                let path = self.recipe.wants_path.then(|| self.path_to(&board, solver, task));
                let sample = |path| Sample { board, path, is_constructed: false };
                SampleResult { result: path.transpose().map(sample), exceeded_budget: false }
            }
        }
    }

    fn walk(
        &self,
        index: usize,
        mut walker: Walker<'_>,
        task: &Task<'_>,
        time_for_constructing: Duration,
    ) -> SampleResult {
        let (plan, mut run) = (walker.plan, walker.solver.new_run(&self.solved, None, task));
        run.begin_search(Algorithm::IdaStar, Activity::Proving);
        let measured = (plan.sampling != Some(Sampling::Constructed)).then(|| {
            walker.wait_for_databases(&mut run, time_for_constructing);
            run.with_share(plan.measured_share(&run, time_for_constructing), |run| {
                walker.measured_walk(run)
            })
        });
        // Under a state limit, a timeout is an error, because another board would not be
        // reproducible.
        let exceeded_budget = matches!(measured, Some(Err(Limit::Time | Limit::States)))
            && task.other_limit().is_none();
        let measured = measured.filter(|_| !exceeded_budget || plan.sampling.is_some());
        let is_constructed = measured.is_none();
        let path = measured.unwrap_or_else(|| {
            walker.random = self.random(index);
            walker.constructed_walk(&mut run)
        });

        let sample = |path: Vec<Move>| Sample {
            board: self.solved.goal().after(&path).expect("the walk is legal"),
            path: self.recipe.wants_path.then_some(path),
            is_constructed,
        };
        // A later walk runs only if the first one has found a board at the distance.
        let farthest = if index == 0 { walker.farthest } else { plan.length };
        let stopped = |limit| {
            let limit = task.other_limit().unwrap_or(limit);
            SolveError::without_bound(Some(farthest), run.explored(), limit)
        };
        SampleResult { result: path.map(sample).map_err(stopped), exceeded_budget }
    }

    /// The path is a shortest one if the board's distance is known or is in a full table.
    fn path_to(
        &self,
        board: &Board,
        solver: &Solver,
        task: &Task<'_>,
    ) -> Result<Vec<Move>, SolveError> {
        let puzzle = self.solved.starting_at(board.clone());
        let mut run = solver.new_run(&puzzle, None, task);
        let plan = match self.plan.states_for_path(&puzzle) {
            None => Plan::proof(&puzzle),
            Some(states) => {
                run.limit_states(states);
                Plan::of(Algorithm::Beam, &puzzle)
            }
        };
        match solver.run_steps(&mut run, &plan, Role::ALL) {
            // Only the beam's own state limit gives the same path on every machine.
            Err(limit) if !run.is_proven() && (plan.needs_proof() || limit != Limit::States) => {
                Err(SolveError::without_bound(self.recipe.length, run.explored(), limit))
            }
            _ => Ok(inverse(run.path().expect("the search has finished"))),
        }
    }
}
