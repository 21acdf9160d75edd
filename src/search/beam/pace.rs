//! Chooses each level's width so that an attempt ends just as its time does, within its memory.

use std::time::{Duration, Instant};

use super::sweep::{Cost, Pace, Sweep};
use crate::limits::{Purpose, Reservation};
use crate::search::Run;

const MIN_WIDTH: usize = 8;
/// The state cap, as the memory of a sweep's levels, and of those with the history of their paths.
const MAX_LEVEL_BYTES: usize = 64 << 20;
const MAX_BYTES: usize = 112 << 20;
/// Near the goal the cost is seldom wrong, so over this many last levels the width tapers off.
const TAPER: f64 = 60.0;
/// How much of the past each level's measurement keeps.
const MEMORY: f64 = 0.8;

pub(super) struct Timed<'a, 'run> {
    run: &'a mut Run<'run>,
    deadline: Instant,
    levels_expected: usize,
    levels_done: usize,
    last_level: Instant,
    recent_seconds: f64,
    recent_boards: f64,
    sweeps: usize,
    has_narrowed: bool,
    reservation: Reservation,
    /// How much of the reservation is for levels. The narrowest need none.
    level_bytes: usize,
}

impl<'a, 'run> Timed<'a, 'run> {
    pub fn new(run: &'a mut Run<'run>, time: Duration, levels_expected: usize) -> Self {
        Self {
            deadline: Instant::now() + time,
            levels_expected,
            levels_done: 0,
            last_level: Instant::now(),
            recent_seconds: 0.0,
            recent_boards: 0.0,
            sweeps: 0,
            has_narrowed: false,
            reservation: run.reservation(Purpose::Beams),
            level_bytes: 0,
            run,
        }
    }

    pub fn levels_done(&self) -> usize {
        self.levels_done
    }

    /// Whether there was a single sweep, which kept every board and so was a breadth-first search.
    pub fn was_exhaustive(&self) -> bool {
        self.sweeps <= 1 && !self.has_narrowed
    }

    /// Notes a level of `boards`, and says how many there is time for in each that is to come.
    fn affordable(&mut self, boards: usize, depth: usize) -> usize {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_level, now)).as_secs_f64();
        // The time before a first level went into setting the sweep up.
        let seconds = if depth == 0 { 0.0 } else { seconds };
        self.recent_seconds = MEMORY * self.recent_seconds + seconds;
        let boards_a_second = self.recent_boards / self.recent_seconds;
        self.recent_boards = MEMORY * self.recent_boards + boards as f64;
        self.levels_done += 1;

        // Always expecting a few more levels leaves some time over if the guess was too low.
        let reserve = 4 + self.levels_expected / 20;
        let levels_left = self.levels_expected.saturating_sub(self.levels_done).max(reserve) as f64;
        let shares_left = levels_left - levels_left.min(TAPER) / 2.0;
        let seconds_left = self.deadline.saturating_duration_since(now).as_secs_f64();
        (seconds_left / shares_left * boards_a_second) as usize
    }
}

impl Pace for Timed<'_, '_> {
    fn width<C: Cost>(&mut self, sweep: &mut Sweep<C>) -> Option<usize> {
        let (boards, depth) = (sweep.level.len(), sweep.walker.depth());
        self.sweeps += usize::from(depth == 0);
        self.has_narrowed |= sweep.has_narrowed();
        self.run.expand(boards).ok()?;

        let a_board = Sweep::<C>::BYTES_A_BOARD;
        let most = (4 * boards).min(MAX_LEVEL_BYTES / a_board);
        let wanted = self.affordable(boards, depth).min(most).max(MIN_WIDTH);
        let history = sweep.walker.history_bytes();
        // Without more memory, it stays as narrow as it has been.
        let needs_more = wanted > MIN_WIDTH && wanted * a_board > self.level_bytes;
        if needs_more && self.reservation.grow_if_ample(wanted * a_board + history) {
            self.level_bytes = wanted * a_board;
        }
        let bytes = self.level_bytes + history;
        let is_full =
            self.level_bytes > 0 && (bytes > MAX_BYTES || self.reservation.grow_to(bytes).is_err());
        (!is_full).then_some(wanted.min(self.level_bytes / a_board).max(MIN_WIDTH))
    }

    fn is_over(&self) -> bool {
        self.run.check().is_err()
    }

    fn may_complete(&self) -> bool {
        self.run.yield_now();
        // Completing takes up to 8 ms, which adds up when many deadlines come together.
        !self.run.task().is_late_in_a_crowd()
    }
}
