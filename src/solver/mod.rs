//! The solver. It makes a [`Plan`] for a puzzle, and executes the plan's steps on a [`Run`].
//! Nothing here depends on JSON or tokio.

mod batch;
mod builder;
mod error;
mod goals;
mod hint;
mod method;
mod options;
mod order;
mod plan;
mod preload;
mod proof;
mod review;
mod scramble;
mod selection;
mod shortest_paths;
#[cfg(test)]
mod tests;
mod verdict;

use std::fmt;
use std::path::Path;

pub use self::builder::SolverBuilder;
pub use self::error::SolveError;
pub use self::hint::{Choice, Hint};
pub(crate) use self::method::Method;
pub use self::options::Options;
pub(crate) use self::plan::{CostClass, CostEstimate};
use self::plan::{Engine, Plan, PlanStep, Role};
pub use self::review::Review;
pub(crate) use self::scramble::{BoardSet, PendingBoard, Sample, SampleResult};
pub use self::scramble::{Recipe, Sampling, Scramble};
pub use self::shortest_paths::ShortestPaths;
pub(crate) use self::verdict::Scope;
pub use self::verdict::Verdict;
use crate::limits::{Budget, Limit, Task};
use crate::puzzle::{Metric, Move, MoveOrder, Puzzle};
use crate::search::idastar::BoundedSearch;
use crate::search::textbook::{Strategy, TextbookOptions};
use crate::search::{Resources, Run, Solution, beam, bfs, idastar, matching, reduction, textbook};
use crate::tables::{DatabaseCache, FullTables, TablesError};

/// Solves puzzles. A solver builds its tables on first use and keeps them, so create one and share
/// it between threads.
pub struct Solver {
    full: FullTables,
    pub(crate) databases: DatabaseCache,
    pub(crate) resources: Resources,
}

impl Solver {
    /// A solver with the built-in tables, which never uses the disk.
    pub fn new() -> Self {
        Self::builder().build_with(None)
    }

    /// A solver that also uses the large 4x4 tables, which `slidesolve tables build DIR` writes.
    ///
    /// # Errors
    /// If the tables in `dir` are missing, damaged or of another format.
    pub fn with_tables(dir: impl AsRef<Path>) -> Result<Self, TablesError> {
        Self::builder().tables(dir.as_ref()).build()
    }

