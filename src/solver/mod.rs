//! Makes a [`Plan`] for a puzzle and takes a [`Run`] through it. Nothing here knows of JSON or tokio.

#[cfg(feature = "server")]
mod batch;
mod builder;
mod error;
mod goals;
mod hint;
mod method;
mod options;
mod plan;
mod proof;
mod scramble;
#[cfg(feature = "server")]
mod service;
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
#[cfg(feature = "server")]
pub(crate) use self::plan::Effort;
use self::plan::{Engine, Plan, Step};
pub use self::scramble::{Recipe, Scramble};
pub use self::shortest_paths::ShortestPaths;
pub use self::verdict::Verdict;
use crate::limits::{Budget, Limit};
use crate::puzzle::{Move, Puzzle};
use crate::search::textbook::{Settings, Strategy};
use crate::search::{Commons, Run, Solution, beam, bfs, idastar, matching, reduction, textbook};
use crate::tables::{FullTables, Supply, TablesError};

/// Solves puzzles. It builds its tables on first need and keeps them, so make one and share it.
pub struct Solver {
    full: FullTables,
    patterns: Supply,
    commons: Commons,
}

impl Solver {
    /// A solver with the built-in tables, which never touches the disk.
    pub fn new() -> Self {
        Self::builder().build_with(None)
    }

    /// A solver that also uses the large 4x4 tables, which `slidesolve tables build DIR` makes.
    ///
    /// # Errors
    /// If the tables in `dir` are missing, damaged or of another format.
    pub fn with_tables(dir: impl AsRef<Path>) -> Result<Self, TablesError> {
        Self::builder().tables(dir.as_ref()).build()
    }

    /// For a solver with a cache or a memory limit.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// Finds a path from the puzzle's start to its goal.
    ///
    /// # Errors
    /// If the puzzle is unsolvable, if the options do not fit it or each other, or if they name an
    /// exact algorithm that is stopped.
    pub fn solve(&self, puzzle: &Puzzle, options: &Options) -> Result<Solution, SolveError> {
        self.solve_within(puzzle, &options.method, &options.budget())
    }

    pub(crate) fn solve_within(
        &self,
        puzzle: &Puzzle,
        method: &Method,
        budget: &Budget,
    ) -> Result<Solution, SolveError> {
        let plan = Plan::new(puzzle, method)?;
        // Made in place: a copy of it would show in the table's time.
        let mut run = Run::new(puzzle, budget, &self.commons);
        if let Some(moves) = &method.known_path {
            run.offer(moves.clone());
        }
        let outcome = self.advance(&mut run, &plan, |_| true);
        conclude(&mut run, &plan, outcome)
    }

    fn start<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        known_path: Option<&[Move]>,
        budget: &'a Budget,
    ) -> Run<'a> {
        let mut run = Run::new(puzzle, budget, &self.commons);
        if let Some(moves) = known_path {
            run.offer(moves.to_vec());
        }
        run
    }

    /// Takes those of the plan's steps that are `wanted`, and says how the last one ended.
    fn advance(
        &self,
        run: &mut Run<'_>,
        plan: &Plan,
        wanted: impl Fn(&Step) -> bool,
    ) -> Result<(), Limit> {
        let mut outcome = Ok(());
        for step in plan.steps {
            if wanted(step) && step.is_of_use(run) {
                run.hand_to(plan.label(step), step.aim());
                outcome = match step.time(run) {
                    Some(time) => run.within(time, |run| self.drive(step.engine, plan, run)),
                    None => self.drive(step.engine, plan, run),
                };
            }
        }
        outcome
    }

    fn drive(&self, engine: Engine, plan: &Plan, run: &mut Run<'_>) -> Result<(), Limit> {
        let needs_a_core = !matches!(engine, Engine::Table | Engine::Matched(_));
        let _core = needs_a_core.then(|| run.cores().claim());
        match engine {
            Engine::Table | Engine::TableOfEach => {
                let (moves, explored) = self.full.solve(run.puzzle());
                run.recall(moves, explored);
            }
            Engine::Bfs => bfs::solve(run, plan.order)?,
            Engine::Textbook => {
                let (strategy, settings) = plan.textbook.expect("the plan names one");
                textbook::solve(run, strategy, plan.order, settings)?;
            }
            Engine::Measure => run.raise_bound(self.full.solve(run.puzzle()).0.len()),
            Engine::Estimate => run.raise_bound(matching::lower_bound(run.puzzle())),
            Engine::Fetch => self.fetch_tables(run)?,
            Engine::IdaStar => self.with_best_search(run, idastar::solve)?,
            Engine::Reduction => reduction::solve(run),
            Engine::Beam => beam::improve(run)?,
            Engine::Matched(algorithm) => self.solve_matched(algorithm, run)?,
            Engine::EachGoal => self.prove_each_goal(run)?,
            Engine::AStar => textbook::solve(run, Strategy::AStar, plan.order, Settings::FASTEST)?,
        }
        Ok(())
    }
}

/// The run's path or, if it has none that will do, what stopped it.
fn conclude(
    run: &mut Run<'_>,
    plan: &Plan,
    outcome: Result<(), Limit>,
) -> Result<Solution, SolveError> {
    let solution = (run.is_proven() || !plan.needs_proof()).then(|| run.solution()).flatten();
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
