//! Strings sweeps together into a whole path.
//!
//! As a rule, one sweep reaches the goal. If the board is too long for that, or the sweep stalls,
//! the attempt takes stages: sweeps finish one outer line after another, and the reduction places
//! whatever tiles they stall on.

use super::learned::{self, LearnedCost};
use super::line::LineCost;
use super::sweep::{Pace, Sweep};
use crate::puzzle::{Move, Puzzle, Size};
use crate::search::reduction::{self, push_or_cancel};
use crate::search::region::{Line, Region};

/// On a longer board, a sweep for the whole goal soon sticks in a corner that it has put in order.
const MAX_SIDE_AT_ONCE: usize = 18;
/// How many more tiles the reduction places after each stall.
const TILES_A_STALL: usize = 3;

/// Numbers the attempts on a puzzle, so that they differ. From the goal to the start is another
/// puzzle with the same answer, and so is each mirror image.
#[derive(Clone, Copy)]
pub(super) struct Variant(pub usize);

struct Attempt<'a, P> {
    /// What remains to be solved, cropped to the lines that are not finished.
    rest: Puzzle,
    path: Vec<Move>,
    view: usize,
    pace: &'a mut P,
}

/// A path to the goal, unless the time ends too early for one.
pub(super) fn path(puzzle: &Puzzle, variant: Variant, pace: &mut impl Pace) -> Option<Vec<Move>> {
    let is_backwards = variant.0 % 2 == 1;
    let rest = if is_backwards { puzzle.reversed() } else { puzzle.clone() };
    let path = Attempt { rest, path: Vec::new(), view: variant.0 / 2, pace }.complete()?;
    Some(if is_backwards { path.into_iter().rev().map(Move::opposite).collect() } else { path })
}

/// Whether its first sweep aims at the whole goal.
pub(super) fn is_taken_at_once(size: Size) -> bool {
    size.rows().max(size.cols()) <= MAX_SIDE_AT_ONCE
}

impl<P: Pace> Attempt<'_, P> {
    fn complete(mut self) -> Option<Vec<Move>> {
        while !self.pace.is_over() {
            let size = self.rest.size();
            if is_taken_at_once(size) {
                self.sweep(None);
            }
            if self.rest.start() == self.rest.goal() {
                return Some(self.path);
            }
            let Some((line, inner)) = Region::whole(size).peel(self.rest.goal().blank()) else {
                break;
            };
            self.finish(&line);
            self.rest = inner.crop(&self.rest);
        }
        if self.path.is_empty() && self.pace.is_over() {
            return None;
        }
        self.play(&reduction::path_while(&self.rest, || self.pace.may_complete())?);
        Some(self.path)
    }

    fn finish(&mut self, line: &Line) {
        // This only rises, so the loop ends even if a sweep undoes what the reduction did.
        let mut forced = 0;
        while forced + 1 < line.cells.len() && self.first_astray(line).is_some() {
            if self.pace.is_over() {
                forced = line.cells.len();
            } else {
                self.sweep(Some(line));
            }
            let Some(placed) = self.first_astray(line) else { return };
            forced = (forced + TILES_A_STALL).max(placed + 1);
            self.play(&reduction::place(&self.rest, line, forced));
        }
    }

    /// The first place along the line whose tile is not home.
    fn first_astray(&self, line: &Line) -> Option<usize> {
        let (now, goal) = (self.rest.start().tiles(), self.rest.goal().tiles());
        line.cells.iter().position(|&cell| now[cell] != goal[cell])
    }

    /// Aims at one line, or at the whole goal.
    fn sweep(&mut self, line: Option<&Line>) {
        let views = learned::views(&self.rest);
        let view = views[self.view % views.len()];
        let (size, seen) = (self.rest.size(), view.puzzle(&self.rest));
        let cost = LearnedCost::new(&seen, learned::model(size));
        let moves = match line {
            None => Sweep::go(&seen, cost, self.pace),
            Some(Line { cells, .. }) => {
                let cost = LineCost::new(&seen, cost, cells.iter().map(|&it| view.cell(size, it)));
                Sweep::go(&seen, cost, self.pace)
            }
        };
        self.play(&Vec::from_iter(moves.into_iter().map(|step| view.back(step))));
    }

    fn play(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&step| push_or_cancel(&mut self.path, step));
        let board = self.rest.start().after(moves).expect("a stage's moves are legal");
        self.rest = self.rest.starting_at(board);
    }
}