    /// Configures a solver with a cache, a memory limit or several threads.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Finds a path from the puzzle's start to its goal.
    ///
    /// # Errors
    /// If the puzzle is unsolvable, if the options do not apply to it or conflict with each other,
    /// or if IDA* or a textbook search is stopped before it finishes.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Solution, SolveError> {
        let puzzle = &options.puzzle_with_metric(puzzle);
        options.with_task(self, |task| self.solve_with_task(puzzle, &options.method, task))
    }

    /// A task that this solver's scheduler manages.
    pub(crate) fn task(&self, budget: Budget) -> Task<'_> {
        Task::new(budget, Some(&self.resources.scheduler))
    }

    pub(crate) fn solve_with_task(
        &self,
        puzzle: &Puzzle,
        method: &Method,
        task: &Task<'_>,
    ) -> Result<Solution, SolveError> {
        let plan = Plan::new(puzzle, method)?;
        // This duplicates `Self::new_run`, because returning the `Run` from a function would copy
        // it and slow table answers down.
        let mut run = Run::new(puzzle, task, &self.resources);
        if let Some(moves) = &method.known_path {
            run.offer(moves.clone());
        }
        run.require_ordering(plan.needs_ordering);
        run.start_reporting();
        let outcome = self.run_steps(&mut run, &plan, Role::ALL);
        into_result(&mut run, &plan, outcome)
    }

    fn new_run<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        known_path: Option<&[Move]>,
        task: &'a Task<'a>,
    ) -> Run<'a> {
        let mut run = Run::new(puzzle, task, &self.resources);
        if let Some(moves) = known_path {
            run.offer(moves.to_vec());
        }
        run
    }

    /// Searches for a proof that starts from what a neighbouring board has shown: a path, if there
    /// is one, and a lower bound.
    fn prove_within_bounds(
        &self,
        run: &mut Run<'_>,
        known_path: Option<Vec<Move>>,
        lower_bound: usize,
    ) -> Result<(), Limit> {
        known_path.into_iter().for_each(|moves| run.offer(moves));
        run.raise_bound(lower_bound);
        if run.is_proven() {
            return Ok(());
        }
        let plan = Plan::proof(run.puzzle());
        // Listing the goal boards is slow, and a review or an ordering repeats it many times.
        if plan.steps.iter().any(|step| step.engine == Engine::EachGoal) {
            let outcome = run.count_without_polling(run.puzzle().goal_count() as u64);
            outcome.inspect_err(|&limit| run.record_stop(limit))?;
        }
        self.run_steps(run, &plan, Role::ALL)
    }

    /// Runs the plan's steps that have one of the `roles` and can still improve the run. Returns
    /// the result of the last step that ran.
    #[inline]
    fn run_steps(&self, run: &mut Run<'_>, plan: &Plan, roles: &[Role]) -> Result<(), Limit> {
        // The IDA* steps share one search, so each continues where the previous one stopped.
        let (mut outcome, mut proof) = (Ok(()), None);
        for (index, step) in plan.steps.iter().enumerate() {
            // Release the search's memory and tables as soon as no step needs them.
            proof
                .take_if(|_| plan.steps[index..].iter().all(|step| step.engine != Engine::IdaStar));
            if roles.contains(&step.role) && step.is_useful(run) {
                run.begin_search(plan.reported_algorithm(step), step.activity());
                let share = step.share_of(run);
                outcome = run.with_share(share, |run| self.run_step(run, plan, step, &mut proof));
                // A preview is expected to use up its share, so that is not why the run stopped.
                if let Err(limit) = outcome
                    && step.role != Role::Preview
                {
                    run.record_stop(limit);
                }
            }
        }
        drop(proof);
        if run.is_proven() && !run.is_finished() && roles.contains(&Role::Prove) {
            outcome = self.order_path(run, plan.order).inspect_err(|&limit| run.record_stop(limit));
        }
        outcome
    }

    fn run_step<'a, 'run: 'a>(
        &'a self,
        run: &mut Run<'run>,
        plan: &Plan,
        step: &PlanStep,
        proof: &mut Option<Box<dyn BoundedSearch + 'a>>,
    ) -> Result<(), Limit> {
        let is_reproducible = run.is_reproducible();
        let max_demand = || plan.max_demand(step, is_reproducible);
        match step.engine {
            Engine::Table => {
                let (moves, explored) = self.full.solve(run.puzzle());
                run.set_table_answer(moves, explored);
            }
            Engine::TableBound => run.raise_bound(self.full.distance(run.puzzle())),
            Engine::HeuristicBound => run.raise_bound(matching::lower_bound(run.puzzle())),
            Engine::Reduction => reduction::solve(run),
            Engine::Bfs => bfs::solve(run, plan.order)?,
            Engine::Textbook => {
                let (strategy, options) = plan.textbook.expect("the plan has a textbook search");
                textbook::solve(run, strategy, plan.order, options)?;
            }
            Engine::AStar => fastest_textbook_search(run, Strategy::AStar)?,
            Engine::CostIdaStar => fastest_textbook_search(run, Strategy::IdaStar)?,
            Engine::SingleTilePath => offer_single_tile_path(run)?,
            Engine::CheapestPath => cheapest_path(run)?,
            Engine::CheapestPathBound => {
                // This search has a run of its own, so that its states are not counted.
                let mut exact = self.new_run(run.puzzle(), None, run.task());
                cheapest_path(&mut exact)?;
                run.raise_bound(exact.lower_bound());
            }
            Engine::GoalSetIdaStar => idastar::solve_without_tables(run)?,
            // The search that runs during the wait returns the first shortest path in move order,
            // so that a scramble does not depend on when the databases become ready.
            Engine::Databases => {
                drop(self.request_databases(run, max_demand(), &idastar::solve_in_order)?)
            }
            Engine::IdaStar => self.continue_proof(proof, run, max_demand())?,
            // A build that finishes sooner is worth more than a wider beam.
            Engine::Beam if self.databases.needs_idle_cores() => {
                run.without_helpers(beam::improve)?
            }
            Engine::Beam => beam::improve(run)?,
            Engine::EachGoal => self.prove_each_goal(max_demand(), run)?,
            Engine::NearbyGoal(algorithm) => self.solve_matched(algorithm, plan, run)?,
        }
        Ok(())
    }
}

fn fastest_textbook_search(run: &mut Run<'_>, strategy: Strategy) -> Result<(), Limit> {
    textbook::solve(run, strategy, MoveOrder::default(), TextbookOptions::FASTEST)
}

fn offer_single_tile_path(run: &mut Run<'_>) -> Result<(), Limit> {
    let single_tile = run.puzzle().clone().with_metric(Metric::SingleTile);
    let path = run.with_sub_run(&single_tile, |sub_run| {
        idastar::solve_without_tables(sub_run)?;
        Ok(sub_run.path().expect("a proven run has a path").to_vec())
    })?;
    run.offer(path);
    Ok(())
}

fn cheapest_path(run: &mut Run<'_>) -> Result<(), Limit> {
    run.without_budget(|run| fastest_textbook_search(run, Strategy::AStar))
}

/// The run's solution, or the limit that kept it from finding an acceptable one.
fn into_result(
    run: &mut Run<'_>,
    plan: &Plan,
    outcome: Result<(), Limit>,
) -> Result<Solution, SolveError> {
    let is_acceptable =
        run.is_finished() || !plan.needs_proof() || run.task().budget.is_interrupted();
    let solution = is_acceptable.then(|| run.take_solution()).flatten();
    solution.ok_or_else(|| SolveError::stopped(run, outcome.err().unwrap_or(Limit::Time)))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
