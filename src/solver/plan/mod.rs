//! What to run for a puzzle, in which order, and how costly that is. All such choices are made here,
//! and nothing else in the solver asks how large a board is.

mod effort;
mod goals;
mod scale;
mod shuffle;
mod step;

pub(crate) use self::effort::Effort;
pub(super) use self::scale::Scale;
pub(super) use self::shuffle::{Ascent, BRIEF_CELLS, Shuffle};
#[cfg(feature = "server")]
pub(super) use self::step::NARROW_BEAM;
pub(super) use self::step::{Engine, Step};
use self::step::{only, step};
use super::{Method, SolveError};
#[cfg(feature = "server")]
use crate::limits::Aim;
use crate::puzzle::{MoveOrder, Puzzle, Replay};
use crate::search::Algorithm;
use crate::search::textbook::{Settings, Strategy};
use crate::tables::{FullTables, Packed, PatternHeuristic};

/// Each two moves between the proven bound and a known path make the proof about six times as long.
/// A wider gap than this will not close.
const CLOSABLE_GAP: usize = 8;

/// Steps for one puzzle, which are taken in turn until its path is proven.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub steps: &'static [Step],
    pub order: MoveOrder,
    pub textbook: Option<(Strategy, Settings)>,
    algorithm: Algorithm,
}

/// Nearly every such board is proven, so the proof gets nearly all of the time.
const AUTO_MEDIUM: [Step; 3] =
    [step(Engine::IdaStar, 0.92), step(Engine::Reduction, 1.0), step(Engine::Beam, 1.0)];

/// A short try proves an easy board, and a short beam shows whether a longer one could succeed.
const AUTO_LARGE: [Step; 6] = [
    step(Engine::Fetch, 1.0),
    step(Engine::IdaStar, 0.03),
    step(Engine::Reduction, 1.0),
    step(Engine::Beam, 0.03),
    step(Engine::IdaStar, 0.85).if_gap_is_at_most(CLOSABLE_GAP),
    step(Engine::Beam, 1.0),
];

const AUTO_HUGE: &[Step] = AUTO_LARGE.split_at(1).1;

const BEAM: [Step; 2] = [step(Engine::Reduction, 1.0), step(Engine::Beam, 1.0)];

/// The true length shows a student how far off a search was.
const TEXTBOOK_SMALL: [Step; 2] = [step(Engine::Measure, 1.0), step(Engine::Textbook, 1.0)];
const TEXTBOOK: [Step; 2] = [step(Engine::Estimate, 1.0), step(Engine::Textbook, 1.0)];

impl Plan {
    /// The plan, or the answer if nothing needs to run.
    #[inline(always)]
    pub fn new(puzzle: &Puzzle, method: &Method) -> Result<Self, SolveError> {
        method.check()?;
        if let Some(moves) = method.known_path.as_ref().filter(|it| !puzzle.is_solved_by(it)) {
            let first_illegal = Replay::of(puzzle.start(), moves).first_illegal();
            return Err(SolveError::InvalidPath { first_illegal });
        }
        Self::choose(puzzle, method)
    }

    #[inline(always)]
    fn choose(puzzle: &Puzzle, method: &Method) -> Result<Self, SolveError> {
        if !puzzle.is_solvable() {
            return Err(SolveError::Unsolvable);
        }
        let (algorithm, scale) = (method.chosen(), Scale::of(puzzle.size()));
        // The tuned breadth-first search keeps no counters.
        let is_tuned_bfs = algorithm == Algorithm::Bfs && !method.textbook.is_watched();
        let strategy = method.strategy();
        let steps: &[Step] = match (strategy.filter(|_| !is_tuned_bfs), scale) {
            (Some(_), Scale::Small) => &TEXTBOOK_SMALL,
            (Some(_), _) => &TEXTBOOK,
            (None, _) => tuned(algorithm, puzzle)?,
        };
        let textbook = strategy.map(|strategy| (strategy, method.textbook));
        Ok(Self { steps, order: method.order, textbook, algorithm })
    }

