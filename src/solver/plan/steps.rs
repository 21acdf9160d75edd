//! The steps for each algorithm and size class.

use super::SizeClass::{self, Huge, Large, Medium, Small};
use super::step::Role::{
    Attempt, Baseline, CloseGap, Improve, Prepare, Preview, Prove, TableAnswer,
};
use super::step::{Engine, PlanStep};
use super::tuning::*;
use crate::puzzle::{Metric, Puzzle};
use crate::search::Algorithm;
use crate::solver::SolveError;
use crate::tables::{FullTables, PackedBoard};

const TABLE: PlanStep = PlanStep::new(TableAnswer, Engine::Table, 1.0);
const BOUND: PlanStep = PlanStep::new(Baseline, Engine::HeuristicBound, 1.0);
const REDUCTION: PlanStep = PlanStep::new(Baseline, Engine::Reduction, 1.0);
const BEAM: PlanStep = PlanStep::new(Improve, Engine::Beam, 1.0);
const PREVIEW: PlanStep = PlanStep::new(Preview, Engine::Beam, MAX_PREVIEW_SHARE);
const DATABASES: PlanStep = PlanStep::new(Prepare, Engine::Databases, DATABASES_SHARE);
const IDA_STAR: PlanStep = PlanStep::new(Prove, Engine::IdaStar, 1.0);
const TEXTBOOK: PlanStep = PlanStep::new(Prove, Engine::Textbook, 1.0);
const FIRST_PATH: PlanStep = PlanStep::new(Baseline, Engine::NearbyGoal(Algorithm::Reduction), 1.0);
const NEARBY_GOAL_BEAM: PlanStep = PlanStep::new(Improve, Engine::NearbyGoal(Algorithm::Beam), 1.0);

const AUTO_MEDIUM: &[PlanStep] =
    &[PlanStep::new(Prove, Engine::IdaStar, MEDIUM_PROOF_SHARE), REDUCTION, BEAM];

const ATTEMPT: PlanStep = PlanStep::new(Attempt, Engine::IdaStar, ATTEMPT_SHARE);
const SHORT_BEAM: PlanStep = PlanStep::new(Improve, Engine::Beam, ATTEMPT_SHARE);
const CLOSE_GAP: PlanStep = PlanStep::new(CloseGap, Engine::IdaStar, PROOF_SHARE);
const AUTO_LARGE: &[PlanStep] = &[
    DATABASES,
    ATTEMPT,
    REDUCTION,
    SHORT_BEAM.with_max_time(MAX_LARGE_SHORT_BEAM),
    CLOSE_GAP,
    BEAM,
];

/// Finding a first path takes milliseconds on these boards, so the reduction runs before the proof
/// attempt. Even a busy server then has a path by the deadline.
const AUTO_HUGE: &[PlanStep] =
    &[PlanStep::QUICK_TRY, REDUCTION, PREVIEW, ATTEMPT, SHORT_BEAM, CLOSE_GAP, BEAM];

const AUTO_MULTI_TILE_MEDIUM: &[PlanStep] = &[
    PlanStep::new(Prove, Engine::IdaStar, MULTI_TILE_FIRST_PROOF_SHARE),
    REDUCTION,
    SHORT_BEAM,
    PlanStep::new(Prove, Engine::IdaStar, MEDIUM_PROOF_SHARE),
    BEAM,
];

const SINGLE_TILE_PATH: PlanStep = PlanStep::new(Attempt, Engine::SingleTilePath, ATTEMPT_SHARE);
const AUTO_MULTI_TILE_HUGE: &[PlanStep] = &[
    PlanStep::QUICK_TRY,
    REDUCTION,
    PREVIEW,
    SINGLE_TILE_PATH,
    ATTEMPT,
    SHORT_BEAM,
    CLOSE_GAP,
    BEAM,
];

pub(super) fn textbook(puzzle: &Puzzle) -> &'static [PlanStep] {
    match (SizeClass::of(puzzle), puzzle.metric()) {
        // The true length shows a student how far from optimal a search's path is.
        (Small, Metric::Costs(_)) => {
            const { &[PlanStep::new(Baseline, Engine::CheapestPathBound, 1.0), TEXTBOOK] }
        }
        (Small, _) => const { &[PlanStep::new(Baseline, Engine::TableBound, 1.0), TEXTBOOK] },
        _ => &[BOUND, TEXTBOOK],
    }
}

/// The steps for any algorithm that does not use the generic textbook loop.
pub(super) fn optimized(
    algorithm: Algorithm,
    puzzle: &Puzzle,
) -> Result<&'static [PlanStep], SolveError> {
    use Algorithm::*;
    let too_large = |max_cells| Err(SolveError::TooLarge { max_cells });
    Ok(match (algorithm, SizeClass::of(puzzle)) {
        (Auto | IdaStar, _) if puzzle.metric().has_costs() => costs(algorithm, puzzle),
        (Auto | Table, Small) => &[TABLE],
        (Table, _) => return too_large(FullTables::MAX_CELLS),
        (Bfs, Large | Huge) => return too_large(PackedBoard::MAX_CELLS),
        (Given, _) => return Err(SolveError::NotASearch),
        (Dfs | Iddfs | Ucs | Greedy | AStar, _) => unreachable!("{algorithm} has a strategy"),
        _ if puzzle.has_many_goals() => many_goals(algorithm, puzzle),
        (Auto, Medium) if *puzzle.metric() == Metric::MultiTile => AUTO_MULTI_TILE_MEDIUM,
        (Auto, Medium) => AUTO_MEDIUM,
        (Auto, Large) => AUTO_LARGE,
        (Auto, Huge) if *puzzle.metric() == Metric::MultiTile => AUTO_MULTI_TILE_HUGE,
        (Auto, Huge) => AUTO_HUGE,
        (Bfs, _) => const { &[PlanStep::new(Prove, Engine::Bfs, 1.0)] },
        (IdaStar, Large) => &[DATABASES, IDA_STAR],
        (IdaStar, _) => &[IDA_STAR],
        (Beam, _) => &[REDUCTION, PREVIEW, BEAM],
        (Reduction, _) => &[REDUCTION],
    })
}

