//! What to run for a puzzle, in which order, and how costly that is. All such choices are made here,
//! and nothing else in the solver asks how large a board is.

use std::time::Duration;

use super::{Method, Recipe, SolveError};
use crate::limits::Aim;
use crate::puzzle::{MoveOrder, Puzzle, Replay, Size};
use crate::search::{Algorithm, Run};
use crate::tables::{FullTables, Heuristic, Packed};

/// Each two moves between the proven bound and a known path make the proof about six times as long.
/// A wider gap than this will not close.
const CLOSABLE_GAP: usize = 8;
/// About what the narrowest beam takes on a small board, where it nearly halves the reduction's path.
pub(super) const NARROW_BEAM: Duration = Duration::from_micros(250);

/// What a board's size makes possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scale {
    /// Every answer is in the table.
    Small,
    /// It fits in a word, and its pattern databases are built in under a second.
    Medium,
    /// Its pattern databases take seconds, and prove only some boards.
    Large,
    /// Only easy boards can be proven.
    Huge,
}

/// Something that works on a run. Each is a file in `search` or `tables`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    Table,
    Bfs,
    /// Gets the pattern databases that later steps do not wait for.
    Fetch,
    IdaStar,
    Reduction,
    Beam,
}

/// How long a piece of work can take, which decides where a server runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// Microseconds.
    Instant,
    /// Milliseconds, whatever the budget.
    Brief,
    /// Up to the whole budget, and brief once that is spent.
    Search,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub engine: Engine,
    /// Its fraction of the time that is left.
    share: f64,
    /// It runs only if the best path is at most this much longer than the bound.
    max_gap: usize,
}

/// Steps for one puzzle, which are taken in turn until its path is proven.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub steps: &'static [Step],
    pub order: MoveOrder,
    algorithm: Algorithm,
}

const fn step(engine: Engine, share: f64) -> Step {
    Step { engine, share, max_gap: usize::MAX }
}

const fn only(engine: Engine) -> [Step; 1] {
    [step(engine, 1.0)]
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
    Step { max_gap: CLOSABLE_GAP, ..step(Engine::IdaStar, 0.85) },
    step(Engine::Beam, 1.0),
];

const AUTO_HUGE: &[Step] = AUTO_LARGE.split_at(1).1;

const BEAM: [Step; 2] = [step(Engine::Reduction, 1.0), step(Engine::Beam, 1.0)];

impl Plan {
    /// The plan, or the answer if nothing needs to run.
    pub fn new(puzzle: &Puzzle, method: &Method) -> Result<Self, SolveError> {
        method.check()?;
        if let Some(moves) = method.known_path.as_ref().filter(|it| !puzzle.is_solved_by(it)) {
            let first_illegal = Replay::of(puzzle.start(), moves).first_illegal();
            return Err(SolveError::InvalidPath { first_illegal });
        }
        Self::choose(puzzle, method)
    }

    fn choose(puzzle: &Puzzle, method: &Method) -> Result<Self, SolveError> {
        if !puzzle.is_solvable() {
            return Err(SolveError::Unsolvable);
        }
        let algorithm = match method.algorithm {
            Algorithm::Auto if method.order != MoveOrder::default() => Algorithm::Bfs,
            algorithm => algorithm,
        };
        let steps: &[Step] = match (algorithm, Scale::of(puzzle.size())) {
            (Algorithm::Auto | Algorithm::Table, Scale::Small) => const { &only(Engine::Table) },
            (Algorithm::Auto, Scale::Medium) => &AUTO_MEDIUM,
            (Algorithm::Auto, Scale::Large) => &AUTO_LARGE,
            (Algorithm::Auto, Scale::Huge) => AUTO_HUGE,
            (Algorithm::Table, _) => return Err(SMALL_ONLY),
            (Algorithm::Bfs, Scale::Small | Scale::Medium) => const { &only(Engine::Bfs) },
            (Algorithm::Bfs, _) => return Err(MEDIUM_AT_MOST),
            (Algorithm::IdaStar, scale) => scale.idastar(),
            (Algorithm::Beam, _) => &BEAM,
            (Algorithm::Reduction, _) => const { &only(Engine::Reduction) },
            (Algorithm::Given, _) => return Err(SolveError::NotASearch),
        };
        Ok(Self { steps, order: method.order, algorithm })
    }

