//! Shortens a path by local search over a sliding window of moves.
//!
//! A segment of a path moves only the tiles within some rectangle. It is therefore a small puzzle
//! with its own goal, whatever the size of the board. If a beam search finds a shorter solution of
//! that puzzle, the solution replaces the segment.

use std::time::Duration;

use super::attempt::{self, Variant};
use super::width::TimedWidth;
use crate::limits::Limit;
use crate::puzzle::{Board, Metric, Move, Puzzle, Random};
use crate::search::reduction::push_or_cancel;
use crate::search::region::Region;
use crate::search::{Run, idastar};

/// The length of a segment and the time for solving it, in the first round.
const FIRST_SEGMENT_MOVES: usize = 60;
const FIRST_SEGMENT_TIME: Duration = Duration::from_micros(250);

/// Shortens the run's path in rounds, with longer segments and wider beams in each, until the time
/// ends.
pub(super) fn shorten(run: &mut Run<'_>) -> Result<(), Limit> {
    let (mut moves, mut time) = (FIRST_SEGMENT_MOVES, FIRST_SEGMENT_TIME);
    for round in 0.. {
        let Some(path) = run.path().filter(|_| !run.is_proven()) else { break };
        run.check()?;
        let mut path = path.to_vec();
        let length = path.len();
        // If there is no time for the whole path, the round starts at a random move. Repeated
        // requests for the same path then work on different segments.
        let reach = run.remaining().div_duration_f64(time) * (moves / 2) as f64;
        let slack = length.saturating_sub(reach as usize + moves);
        let rest = path.split_off(Random::new(run.remaining().as_nanos() as u64).below(slack + 1));
        let start = run.puzzle().start().after(&path).expect("the run's path is legal");
        let from_start = run.puzzle().starting_at(start);

        let shorter = shorten_once(&from_start, &rest, moves, |segment, moves| {
            run.check()?;
            let time = time.min(run.remaining());
            let could_be_shorter = idastar::heuristic_value(segment) < segment.length_of(moves);
            let levels = segment.metric().pushes(moves).count();
            let solve =
                || attempt::path(segment, Variant(round), &mut TimedWidth::new(run, time, levels));
            Ok(could_be_shorter.then(solve).flatten())
        });
        shorter.into_iter().for_each(|step| push_or_cancel(&mut path, step));
        run.offer_refinement(path);
        (moves, time) = (length.min(moves + moves / 6), time.saturating_mul(2));
    }
    Ok(())
}

/// Calls `solve` for segments of `moves` moves that overlap by half, and uses each shorter result.
/// If `solve` fails, the rest of the path stays as it is.
pub(super) fn shorten_once(
    puzzle: &Puzzle,
    path: &[Move],
    moves: usize,
    mut solve: impl FnMut(&Puzzle, &[Move]) -> Result<Option<Vec<Move>>, Limit>,
) -> Vec<Move> {
    let (mut board, mut done, mut segment) = (puzzle.start().clone(), Vec::new(), Vec::new());
    let mut rest = path.iter().copied();
    while rest.len() > 0 {
        // In another metric, a shorter solution can have more steps, and can overfill the segment.
        rest.by_ref()
            .take(moves.saturating_sub(segment.len()).max(1))
            .for_each(|step| push_or_cancel(&mut segment, step));
        let part = cropped(&board, &segment, puzzle.metric());
        let Ok(answer) = solve(&part, &segment) else { break };
        let is_shorter = |answer: &Vec<Move>| part.length_of(answer) < part.length_of(&segment);
        segment = answer.filter(is_shorter).unwrap_or(segment);
        for step in segment.drain(..segment.len().div_ceil(2)) {
            board.slide(step);
            push_or_cancel(&mut done, step);
        }
    }
    segment.into_iter().chain(rest).for_each(|step| push_or_cancel(&mut done, step));
    done
}

/// The puzzle that `moves` solve, cropped to the rectangle that the blank visits.
fn cropped(start: &Board, moves: &[Move], metric: &Metric) -> Puzzle {
    let mut goal = start.clone();
    let mut region = Region::around(start.size(), start.blank());
    for &step in moves {
        goal.slide(step);
        region.include(goal.blank());
    }
    region.crop(&Puzzle::solved(goal).with_metric(metric.clone()).starting_at(start.clone()))
}
