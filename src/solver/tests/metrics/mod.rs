//! Tests of the multi-tile metric and of tile costs, against a plain Dijkstra search.

mod costs;
mod multi_tile;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::*;
use crate::puzzle::{Metric, TileCosts};

/// The distance of every board from a puzzle's goal set. This shares no code with the solver's
/// searches or with [`Metric`].
struct Distances(FxHashMap<Board, usize>);

/// What a move costs, given its last tile and how many tiles it slides. `None` forbids the move.
type MoveCost<'a> = &'a dyn Fn(u16, usize) -> Option<usize>;

impl Distances {
    fn new(puzzle: &Puzzle, cost: MoveCost<'_>) -> Self {
        let (mut boards, mut distances) = (Vec::new(), FxHashMap::default());
        puzzle.for_each_goal(|goal| boards.push(goal.clone()));
        let mut queue = BinaryHeap::from_iter((0..boards.len()).map(|index| Reverse((0, index))));
        while let Some(Reverse((distance, index))) = queue.pop() {
            if distances.contains_key(&boards[index]) {
                continue;
            }
            distances.insert(boards[index].clone(), distance);
            for step in Move::ALL {
                let mut board = boards[index].clone();
                for count in 1.. {
                    let Some(cost) = board.slide(step).and_then(|tile| cost(tile, count)) else {
                        break;
                    };
                    queue.push(Reverse((distance + cost, boards.len())));
                    boards.push(board.clone());
                }
            }
        }
        Self(distances)
    }

    /// Checks a solution, a hint and a review from a random start.
    fn check_answers(&self, puzzle: &Puzzle, metric: &Metric, random: &mut Random) {
        let puzzle = puzzle.starting_at(random.walk(puzzle.start(), 100));
        let (start, options) = (puzzle.start(), ample_time().metric(metric.clone()));
        let distance = self.0[start];

        let hint = SOLVER.hint(&puzzle, &options).unwrap();
        assert_eq!((hint.solution().length(), hint.solution().is_optimal()), (distance, true));
        assert!(hint.choices().is_sorted_by_key(|choice| choice.cost() + choice.length()));
        for choice in hint.choices() {
            let steps = vec![choice.step(); choice.count()];
            let next = puzzle.starting_at(start.after(&steps).unwrap());
            assert_eq!((choice.length(), choice.is_proven()), (self.0[next.start()], true));
            assert_eq!(choice.cost(), metric.length(start, &steps));
            assert_eq!(metric.length(next.start(), choice.moves()), choice.length());
            assert!(next.is_solved_by(choice.moves()));
        }
        let best = SOLVER.verify(&puzzle, hint.solution().moves(), &options.clone().review());
        assert_eq!((best.length(), best.is_optimal()), (distance, Some(true)));
        assert_eq!(best.review().unwrap().wasted(), [0; 0]);

        let (mut board, mut last, mut game) = (start.clone(), None, Vec::new());
        let (mut remaining, mut wasted) = (vec![distance], Vec::new());
        for index in 0..6 {
            let before = board.clone();
            let push = *last.insert(random.push(&mut board, metric, last));
            let steps = Vec::from_iter(push.steps());
            let is_wasted = self.0[&board] + metric.length(&before, &steps) > self.0[&before];
            wasted.extend(is_wasted.then_some(index));
            remaining.push(self.0[&board]);
            game.extend(steps);
        }
        let verdict = SOLVER.verify(&puzzle, &game, &options.clone().review());
        let review = verdict.review().unwrap();
        assert_eq!((review.remaining(), review.wasted()), (&remaining[..], &wasted[..]));
        assert_eq!(SOLVER.verify(&puzzle, &game, &options).shortest(), Some(distance));
    }
}

/// Small puzzles with any cell for the blank, with repeated labels and with wildcards.
fn small_puzzles(random: &mut Random) -> Vec<Puzzle> {
    let shapes = [(2, 2), (2, 3), (3, 2), (2, 3), (2, 4), (4, 2)];
    let mut puzzles = Vec::from(shapes.map(|(rows, cols)| random.puzzle(rows, cols)));
    puzzles.push(Puzzle::parse_labelled("ABAB/B_CA", "AAAB/BBC_").unwrap());
    for goal in ["12?/???", "1?3?/???0", "????/?1??"] {
        let start = if goal.len() == 7 { "413/205" } else { "4173/2065" };
        puzzles.push(Puzzle::parse_goal(start.parse().unwrap(), goal).unwrap());
    }
    puzzles
}

/// Checks that every budget gives a valid path and a true bound, alone and in a batch.
fn check_bounds(puzzle: &Puzzle, metric: &Metric, known_length: usize) {
    let check = |solution: &Solution| {
        assert!(puzzle.is_solved_by(solution.moves()));
        assert_eq!(solution.length(), metric.length(puzzle.start(), solution.moves()));
        assert!((1..=known_length).contains(&solution.lower_bound()), "{puzzle:?}");
    };
    for options in [states(0), states(20_000), millis(0)] {
        check(&SOLVER.solve(puzzle, &options.metric(metric.clone())).unwrap());
    }
    let (measured, method) = (puzzle.clone().with_metric(metric.clone()), Method::default());
    let task = SOLVER.task(millis(30).budget());
    SOLVER
        .solve_all([(&measured, &method)].into_iter(), usize::MAX, &task)
        .iter()
        .flatten()
        .for_each(check);
}

#[test]
fn any_budget_gives_a_path_and_a_true_bound_on_large_boards() {
    let mut random = Random::new(1);
    let labelled = Puzzle::parse_labelled("AABBC/CDDEE/FF_GG/HHAAB", "AABBC/CDDEE/FF_GG/HHAAB");
    let solved = [(3, 4), (5, 5), (2, 20), (7, 9), (20, 19)]
        .map(|(rows, cols)| Puzzle::solved(random.puzzle(rows, cols).goal().clone()));
    for solved in solved.into_iter().chain(labelled) {
        for metric in [Metric::MultiTile, Metric::Costs(TileCosts::tile_number())] {
            let (mut board, mut last, mut walk) = (solved.start().clone(), None, Vec::new());
            for _ in 0..60 {
                walk.extend(last.insert(random.push(&mut board, &metric, last)).steps());
            }
            check_bounds(&solved.starting_at(board), &metric, metric.length(solved.start(), &walk));
        }
    }
}