    /// The quickest way to a shortest path, with nothing to fall back on.
    pub fn proof(puzzle: &Puzzle) -> Result<Self, SolveError> {
        let is_small = Scale::of(puzzle.size()) == Scale::Small;
        let algorithm = if is_small { Algorithm::Table } else { Algorithm::IdaStar };
        Self::choose(puzzle, &Method { algorithm, ..Method::default() })
    }

    #[cfg(feature = "server")]
    pub fn effort(&self) -> Effort {
        self.steps.iter().map(Step::effort).fold(Effort::Instant, Effort::max)
    }

    /// Whether most of its time is meant for an exact search.
    #[cfg(feature = "server")]
    pub fn counts_on_a_proof(&self) -> bool {
        let is_main =
            |step: &&Step| step.engine != Engine::Fetch && step.effort() == Effort::Search;
        let first = self.steps.iter().find(is_main);
        first.is_some_and(|step| step.aim() == Aim::Prove && !step.is_a_short_try())
    }

    /// Whether a path that is not proven is no answer.
    pub fn needs_proof(&self) -> bool {
        self.algorithm == Algorithm::IdaStar
    }

    /// What to call a step's paths. An algorithm that was named gets the credit for all of them,
    /// unless A* stands in for it.
    pub fn label(&self, step: &Step) -> Algorithm {
        let is_own = self.algorithm == Algorithm::Auto || step.engine == Engine::AStar;
        if is_own { step.label() } else { self.algorithm }
    }
}

/// For an algorithm that is no textbook search.
fn tuned(algorithm: Algorithm, puzzle: &Puzzle) -> Result<&'static [Step], SolveError> {
    use Algorithm::*;
    Ok(match (algorithm, Scale::of(puzzle.size())) {
        (Table, Scale::Medium | Scale::Large | Scale::Huge) => return Err(SMALL_ONLY),
        (Bfs, Scale::Large | Scale::Huge) => return Err(MEDIUM_AT_MOST),
        (Given, _) => return Err(SolveError::NotASearch),
        (Dfs | Iddfs | Ucs | Greedy | AStar, _) => unreachable!("{algorithm} has a strategy"),
        _ if puzzle.has_many_goals() => goals::steps(algorithm, puzzle),
        (Auto | Table, Scale::Small) => const { &only(Engine::Table) },
        (Auto, Scale::Medium) => &AUTO_MEDIUM,
        (Auto, Scale::Large) => &AUTO_LARGE,
        (Auto, Scale::Huge) => AUTO_HUGE,
        (Bfs, _) => const { &only(Engine::Bfs) },
        (IdaStar, Scale::Large) => {
            const { &[step(Engine::Fetch, 1.0), step(Engine::IdaStar, 1.0)] }
        }
        (IdaStar, _) => const { &only(Engine::IdaStar) },
        (Beam, _) => &BEAM,
        (Reduction, _) => const { &only(Engine::Reduction) },
    })
}

const SMALL_ONLY: SolveError = SolveError::TooLarge { max_cells: FullTables::MAX_CELLS };
const MEDIUM_AT_MOST: SolveError = SolveError::TooLarge { max_cells: Packed::MAX_CELLS };

/// Whether all shortest paths can be listed.
pub(super) fn check_listing(puzzle: &Puzzle) -> Result<(), SolveError> {
    match Scale::of(puzzle.size()) {
        _ if !puzzle.is_solvable() => Err(SolveError::Unsolvable),
        _ if puzzle.has_many_goals() => Err(SolveError::ManyGoals),
        Scale::Small | Scale::Medium | Scale::Large => Ok(()),
        Scale::Huge => Err(SolveError::TooLarge { max_cells: PatternHeuristic::MAX_CELLS }),
    }
}
