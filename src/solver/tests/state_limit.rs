//! Tests that a state limit makes results reproducible, and that it is obeyed exactly.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use super::{SOLVER, THREADED, ample_time, puzzle, states};
use crate::limits::{Limit, Purpose};
use crate::puzzle::{Goal, Metric, Puzzle, Random, Size, TileCosts};
use crate::search::{Algorithm, Heuristic, Solution};
use crate::solver::{Options, Recipe, SolveError, Solver};

const KORF_88: &str = "15 2 12 11 14 13 9 5 1 3 8 7 0 10 6 4";
const NEEDS_80_MOVES: &str = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1";

fn shuffled(rows: usize, cols: usize) -> Puzzle {
    let goal = Goal::BlankLast.board(Size::new(rows, cols).unwrap());
    Puzzle::new(Random::new(1).scramble(&goal), goal).unwrap()
}

fn three_colours() -> Puzzle {
    Puzzle::parse_labelled(
        "CABCAB/BCABCA/AB_CAB/CBACBA/ACBBAC",
        "AAAAAA/AAAABB/BBBBBB/BBCCCC/CCCCC_",
    )
    .unwrap()
}

/// The length, the lower bound, the explored states and a checksum of the moves.
fn summary(solution: &Solution) -> (usize, usize, u64, u32) {
    let checksum = crc32fast::hash(solution.to_string().as_bytes());
    (solution.moves().len(), solution.lower_bound(), solution.explored(), checksum)
}

/// The whole result, for comparing results of any type.
fn text(result: impl std::fmt::Debug) -> String {
    format!("{result:?}")
}

/// If you changed a search on purpose, check with the benchmarks that it became better, and then
/// update these values. They must be the same on every CPU.
#[test]
fn fixed_boards_keep_their_exact_results() {
    let korf_88 = Puzzle::with_goal(KORF_88.parse().unwrap(), Goal::BlankFirst);
    let cases = [
        (korf_88, 100_000_000, (65, 65, 104_996, 0x6d80_f530)),
        (puzzle(NEEDS_80_MOVES), 300_000, (80, 76, 300_000, 0xdad6_5499)),
        (shuffled(3, 5), 100_000_000, (58, 58, 19_021, 0x99d7_24d0)),
        (shuffled(5, 5), 200_000, (90, 82, 200_000, 0xc4bb_94cc)),
        (shuffled(6, 6), 200_000, (165, 133, 200_000, 0x606f_fb1b)),
        (shuffled(2, 16), 100_000, (319, 199, 100_000, 0xf5e8_951b)),
        (shuffled(20, 20), 150_000, (7640, 5314, 150_000, 0x49a6_6b89)),
        (three_colours(), 100_000, (89, 51, 100_000, 0xe2c2_5030)),
    ];
    let found =
        cases.iter().map(|(puzzle, max, _)| summary(&SOLVER.solve(puzzle, &states(*max)).unwrap()));
    assert_eq!(Vec::from_iter(found), cases.each_ref().map(|case| case.2));
}

#[test]
fn a_result_does_not_depend_on_whether_the_databases_were_ready() {
    let few_goals = Puzzle::parse_labelled("KJIH/GFED/CBA_", "ABCD/EFGH/I???").unwrap();
    for puzzle in [shuffled(3, 4), shuffled(2, 9), few_goals] {
        let solver = Solver::new();
        let [cold, warm] = [(); 2].map(|()| solver.solve(&puzzle, &states(200_000)).unwrap());
        assert!(solver.resources.memory.reserved(Purpose::Tables) > 0);
        assert_eq!(text(cold), text(warm));
    }
}

#[test]
fn an_easy_board_needs_no_databases() {
    let (solver, easy) = (Solver::new(), puzzle("123456789abc0def"));
    assert!(solver.solve(&easy, &states(1000)).unwrap().is_optimal());
    assert_eq!(solver.databases.running_build(), None);
    assert_eq!(solver.resources.memory.reserved(Purpose::Tables), 0);
}

#[test]
fn threads_reach_the_limit_at_the_same_state_as_one_thread() {
    let puzzle = Puzzle::with_goal(KORF_88.parse().unwrap(), Goal::BlankFirst);
    let solve =
        |solver: &Solver, max| solver.solve(&puzzle, &states(max).algorithm(Algorithm::IdaStar));
    let needed = solve(&SOLVER, u64::MAX).unwrap().explored();
    for max in [needed / 3, needed - 5000, needed - 1, needed, needed + 5000] {
        let alone = solve(&SOLVER, max);
        assert_eq!(alone.is_ok(), max >= needed);
        (0..5).for_each(|_| assert_eq!(text(solve(&THREADED, max)), text(&alone), "{max}"));
    }
}

