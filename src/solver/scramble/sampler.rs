//! Completes the drafts of a set: finds the board of a walk, and the path to a board.

use std::time::Duration;

use super::{Recipe, Sampling, inverse};
use crate::limits::{Activity, Limit, Task};
use crate::puzzle::{Board, Move, Puzzle, Random};
use crate::search::Algorithm;
use crate::solver::plan::{Plan, Role, ScramblePlan, WalkPlan};
use crate::solver::{SolveError, Solver};

/// One board of a set, before the work that may need a budget.
pub(crate) enum Draft {
    Board(Board),
    /// Without a `sampling`, the walk is measured if its budget allows, and otherwise constructed.
    Walk {
        index: usize,
        sampling: Option<Sampling>,
    },
}

pub(crate) struct Sample {
    pub board: Board,
    /// The moves from the goal to the board, if the recipe asks for them.
    pub path: Option<Vec<Move>>,
    pub(super) is_constructed: bool,
}

pub(crate) struct Attempt {
    pub(super) result: Result<Sample, SolveError>,
    /// Whether a measured walk exceeded its budget.
    pub(super) has_missed: bool,
}

#[derive(Clone)]
pub(crate) struct Sampler {
    solved: Puzzle,
    recipe: Recipe,
    plan: ScramblePlan,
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
    pub(super) fn new(recipe: &Recipe, plan: ScramblePlan) -> Self {
        Self { solved: Puzzle::solved(recipe.goal.clone()), recipe: recipe.clone(), plan }
    }

    pub(super) fn puzzle(&self, start: Board) -> Puzzle {
        self.solved.starting_at(start)
    }

    pub(super) fn random(&self, index: usize) -> Random {
        // Hashing the seed keeps the sets of consecutive seeds from sharing walks.
        let (seed, hashed) = (self.recipe.seed, Random::new(self.recipe.seed).next_u64());
        Random::new(if index == 0 { seed } else { hashed ^ index as u64 })
    }

    pub fn needs_search(&self, draft: &Draft) -> bool {
        let needs_path = self.recipe.wants_path && !self.plan.has_paths_in_table();
        matches!(draft, Draft::Walk { .. }) || needs_path
    }

    /// The time that a task must set aside when it begins, if it completes this many drafts.
    pub fn time_for_constructing(&self, drafts: usize, task: &Task<'_>) -> Duration {
        let ScramblePlan::Search(plan) = self.plan else { return Duration::ZERO };
        plan.time_for_constructing(drafts, self.solved.size(), task.budget.remaining())
    }

    pub fn complete(
        &self,
        draft: Draft,
        solver: &Solver,
        task: &Task<'_>,
        time_for_constructing: Duration,
    ) -> Attempt {
        task.start_next_board();
        match (draft, self.plan) {
            (Draft::Walk { index, sampling }, ScramblePlan::Search(plan)) => {
                let walker = Walker {
                    solver,
                    plan: WalkPlan { sampling, ..plan },
                    random: self.random(index),
                    farthest: 0,
                };
                self.walk(index, walker, task, time_for_constructing)
            }
            (Draft::Walk { .. }, _) => unreachable!("only a search has walks"),
            (Draft::Board(board), _) => {
                let path = self.recipe.wants_path.then(|| self.path_to(&board, solver, task));
                let sample = |path| Sample { board, path, is_constructed: false };
                Attempt { result: path.transpose().map(sample), has_missed: false }
            }
        }
    }

    fn walk(
        &self,
        index: usize,
        mut walker: Walker<'_>,
        task: &Task<'_>,
        time_for_constructing: Duration,
    ) -> Attempt {
        let (plan, mut run) = (walker.plan, walker.solver.new_run(&self.solved, None, task));
        run.begin_search(Algorithm::IdaStar, Activity::Proving);
        let measured = (plan.sampling != Some(Sampling::Constructed)).then(|| {
            walker.wait_for_databases(&mut run, time_for_constructing);
            run.with_share(plan.measured_share(&run, time_for_constructing), |run| {
                walker.measured_walk(run)
            })
        });
        // Under a state limit, no other limit may decide which boards are in the set.
        let has_missed = matches!(measured, Some(Err(Limit::Time | Limit::States)))
            && task.other_limit().is_none();
        let measured = measured.filter(|_| !has_missed || plan.sampling.is_some());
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
        // After the first walk, the set has reached the distance.
        let farthest = if index == 0 { walker.farthest } else { plan.length };
        let stopped = |limit| {
            let limit = task.other_limit().unwrap_or(limit);
            SolveError::scramble_stopped(Some(farthest), run.explored(), limit)
        };
        Attempt { result: path.map(sample).map_err(stopped), has_missed }
    }

    /// The path is a shortest one if the board's distance is known or is in a full table.
    fn path_to(
        &self,
        board: &Board,
        solver: &Solver,
        task: &Task<'_>,
    ) -> Result<Vec<Move>, SolveError> {
        let puzzle = self.puzzle(board.clone());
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
                Err(SolveError::scramble_stopped(self.recipe.length, run.explored(), limit))
            }
            _ => Ok(inverse(run.path().expect("the search has finished"))),
        }
    }
}
