//! Chooses each level's width so that an attempt ends just as its time does.

use std::time::{Duration, Instant};

pub(super) const MIN_WIDTH: usize = 8;
/// How much of the past each level's measurement keeps.
const MEMORY: f64 = 0.8;

pub(super) struct Pace {
    deadline: Instant,
    levels_expected: usize,
    levels_done: usize,
    last_level: Instant,
    recent_seconds: f64,
    recent_boards: f64,
    has_narrowed: bool,
}

impl Pace {
    pub fn new(time: Duration, levels_expected: usize) -> Self {
        Self {
            deadline: Instant::now() + time,
            levels_expected,
            levels_done: 0,
            last_level: Instant::now(),
            recent_seconds: 0.0,
            recent_boards: 0.0,
            has_narrowed: false,
        }
    }

    /// Notes a finished level of `boards`, and says how many of its `children` the next may keep.
    /// `with_room` lowers the width that there is time for to one that there is memory for.
    pub fn width(
        &mut self,
        boards: usize,
        children: usize,
        with_room: impl FnOnce(usize) -> usize,
    ) -> usize {
        let now = Instant::now();
        let seconds = (now - std::mem::replace(&mut self.last_level, now)).as_secs_f64();
        self.recent_seconds = MEMORY * self.recent_seconds + seconds;
        self.recent_boards = MEMORY * self.recent_boards + boards as f64;
        self.levels_done += 1;

        // Always expecting a few more levels leaves some time over if the guess was too low.
        let reserve = 4 + self.levels_expected / 20;
        let levels_left = self.levels_expected.saturating_sub(self.levels_done).max(reserve);
        let seconds_a_level =
            self.deadline.saturating_duration_since(now).as_secs_f64() / levels_left as f64;
        let affordable = (seconds_a_level * self.recent_boards / self.recent_seconds) as usize;
        let width = with_room(affordable.max(MIN_WIDTH));
        self.has_narrowed |= width < children;
        width
    }

    pub fn levels_done(&self) -> usize {
        self.levels_done
    }

    /// Whether any level had more children than it could keep.
    pub fn has_narrowed(&self) -> bool {
        self.has_narrowed
    }
}