#[test]
fn a_beam_whose_helpers_come_and_go_finds_the_path_of_one_thread() {
    let solver = Solver::builder().threads(3).build().unwrap();
    let (scheduler, costs) = (&solver.resources.scheduler, Metric::Costs(TileCosts::tile_number()));
    for (puzzle, metric, max) in [
        (shuffled(6, 6), Metric::SingleTile, 1_500_000),
        (shuffled(14, 14), Metric::SingleTile, 1_000_000),
        (shuffled(7, 7), Metric::MultiTile, 150_000),
        (shuffled(5, 6), costs, 300_000),
    ] {
        let options = states(max).algorithm(Algorithm::Beam).metric(metric);
        let alone = text(SOLVER.solve(&puzzle, &options));
        // The loop ends once other tasks have taken the workers from running helpers a few times.
        let mut interruptions = 0;
        for round in 0.. {
            assert!(round < 100, "no helper was seen");
            thread::scope(|scope| {
                let beam = scope.spawn(|| assert_eq!(text(solver.solve(&puzzle, &options)), alone));
                while !beam.is_finished() {
                    thread::sleep(Duration::from_millis(2));
                    if scheduler.running_helpers() > 0 {
                        let start = |()| {
                            solver.task(states(1).budget()).start(Duration::ZERO, Duration::ZERO)
                        };
                        let _other_tasks = [(); 2].map(start);
                        while scheduler.running_helpers() > 0 {
                            thread::yield_now();
                        }
                        interruptions += usize::from(!beam.is_finished());
                    }
                }
            });
            if interruptions >= 3 {
                break;
            }
        }
    }
}

#[test]
fn a_textbook_search_succeeds_exactly_if_the_limit_covers_its_count() {
    use Algorithm::*;
    let puzzle = puzzle("136/502/478");
    let searches = [Bfs, Dfs, Iddfs, Ucs, Greedy, AStar].map(|it| Options::default().algorithm(it));
    let more = [
        Options::default().stats(),
        Options::default().algorithm(IdaStar).heuristic(Heuristic::Misplaced),
    ];
    for options in searches.into_iter().chain(more) {
        let solve = |max| SOLVER.solve(&puzzle, &options.clone().max_states(max));
        let unlimited = SOLVER.solve(&puzzle, &options.clone().timeout(Duration::MAX)).unwrap();
        let needed = unlimited.explored();
        assert_eq!(text(solve(needed).unwrap()), text(unlimited));
        let Err(SolveError::SearchLimit { limit, explored, .. }) = solve(needed - 1) else {
            panic!("{options:?} finished within {} states", needed - 1)
        };
        assert_eq!((limit, explored), (Limit::States, needed - 1));
    }
}

#[test]
fn auto_answers_within_any_limit() {
    for puzzle in [puzzle(NEEDS_80_MOVES), shuffled(6, 6), shuffled(3, 20), three_colours()] {
        for max in [0, 1, 10, 1023, 1024, 30_000] {
            let solution = SOLVER.solve(&puzzle, &states(max)).unwrap();
            assert!(puzzle.is_solved_by(solution.moves()) && solution.explored() <= max);
            assert_eq!(solution.stopped_by(), Some(Limit::States));
        }
    }
}

#[test]
fn a_result_names_the_limit_that_stopped_it() {
    let stopped_by =
        |options: Options| SOLVER.solve(&shuffled(6, 6), &options).unwrap().stopped_by();
    let cancelled = |options: Options| options.cancelled_by(Arc::new(true.into()));
    for options in [Options::default(), states(100), states(u64::MAX)] {
        assert_eq!(stopped_by(options.clone().timeout(Duration::ZERO)), Some(Limit::Time));
        assert_eq!(stopped_by(cancelled(options.clone())), Some(Limit::Cancelled));
        assert_eq!(stopped_by(options.algorithm(Algorithm::Reduction)), None);
    }
}