    /// The quickest way to a shortest path, with nothing to fall back on.
    pub fn proof(size: Size) -> Self {
        let steps = match Scale::of(size) {
            Scale::Small => const { &only(Engine::Table) },
            scale => scale.idastar(),
        };
        Self { steps, order: MoveOrder::default(), algorithm: Algorithm::Auto }
    }

    #[cfg(feature = "server")]
    pub fn effort(&self) -> Effort {
        self.steps.iter().map(Step::effort).fold(Effort::Instant, Effort::max)
    }

    /// Whether most of its time is meant for an exact search.
    #[cfg(feature = "server")]
    pub fn counts_on_a_proof(&self) -> bool {
        let first = self.steps.iter().find(|step| step.engine != Engine::Fetch);
        first.is_some_and(|step| step.aim() == Aim::Prove && !step.is_a_short_try())
    }

    /// Whether a path that is not proven is no answer.
    pub fn needs_proof(&self) -> bool {
        self.algorithm == Algorithm::IdaStar
    }

    /// What to call a step's paths. An algorithm that was named gets the credit for all of them.
    pub fn label(&self, step: &Step) -> Algorithm {
        if self.algorithm == Algorithm::Auto { step.engine.traits().0 } else { self.algorithm }
    }
}

const SMALL_ONLY: SolveError = SolveError::TooLarge { max_cells: FullTables::MAX_CELLS };
const MEDIUM_AT_MOST: SolveError = SolveError::TooLarge { max_cells: Packed::MAX_CELLS };

impl Scale {
    pub fn of(size: Size) -> Self {
        match size.cells() {
            cells if cells <= FullTables::MAX_CELLS => Self::Small,
            cells if cells <= Packed::MAX_CELLS => Self::Medium,
            cells if cells <= Heuristic::MAX_CELLS => Self::Large,
            _ => Self::Huge,
        }
    }

    pub fn has_patterns(self) -> bool {
        self <= Self::Large
    }

    /// Whether a proof is better off waiting for its tables, whatever its budget.
    pub fn waits_for_patterns(self) -> bool {
        self <= Self::Medium
    }

    fn idastar(self) -> &'static [Step] {
        match self {
            Self::Large => const { &[step(Engine::Fetch, 1.0), step(Engine::IdaStar, 1.0)] },
            Self::Small | Self::Medium | Self::Huge => const { &only(Engine::IdaStar) },
        }
    }
}

impl Engine {
    fn traits(self) -> (Algorithm, Effort, Aim) {
        match self {
            Self::Table => (Algorithm::Table, Effort::Instant, Aim::Prove),
            Self::Bfs => (Algorithm::Bfs, Effort::Search, Aim::Prove),
            Self::Fetch | Self::IdaStar => (Algorithm::IdaStar, Effort::Search, Aim::Prove),
            Self::Reduction => (Algorithm::Reduction, Effort::Brief, Aim::Improve),
            Self::Beam => (Algorithm::Beam, Effort::Search, Aim::Improve),
        }
    }
}

impl Step {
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
        self.engine == Engine::IdaStar && self.share < 0.5
    }

    pub fn is_of_use(&self, run: &Run<'_>) -> bool {
        !run.is_proven() && run.to_beat() - run.lower_bound() <= self.max_gap
    }

    /// Its part of the run's time, unless it may have all of it.
    pub fn time(&self, run: &Run<'_>) -> Option<Duration> {
        let remaining = (self.share < 1.0).then(|| run.remaining())?;
        Some(remaining.mul_f64(self.share).min(remaining.saturating_sub(NARROW_BEAM)))
    }
}

