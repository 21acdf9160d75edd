//! Tests of reviews, against separate searches from every position.

use std::collections::HashMap;

use super::*;
use crate::puzzle::{Goal, Metric, Puzzle, Random, Size};
use crate::solver::Options;
use crate::solver::tests::{SOLVER, ample_time, millis, solve, states};

/// Random moves, which often undo each other.
fn wander(puzzle: &Puzzle, count: usize, random: &mut Random) -> Vec<Move> {
    let mut board = puzzle.start().clone();
    (0..count).map(|_| random.push(&mut board, &Metric::SingleTile, None).step).collect()
}

/// A game that wanders, and then follows the path that `algorithm` finds.
fn solved_game(puzzle: &Puzzle, algorithm: Algorithm, random: &mut Random) -> Vec<Move> {
    let moves = wander(puzzle, 40, random);
    [&moves, solve(&after(puzzle, &moves), algorithm).moves()].concat()
}

fn after(puzzle: &Puzzle, moves: &[Move]) -> Puzzle {
    puzzle.starting_at(puzzle.start().after(moves).unwrap())
}

fn review(puzzle: &Puzzle, moves: &[Move], options: Options) -> Review {
    SOLVER.verify(puzzle, moves, &options.review()).review().unwrap().clone()
}

fn assert_exact(puzzle: &Puzzle, moves: &[Move], options: Options) {
    let distance = |count| solve(&after(puzzle, &moves[..count]), Algorithm::Auto).moves().len();
    let remaining = Vec::from_iter((0..=moves.len()).map(distance));
    let wasted = (0..moves.len()).filter(|&at| remaining[at + 1] + 1 != remaining[at]).collect();
    assert_eq!(review(puzzle, moves, options), Review { remaining, is_proven: true, wasted });
}

fn blank_last(side: usize) -> Puzzle {
    Puzzle::solved(Goal::BlankLast.board(Size::new(side, side).unwrap()))
}

#[test]
fn a_small_review_equals_the_table_without_any_budget() {
    let mut random = Random::new(1);
    for (rows, cols) in [(2, 2), (2, 4), (3, 3), (3, 3), (3, 3)] {
        let puzzle = random.puzzle(rows, cols);
        assert_exact(&puzzle, &wander(&puzzle, 500, &mut random), millis(0));
        assert_exact(&puzzle, &solved_game(&puzzle, Algorithm::Reduction, &mut random), states(0));
        assert_exact(&puzzle, &[], millis(0));
    }
}

#[test]
fn a_larger_review_equals_separate_proofs() {
    let (mut random, solved) = (Random::new(2), blank_last(4));
    let puzzle = solved.starting_at(random.scramble(solved.goal()));
    assert_exact(&puzzle, &solved_game(&puzzle, Algorithm::Reduction, &mut random), ample_time());
    assert_exact(&solved, &wander(&solved, 150, &mut random), ample_time());
    let near = blank_last(7).starting_at(random.walk(blank_last(7).goal(), 12));
    assert_exact(&near, &solved_game(&near, Algorithm::IdaStar, &mut random), ample_time());
}

#[test]
fn a_review_measures_the_distance_to_the_nearest_board_of_a_goal_set() {
    let mut random = Random::new(3);
    for puzzle in [
        Puzzle::parse_labelled("ABA/B_A/ABB", "AAA/ABB/BB_").unwrap(),
        Puzzle::parse_goal("413/725/086".parse().unwrap(), "12?/???/???").unwrap(),
        Puzzle::parse_goal("5 1 2 3/9 6 7 4/10 11 0 8".parse().unwrap(), "1234/????/????").unwrap(),
    ] {
        assert_exact(&puzzle, &solved_game(&puzzle, Algorithm::Auto, &mut random), ample_time());
    }
}

#[test]
fn an_unproven_review_is_consistent() {
    let mut random = Random::new(4);
    for (side, budget) in [(5, 0), (5, 300_000), (8, 100_000)] {
        let puzzle = blank_last(side).starting_at(random.scramble(blank_last(side).goal()));
        let moves = solved_game(&puzzle, Algorithm::Reduction, &mut random);
        let verdict = SOLVER.verify(&puzzle, &moves, &states(budget).review());
        let Review { remaining, is_proven, wasted } = verdict.review().unwrap();
        assert_eq!((*is_proven, verdict.stopped_by()), (false, Some(Limit::States)));
        assert!(remaining.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1));
        assert_eq!(moves.len(), remaining[0] + 2 * wasted.len());
        assert_eq!(verdict.is_optimal(), Some(false));

        let mut by_board = HashMap::new();
        for (count, &distance) in remaining.iter().enumerate() {
            let position = after(&puzzle, &moves[..count]);
            assert!((matching::lower_bound(&position)..=moves.len() - count).contains(&distance));
            assert_eq!(*by_board.entry(position.start().clone()).or_insert(distance), distance);
        }
    }
}

#[test]
fn beams_shorten_the_distances_in_the_middle_of_a_game() {
    let (mut random, solved) = (Random::new(5), blank_last(7));
    let puzzle = solved.starting_at(random.scramble(solved.goal()));
    let moves = solve(&puzzle, Algorithm::Reduction).moves().to_vec();
    let (remaining, middle) =
        (review(&puzzle, &moves, states(3_000_000)).remaining, moves.len() / 2);
    let alone = SOLVER.solve(&after(&puzzle, &moves[..middle]), &states(300_000)).unwrap();
    assert!(remaining[middle] < alone.moves().len() * 5 / 4, "{remaining:?}");
    assert!(alone.moves().len() * 5 / 4 < moves.len() - middle);
}

#[test]
fn a_review_ends_at_the_first_illegal_move_and_needs_a_solvable_puzzle() {
    let puzzle = |board: &str| Puzzle::with_goal(board.parse().unwrap(), Goal::BlankLast);
    let moves = Move::parse_path("LRRRD").unwrap();
    assert_eq!(review(&puzzle("123/405/786"), &moves, millis(0)).remaining, [2, 3, 2, 1]);
    assert_eq!(SOLVER.verify(&puzzle("213/405/786"), &moves, &millis(0).review()).review(), None);
}

#[test]
fn the_state_limit_counts_the_boards_of_a_goal_set_at_every_position() {
    let solved = Puzzle::parse_labelled("AAAA/BBBB/CCC_", "AAAA/BBBB/CCC_").unwrap();
    let moves = Move::parse_path("UULDLULDDRURULD").unwrap();
    let is_proven = |budget| review(&solved, &moves, states(budget)).is_proven;
    assert_eq!([20_000, 200_000].map(is_proven), [false, true]);
}