/// The steps of `auto` or `idastar` for tile costs.
fn costs(algorithm: Algorithm, puzzle: &Puzzle) -> &'static [PlanStep] {
    use Engine::{AStar, CheapestPath, CostIdaStar};
    const FIRST_IDA_STAR: PlanStep = PlanStep::new(Prove, CostIdaStar, COSTS_FIRST_IDA_STAR_SHARE);
    const A_STAR: PlanStep = PlanStep::new(Prove, AStar, COSTS_A_STAR_SHARE);
    const A_STAR_ATTEMPT: PlanStep = PlanStep::new(Attempt, AStar, COSTS_ATTEMPT_SHARE)
        .with_share_of_states(A_STAR_ATTEMPT_SHARE_OF_STATES);
    const SECOND_PROOF: PlanStep = PlanStep::new(Prove, CostIdaStar, COSTS_IDA_STAR_SHARE);

    match (algorithm, SizeClass::of(puzzle), puzzle.has_many_goals()) {
        (Algorithm::IdaStar, ..) => {
            const { &[BOUND, FIRST_IDA_STAR, A_STAR, PlanStep::new(Prove, CostIdaStar, 1.0)] }
        }
        (_, Small, _) => const { &[PlanStep::new(Baseline, CheapestPath, 1.0)] },
        (_, Medium, false) => &[BOUND, A_STAR, REDUCTION, SHORT_BEAM, SECOND_PROOF, BEAM],
        (_, Medium, true) => &[BOUND, FIRST_PATH, A_STAR, SECOND_PROOF, NEARBY_GOAL_BEAM],
        (_, _, false) => &[REDUCTION, PREVIEW, SINGLE_TILE_PATH, A_STAR_ATTEMPT, BEAM],
        (_, _, true) => &[BOUND, FIRST_PATH, A_STAR_ATTEMPT, NEARBY_GOAL_BEAM],
    }
}

/// The steps for a goal set of many boards.
fn many_goals(algorithm: Algorithm, puzzle: &Puzzle) -> &'static [PlanStep] {
    use Engine::{AStar, EachGoal, GoalSetIdaStar, NearbyGoal};
    const A_STAR_ATTEMPT: PlanStep = PlanStep::new(Attempt, AStar, A_STAR_ATTEMPT_SHARE)
        .with_share_of_states(A_STAR_ATTEMPT_SHARE_OF_STATES);
    const fn auto(proof: PlanStep) -> [PlanStep; 5] {
        let preview = PlanStep::new(Preview, NearbyGoal(Algorithm::Beam), MAX_PREVIEW_SHARE);
        [
            BOUND,
            FIRST_PATH,
            preview,
            proof,
            PlanStep::new(Improve, NearbyGoal(Algorithm::Auto), 1.0),
        ]
    }

    let has_few_goals = puzzle.goal_count() <= MAX_CELLS_OF_ALL_GOALS / puzzle.size().cells();
    // The larger the goal set is, the fewer distinct states A* has to store.
    let is_each_goal_faster =
        has_few_goals && puzzle.goal_count() < puzzle.state_count() / puzzle.goal_count();
    // A multi-tile search for each goal board is worthwhile only if that search can use tables.
    let size_class = SizeClass::of(puzzle);
    let searches_whole_set =
        *puzzle.metric() == Metric::MultiTile && !(is_each_goal_faster && size_class == Medium);
    match (algorithm, size_class) {
        (Algorithm::Bfs, _) => &[TEXTBOOK],
        (Algorithm::IdaStar, _) if searches_whole_set => {
            const { &[PlanStep::new(Prove, GoalSetIdaStar, 1.0)] }
        }
        (Algorithm::Auto, _) if searches_whole_set => {
            const { &auto(PlanStep::new(Attempt, GoalSetIdaStar, A_STAR_ATTEMPT_SHARE)) }
        }
        (Algorithm::IdaStar, _) if has_few_goals => {
            const { &[PlanStep::new(Prove, EachGoal, 1.0)] }
        }
        (Algorithm::IdaStar, _) => const { &[BOUND, PlanStep::new(Prove, AStar, 1.0)] },
        (Algorithm::Beam, _) => &[BOUND, FIRST_PATH, NEARBY_GOAL_BEAM],
        (Algorithm::Reduction, _) => &[BOUND, FIRST_PATH],
        (_, Medium) if is_each_goal_faster => {
            const { &auto(PlanStep::new(Prove, EachGoal, PROOF_SHARE)) }
        }
        (_, Medium) => const { &auto(PlanStep::new(Prove, AStar, PROOF_SHARE)) },
        _ if is_each_goal_faster => {
            const { &auto(PlanStep::new(Attempt, EachGoal, EACH_GOAL_ATTEMPT_SHARE)) }
        }
        _ => const { &auto(A_STAR_ATTEMPT) },
    }
}