#[test]
fn too_little_memory_is_reported_instead_of_silently_changing_the_result() {
    let solver = Solver::builder().memory_limit(12 << 20).build().unwrap();
    let provable = shuffled(4, 4).starting_at(Random::new(1).walk(shuffled(4, 4).goal(), 40));
    // The first two puzzles lack the memory for their databases, and the third for its beam.
    for (puzzle, is_proven) in
        [(puzzle(NEEDS_80_MOVES), false), (provable, true), (shuffled(3, 9), false)]
    {
        let solution = solver.solve(&puzzle, &states(1_500_000)).unwrap();
        assert_eq!(
            (solution.stopped_by(), solution.is_optimal()),
            (Some(Limit::Memory), is_proven)
        );
    }
}

#[test]
fn with_a_long_budget_the_first_path_is_improved_early() {
    for puzzle in [shuffled(6, 6), three_colours()] {
        let stop = Arc::new(AtomicBool::new(false));
        let options = states(u64::MAX).cancelled_by(Arc::clone(&stop));
        let options =
            options.on_progress(move |progress| stop.store(progress.explored() > 100_000, Relaxed));
        assert_eq!(SOLVER.solve(&puzzle, &options).unwrap().algorithm(), Algorithm::Beam);
    }
}

#[test]
fn a_beam_waits_for_memory_that_other_searches_hold() {
    let (solver, puzzle) =
        (Solver::builder().memory_limit(32 << 20).build().unwrap(), shuffled(6, 6));
    let mut taken = solver.resources.memory.reservation(Purpose::Optional);
    taken.grow_to(taken.max_bytes()).unwrap();
    let options = states(600_000).algorithm(Algorithm::Beam);
    let crowded = thread::scope(|scope| {
        let (sender, started) = mpsc::channel();
        let options = options.clone().on_progress(move |progress| {
            let _ = sender.send(progress.explored());
        });
        let search = scope.spawn(|| solver.solve(&puzzle, &{ options }));
        // The first, narrow attempt fits in the free memory. The search then gives up its worker.
        started.iter().find(|&explored| explored > 0);
        while solver.resources.scheduler.running_tasks() > 0 {
            thread::sleep(Duration::from_millis(1));
        }
        assert!(!search.is_finished());
        drop(taken);
        search.join().unwrap()
    });
    assert_eq!(text(crowded), text(SOLVER.solve(&puzzle, &options)));
}

#[test]
fn a_hints_choices_share_the_limit_with_its_solution() {
    let puzzle = Puzzle::with_goal(KORF_88.parse().unwrap(), Goal::BlankFirst);
    let complete = SOLVER.hint(&puzzle, &states(u64::MAX)).unwrap();
    assert_eq!(complete.stopped_by(), None);
    let hint = SOLVER.hint(&puzzle, &states(complete.solution().explored() * 11 / 10)).unwrap();
    assert!(
        hint.solution().is_optimal() && !hint.choices().iter().all(|choice| choice.is_proven())
    );
    assert_eq!(hint.stopped_by(), Some(Limit::States));
}

#[test]
fn each_scramble_of_a_set_gets_the_whole_limit() {
    let recipe =
        Recipe::new(Goal::BlankLast.board(Size::new(6, 6).unwrap()), 1).length(20).count(200);
    // A constructed walk expands at least one state for each move.
    let set = SOLVER.scramble(&recipe, &states(2000));
    assert_eq!(set, Ok(SOLVER.scramble(&recipe, &ample_time()).unwrap()));
    let stopped = SOLVER.scramble(&recipe, &states(19));
    assert!(matches!(stopped, Err(SolveError::SearchLimit { limit: Limit::States, .. })));
}

#[test]
fn progress_only_improves_and_every_reported_path_solves_the_puzzle() {
    for puzzle in [shuffled(6, 6), three_colours(), puzzle(NEEDS_80_MOVES)] {
        let (sender, receiver) = mpsc::channel();
        let options =
            states(200_000).on_progress(move |progress| sender.send(progress.clone()).unwrap());
        let solution = SOLVER.solve(&puzzle, &options).unwrap();
        assert_eq!(text(&solution), text(SOLVER.solve(&puzzle, &states(200_000)).unwrap()));

        let reports = Vec::from_iter(receiver.try_iter());
        assert!(reports.is_sorted_by_key(|report| (report.lower_bound(), report.explored())));
        assert_eq!(reports.last().unwrap().lower_bound(), solution.lower_bound());
        let mut paths = Vec::from_iter(reports.iter().filter_map(|report| report.moves()));
        paths.dedup();
        assert!(paths.len() >= 2 && paths.is_sorted_by(|a, b| a.len() > b.len()), "{puzzle:?}");
        assert!(paths.iter().all(|path| puzzle.is_solved_by(path)));
        assert_eq!(paths.last(), Some(&solution.moves()));
    }
}
