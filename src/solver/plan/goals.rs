//! The steps for a goal that many boards fit.

use super::Scale;
use super::step::{Engine, Step, only, step};
use crate::puzzle::Puzzle;
use crate::search::Algorithm;

/// While all goals together have no more cells than this, each can be searched for.
const FEW_GOALS_CELLS: usize = 1_600_000;

const ESTIMATE: Step = step(Engine::Estimate, 1.0);
const ANY_PATH: Step = step(Engine::Matched(Algorithm::Reduction), 1.0);

/// For an algorithm that is no textbook search, and that takes a board of this size.
pub(super) fn steps(algorithm: Algorithm, puzzle: &Puzzle) -> &'static [Step] {
    use Algorithm::{Beam, Bfs, IdaStar, Reduction};
    let are_few = puzzle.goals() <= FEW_GOALS_CELLS / puzzle.size().cells();
    // The more boards are alike, the fewer states A* has to remember.
    let is_each_quicker = are_few && puzzle.goals() < puzzle.states() / puzzle.goals();
    match (algorithm, Scale::of(puzzle.size())) {
        (Bfs, _) => const { &only(Engine::Textbook) },
        (IdaStar, _) if are_few => const { &only(Engine::EachGoal) },
        (IdaStar, _) => const { &[ESTIMATE, step(Engine::AStar, 1.0)] },
        (Beam, _) => const { &[ESTIMATE, ANY_PATH, step(Engine::Matched(Beam), 1.0)] },
        (Reduction, _) => &[ESTIMATE, ANY_PATH],
        (_, Scale::Small) => const { &only(Engine::TableOfEach) },
        (_, Scale::Medium) if is_each_quicker => const { &auto(Engine::EachGoal, 0.85) },
        (_, Scale::Medium) => const { &auto(Engine::AStar, 0.85) },
        _ if is_each_quicker => const { &auto(Engine::EachGoal, 0.2) },
        _ => const { &auto(Engine::AStar, 0.3) },
    }
}

/// A path, a try at the proof, and then a better path.
const fn auto(prover: Engine, share: f64) -> [Step; 4] {
    [ESTIMATE, ANY_PATH, step(prover, share), step(Engine::Matched(Algorithm::Auto), 1.0)]
}