/// Whether all shortest paths can be listed.
pub(super) fn check_listing(puzzle: &Puzzle) -> Result<(), SolveError> {
    match Scale::of(puzzle.size()) {
        _ if !puzzle.is_solvable() => Err(SolveError::Unsolvable),
        Scale::Small | Scale::Medium | Scale::Large => Ok(()),
        Scale::Huge => Err(SolveError::TooLarge { max_cells: Heuristic::MAX_CELLS }),
    }
}

/// How to make a scramble.
#[derive(Clone, Copy)]
pub(super) enum Shuffle {
    /// Any board, whose length the table can tell or not.
    Uniform { is_measured: bool },
    /// One of all the boards at this distance.
    Pick(usize),
    /// Whichever board a search finds at its distance.
    Search(Ascent),
}

/// How to get far from the goal: first by a stretch, and then by a climb.
#[derive(Clone, Copy)]
pub(super) struct Ascent {
    pub length: usize,
    /// The steps in vain after which the stretch gives way to the climb.
    pub patience: u64,
    /// A climb's walk overshoots by at most the distance so far, divided by this.
    pub caution: usize,
}

impl Shuffle {
    pub fn new(recipe: &Recipe) -> Self {
        match (recipe.length, Scale::of(recipe.goal.size())) {
            (None, scale) => Self::Uniform { is_measured: scale == Scale::Small },
            (Some(length), Scale::Small) => Self::Pick(length),
            (Some(length), Scale::Medium) => {
                Self::Search(Ascent { length, patience: 0, caution: 2 })
            }
            (Some(length), Scale::Large) => {
                Self::Search(Ascent { length, patience: 100_000, caution: 8 })
            }
            (Some(length), Scale::Huge) => {
                Self::Search(Ascent { length, patience: u64::MAX, caution: 8 })
            }
        }
    }
}

/// A refusal is instant.
#[cfg(feature = "server")]
impl Effort {
    pub fn of_solving(puzzle: &Puzzle, method: &Method) -> Self {
        let plan = Plan::choose(puzzle, method).map_or(Self::Instant, |plan| plan.effort());
        plan.max(Self::of_replaying(method.known_path.as_ref().map_or(0, Vec::len)))
    }

    pub fn of_verifying(puzzle: &Puzzle, moves: usize) -> Self {
        Self::of_solving(puzzle, &Method::default()).max(Self::of_replaying(moves))
    }

    fn of_replaying(moves: usize) -> Self {
        if moves <= 1000 { Self::Instant } else { Self::Brief }
    }

    pub fn of_listing(puzzle: &Puzzle) -> Self {
        check_listing(puzzle).map_or(Self::Instant, |()| Self::Search)
    }

    pub fn of_shuffling(recipe: &Recipe) -> Self {
        match Shuffle::new(recipe) {
            Shuffle::Uniform { .. } => Self::Instant,
            Shuffle::Pick(_) => Self::Brief,
            Shuffle::Search(_) => Self::Search,
        }
    }
}

impl Method {
    /// Refuses options that do not go together, whatever the puzzle.
    pub fn check(&self) -> Result<(), SolveError> {
        let (follows_order, takes_path) = match self.algorithm {
            Algorithm::Auto => (true, self.order == MoveOrder::default()),
            Algorithm::Bfs => (true, false),
            Algorithm::Beam => (false, true),
            Algorithm::Table | Algorithm::IdaStar | Algorithm::Reduction | Algorithm::Given => {
                (false, false)
            }
        };
        if self.order != MoveOrder::default() && !follows_order {
            Err(SolveError::OrderUnsupported { algorithm: self.algorithm })
        } else if self.known_path.is_some() && !takes_path {
            Err(SolveError::PathUnsupported)
        } else {
            Ok(())
        }
    }
}
