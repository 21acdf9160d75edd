//! Helpers for the solver's tests.

mod answers;
mod labels;
mod long_proofs;
mod metrics;
mod proofs;
mod resources;
mod run;
mod state_limit;
mod textbook;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::*;
use crate::puzzle::{Board, Goal, Random, Size};
use crate::search::Algorithm;
use crate::search::idastar::{BoundedSearch, LinearConflictSearch, PatternSearch};
use crate::tables::{Demand, GoalTables, Lookup, PatternHeuristic};

/// The tests share one solver, so that each table is built once.
pub(super) static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

static THREADED: LazyLock<Solver> = LazyLock::new(|| Solver::builder().threads(4).build().unwrap());

const SMALL_SHAPES: [(usize, usize); 6] = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)];

/// A budget so long that no test depends on the machine's speed.
pub(super) fn ample_time() -> Options {
    millis(600_000)
}

pub(super) fn with_run<T>(puzzle: &Puzzle, work: impl FnOnce(&mut Run<'_>) -> T) -> T {
    work(&mut SOLVER.new_run(puzzle, None, &SOLVER.task(ample_time().budget())))
}

pub(super) fn heuristic(goal: &Board) -> PatternHeuristic {
    heuristic_of(&SOLVER, goal)
}

fn heuristic_of(solver: &Solver, goal: &Board) -> PatternHeuristic {
    match solver.databases.get(&Puzzle::solved(goal.clone()), Demand::Required, Budget::MAX) {
        Lookup::Ready(GoalTables::SingleTile(heuristic)) => heuristic,
        _ => panic!("no databases for {goal}"),
    }
}

pub(super) fn puzzle(board: &str) -> Puzzle {
    Puzzle::with_goal(board.parse().unwrap(), Goal::BlankLast)
}

pub(super) fn solve(puzzle: &Puzzle, algorithm: Algorithm) -> Solution {
    solve_with(puzzle, algorithm, &ample_time()).unwrap()
}

fn solve_with(
    puzzle: &Puzzle,
    algorithm: Algorithm,
    options: &Options,
) -> Result<Solution, SolveError> {
    let solution = SOLVER.solve(puzzle, &options.clone().algorithm(algorithm))?;
    assert!(puzzle.is_solved_by(solution.moves()), "{algorithm} on {puzzle:?}");
    assert!(solution.lower_bound() <= solution.length(), "{algorithm} on {puzzle:?}");
    Ok(solution)
}

/// A budget that gives the same result on every machine.
pub(super) fn states(budget: u64) -> Options {
    Options::default().max_states(budget)
}

pub(super) fn millis(budget: u64) -> Options {
    Options::default().timeout(Duration::from_millis(budget))
}

/// Every arrangement, solvable or not, as a puzzle to `goal`.
pub(super) fn every_puzzle(goal: &Board) -> impl Iterator<Item = Puzzle> {
    let cells = goal.size().cells();
    (0..(1..=cells).product()).map(move |mut code: usize| {
        let mut unused: Vec<u16> = (0..cells as u16).collect();
        let mut draw = |choices| {
            let tile = unused.remove(code % choices);
            code /= choices;
            tile
        };
        let tiles: Vec<_> = (1..=cells).rev().map(&mut draw).collect();
        Puzzle::new(Board::new(goal.size(), &tiles).unwrap(), goal.clone()).unwrap()
    })
}

fn check_search(mut search: impl BoundedSearch, puzzle: &Puzzle, length: usize, is_searched: bool) {
    let heuristic_value = search.heuristic_value();
    assert!(
        heuristic_value <= length && heuristic_value % 2 == length % 2,
        "{heuristic_value} for {puzzle:?}"
    );
    if is_searched {
        let found = with_run(puzzle, |run| {
            idastar::solve(&mut search, run).map(|()| run.incumbent_length())
        });
        assert_eq!(found, Ok(length), "{puzzle:?}");
    }
}
