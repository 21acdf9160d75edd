//! Tests of the beam search. Most use a fixed width, so that their results do not depend on the
//! clock.

use std::time::Duration;

use super::attempt::{self, Variant};
use super::cost_function::CostFunction;
use super::cursor::Cursor;
use super::learned::{self, LearnedCost};
use super::padded_board::PaddedBoard;
use super::search::{BeamSearch, WidthControl, beam_search};
use super::{padded_board, segments};
use crate::limits::{Activity, Budget, Limit, Memory, Scheduler, Task};
use crate::puzzle::{Goal, Metric, Move, Puzzle, Random, Size, TileCosts};
use crate::search::{Algorithm, HelperPermit, Resources, Run, Totals, idastar, reduction};

struct Fixed(usize);

impl WidthControl for Fixed {
    fn width<C: CostFunction, const MULTI_TILE: bool>(
        &mut self,
        _: &mut BeamSearch<C, MULTI_TILE>,
    ) -> Option<usize> {
        Some(self.0)
    }
}

fn solve(puzzle: &Puzzle, variant: usize, width: usize) -> Vec<Move> {
    let path = attempt::path(puzzle, Variant(variant), &mut Fixed(width)).unwrap();
    assert!(puzzle.is_solved_by(&path), "{puzzle:?}");
    path
}

fn resources(workers: usize) -> Resources {
    let (memory, scheduler) = (Memory::new(1 << 30), Scheduler::new(workers, false));
    Resources { memory, scheduler, totals: Totals::default() }
}

/// The ceilings are 2 to 3% above the mean path lengths, which leaves room for retraining the
/// weights.
#[test]
fn paths_are_short_on_each_family_of_shapes_and_line_by_line() {
    let cases = [
        ((5, 5), 40, 108),
        ((6, 6), 20, 199),
        ((7, 7), 16, 312),
        ((10, 10), 4, 960),
        ((12, 4), 12, 379),
        ((2, 16), 24, 350),
        ((16, 16), 1, 3950),
        ((2, 30), 4, 1385),
    ];
    for ((rows, cols), count, ceiling) in cases {
        let mut random = Random::new(1);
        let corner = Goal::BlankLast.board(Size::new(rows, cols).unwrap());
        let length = |variant| {
            let to_corner = Puzzle::solved(corner.clone()).starting_at(random.scramble(&corner));
            let puzzles = [to_corner, random.puzzle(rows, cols)];
            puzzles.iter().map(|puzzle| solve(puzzle, variant, 200).len()).sum::<usize>()
        };
        let mean = (0..count).map(length).sum::<usize>() / (2 * count);
        assert!(mean <= ceiling, "{rows}x{cols}: {mean} moves");
    }
}

/// These searches need the potential for the blank.
#[test]
fn a_narrow_beam_stays_near_the_lower_bound_on_the_largest_boards() {
    let mut random = Random::new(1);
    for (rows, cols, width, max_percentage) in
        [(32, 32, 10, 158), (32, 28, 10, 165), (4, 32, 100, 190)]
    {
        let puzzle = random.puzzle(rows, cols);
        let percentage = 100 * solve(&puzzle, 0, width).len() / idastar::heuristic_value(&puzzle);
        assert!(percentage <= max_percentage, "{rows}x{cols}: {percentage}%");
    }
}

#[test]
fn a_beam_in_another_metric_beats_the_single_tile_path_in_that_metric() {
    let expensive = Metric::Costs(TileCosts::new([(1, 30), (3, 30), (8, 30)]).unwrap());
    let cases = [
        (Metric::MultiTile, (5, 5), 10, 74),
        (Metric::MultiTile, (10, 10), 2, 59),
        (Metric::MultiTile, (12, 4), 3, 65),
        (Metric::MultiTile, (2, 10), 10, 91),
        (expensive, (5, 5), 20, 95),
    ];
    for (metric, (rows, cols), count, max_percentage) in cases {
        let (mut random, mut own, mut single_tile) = (Random::new(7), 0, 0);
        for puzzle in (0..count).map(|_| random.puzzle(rows, cols)) {
            let measured = puzzle.clone().with_metric(metric.clone());
            own += measured.length_of(&solve(&measured, 0, 200));
            single_tile += measured.length_of(&solve(&puzzle, 0, 200));
        }
        assert!(
            100 * own <= max_percentage * single_tile,
            "{rows}x{cols}: {own} against {single_tile}"
        );
    }
}

