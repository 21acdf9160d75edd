//! Chooses the width of each level, so that an attempt finishes at its deadline and within its
//! memory limit.

use std::time::Duration;

use super::cost_function::CostFunction;
use super::parallel::HELPER_BYTES;
use super::search::{BeamSearch, WidthControl, children_per_board};
use crate::limits::{Purpose, Reservation};
use crate::puzzle::{Metric, Puzzle};
use crate::search::{HelperPermit, Run};

const MIN_WIDTH: usize = 8;
/// From this many cells on, a path has so many moves that even the minimum width can be too slow.
/// A narrower beam that finishes is far better than one that leaves the rest to the reduction.
const MIN_CELLS_FOR_NARROWEST_BEAM: usize = 400;
const NARROWEST_WIDTH: usize = 3;
/// The memory limits for a search's levels alone, and for its levels and path history together.
const MAX_LEVEL_BYTES: usize = 64 << 20;
const MAX_BYTES: usize = 112 << 20;
/// The width shrinks over this many final levels, because the cost function rarely misranks boards
/// near the goal.
const TAPER_LEVELS: f64 = 60.0;
const MULTI_TILE_TAPER_LEVELS: f64 = 24.0;
/// The decay factor of the exponential moving sums that measure the search's speed.
const SMOOTHING: f64 = 0.8;

/// Under a state limit, memory is reserved in advance for this many times the first level's planned
/// width. Later levels are wider, because the first few have too few boards to use their share.
const WIDTH_MARGIN: f64 = 1.5;
/// Upper bounds on the memory for each child of a level, and on the path history for each state.
const MAX_BYTES_PER_CHILD: f64 = 70.0;
const MAX_HISTORY_BYTES_PER_STATE: f64 = 0.5;
const MAX_MULTI_TILE_HISTORY_BYTES_PER_STATE: f64 = 2.0;

pub(super) struct TimedWidth<'a, 'run> {
    run: &'a mut Run<'run>,
    /// The bound for the attempt's first search, if that search is for the whole puzzle.
    pub length_to_beat: Option<usize>,
    /// What should remain of the run's budget when the attempt ends.
    time_for_later: Duration,
    levels_expected: usize,
    levels_done: usize,
    remaining_at_last_level: Duration,
    recent_seconds: f64,
    recent_boards: f64,
    searches_started: usize,
    has_pruned: bool,
    reservation: Reservation,
    /// The part of the reservation that is for levels. A beam of the minimum width reserves
    /// nothing.
    level_bytes: usize,
    max_level_bytes: usize,
    max_bytes: usize,
}

impl<'a, 'run> TimedWidth<'a, 'run> {
    pub fn new(run: &'a mut Run<'run>, time: Duration, levels_expected: usize) -> Self {
        let (max_level_bytes, max_bytes) = match run.states_in(time) {
            Some(states) => memory_limits(run.puzzle(), states, levels_expected),
            None => (MAX_LEVEL_BYTES, MAX_BYTES),
        };
        // If the wait fails, the time has ended, and the search stops at its next poll.
        let reservation =
            run.optional_memory(max_bytes).unwrap_or_else(|_| run.reservation(Purpose::Optional));
        let remaining = run.remaining();
        Self {
            time_for_later: remaining.saturating_sub(time),
            length_to_beat: None,
            levels_expected,
            levels_done: 0,
            remaining_at_last_level: remaining,
            recent_seconds: 0.0,
            recent_boards: 0.0,
            searches_started: 0,
            has_pruned: false,
            reservation,
            level_bytes: 0,
            max_level_bytes,
            max_bytes,
            run,
        }
    }

    pub fn levels_done(&self) -> usize {
        self.levels_done
    }

    pub fn searches_started(&self) -> usize {
        self.searches_started
    }

    /// If no board was pruned, each search was a breadth-first search.
    pub fn has_pruned(&self) -> bool {
        self.has_pruned
    }

    /// Records a level of `boards`, and returns the width that the remaining time allows for the
    /// next level.
    fn affordable_width(&mut self, boards: usize, depth: usize) -> usize {
        let remaining = self.run.remaining();
        let before = std::mem::replace(&mut self.remaining_at_last_level, remaining);
        let seconds = before.saturating_sub(remaining).as_secs_f64();
        // The time before the first level was spent on setting up the search.
        let seconds = if depth == 0 { 0.0 } else { seconds };
        self.recent_seconds = SMOOTHING * self.recent_seconds + seconds;
        let boards_per_second = self.recent_boards / self.recent_seconds;
        self.recent_boards = SMOOTHING * self.recent_boards + boards as f64;
        self.levels_done += 1;

        let seconds_left = remaining.saturating_sub(self.time_for_later).as_secs_f64();
        let levels_left =
            full_width_levels_left(self.run.puzzle(), self.levels_expected, self.levels_done);
        (seconds_left / levels_left * boards_per_second) as usize
    }
}

