//! Tests of scrambles: their seeds, lengths, distribution and sets.

use std::collections::{HashMap, HashSet};

use super::*;
use crate::puzzle::{Goal, Puzzle, Random, Size};
use crate::search::{Algorithm, idastar};
use crate::solver::tests::{SOLVER, ample_time, millis, solve, states};

fn scramble(side: (usize, usize), seed: u64, length: Option<usize>) -> Result<Board, SolveError> {
    let scramble = SOLVER.scramble(&Recipe { length, seed, ..recipe(side) }, &ample_time());
    scramble.map(|scramble| scramble.board().clone())
}

/// These boards are promised to callers. If this test fails, fix the generator, never the test.
#[test]
fn a_seed_always_gives_the_same_board() {
    for (size, seed, length, board) in [
        ((3, 3), 0, None, "2 8 4/1 6 5/0 3 7"),
        ((3, 3), 42, None, "5 8 4/3 0 2/7 1 6"),
        ((2, 3), 1, None, "1 0 2/4 5 3"),
        ((4, 4), 7, None, "13 11 15 3/9 14 8 1/10 4 2 5/7 12 0 6"),
        ((3, 5), 9_007_199_254_740_991, None, "8 11 0 5 7/12 10 1 13 9/4 3 6 14 2"),
        ((3, 3), 7, Some(20), "3 5 6/1 4 2/8 7 0"),
        ((3, 3), 1, Some(31), "6 4 7/8 5 0/3 2 1"),
        ((2, 4), 5, Some(12), "5 7 1 3/6 2 4 0"),
    ] {
        assert_eq!(scramble(size, seed, length).unwrap().to_string(), board);
    }
}

#[test]
fn a_scramble_has_exactly_the_requested_distance() {
    let lengths = [((3, 3), 0..32), ((2, 2), 0..7), ((3, 4), 0..48), ((4, 4), 0..56)];
    for (size, lengths) in lengths {
        for length in lengths {
            let board = scramble(size, length as u64, Some(length)).unwrap();
            let puzzle = Puzzle::with_goal(board, Goal::BlankLast);
            assert_eq!(solve(&puzzle, Algorithm::Auto).moves().len(), length);
        }
    }
}

#[test]
fn a_large_scramble_has_exactly_the_requested_distance() {
    for size in [(4, 5), (2, 13), (5, 5), (6, 6), (3, 20), (32, 32)] {
        for length in [0, 1, 2, 17, 30] {
            let board = scramble(size, length as u64, Some(length)).unwrap();
            let puzzle = Puzzle::with_goal(board, Goal::BlankLast);
            assert_eq!(solve(&puzzle, Algorithm::IdaStar).moves().len(), length);
        }
    }
    let far = Puzzle::with_goal(scramble((32, 32), 1, Some(1000)).unwrap(), Goal::BlankLast);
    assert_eq!(idastar::heuristic_value(&far), 1000);
}

#[test]
fn hill_climbing_continues_where_the_constructed_walk_stalls() {
    let puzzle = Puzzle::with_goal(scramble((2, 9), 1, Some(85)).unwrap(), Goal::BlankLast);
    assert!(idastar::heuristic_value(&puzzle) < 85);
    assert_eq!(solve(&puzzle, Algorithm::IdaStar).moves().len(), 85);
}

#[test]
fn a_length_beyond_the_farthest_board_is_refused() {
    for (size, at_most) in [((2, 2), 6), ((2, 3), 21), ((4, 2), 36), ((3, 3), 31), ((4, 4), 80)] {
        let outcome = scramble(size, 0, Some(at_most + 1));
        assert_eq!(outcome, Err(SolveError::NoSuchBoard { at_most }));
    }
}