#[test]
fn the_narrowest_beam_reaches_any_goal_on_any_shape() {
    let mut random = Random::new(2);
    let extremes = [(2, 2), (2, 32), (32, 2), (32, 32)];
    let shapes = Vec::from_iter((0..60).map(|_| (2 + random.below(9), 2 + random.below(21))));
    for (variant, (rows, cols)) in extremes.into_iter().chain(shapes).enumerate() {
        let puzzle = random.puzzle(rows, cols);
        solve(&puzzle, variant, 1 + variant % 8);
        if variant < 16 {
            solve(&puzzle.clone().with_metric(Metric::MultiTile), variant, 1 + variant % 8);
            solve(&puzzle.with_metric(Metric::Costs(TileCosts::tile_number())), variant, 2);
        }
    }
}

#[test]
fn the_cursor_reconstructs_the_board_of_each_node() {
    struct Inspector(Puzzle, Random);

    impl WidthControl for Inspector {
        fn width<C: CostFunction, const MULTI_TILE: bool>(
            &mut self,
            beam: &mut BeamSearch<C, MULTI_TILE>,
        ) -> Option<usize> {
            let Self(puzzle, random) = self;
            let (size, index) = (puzzle.size(), random.below(beam.level.len()));
            beam.visit(index);
            let path = beam.context.history.unpack(beam.level[index].path, beam.context.depth);
            let board = puzzle.start().after(&path).unwrap();
            // A helper's cursor can be many levels behind.
            let cost = LearnedCost::new(puzzle, learned::model(puzzle));
            let (mut behind, history) =
                (Cursor::new(PaddedBoard::new(puzzle), cost), &beam.context.history);
            behind.descend_to(beam.level[0].path, beam.context.depth, history);
            behind.visit(beam.level[index].path, history);
            let cursors = [&beam.expander.cursor.padded, &behind.padded];
            let (blank, padded) = (board.blank(), cursors[random.below(2)]);
            assert_eq!(padded.blank(), padded_board::padded_cell(size, blank));
            for (cell, goal_cell) in puzzle.starting_at(board).goal_cells().into_iter().enumerate()
            {
                let found = padded_board::cell(
                    size,
                    padded.goal_cell_at(padded_board::padded_cell(size, cell)),
                );
                assert!(cell == blank || found == usize::from(goal_cell));
            }
            Some(500)
        }
    }

    let puzzle = Random::new(3).puzzle(8, 9);
    let cost = LearnedCost::new(&puzzle, learned::model(&puzzle));
    assert!(beam_search(&puzzle, cost, &mut Inspector(puzzle.clone(), Random::new(4))).len() > 200);
}

#[test]
fn a_search_can_be_stopped_within_a_wide_level() {
    /// Reports that the time has ended whenever it is asked, and records the size of the latest
    /// level.
    struct AlwaysStopped(usize);

    impl WidthControl for AlwaysStopped {
        fn width<C: CostFunction, const MULTI_TILE: bool>(
            &mut self,
            beam: &mut BeamSearch<C, MULTI_TILE>,
        ) -> Option<usize> {
            self.0 = beam.level.len();
            (self.0 < 100_000).then_some(usize::MAX / 2)
        }

        fn is_stopped(&self) -> bool {
            true
        }
    }

    let (puzzle, mut control) = (Random::new(6).puzzle(6, 6), AlwaysStopped(0));
    let path =
        beam_search(&puzzle, LearnedCost::new(&puzzle, learned::model(&puzzle)), &mut control);
    assert!((1000..10_000).contains(&control.0) && puzzle.start().after(&path).is_some());
}