/// The work that remains, as a number of levels of the full width.
fn full_width_levels_left(puzzle: &Puzzle, levels_expected: usize, levels_done: usize) -> f64 {
    // Always expecting a few more levels leaves some time in case the prediction was too low.
    let min_levels_left = 4 + levels_expected / 20;
    let levels_left = levels_expected.saturating_sub(levels_done).max(min_levels_left) as f64;
    // A tapered level is half as wide on average.
    let is_multi_tile = *puzzle.metric() == Metric::MultiTile;
    let taper_levels = if is_multi_tile { MULTI_TILE_TAPER_LEVELS } else { TAPER_LEVELS };
    levels_left - levels_left.min(taper_levels) / 2.0
}

/// The limits on the memory of the levels and on all memory, for an attempt of `states` states.
fn memory_limits(puzzle: &Puzzle, states: f64, levels_expected: usize) -> (usize, usize) {
    let width = WIDTH_MARGIN * states / full_width_levels_left(puzzle, levels_expected, 0);
    let bytes_per_board = children_per_board(puzzle) as f64 * MAX_BYTES_PER_CHILD;
    let level_bytes = (width * bytes_per_board).min(MAX_LEVEL_BYTES as f64);
    // An attempt that outlasts its states continues at the minimum width, and adds to its history.
    let history_bytes = (states + (MIN_WIDTH * levels_expected) as f64)
        * match puzzle.metric() {
            Metric::MultiTile => MAX_MULTI_TILE_HISTORY_BYTES_PER_STATE,
            _ => MAX_HISTORY_BYTES_PER_STATE,
        };
    (level_bytes as usize, (level_bytes + history_bytes).min(MAX_BYTES as f64) as usize)
}

impl WidthControl for TimedWidth<'_, '_> {
    fn width<C: CostFunction, const MULTI_TILE: bool>(
        &mut self,
        beam: &mut BeamSearch<C, MULTI_TILE>,
    ) -> Option<usize> {
        let (boards, depth) = (beam.level.len(), beam.context.depth);
        self.searches_started += usize::from(depth == 0);
        self.has_pruned |= beam.has_pruned();
        let affordable = self.affordable_width(boards, depth);
        self.run.count_expanded(boards).ok()?;

        let bytes_per_board = beam.bytes_per_board();
        let max_width = (children_per_board(self.run.puzzle()) * boards)
            .min(self.max_level_bytes / bytes_per_board);
        let allows_narrowest = self.run.puzzle().size().cells() >= MIN_CELLS_FOR_NARROWEST_BEAM
            && *self.run.puzzle().metric() != Metric::MultiTile;
        let min_width = if allows_narrowest { NARROWEST_WIDTH } else { MIN_WIDTH };
        let wanted = affordable.min(max_width).max(min_width);
        let history = beam.context.history.bytes();
        // If the reservation cannot grow, the beam keeps its current width.
        let needs_more = wanted > MIN_WIDTH && wanted * bytes_per_board > self.level_bytes;
        let wanted_bytes = (wanted * bytes_per_board + history).min(self.max_bytes);
        if needs_more && self.run.grow_optional(&mut self.reservation, wanted_bytes) {
            self.level_bytes = wanted * bytes_per_board;
        }
        let bytes = self.level_bytes + history;
        let mut lacks_memory = || {
            self.reservation
                .grow_to(bytes)
                .inspect_err(|_| self.run.task().record_memory_shortage())
                .is_err()
        };
        let is_full = self.level_bytes > 0 && (bytes > self.max_bytes || lacks_memory());
        (!is_full).then_some(wanted.min((self.level_bytes / bytes_per_board).max(MIN_WIDTH)))
    }

    fn is_stopped(&self) -> bool {
        self.run.check().is_err()
    }

    fn helper_permit<'a>(&self) -> Option<HelperPermit<'a>>
    where
        Self: 'a,
    {
        self.run.helper_permit(HELPER_BYTES)
    }

    fn take_length_to_beat(&mut self) -> Option<usize> {
        self.length_to_beat.take()
    }

    fn may_run_fallback(&self) -> bool {
        self.run.yield_now();
        // The reduction solver takes up to 8 ms, which would delay the queued tasks if many
        // deadlines passed at once.
        !self.run.task().is_overdue_under_load()
    }
}
