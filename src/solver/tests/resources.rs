//! Tests solvers that have no tables yet, are short of memory, or share a disk cache.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use rayon::prelude::*;

use super::{ample_time, heuristic_of, millis, puzzle, solve};
use crate::limits::{Limit, Purpose};
use crate::puzzle::{Goal, Puzzle, Random, Size};
use crate::search::idastar::{self, BoundedSearch};
use crate::search::{Algorithm, Run};
use crate::solver::{SolveError, Solver};
use crate::tables::{Demand, Lookup};

const MIB: usize = 1 << 20;
/// Korf's instance 1. It has 57 moves, and takes seconds without pattern databases.
const HARD_4X4: &str = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

fn hard_4x4() -> Puzzle {
    Puzzle::with_goal(HARD_4X4.parse().unwrap(), Goal::BlankFirst)
}

fn has_databases(solver: &Solver, puzzle: &Puzzle) -> bool {
    matches!(solver.databases.get(puzzle, Demand::None, Duration::ZERO), Lookup::Ready(_))
}

#[test]
fn a_new_solver_builds_its_tables_while_every_rayon_thread_waits_for_them() {
    let solver = Solver::new();
    let puzzles = vec![hard_4x4(); 4 * rayon::current_num_threads()];
    let solutions: Vec<_> =
        puzzles.par_iter().map(|puzzle| solver.solve(puzzle, &ample_time())).collect();
    assert!(solutions.into_iter().all(|result| result.is_ok_and(|solution| solution.is_optimal())));
}

#[test]
fn proofs_succeed_while_databases_evict_each_other() {
    let solver = Solver::builder().memory_limit(20 * MIB).build().unwrap();
    let mut random = Random::new(1);
    let puzzles =
        [(2, 7), (2, 6), (3, 4), (7, 2), (4, 3)].map(|(rows, cols)| random.puzzle(rows, cols));
    for puzzle in puzzles.iter().chain(&puzzles) {
        drop(heuristic_of(&solver, puzzle.goal()));
        let length = solver.solve(puzzle, &ample_time()).unwrap().lower_bound();
        assert_eq!(length, solve(puzzle, Algorithm::IdaStar).moves().len());
        assert!(solver.resources.memory.reserved(Purpose::Tables) <= 20 * MIB);
    }
    assert!(puzzles.iter().any(|puzzle| !has_databases(&solver, puzzle)));
}

#[test]
fn a_board_is_searched_without_databases_if_they_do_not_fit_in_memory() {
    let solver = Solver::builder().memory_limit(0).build().unwrap();
    let puzzle = puzzle("0xfe169b4c0a73d852");
    let solution = solver.solve(&puzzle, &ample_time()).unwrap();
    assert!(solution.explored() > 1_000_000 && !has_databases(&solver, &puzzle));
    assert!(solution.is_optimal() && solution.moves().len() == 52);
}

#[test]
fn short_of_memory_bfs_waits_and_the_beam_stays_narrow() {
    let solver = Solver::builder().memory_limit(32 * MIB).build().unwrap();
    let bfs = |puzzle: &Puzzle| solver.solve(puzzle, &ample_time().algorithm(Algorithm::Bfs));
    // This search needs more than half of the memory that searches may use.
    let solved = puzzle("123456789abcdef0");
    let deep = solved.starting_at(Random::new(1).walk(solved.goal(), 18));
    let alone = bfs(&deep).unwrap().explored();
    assert!(alone > 230_000, "{alone}");
    thread::scope(|scope| {
        for search in [(); 4].map(|()| scope.spawn(|| bfs(&deep))) {
            assert_eq!(search.join().unwrap().unwrap().explored(), alone);
        }
    });
    assert!(matches!(bfs(&hard_4x4()), Err(SolveError::SearchLimit { limit: Limit::Memory, .. })));

    let mut all = solver.resources.memory.reservation(Purpose::Tables);
    all.grow_to(all.max_bytes()).unwrap();
    let mut rest = solver.resources.memory.reservation(Purpose::Tables);
    (1..).map(|bytes| rest.grow_to(bytes << 14)).find(Result::is_err);
    assert!(matches!(
        solver.solve(&deep, &millis(5).algorithm(Algorithm::Bfs)),
        Err(SolveError::SearchLimit { limit: Limit::Memory, .. })
    ));
    let large = Random::new(2).puzzle(6, 6);
    let beam = solver.solve(&large, &millis(300).algorithm(Algorithm::Beam)).unwrap();
    assert!(beam.moves().len() < solve(&large, Algorithm::Reduction).moves().len());
}

