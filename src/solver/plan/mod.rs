//! The planner. It chooses the search engines for a puzzle, their order and their shares of the
//! budget, and decides when to wait for pattern databases. The rest of the solver executes its
//! plans.

mod batch;
mod cost;
mod databases;
mod review;
mod scramble;
mod selection;
mod size_class;
mod step;
mod steps;
#[cfg(test)]
mod tests;
mod tuning;

pub(super) use self::batch::{Batch, Job, is_too_late_for_first_path};
pub(crate) use self::cost::{CostClass, CostEstimate};
pub(super) use self::databases::{Allowance, DatabasePlan};
pub(super) use self::review::{ReviewPlan, wrong_answer_roles};
pub(super) use self::scramble::{ScramblePlan, WalkPlan};
pub(super) use self::selection::{SelectionPlan, learned_beam_share};
pub(super) use self::size_class::SizeClass;
pub(super) use self::step::{Engine, PlanStep, Role};
pub(super) use self::tuning::{
    MAX_RANDOM_WALK_MOVES, MAX_UNBUDGETED_CELLS, MAX_UNBUDGETED_MOVES, REPRODUCIBLE_FIRST_TRY,
};
use super::{Method, SolveError};
use crate::puzzle::{Metric, MoveOrder, Puzzle, Replay};
use crate::search::Algorithm;
use crate::search::textbook::{Strategy, TextbookOptions};
use crate::tables::{Demand, PatternHeuristic};

/// The steps for one puzzle. They run in order until the path is proven shortest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub steps: &'static [PlanStep],
    pub order: MoveOrder,
    /// Whether a proven path must still be replaced by the first shortest path in `order`.
    pub needs_ordering: bool,
    pub textbook: Option<(Strategy, TextbookOptions)>,
    algorithm: Algorithm,
    size_class: SizeClass,
    max_demand: Demand,
}

impl Plan {
    /// Fails if the options are invalid or the puzzle is unsolvable. Neither check needs a search.
    #[inline(always)]
    pub fn new(puzzle: &Puzzle, method: &Method) -> Result<Self, SolveError> {
        method.check()?;
        if let Some(moves) = method.known_path.as_ref().filter(|moves| !puzzle.is_solved_by(moves))
        {
            let first_illegal = Replay::of(puzzle, moves).first_illegal();
            return Err(SolveError::InvalidPath { first_illegal });
        }
        Self::choose(puzzle, method)
    }

    #[inline(always)]
    fn choose(puzzle: &Puzzle, method: &Method) -> Result<Self, SolveError> {
        let is_single_tile = *puzzle.metric() == Metric::SingleTile;
        if !is_single_tile {
            method.check_metric(puzzle.metric())?;
        }
        if !puzzle.is_solvable() {
            return Err(SolveError::Unsolvable);
        }
        let (mut algorithm, strategy) = (method.effective_algorithm(), method.strategy());
        // The optimized breadth-first search has no counters and no trace.
        let is_optimized_bfs =
            algorithm == Algorithm::Bfs && !method.textbook.wants_report() && is_single_tile;
        let size_class = SizeClass::of(puzzle);
        // Above 9 cells, a breadth-first search for a custom order would soon run out of memory.
        if is_optimized_bfs && method.algorithm == Algorithm::Auto && size_class > SizeClass::Small
        {
            algorithm = Algorithm::IdaStar;
        }
        let steps = match strategy.filter(|_| !is_optimized_bfs) {
            Some(_) => steps::textbook(puzzle),
            None => steps::optimized(algorithm, puzzle)?,
        };
        // If the goal allows the blank in several cells, each cell needs different databases. An
        // optional demand keeps their builds from evicting each other.
        let max_demand =
            if puzzle.has_wildcard_blank() { Demand::Optional } else { Demand::Required };
        let textbook = strategy.map(|strategy| (strategy, method.textbook));
        let needs_ordering = method.order.is_some()
            && method.known_path.is_none()
            && match algorithm {
                Algorithm::Auto => size_class > SizeClass::Small,
                Algorithm::IdaStar => method.textbook.heuristic.is_none(),
                _ => false,
            };
        let order = method.order.unwrap_or_default();
        Ok(Self { steps, order, needs_ordering, textbook, algorithm, size_class, max_demand })
    }

    /// The fastest plan that proves a shortest path. It has no fallback if the proof is stopped.
    pub fn proof(puzzle: &Puzzle) -> Self {
        let is_small = SizeClass::of(puzzle) == SizeClass::Small;
        Self::of(if is_small { Algorithm::Auto } else { Algorithm::IdaStar }, puzzle)
    }

    /// The plan for an algorithm with default options. The puzzle must be solvable and small enough
    /// for the algorithm.
    pub fn of(algorithm: Algorithm, puzzle: &Puzzle) -> Self {
        let plan = Self::choose(puzzle, &Method { algorithm, ..Method::default() });
        plan.expect("the puzzle is solvable, and the algorithm takes its size")
    }

    /// The plan that an [`Engine::NearbyGoal`] step runs for the single goal that it has chosen.
    pub fn for_nearby_goal(&self, puzzle: &Puzzle, algorithm: Algorithm) -> Self {
        Self { max_demand: self.max_demand, ..Self::of(algorithm, puzzle) }
    }

    /// Whether only a proven path counts as an answer.
    pub fn needs_proof(&self) -> bool {
        self.algorithm == Algorithm::IdaStar
    }

    /// The algorithm that a reply reports for a step's paths. It is the requested algorithm, unless
    /// the request was for `auto`, or A* runs in place of IDA* for a large goal set.
    pub fn reported_algorithm(&self, step: &PlanStep) -> Algorithm {
        let reports_engine = self.algorithm == Algorithm::Auto || step.engine == Engine::AStar;
        if reports_engine { step.engine.reported_algorithm() } else { self.algorithm }
    }

    /// Whether a full table answers the puzzle, which needs no budget.
    pub fn is_table_answer(&self) -> bool {
        self.steps[0].role == Role::TableAnswer
    }

    /// The strongest demand that a step may make of the database cache. A reproducible step always
    /// uses the databases, or never does if this is [`Demand::None`].
    pub fn max_demand(&self, step: &PlanStep, is_reproducible: bool) -> Demand {
        // The goals could need up to six large databases, each of which takes seconds to build.
        let needs_many_sets =
            step.engine == Engine::EachGoal && self.max_demand == Demand::Optional;
        match (step.role, self.size_class) {
            (Role::QuickTry, _) | (_, SizeClass::Huge) => Demand::None,
            (_, SizeClass::Large) if needs_many_sets => Demand::None,
            _ if is_reproducible => Demand::Required,
            (Role::Prepare, _) | (_, SizeClass::Small | SizeClass::Medium) => self.max_demand,
            (_, SizeClass::Large) => Demand::None,
        }
    }
}

/// Checks that all shortest paths of a puzzle can be listed.
pub(super) fn check_listing(puzzle: &Puzzle) -> Result<(), SolveError> {
    match SizeClass::of(puzzle) {
        _ if *puzzle.metric() != Metric::SingleTile => {
            Err(SolveError::metric_unsupported(puzzle.metric(), "a list of all shortest paths"))
        }
        _ if !puzzle.is_solvable() => Err(SolveError::Unsolvable),
        _ if puzzle.has_many_goals() => Err(SolveError::ManyGoals),
        SizeClass::Huge => Err(SolveError::TooLarge { max_cells: PatternHeuristic::MAX_CELLS }),
        _ => Ok(()),
    }
}
