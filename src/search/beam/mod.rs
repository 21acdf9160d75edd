//! Beam search: short paths on boards that are too large for a proof.
//!
//! A *sweep* follows the most promising boards, level by level, until it is done or stalls. On a
//! board of modest size, one sweep usually reaches the goal. Otherwise it takes stages: sweeps
//! finish one outer line after another, and the reduction places whatever tiles they stall on. So
//! every *attempt* ends in a whole path, and attempts are repeated while the budget lasts.

mod costs;
mod pace;
mod sweep;

use self::costs::Costs;
use self::pace::Pace;
use super::Run;
use super::reduction::{self, push_or_cancel};
use super::region::{Line, Region};
use crate::limits::Limit;
use crate::puzzle::{Move, Puzzle, Random};

/// On more cells than this, a sweep for the whole goal stalls almost at once.
const MAX_CELLS_AT_ONCE: usize = 100;
/// How many more tiles the reduction places after each stall.
const TILES_A_STALL: usize = 3;

/// Offers ever shorter paths for as long as the time lasts. The run must have a path already.
pub(crate) fn improve(run: &mut Run<'_>) -> Result<(), Limit> {
    let puzzle = run.puzzle();
    let mut random = Random::new(0);
    let mut levels = run.to_beat().min(2 * run.lower_bound());
    for round in 0.. {
        if run.is_proven() {
            break;
        }
        run.check()?;
        // A quick attempt shows how many levels the later ones must spread their time over. Results
        // vary so much that, on a modest board, two more are better than one twice as wide.
        let share = match round {
            0 => 0.03,
            1 if puzzle.size().cells() <= MAX_CELLS_AT_ONCE => 0.5,
            _ => 1.0,
        };
        // Solving from the goal to the start is another puzzle with the same answer.
        let is_backwards = round % 2 == 0 && round > 0;
        let mut attempt = Attempt {
            rest: if is_backwards { puzzle.reversed() } else { puzzle.clone() },
            path: Vec::new(),
            variation: if round < 3 { 1.0 } else { 0.5 + random.below(100) as f64 / 66.0 },
            pace: Pace::new(run.remaining().mul_f64(share), levels),
            run,
        };
        attempt.complete()?;

        let Attempt { mut path, pace, .. } = attempt;
        if is_backwards {
            path = path.into_iter().rev().map(Move::opposite).collect();
        }
        run.offer(path);
        // A beam that never had to drop a board was a breadth-first search: no other can do better.
        if !pace.has_narrowed() && puzzle.size().cells() <= MAX_CELLS_AT_ONCE {
            return run.check();
        }
        levels = if round == 0 { pace.levels_done() } else { levels.min(pace.levels_done()) };
    }
    Ok(())
}

struct Attempt<'a, 'run> {
    /// What remains to be solved, cropped to the lines that are not finished.
    rest: Puzzle,
    path: Vec<Move>,
    /// Around 1: varies the costs, so that attempts differ.
    variation: f64,
    pace: Pace,
    run: &'a mut Run<'run>,
}

impl Attempt<'_, '_> {
    /// Fails if the time ends before it has made a move, as the run has the reduction's path already.
    fn complete(&mut self) -> Result<(), Limit> {
        while self.run.check().is_ok() {
            if self.rest.size().cells() <= MAX_CELLS_AT_ONCE {
                self.sweep(&Costs::of_whole(&self.rest, self.variation));
            }
            match Region::whole(self.rest.size()).peel(self.rest.goal().blank()) {
                Some((line, inner)) if self.rest.start() != self.rest.goal() => {
                    self.finish(&line);
                    self.rest = inner.crop(&self.rest);
                }
                _ => break,
            }
        }
        if self.path.is_empty() {
            self.run.check()?;
        }
        self.play(&reduction::path(&self.rest));
        Ok(())
    }

    fn finish(&mut self, line: &Line) {
        let costs = Costs::of_line(&self.rest, line, self.variation);
        // This only rises, so the loop ends even if a sweep undoes what the reduction did.
        let mut forced = 0;
        while forced + 1 < line.cells.len() {
            self.sweep(&costs);
            let (now, goal) = (self.rest.start().tiles(), self.rest.goal().tiles());
            let Some(placed) = line.cells.iter().position(|&cell| now[cell] != goal[cell]) else {
                return;
            };
            forced = (forced + TILES_A_STALL).max(placed + 1);
            self.play(&reduction::place(&self.rest, line, forced));
        }
    }

    fn sweep(&mut self, costs: &Costs) {
        let moves = sweep::go(&self.rest, costs, &mut self.pace, self.run);
        self.play(&moves);
    }

    fn play(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&step| push_or_cancel(&mut self.path, step));
        let board = self.rest.start().after(moves).expect("a stage's moves are legal");
        self.rest = self.rest.starting_at(board);
    }
}
