//! Tests how a run keeps its best path and lower bound, and how it divides its budget.

use std::time::Duration;

use super::{SOLVER, millis, puzzle, with_run};
use crate::limits::{Activity, Limit};
use crate::puzzle::{Move, Puzzle};
use crate::search::{Algorithm, Run};
use crate::solver::Solver;

fn path(moves: &str) -> Vec<Move> {
    Move::parse_path(moves).unwrap()
}

fn result(run: &mut Run<'_>) -> (String, Algorithm) {
    let solution = run.take_solution().unwrap();
    (solution.to_string(), solution.algorithm())
}

#[test]
fn only_a_shorter_path_replaces_the_best_one() {
    with_run(&puzzle("1203"), |run| {
        run.offer(path("udr"));
        run.begin_search(Algorithm::Beam, Activity::Improving);
        run.offer(path("rud"));
        assert!(run.is_path_given() && run.path() == Some(&path("udr")));
        run.offer(path("r"));
        assert!(!run.is_path_given() && !run.is_proven());
        run.raise_bound(1);
        run.raise_bound(0);
        assert!(run.is_proven());
        assert_eq!(result(run), ("r".into(), Algorithm::Beam));
    });
}

#[test]
fn an_unproven_path_of_idastar_is_reported_as_a_beams() {
    for (bound, algorithm) in [(0, Algorithm::Beam), (1, Algorithm::IdaStar)] {
        with_run(&puzzle("1203"), |run| {
            run.begin_search(Algorithm::IdaStar, Activity::Proving);
            run.offer(path("r"));
            run.raise_bound(bound);
            assert_eq!(result(run).1, algorithm);
        });
    }
}

#[test]
fn a_sub_run_contributes_its_states_and_its_path_up_to_the_first_goal() {
    let puzzle = Puzzle::parse_labelled("AB/_C", "??/C?").unwrap();
    let single_goal = puzzle.ending_at(puzzle.start().after(&path("ru")).unwrap());
    with_run(&puzzle, |run| {
        run.count_expanded(5).unwrap();
        run.with_single_goal(&single_goal, |sub_run| {
            sub_run.begin_search(Algorithm::IdaStar, Activity::Proving);
            sub_run.count_expanded(7).unwrap();
            sub_run.raise_bound(2);
            sub_run.offer(path("ru"));
        });
        assert_eq!((run.explored(), run.lower_bound()), (12, 0));
        assert_eq!(result(run), ("r".into(), Algorithm::IdaStar));
    });
}

#[test]
fn shares_nest_and_are_returned() {
    // The budget is 600 s, so the test's own time does not matter.
    let minutes = |run: &mut Run<'_>| (run.remaining().as_secs_f64() / 60.0).round();
    with_run(&puzzle("1203"), |run| {
        assert_eq!(run.with_share(0.8, minutes), 8.0);
        assert_eq!(run.with_share(0.8, |run| run.with_share(0.25, minutes)), 2.0);
        assert_eq!(run.with_share(0.0, |run| run.check()), Err(Limit::Time));
        assert_eq!((minutes(run), run.check()), (10.0, Ok(())));
    });
}

#[test]
fn a_stop_condition_applies_only_to_its_search() {
    with_run(&puzzle("1203"), |run| {
        let check_after = |run: &mut Run<'_>| {
            [0, 1].map(|states| run.count_expanded(states).and_then(|()| run.check()))
        };
        let results = run.with_stop_condition(|run| run.explored() > 0, check_after);
        assert_eq!((results, run.check()), ([Ok(()), Err(Limit::Time)], Ok(())));
    });
}

#[test]
fn the_budget_is_checked_once_in_1024_states() {
    let (puzzle, task) = (puzzle("1203"), SOLVER.task(millis(0).budget()));
    for states in [1, 100] {
        let mut run = SOLVER.new_run(&puzzle, None, &task);
        let checks = (0..10_300 / states).filter(|_| run.count_expanded(states).is_err());
        assert_eq!(checks.count(), 10);
    }
}

#[test]
fn a_run_holds_a_worker_once_it_yields_and_adds_its_states_to_the_totals() {
    let (solver, puzzle) = (Solver::new(), puzzle("1203"));
    let task = solver.task(millis(0).budget());
    let mut run = solver.new_run(&puzzle, None, &task);
    run.yield_now();
    assert_eq!(solver.resources.scheduler.running_tasks(), 1);
    assert_eq!(run.wait(|_: Duration| None::<()>), Err(Limit::Time));
    run.count_expanded(3).unwrap();
    drop(run);
    assert_eq!(solver.resources.totals.explored(), 3);
}

#[test]
#[should_panic = "misses the goal"]
fn a_path_that_misses_the_goal_is_a_bug() {
    with_run(&puzzle("1203"), |run| run.offer(path("u")));
}

#[test]
#[should_panic = "the lower bound 3 exceeds a path of length 1"]
fn a_bound_above_the_best_path_is_a_bug() {
    with_run(&puzzle("1203"), |run| {
        run.offer(path("r"));
        run.raise_bound(3);
    });
}

#[test]
#[should_panic = "the lower bound 3 exceeds a path of length 1"]
fn a_path_below_the_bound_is_a_bug() {
    with_run(&puzzle("1203"), |run| {
        run.raise_bound(3);
        run.offer(path("r"));
    });
}
