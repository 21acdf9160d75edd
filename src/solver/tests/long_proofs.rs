//! Tests the directions and partitions among which a long proof selects, and that a stopped proof
//! continues its iteration.

use std::sync::LazyLock;

use super::{SOLVER, THREADED, ample_time, check_search, heuristic, puzzle, solve, states};
use crate::limits::{Budget, Limit, Purpose};
use crate::puzzle::{Goal, Metric, Move, Puzzle, Random, Size};
use crate::search::idastar::{self, Direction, PatternSearch};
use crate::search::{Algorithm, Run};
use crate::solver::plan::{Plan, Role};
use crate::solver::{Options, SolveError, Solver};
use crate::tables::{Demand, ExtraSet, GoalTables, Lookup, PatternHeuristic};

/// Has every partition's 5x5 databases for goals with the blank in a corner.
static WITH_PARTITIONS: LazyLock<Solver> = LazyLock::new(|| {
    let solver = Solver::new();
    partitions(&solver, &korf_felner_11());
    solver
});

/// Instance 11 of Korf and Felner. Its blank is in a corner, so both directions share their sets.
fn korf_felner_11() -> Puzzle {
    let board = "15 11 8 18 14 3 19 16 20 5 24 2 17 4 22 10 1 13 9 21 23 7 6 12 0";
    Puzzle::with_goal(board.parse().unwrap(), Goal::BlankFirst)
}

fn partitions(solver: &Solver, puzzle: &Puzzle) -> Vec<PatternHeuristic> {
    let get = |partition| match solver.databases.get_extra(
        ExtraSet { puzzle, partition },
        usize::MAX,
        Budget::MAX,
    ) {
        Lookup::Ready(GoalTables::SingleTile(heuristic)) => heuristic,
        _ => panic!("no databases for partition {partition}"),
    };
    (0..PatternHeuristic::partition_count(puzzle.size())).map(get).collect()
}

#[test]
fn both_directions_find_the_same_length_on_any_shape_and_goal() {
    let mut random = Random::new(1);
    for (rows, cols) in [(3, 3), (2, 5), (3, 4), (6, 2)].repeat(8) {
        let puzzle = random.puzzle(rows, cols);
        let (length, reversed) = (solve(&puzzle, Algorithm::Auto).length(), puzzle.reversed());
        let search =
            PatternSearch::in_direction(Direction::Backward, &reversed, heuristic(reversed.goal()));
        check_search(search, &puzzle, length, true);
    }
}

#[test]
fn every_direction_and_pair_of_views_finds_the_same_length_on_a_5x5() {
    let (goal, mut random) = (korf_felner_11().goal().clone(), Random::new(2));
    let walks = std::iter::repeat_with(|| random.walk(&goal, 44));
    for start in walks.filter(|start| goal.size().corners().contains(&start.blank())).take(6) {
        let puzzle = Puzzle::new(start, goal.clone()).unwrap();
        let without_tables = |run: &mut Run<'_>| {
            idastar::solve_without_tables(run).map(|()| run.incumbent_length()).unwrap()
        };
        let length = super::with_run(&puzzle, without_tables);
        for direction in [Direction::Forward, Direction::Backward] {
            let oriented = direction.orient(&puzzle);
            let heuristics = partitions(&WITH_PARTITIONS, &oriented);
            let views = Vec::from_iter(heuristics.iter().flat_map(|it| &it.views));
            assert_eq!(views.len(), 6);
            for (index, &first) in views.iter().enumerate() {
                for &second in &views[..index] {
                    let views = vec![first.clone(), second.clone()];
                    let heuristic = PatternHeuristic { views, ..heuristics[0].clone() };
                    let search = PatternSearch::in_direction(direction, &oriented, heuristic);
                    check_search(search, &puzzle, length, true);
                }
            }
        }
    }
}

/// The lower bound that `idastar` reaches within `states`, under a budget of time.
fn bound_within(solver: &Solver, puzzle: &Puzzle, states: u64) -> usize {
    let task = solver.task(ample_time().budget());
    let mut run = solver.new_run(puzzle, None, &task);
    let plan = Plan::of(Algorithm::IdaStar, puzzle);
    let outcome = run.with_stop_condition(
        move |run| run.explored() >= states,
        |run| solver.run_steps(run, &plan, &[Role::Prove]),
    );
    assert_eq!(outcome, Err(Limit::Time));
    run.lower_bound()
}

