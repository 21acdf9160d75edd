//! The planner's tuned thresholds. A share is a fraction of the budget that remains.

use std::time::Duration;

use super::Allowance;

// Steps

/// Nearly every board of up to 16 cells is proven, so the beam needs only a small remainder.
pub const MEDIUM_PROOF_SHARE: f64 = 0.92;
/// On a larger board, this share proves an easy one, or lets a beam show how far off a proof is.
pub const ATTEMPT_SHARE: f64 = 0.03;
/// For a proof that is likely but can fail. The rest is enough for a beam to find a good path.
pub const PROOF_SHARE: f64 = 0.85;
/// Each two moves between the lower bound and the best path make a proof about six times as long,
/// so a wider gap than this does not close.
pub const CLOSABLE_GAP: usize = 8;

// Goals that many boards fit

/// IDA* stores every board that fits the goal, so their cells together are limited to 3 MiB.
pub const MAX_CELLS_OF_ALL_GOALS: usize = 1_600_000;
/// Above 16 cells a proof is rare, so most of the budget stays with the beam.
pub const EACH_GOAL_ATTEMPT_SHARE: f64 = 0.2;
pub const A_STAR_ATTEMPT_SHARE: f64 = 0.3;

// Missing pattern databases

/// Above 16 cells a database may take too long or prove nothing, so most of the budget stays for
/// the search.
pub const DATABASES_SHARE: f64 = 1.0 / 3.0;
/// About 2 ms of search without a database, so that an easy board starts no build.
pub const MEDIUM_FIRST_TRY: Allowance = Allowance { share: 1.0, states: 20_000 };
pub const LARGE_FIRST_TRY: Allowance = Allowance { share: 0.1, ..MEDIUM_FIRST_TRY };
/// About 0.1 s of search while the build runs. A longer search would slow the build down.
pub const MEDIUM_HEAD_START: Allowance = Allowance { share: 0.1, states: 1_000_000 };
/// About 1 s, so that a larger budget does not delay a proof that the default budget finds.
pub const LARGE_HEAD_START: Allowance = Allowance { share: 0.6, states: 10_000_000 };
/// Above 16 cells, the least time that a step needs to wait for a load, and to wait for a build.
pub const MIN_TIME_FOR_LOAD: Duration = Duration::from_millis(160);
pub const MIN_TIME_FOR_BUILD: Duration = Duration::from_millis(1600);
/// Steps with less time than this would gain nothing from such a database, and do not request it.
pub const MIN_TIME_FOR_REQUEST: Duration = Duration::from_millis(5);

// Scrambles

/// So many cells of random boards are drawn in a few milliseconds, without a test of the budget.
pub const QUICKLY_DRAWN_CELLS: usize = 250_000;
/// From 17 to 25 cells, a constructed walk that stalls for so many steps gives way to measured walks.
pub const MAX_STALLED_STEPS: u64 = 100_000;
/// A measured walk overshoots by at most the distance divided by this. Proofs of larger boards grow
/// faster with the distance, so their walks overshoot less.
pub const MEDIUM_OVERSHOOT_DIVISOR: usize = 2;
pub const LARGE_OVERSHOOT_DIVISOR: usize = 8;

#[cfg(feature = "server")]
pub use self::server::*;

#[cfg(feature = "server")]
mod server {
    use super::Duration;

    // Batches

    /// How long after the deadline puzzles still get a first path, as each would on its own.
    pub const FIRST_PATH_GRACE: Duration = Duration::from_millis(40);
    /// A quick try proves an easy board sooner than the reduction solves it, but a failed one is lost time.
    pub const FAILED_QUICK_TRIES_SHARE: f64 = 0.1;
    /// Kept from the proofs for larger boards, whose paths gain much from a little time.
    pub const LARGE_BOARDS_SHARE: f64 = 0.2;
    /// About what the narrowest beam takes on a 4x4, where it nearly halves the reduction's path.
    pub const NARROW_BEAM: Duration = Duration::from_micros(250);
    /// The most that is kept from the proofs for such beams.
    pub const NARROW_BEAMS_SHARE: f64 = 0.5;
    /// With less time than this for a large board, an attempt at a proof would be mostly set-up.
    pub const MIN_TIME_FOR_ATTEMPT: Duration = Duration::from_millis(10);

    // Cost estimates

    /// For each cell of a first path or a lower bound. A 32x32 takes about half of this.
    pub const BASELINE_PER_CELL: Duration = Duration::from_micros(20);
    /// For replaying a move, and for drawing or writing a cell.
    pub const PER_ITEM: Duration = Duration::from_nanos(20);
    /// For each result of a batch.
    pub const PER_RESULT: Duration = Duration::from_micros(1);
    /// For each board that fits a goal, when the table gives the answer.
    pub const PER_TABLE_LOOKUP: Duration = Duration::from_nanos(100);
    /// If more boards fit, the table finds one of them by a scan, which costs no more.
    pub const MAX_TABLE_LOOKUPS: usize = 5040;
    /// For a breadth-first search of a whole 3x3.
    pub const SMALL_SEARCH: Duration = Duration::from_millis(3);
    /// Less work than this costs less than passing it to another thread.
    pub const MAX_INSTANT: Duration = Duration::from_micros(25);
    /// More work than this must be preemptible.
    pub const MAX_SHORT: Duration = Duration::from_millis(50);
}