#[test]
fn a_search_switches_to_databases_once_they_are_ready() {
    let solver = Solver::new();
    let goal = Goal::BlankLast.board(Size::new(2, 9).unwrap());
    let puzzle = Puzzle::new(Random::new(1).scramble(&goal), goal).unwrap();
    solver.databases.get(&puzzle, Demand::Required, Duration::ZERO);
    let task = solver.task(ample_time().budget());
    let mut run = solver.new_run(&puzzle, None, &task);
    let until_better = |search: &mut dyn BoundedSearch, run: &mut Run<'_>| {
        while search.heuristic_value() == idastar::heuristic_value(&puzzle) {
            run.check()?;
            thread::sleep(Duration::from_millis(1));
        }
        Ok(search.heuristic_value())
    };
    let heuristic_value = solver.search(&mut run, Demand::None, &until_better).unwrap();
    assert!(heuristic_value > idastar::heuristic_value(&puzzle));
}

/// Builds or loads a 3x4's databases with a new solver, checks a solution, and lists the cache's
/// files.
fn use_cache(dir: &Path) -> Vec<PathBuf> {
    let solver = Solver::builder().cache(dir).build().unwrap();
    let puzzle = Puzzle::with_goal("0 3 2 1/4 7 6 5/8 11 9 10".parse().unwrap(), Goal::BlankLast);
    drop(heuristic_of(&solver, puzzle.goal()));
    let length = solver.solve(&puzzle, &ample_time()).unwrap().moves().len();
    assert_eq!(length, solve(&puzzle, Algorithm::IdaStar).moves().len());
    drop(solver);
    fs::read_dir(dir).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_cache_file_is_reused_and_a_damaged_file_is_replaced() {
    let dir = tempfile::tempdir().unwrap();
    let [file] = &use_cache(dir.path())[..] else { panic!("one set serves this goal") };
    let whole = fs::read(file).unwrap();

    let long_ago = SystemTime::now() - Duration::from_secs(3600);
    let age = |path: &Path| fs::File::options().write(true).open(path)?.set_modified(long_ago);
    age(file).unwrap();
    use_cache(dir.path());
    assert!(fs::metadata(file).unwrap().modified().unwrap() < long_ago + Duration::from_secs(60));

    let flipped = |index: usize| [&whole[..index], &[!whole[index]], &whole[index + 1..]].concat();
    let abandoned = dir.path().join("x.pdb.partial");
    fs::write(&abandoned, "").and_then(|()| age(&abandoned)).unwrap();
    for damaged in [
        Vec::new(),
        whole[..whole.len() / 2].to_vec(),
        [&whole[..], b"more"].concat(),
        flipped(0),
        flipped(9),
        flipped(14),
        flipped(whole.len() - 1),
    ] {
        fs::write(file, damaged).unwrap();
        assert_eq!(use_cache(dir.path()), std::slice::from_ref(file));
        assert!(fs::read(file).unwrap() == whole);
    }
}

#[test]
fn concurrent_writers_leave_one_valid_file_and_an_unwritable_cache_is_harmless() {
    let dir = tempfile::tempdir().unwrap();
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| use_cache(dir.path())))));
    let [file] = &use_cache(dir.path())[..] else { panic!("a partial file was left") };
    assert!(use_cache(&file.join("below a file")).is_empty());
}