#[test]
fn each_solvable_unsolved_board_is_equally_likely() {
    let mut counts = HashMap::new();
    for seed in 0..11_000 {
        *counts.entry(scramble((2, 2), seed, None).unwrap()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 11);
    for (board, count) in counts {
        let puzzle = Puzzle::with_goal(board, Goal::BlankLast);
        assert!(puzzle.is_solvable() && puzzle.start() != puzzle.goal());
        assert!((880..1120).contains(&count), "{count}");
    }
}

fn recipe((rows, cols): (usize, usize)) -> Recipe {
    Recipe::new(Goal::BlankLast.board(Size::new(rows, cols).unwrap()), 5)
}

/// Makes a set of scrambles, and checks that its boards differ and that its first board does not
/// depend on the count.
fn checked_set(recipe: Recipe, count: usize) -> Vec<Puzzle> {
    let alone = SOLVER.scramble(&recipe, &ample_time()).unwrap();
    let many = SOLVER.scramble(&recipe.count(count), &ample_time()).unwrap();
    assert_eq!((&many.boards()[..1], many.length()), (alone.boards(), alone.length()));
    assert_eq!(HashSet::<_>::from_iter(many.boards()).len(), many.boards().len());
    many.boards().iter().map(|board| Puzzle::with_goal(board.clone(), Goal::BlankLast)).collect()
}

/// The numbers of boards at each distance are from OEIS A089473 and A089484.
#[test]
fn a_set_of_one_length_has_the_requested_count_or_all_boards() {
    for (size, length, count, expected) in [
        ((3, 3), 10, 1000, 286),
        ((3, 3), 31, 3, 2),
        ((3, 3), 20, 500, 500),
        ((4, 4), 0, 2, 1),
        ((4, 4), 10, 10_000, 1948),
        ((4, 4), 10, 1900, 1900),
        ((4, 4), 24, 50, 50),
        ((32, 32), 3, 100, 10),
        ((7, 7), 24, 50, 50),
    ] {
        let puzzles = checked_set(recipe(size).length(length), count);
        assert_eq!(puzzles.len(), expected, "{size:?} at {length}");
        assert!(
            puzzles.iter().all(|puzzle| solve(puzzle, Algorithm::IdaStar).moves().len() == length)
        );
    }
}

#[test]
fn a_set_is_all_solvable_or_all_unsolvable() {
    for (size, count, per_parity) in
        [((2, 2), 99, 12), ((2, 3), 999, 360), ((5, 4), 300, usize::MAX)]
    {
        let (solvable, unsolvable) =
            (checked_set(recipe(size), count), checked_set(recipe(size).unsolvable(), count));
        assert_eq!(
            (solvable.len(), unsolvable.len()),
            (count.min(per_parity - 1), count.min(per_parity))
        );
        assert!(
            solvable.iter().all(|puzzle| puzzle.is_solvable() && puzzle.start() != puzzle.goal())
        );
        assert!(!unsolvable.iter().any(Puzzle::is_solvable));
    }
    assert_eq!(
        SOLVER.scramble(&recipe((3, 3)).unsolvable(), &ample_time()).unwrap().length(),
        None
    );
}

#[test]
fn an_incomplete_set_is_an_error() {
    for recipe in [recipe((32, 32)), recipe((6, 6)).length(20)] {
        let outcome = SOLVER.scramble(&recipe.count(10_000), &millis(0));
        assert!(matches!(outcome, Err(SolveError::SearchLimit { lower_bound: 0, .. })));
    }
}

#[test]
fn an_invalid_recipe_is_refused_and_names_the_option() {
    for (recipe, name) in [
        (recipe((3, 3)).unsolvable().length(4), "length"),
        (recipe((3, 3)).unsolvable().path(), "path"),
        (recipe((4, 4)).sampling(Sampling::Walk), "sampling"),
        (recipe((4, 4)).sampling(Sampling::Uniform).length(9), "sampling"),
        (recipe((3, 3)).count(0), "count"),
        (recipe((3, 3)).count(10_001), "count"),
    ] {
        let error = SOLVER.scramble(&recipe, &ample_time()).unwrap_err();
        assert!(matches!(error, SolveError::OptionUnsupported { option, .. } if option == name));
    }
}

/// The definition of a measured walk, with a separate proof at every board.
#[test]
fn a_walk_ends_on_its_first_board_at_the_distance() {
    for (size, length) in [((3, 4), 34), ((4, 4), 44), ((5, 5), 36), ((6, 6), 26)] {
        for seed in 0..4 {
            let (goal, mut random) = (recipe(size).goal, Random::new(seed));
            let (mut board, mut last_push) = (goal.clone(), None);
            let distance = |board: &Board| {
                let puzzle = Puzzle::new(board.clone(), goal.clone()).unwrap();
                solve(&puzzle, Algorithm::IdaStar).moves().len()
            };
            while distance(&board) < length {
                last_push = Some(random.push(&mut board, &Metric::SingleTile, last_push));
            }
            assert_eq!(scramble(size, seed, Some(length)), Ok(board));
        }
    }
}

#[test]
fn hill_climbing_reaches_a_distance_that_random_walks_miss() {
    let puzzle = Puzzle::with_goal(scramble((2, 5), 1, Some(54)).unwrap(), Goal::BlankLast);
    assert_eq!(solve(&puzzle, Algorithm::IdaStar).moves().len(), 54);
}

/// The number of boards whose length is given away by Manhattan distance plus linear conflicts.
fn given_away(scramble: &Scramble) -> usize {
    let heuristic = |board: &Board| {
        idastar::heuristic_value(&Puzzle::with_goal(board.clone(), Goal::BlankLast))
    };
    scramble.boards().iter().filter(|board| Some(heuristic(board)) == scramble.length()).count()
}

#[test]
fn boards_are_constructed_only_on_request_or_if_the_budget_is_too_small() {
    let recipe = recipe((5, 5)).length(46).count(30);
    let made = |recipe: &Recipe, options| {
        SOLVER
            .scramble(recipe, &options)
            .map(|scramble| (scramble.sampling(), given_away(&scramble)))
    };
    assert_eq!(made(&recipe, states(10_000_000)), Ok((Sampling::Walk, 0)));
    assert_eq!(made(&recipe, states(2000)), Ok((Sampling::Constructed, 30)));
    let only = |sampling| recipe.clone().sampling(sampling);
    assert_eq!(made(&only(Sampling::Constructed), ample_time()), Ok((Sampling::Constructed, 30)));
    let stopped = made(&only(Sampling::Walk), states(2000));
    assert!(matches!(stopped, Err(SolveError::SearchLimit { .. })));
}

#[test]
fn a_few_walks_that_exceed_their_budget_are_replaced_by_other_walks() {
    let recipe = recipe((6, 6)).length(28).count(60);
    let [all, limited] =
        [10_000_000, 3000].map(|budget| SOLVER.scramble(&recipe, &states(budget)).unwrap());
    assert_eq!((limited.sampling(), limited.boards().len()), (Sampling::Walk, 60));
    let replaced = all.boards().iter().filter(|board| !limited.boards().contains(board)).count();
    assert!((1..15).contains(&replaced), "{replaced}");
}

#[test]
fn a_path_leads_from_the_goal_to_its_board_and_does_not_change_the_boards() {
    for (recipe, sampling) in [
        (recipe((3, 3)), Sampling::Uniform),
        (recipe((3, 3)).length(25), Sampling::Uniform),
        (recipe((3, 3)).length(25).sampling(Sampling::Walk), Sampling::Walk),
        (recipe((4, 4)).length(3), Sampling::Walk),
        (recipe((4, 4)).length(40), Sampling::Walk),
        (recipe((8, 8)).length(200), Sampling::Constructed),
        (recipe((5, 6)), Sampling::Uniform),
    ] {
        let recipe = recipe.count(12);
        let plain = SOLVER.scramble(&recipe, &ample_time()).unwrap();
        let scramble = SOLVER.scramble(&recipe.clone().path(), &ample_time()).unwrap();
        assert_eq!((scramble.boards(), scramble.sampling()), (plain.boards(), sampling));
        let ends = scramble.paths().iter().map(|path| recipe.goal.after(path).unwrap());
        assert_eq!(Vec::from_iter(ends), scramble.boards());
        assert!(scramble.length().is_none_or(|length| scramble.paths()[0].len() == length));
        assert!(plain.paths().is_empty());
    }
}
