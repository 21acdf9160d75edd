//! An *attempt* builds one complete path out of one or more beam searches.
//!
//! Usually a single search reaches the goal. If the board does not [fit](fits_single_search) one,
//! or the search stalls, the attempt solves one outer row or column and tries again. Where a search
//! for a line stalls too, the [`reduction`] solver places the next few tiles.

use super::learned::{self, LearnedCost};
use super::line::LineCost;
use super::search::{WidthControl, beam_search};
use crate::puzzle::{Metric, Move, Puzzle, inverse};
use crate::search::reduction::{self, push_or_cancel};
use crate::search::region::{OuterLine, Region};

/// With a longer side than these, a search for the whole goal soon stalls. The
/// [potential](learned) that prevents this on other boards does not help in these cases.
const MAX_MULTI_TILE_SIDE: usize = 18;
const MAX_TWO_ROWS_SIDE: usize = 22;
/// If the line after a stall is already solved, the next search starts from the same position. It
/// rarely gets further, and above this size it takes too long to be worth trying.
const MAX_CELLS_FOR_RETRY: usize = 200;
/// After each stall, the part of a line that the reduction solver completes grows by at least this.
const TILES_PER_STALL: usize = 3;

/// Selects one of the equivalent forms of a puzzle, so that attempts differ. The lowest bit
/// exchanges the start and the goal, and the other bits choose a reflection.
#[derive(Clone, Copy)]
pub(super) struct Variant(pub usize);

struct Attempt<'a, W> {
    /// The puzzle that remains, cropped to the lines that are not solved yet.
    remaining: Puzzle,
    path: Vec<Move>,
    orientation: usize,
    control: &'a mut W,
}

/// Finds a path to the goal, or returns `None` if the time ends too early.
pub(super) fn path(
    puzzle: &Puzzle,
    variant: Variant,
    control: &mut impl WidthControl,
) -> Option<Vec<Move>> {
    let is_backwards = variant.0 % 2 == 1;
    let remaining = if is_backwards { puzzle.reversed() } else { puzzle.clone() };
    let path =
        Attempt { remaining, path: Vec::new(), orientation: variant.0 / 2, control }.complete()?;
    Some(if is_backwards { inverse(&path) } else { path })
}

/// Whether the board is small enough for one search to aim at the whole goal.
pub(super) fn fits_single_search(puzzle: &Puzzle) -> bool {
    let (rows, cols) = (puzzle.size().rows(), puzzle.size().cols());
    match puzzle.metric() {
        Metric::MultiTile => rows.max(cols) <= MAX_MULTI_TILE_SIDE,
        _ => rows.min(cols) > 2 || rows.max(cols) <= MAX_TWO_ROWS_SIDE,
    }
}

impl<W: WidthControl> Attempt<'_, W> {
    fn complete(mut self) -> Option<Vec<Move>> {
        let mut would_stall_again = false;
        while !self.control.is_stopped() {
            let size = self.remaining.size();
            if fits_single_search(&self.remaining) && !would_stall_again {
                self.run_beam(None);
                would_stall_again = true;
            }
            if self.remaining.start() == self.remaining.goal() {
                return Some(self.path);
            }
            let Some((line, inner)) =
                Region::whole(size).split_outer_line(self.remaining.goal().blank())
            else {
                break;
            };
            would_stall_again &=
                self.first_misplaced(&line).is_none() && size.cells() > MAX_CELLS_FOR_RETRY;
            self.finish_line(&line);
            self.remaining = inner.crop(&self.remaining);
        }
        if self.path.is_empty() && self.control.is_stopped() {
            return None;
        }
        self.apply(&reduction::path_while(&self.remaining, || self.control.may_run_fallback())?);
        Some(self.path)
    }

    fn finish_line(&mut self, line: &OuterLine) {
        // After a stall, the reduction solver completes the first `forced` cells of the line.
        // `forced` only grows, so the loop ends even if a search undoes what was placed.
        let mut forced = 0;
        while forced + 1 < line.cells.len() && self.first_misplaced(line).is_some() {
            if self.control.is_stopped() {
                forced = line.cells.len();
            } else {
                self.run_beam(Some(line));
            }
            let Some(placed) = self.first_misplaced(line) else { return };
            forced = (forced + TILES_PER_STALL).max(placed + 1);
            self.apply(&reduction::place_tiles(&self.remaining, line, forced));
        }
    }

    /// The index of the first cell in the line that does not hold its goal tile.
    fn first_misplaced(&self, line: &OuterLine) -> Option<usize> {
        let (now, goal) = (self.remaining.start().tiles(), self.remaining.goal().tiles());
        line.cells.iter().position(|&cell| now[cell] != goal[cell])
    }

    /// Runs one beam search for `line`, or for the whole goal, and applies its moves.
    fn run_beam(&mut self, line: Option<&OuterLine>) {
        let orientations = learned::orientations(&self.remaining);
        let orientation = orientations[self.orientation % orientations.len()];
        let (size, oriented) = (self.remaining.size(), orientation.map_puzzle(&self.remaining));
        let cost = LearnedCost::new(&oriented, learned::model(&oriented));
        let moves = match line {
            None => beam_search(&oriented, cost, self.control),
            Some(OuterLine { cells, .. }) => {
                let cost = LineCost::new(
                    &oriented,
                    cost,
                    cells.iter().map(|&cell| orientation.map_cell(size, cell)),
                );
                beam_search(&oriented, cost, self.control)
            }
        };
        self.apply(&Vec::from_iter(moves.into_iter().map(|step| orientation.original_move(step))));
    }

    fn apply(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&step| push_or_cancel(&mut self.path, step));
        let board = self.remaining.start().after(moves).expect("the moves of a search are legal");
        self.remaining = self.remaining.starting_at(board);
    }
}
