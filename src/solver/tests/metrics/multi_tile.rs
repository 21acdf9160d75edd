//! Tests of the multi-tile metric.

use std::fs;

use super::*;

fn multi_tile() -> Options {
    ample_time().metric(Metric::MultiTile)
}

fn length(puzzle: &Puzzle, algorithm: Algorithm) -> usize {
    let solution = solve_with(puzzle, algorithm, &multi_tile()).unwrap();
    assert!(solution.is_optimal());
    solution.length()
}

/// The counts are those of lightln2's SlidingTilesSolver.
#[test]
fn the_full_tables_have_the_published_number_of_boards_at_each_distance() {
    let histograms: [(&str, &[usize]); 3] = [
        ("12/30", &[1, 2, 2, 2, 2, 2, 1]),
        ("123/450", &[1, 3, 4, 6, 8, 12, 15, 18, 22, 30, 36, 45, 42, 30, 28, 24, 18, 9, 5, 3, 1]),
        (
            "123/456/780",
            &[
                1, 4, 8, 16, 32, 64, 127, 244, 454, 856, 1576, 2854, 5117, 8588, 13466, 19739,
                26558, 31485, 30985, 23494, 11751, 3390, 589, 41, 1,
            ],
        ),
    ];
    for (goal, expected) in histograms {
        let mut counts = vec![0; expected.len()];
        for puzzle in every_puzzle(&goal.parse().unwrap()).filter(Puzzle::is_solvable) {
            counts[SOLVER.full.distance(&puzzle.with_metric(Metric::MultiTile))] += 1;
        }
        assert_eq!(counts, expected);
    }
}

#[test]
fn every_answer_agrees_with_a_plain_search_for_any_goal() {
    let mut random = Random::new(1);
    for puzzle in small_puzzles(&mut random) {
        let distances = Distances::new(&puzzle, &|_, _| Some(1));
        for _ in 0..10 {
            distances.check_answers(&puzzle, &Metric::MultiTile, &mut random);
            let other = puzzle.starting_at(random.walk(puzzle.start(), 100));
            assert_eq!(length(&other, Algorithm::IdaStar), distances.0[other.start()]);
        }
    }
}

#[test]
fn searches_with_and_without_tables_find_the_same_path_for_every_goal_cell_of_the_blank() {
    let mut random = Random::new(2);
    for (rows, cols) in [(2, 5), (5, 2), (3, 4), (4, 3), (2, 6)] {
        for blank in 0..rows * cols {
            let mut goal = random.puzzle(rows, cols).goal().clone();
            goal.swap(goal.blank(), blank);
            let start = random.walk_by_pushes(&Metric::MultiTile, &goal, blank + 6);
            let puzzle = Puzzle::new(start, goal).unwrap().with_metric(Metric::MultiTile);
            let Lookup::Ready(tables) =
                SOLVER.databases.get(&puzzle, Demand::Required, Budget::MAX)
            else {
                panic!("no databases for {puzzle:?}")
            };
            let [with, without] =
                [idastar::with_tables(&puzzle, tables), idastar::without_tables(&puzzle)].map(
                    |mut search| {
                        with_run(&puzzle, |run| {
                            idastar::solve(&mut *search, run).unwrap();
                            run.path().unwrap().to_vec()
                        })
                    },
                );
            assert_eq!(with, without, "{puzzle:?}");
        }
    }
}

#[test]
fn a_random_board_is_as_far_from_its_goal_as_the_goal_is_from_the_board() {
    let mut random = Random::new(3);
    for (rows, cols) in [(2, 5), (3, 4), (6, 2)].repeat(10) {
        let puzzle = random.puzzle(rows, cols);
        assert_eq!(
            length(&puzzle, Algorithm::Auto),
            length(&puzzle.reversed(), Algorithm::IdaStar)
        );
    }
}

/// These are Korf's first three instances. slidy gives the same lengths.
#[test]
fn fifteen_puzzles_have_their_known_lengths() {
    for (board, expected) in [
        ("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", 33),
        ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 32),
        ("14 7 8 2 13 11 10 4 9 12 5 0 3 6 1 15", 35),
    ] {
        let puzzle = Puzzle::with_goal(board.parse().unwrap(), Goal::BlankFirst);
        assert_eq!(length(&puzzle, Algorithm::Auto), expected);
    }
}

#[test]
fn a_goal_set_is_proven_with_tables_for_each_of_its_boards() {
    let puzzle = Puzzle::parse_labelled("IHGF/EDCB/AAA_", "AAAB/CDEF/GHI_").unwrap();
    let puzzle = puzzle.starting_at(Random::new(4).walk(puzzle.start(), 500));
    let partial = Puzzle::parse_goal(puzzle.start().clone(), "? 2 ? 4/5 ? 7 8/9 ? 11 0").unwrap();
    for puzzle in [puzzle, partial] {
        let mut lengths = Vec::new();
        puzzle.for_each_goal(|goal| {
            lengths.push(length(&puzzle.ending_at(goal.clone()), Algorithm::Auto))
        });
        assert_eq!(Some(length(&puzzle, Algorithm::Auto)), lengths.into_iter().min());
    }
}

#[test]
fn a_state_limit_gives_the_same_result_with_any_number_of_threads() {
    let mut random = Random::new(5);
    for (rows, cols, budget) in [(2, 7, 3000), (2, 7, 5_000_000), (6, 6, 30_000)] {
        let goal = Goal::BlankLast.board(Size::new(rows, cols).unwrap());
        let puzzle = Puzzle::new(random.scramble(&goal), goal).unwrap();
        let [alone, threaded] = [&SOLVER, &THREADED].map(|solver| {
            let solution =
                solver.solve(&puzzle, &states(budget).metric(Metric::MultiTile)).unwrap();
            (solution.to_string(), solution.lower_bound(), solution.explored())
        });
        assert!(alone == threaded && alone.2 <= budget);
    }
}

