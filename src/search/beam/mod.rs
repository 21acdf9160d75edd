//! Beam search: short paths on boards that are too large for a proof.
//!
//! A *sweep* follows the most promising boards, level by level, by a *learned* cost. An *attempt*
//! strings sweeps together into a whole path. This file shares the time among attempts on the whole
//! puzzle, and on *pieces* of the best path.

mod attempt;
mod grid;
pub(crate) mod learned;
mod line;
mod pace;
mod pieces;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;

use std::time::{Duration, Instant};

use self::attempt::Variant;
use self::pace::Timed;
use super::Run;
use crate::limits::Limit;

/// A quick attempt shows how many levels the later ones must spread their time over.
const QUICK_SHARE: f64 = 0.03;
/// About what a level takes at the least. If that is more than the quick share, there is none.
const NARROW_LEVEL: Duration = Duration::from_micros(2);
/// For the pieces of a caller's path, which may be better than any attempt that there is time for.
const GIVEN_SHARE: f64 = 0.4;
/// Up to so many cells, results vary so much that two attempts are better than one twice as wide.
const MAX_CELLS_FOR_TWO: usize = 50;

/// Offers ever shorter paths for as long as the time lasts. The run must have a path already.
pub(crate) fn improve(run: &mut Run<'_>) -> Result<(), Limit> {
    let mut attempts =
        Attempts { levels: run.incumbent_length().min(2 * run.lower_bound()), is_over: false };
    let quick = run.remaining().mul_f64(QUICK_SHARE);
    if quick >= NARROW_LEVEL * attempts.levels as u32 {
        attempts.make(run, Variant(0), quick)?;
    }
    if run.is_path_given() && !attempts.is_over {
        // It ends when its time does.
        let _ = run.with_share(GIVEN_SHARE, pieces::shorten);
    }
    let mut share = if run.puzzle().size().cells() <= MAX_CELLS_FOR_TWO { 0.5 } else { 1.0 };
    for variant in (0..).map(Variant) {
        if attempts.is_over || run.is_proven() {
            break;
        }
        let started = Instant::now();
        attempts.make(run, variant, run.remaining().mul_f64(share))?;
        // With much less time than the last, another attempt would hardly beat it.
        if run.remaining() < started.elapsed() / 8 && !attempts.is_over {
            return pieces::shorten(run);
        }
        share = 1.0;
    }
    Ok(())
}

struct Attempts {
    /// How many the next is expected to take.
    levels: usize,
    /// Whether no other can do better.
    is_over: bool,
}

impl Attempts {
    fn make(&mut self, run: &mut Run<'_>, variant: Variant, time: Duration) -> Result<(), Limit> {
        run.check()?;
        let puzzle = run.puzzle();
        let mut pace = Timed::new(run, time, self.levels);
        let path = attempt::path(puzzle, variant, &mut pace);
        self.levels =
            if variant.0 == 0 { pace.levels_done() } else { self.levels.min(pace.levels_done()) };
        self.is_over = pace.was_exhaustive() && attempt::is_taken_at_once(puzzle.size());
        drop(pace);
        path.into_iter().for_each(|path| run.offer(path));
        run.check()
    }
}