#[test]
fn a_helper_gives_its_worker_back_while_the_search_continues() {
    /// Starts another task once a helper runs, and ends the search when the helper has stopped.
    struct Interrupter<'a> {
        run: Run<'a>,
        scheduler: &'a Scheduler,
        other_task: Option<Task<'a>>,
        has_helper_stopped: bool,
    }

    impl WidthControl for Interrupter<'_> {
        fn width<C: CostFunction, const MULTI_TILE: bool>(
            &mut self,
            _: &mut BeamSearch<C, MULTI_TILE>,
        ) -> Option<usize> {
            let has_helper = self.scheduler.running_helpers() > 0;
            if self.other_task.is_some() {
                self.has_helper_stopped = !has_helper;
                std::thread::sleep(Duration::from_millis(1));
            } else if has_helper {
                self.other_task = Some(running_task(self.scheduler));
            }
            (!self.has_helper_stopped).then_some(500)
        }

        fn helper_permit<'a>(&self) -> Option<HelperPermit<'a>>
        where
            Self: 'a,
        {
            self.run.helper_permit(0)
        }
    }

    fn running_task(scheduler: &Scheduler) -> Task<'_> {
        Task::new(Budget::new(None), Some(scheduler)).start(Duration::ZERO, Budget::MAX).unwrap()
    }

    let (puzzle, resources) = (Random::new(8).puzzle(16, 16), resources(2));
    let (scheduler, task) = (&resources.scheduler, running_task(&resources.scheduler));
    let run = Run::new(&puzzle, &task, &resources);
    let mut control = Interrupter { run, scheduler, other_task: None, has_helper_stopped: false };
    beam_search(&puzzle, LearnedCost::new(&puzzle, learned::model(&puzzle)), &mut control);
    assert!(control.has_helper_stopped);
}

#[test]
fn solving_segments_shortens_a_path_and_an_interruption_leaves_it_valid() {
    let mut random = Random::new(5);
    for (rows, cols) in [(6, 6), (2, 20), (14, 11)] {
        let puzzle = random.puzzle(rows, cols);
        let poor = reduction::path_while(&puzzle, || true).unwrap();
        let [whole, cut_short] = [usize::MAX, 3].map(|mut segments_left| {
            segments::shorten_once(&puzzle, &poor, 60, |segment, _| {
                segments_left = segments_left.checked_sub(1).ok_or(Limit::Time)?;
                Ok(Some(solve(segment, 0, 30)))
            })
        });
        assert!(puzzle.is_solved_by(&whole) && puzzle.is_solved_by(&cut_short));
        assert!(whole.len() < poor.len() * 97 / 100 && whole.len() < cut_short.len());
        assert!(cut_short.len() <= poor.len());
    }
}

#[test]
fn a_given_path_loses_its_detours_and_still_counts_as_given() {
    // Each move takes a tile one step away from its goal cell, so the reverse path is provably
    // shortest.
    let away = Move::parse_path(&"l25 u2 r25 u2 ".repeat(6)).unwrap();
    let goal = Goal::BlankLast.board(Size::new(26, 26).unwrap());
    let puzzle = Puzzle::new(goal.after(&away).unwrap(), goal).unwrap();
    let back = Vec::from_iter(away.iter().rev().map(|step| step.opposite()));
    let circles = Move::parse_path(&"dlur".repeat(3)).unwrap();

    let task = Task::new(Budget::new(Some(Duration::from_secs(60))), None);
    let resources = resources(1);
    let mut run = Run::new(&puzzle, &task, &resources);
    run.offer([&circles, &back[..111], &circles, &back[111..]].concat());
    run.begin_search(Algorithm::Beam, Activity::Improving);
    reduction::solve(&mut run);
    segments::shorten(&mut run).unwrap();
    assert!(run.path() == Some(&back) && run.is_path_given());
}