#[test]
fn the_beam_finishes_a_long_board_within_a_small_budget() {
    let puzzle = Random::new(7).puzzle(5, 30);
    let single_tile = SOLVER.solve(&puzzle, &states(40_000)).unwrap();
    let solution = SOLVER.solve(&puzzle, &states(40_000).metric(Metric::MultiTile)).unwrap();
    assert!(
        solution.length() < Metric::MultiTile.length(puzzle.start(), single_tile.moves()) * 3 / 4
    );
}

#[test]
fn near_the_goal_of_a_large_board_the_path_is_no_worse_than_the_single_tile_path() {
    let (goal, mut random) = (Goal::BlankLast.board(Size::new(32, 32).unwrap()), Random::new(8));
    let starts = std::iter::repeat_with(|| random.walk_by_pushes(&Metric::MultiTile, &goal, 20));
    let easy_puzzles = starts.filter_map(|start| {
        let puzzle = Puzzle::new(start, goal.clone()).unwrap();
        Some((solve_with(&puzzle, Algorithm::IdaStar, &states(2500)).ok()?, puzzle))
    });
    for (single_tile, puzzle) in easy_puzzles.take(3) {
        let solution = SOLVER.solve(&puzzle, &states(100_000).metric(Metric::MultiTile)).unwrap();
        assert!(solution.length() <= Metric::MultiTile.length(puzzle.start(), single_tile.moves()));
    }
}

#[test]
fn a_hint_rates_every_tile_in_the_row_and_the_column_of_the_blank() {
    let hint =
        SOLVER.hint(&puzzle("1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"), &multi_tile()).unwrap();
    let rating = |choice: &Choice| (choice.step().letter(), choice.count(), choice.length());
    assert_eq!(
        Vec::from_iter(hint.choices().iter().map(rating)),
        [('r', 3, 0), ('r', 1, 1), ('r', 2, 1), ('u', 1, 2), ('u', 2, 2), ('u', 3, 2)]
    );
}

#[test]
fn a_scramble_is_exactly_as_many_multi_tile_moves_away_as_requested() {
    let scramble = |rows, cols, moves, count| {
        let recipe = Recipe::new(Goal::Snail.board(Size::new(rows, cols).unwrap()), 7);
        SOLVER.scramble(&recipe.length(moves).count(count).path(), &multi_tile())
    };
    for (rows, cols, moves) in
        [(2, 3, 12), (3, 3, 20), (3, 4, 0), (3, 4, 3), (3, 4, 27), (2, 5, 31)]
    {
        let scramble = scramble(rows, cols, moves, 5).unwrap();
        for (board, path) in scramble.boards().iter().zip(scramble.paths()) {
            let puzzle = Puzzle::with_goal(board.clone(), Goal::Snail);
            assert_eq!(length(&puzzle, Algorithm::Auto), moves);
            assert_eq!(puzzle.goal().after(path).as_ref(), Some(board));
            assert_eq!(Metric::MultiTile.length(puzzle.goal(), path), moves);
        }
    }
    // The blank can go to 5 cells, and from each of those to 2 or 3 more.
    assert_eq!(scramble(3, 4, 2, 100).unwrap().boards().len(), 12);
    assert!(matches!(scramble(3, 3, 30, 1), Err(SolveError::NoSuchBoard { .. })));
    assert!(matches!(scramble(3, 4, 40, 1), Err(SolveError::NoSuchBoard { .. })));
}

#[test]
fn tables_are_saved_and_a_damaged_file_is_built_again() {
    let (cache, puzzle) = (tempfile::tempdir().unwrap(), Random::new(6).puzzle(3, 4));
    let measured = puzzle.clone().with_metric(Metric::MultiTile);
    let solver = || Solver::builder().cache(cache.path()).build().unwrap();
    let files =
        || Vec::from_iter(fs::read_dir(cache.path()).unwrap().map(|file| file.unwrap().path()));
    solver().databases.build_and_save(&measured).unwrap();
    assert!(files().len() == 4 && solver().databases.can_load_immediately(&measured));

    let (file, intact) = (files().remove(0), fs::read(files().remove(0)).unwrap());
    let damaged = [&intact[..100], &vec![0xff; intact.len() - 100]].concat();
    fs::write(&file, damaged).unwrap();
    solver().databases.build_and_save(&measured).unwrap();
    assert!(fs::read(&file).unwrap() == intact);
    assert_eq!(
        solver().solve(&puzzle, &multi_tile()).unwrap().length(),
        length(&puzzle, Algorithm::Auto)
    );
}

#[test]
fn a_solver_with_too_little_memory_for_the_tables_answers_with_the_beam() {
    let solver = Solver::builder().memory_limit(20 << 20).build().unwrap();
    let board = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3".parse().unwrap();
    let options = states(100_000).metric(Metric::MultiTile);
    let solution = solver.solve(&Puzzle::with_goal(board, Goal::BlankFirst), &options).unwrap();
    assert_eq!(
        (solution.algorithm(), solution.stopped_by()),
        (Algorithm::Beam, Some(Limit::Memory))
    );
    assert!(solution.lower_bound() <= 33 && solution.length() <= 36);
}