#[test]
fn a_long_proof_selects_a_cheaper_search_unless_it_must_be_reproducible() {
    let (solver, puzzle) = (&*WITH_PARTITIONS, korf_felner_11());
    let reproducible = solver.solve(&puzzle, &states(20_000_000).algorithm(Algorithm::IdaStar));
    let Err(SolveError::SearchLimit { lower_bound, .. }) = reproducible else {
        panic!("the proof needs billions of states")
    };
    let selected = bound_within(solver, &puzzle, 20_000_000);
    assert!((lower_bound + 2..=106).contains(&selected), "{selected} against {lower_bound}");
}

#[test]
fn a_short_proof_builds_no_extra_databases() {
    // The last iterations have millions of nodes, and the start's blank is not in a corner.
    let hard = puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    let hard = hard.starting_at(hard.start().after(&[Move::Right]).unwrap());
    let solver = Solver::new();
    solver.databases.get(&hard, Demand::Required, Budget::MAX);
    let table_bytes = solver.resources.memory.reserved(Purpose::Tables);
    let solution = solver.solve(&hard, &ample_time()).unwrap();
    assert!(solution.length() == 79 && solution.is_optimal() && solution.explored() > 4_000_000);
    assert_eq!(solver.resources.memory.reserved(Purpose::Tables), table_bytes);
}

#[test]
fn a_proof_that_is_stopped_continues_where_it_was() {
    let goal = Goal::BlankLast.board(Size::new(4, 4).unwrap());
    let multi_tile = Puzzle::new(Random::new(1).scramble(&goal), goal).unwrap();
    let korf_88 = "15 2 12 11 14 13 9 5 1 3 8 7 0 10 6 4".parse().unwrap();
    for puzzle in
        [Puzzle::with_goal(korf_88, Goal::BlankFirst), multi_tile.with_metric(Metric::MultiTile)]
    {
        let prove = |solver: &Solver, states_per_step: u64| {
            let task = solver.task(states(1 << 40).budget());
            let (mut run, mut proof) = (solver.new_run(&puzzle, None, &task), None);
            run.raise_bound(idastar::heuristic_value(&puzzle));
            for _ in 0..3 {
                let share = states_per_step as f64 / (1u64 << 40) as f64;
                let step = |run: &mut _| solver.continue_proof(&mut proof, run, Demand::Required);
                let _ = run.with_share(share, step);
            }
            assert!(run.is_proven(), "{puzzle:?} with {states_per_step} states for each step");
            (run.explored(), run.path().unwrap().to_vec())
        };
        let (needed, path) = prove(&SOLVER, 1 << 39);
        // The last iteration alone is longer than a step, so repeating it would never end.
        let in_steps = prove(&SOLVER, needed * 36 / 100);
        assert_eq!(in_steps.1, path);
        (0..5).for_each(|_| assert_eq!(prove(&THREADED, needed * 36 / 100), in_steps));
    }
}

#[test]
fn the_second_proof_step_of_a_plan_repeats_nothing() {
    let goal = Goal::BlankLast.board(Size::new(4, 4).unwrap());
    let puzzle = Puzzle::new(Random::new(1).scramble(&goal), goal).unwrap();
    let solve = |options: Options| SOLVER.solve(&puzzle, &options.metric(Metric::MultiTile));
    let path = solve(states(u64::MAX)).unwrap().moves().to_vec();
    let explored = |max| solve(states(max).known_path(path.clone())).unwrap().explored();
    let needed = explored(u64::MAX);
    // The first proof step gets 90% of the states that it needs, and the beam after it gets 11%.
    let in_two_steps = explored(needed * 9 / 2);
    assert!(
        (needed + 1..needed * 115 / 100).contains(&in_two_steps),
        "{in_two_steps} for {needed}"
    );
}

/// A reproducible beam waits for optional memory, and would wait for ever for its own run's.
#[test]
fn a_stopped_proof_holds_no_optional_memory() {
    let (solver, hard) = (Solver::new(), puzzle("0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"));
    let task = solver.task(states(1_000_000).budget());
    let (mut run, mut proof) = (solver.new_run(&hard, None, &task), None);
    assert_eq!(solver.continue_proof(&mut proof, &mut run, Demand::Required), Err(Limit::States));
    let reserved = |purpose| solver.resources.memory.reserved(purpose);
    assert!(reserved(Purpose::Optional) == 0 && reserved(Purpose::Searches) > 0);
}
