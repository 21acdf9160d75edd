//! The planner's tuned thresholds. A share is a fraction of the budget that remains.

use std::time::Duration;

use super::Allowance;

// Steps

/// Nearly every board of up to 16 cells is proven, so the beam needs only a small remainder.
pub const MEDIUM_PROOF_SHARE: f64 = 0.92;
/// On a larger board, this share is enough for a proof if the board is easy, or for a beam to show
/// the size of the gap between the upper and lower bounds.
pub const ATTEMPT_SHARE: f64 = 0.03;
/// From 17 to 25 cells, that beam is within a move or two of the shortest path after this time. A
/// long proof runs its own beams.
pub const MAX_LARGE_SHORT_BEAM: Duration = Duration::from_millis(50);
/// The share for a proof that is likely to succeed. If it fails, the rest is enough for a beam to
/// find a good path.
pub const PROOF_SHARE: f64 = 0.85;
/// A proof takes about six times as long for every two moves between the lower bound and the best
/// path's length, so a wider gap than this cannot be closed in time.
pub const CLOSABLE_GAP: usize = 8;
/// In the multi-tile metric, a proof takes about four times as long for every single move.
pub const MULTI_TILE_CLOSABLE_GAP: usize = 2;
/// The share for a first multi-tile proof on up to 16 cells. If the board is hard or its tables are
/// still being built, a beam then finds a path before the proof continues.
pub const MULTI_TILE_FIRST_PROOF_SHARE: f64 = 0.2;
/// With less than this, the later steps improve the first path within a tenth of a second.
pub const MIN_TIME_FOR_PREVIEW: Duration = Duration::from_secs(2);
/// A preview rarely contributes to the final path, so it must cost very little.
pub const MAX_PREVIEW_SHARE: f64 = 0.01;
/// A preview's time for each move of the lower bound. It usually halves the first path's length,
/// and delays the proof of an easy board by only a millisecond or two.
pub const PREVIEW_TIME_PER_MOVE: Duration = Duration::from_micros(40);

/// The last moves of a path are put in the caller's move order without checking the clock, so that
/// a nearly solved board gets its answer even if no time remains.
pub const MAX_UNBUDGETED_MOVES: usize = 12;

// Tile costs

/// IDA* needs no memory, but A* is far faster if a few tiles cost much more than the rest. A
/// request for IDA* gives it this share before A* is tried.
pub const COSTS_FIRST_IDA_STAR_SHARE: f64 = 0.1;
/// Up to 16 cells, `auto` gives these shares to A* and then to IDA*.
pub const COSTS_A_STAR_SHARE: f64 = 0.5;
pub const COSTS_IDA_STAR_SHARE: f64 = 0.6;
/// On a larger board, A* proves only easy boards.
pub const COSTS_ATTEMPT_SHARE: f64 = 0.1;

// Reviews

/// Above 16 cells, the start, the proofs and the beams each get a third of a review's budget.
pub const REVIEW_START_SHARE: f64 = 1.0 / 3.0;
pub const REVIEW_PROOFS_SHARE: f64 = 0.5;
/// A review gives each beam at least this much time for each move of the expected path. A faster
/// beam would find a path that is too long to be useful.
pub const REVIEW_TIME_PER_MOVE: Duration = Duration::from_micros(40);

// Goal sets of many boards

/// IDA* stores every board of the goal set. This limit on their cells keeps them within about 3
/// MiB.
pub const MAX_CELLS_OF_ALL_GOALS: usize = 1_600_000;
/// Above 16 cells a proof is rare, so most of the budget is left for the beam.
pub const EACH_GOAL_ATTEMPT_SHARE: f64 = 0.2;
pub const A_STAR_ATTEMPT_SHARE: f64 = 0.3;
/// A state of A* takes 4 to 12 times as long as a state of the beam, so this share of the states is
/// about the same work.
pub const A_STAR_ATTEMPT_SHARE_OF_STATES: f64 = 0.06;

// Missing pattern databases

/// Above 16 cells the build may take too long and the proof may still fail, so most of the budget
/// is left for the search.
pub const DATABASES_SHARE: f64 = 1.0 / 3.0;
/// About 2 ms of search without a database, so that an easy board starts no build.
pub const MEDIUM_FIRST_TRY: Allowance = Allowance { share: 1.0, states: 20_000 };
pub const LARGE_FIRST_TRY: Allowance = Allowance { share: 0.1, ..MEDIUM_FIRST_TRY };
/// Under a state limit, the first try runs even if the databases are ready, so it must be cheap.
pub const REPRODUCIBLE_FIRST_TRY: Allowance = Allowance { share: 0.1, states: 1000 };
/// About 0.1 s of search while the build runs. A longer search would slow the build down.
pub const MEDIUM_HEAD_START: Allowance = Allowance { share: 0.1, states: 1_000_000 };
/// About 1 s, so that a request with a long budget first finds any proof that the default budget
/// would find.
pub const LARGE_HEAD_START: Allowance = Allowance { share: 0.6, states: 10_000_000 };
/// Above 16 cells, a step needs this much time to wait for databases to be loaded or built,
/// respectively. With [`DATABASES_SHARE`], that means budgets of about 0.5 s and 5 s.
pub const MIN_TIME_FOR_LOAD: Duration = Duration::from_millis(160);
pub const MIN_TIME_FOR_BUILD: Duration = Duration::from_millis(1600);
/// A step with less time than this would gain nothing from a large database, and does not request
/// one.
pub const MIN_TIME_FOR_REQUEST: Duration = Duration::from_millis(5);

// Selecting the direction and the heuristic of a long proof

/// An iteration with fewer nodes takes under 0.1 s, and is too short to gain from a selection.
pub const MIN_NODES_FOR_SELECTION: usize = 2_000_000;
/// A sample has at most this share of the next iteration's nodes, and at most the maximum. Up to
/// 30 candidates are sampled on one thread, and larger samples hardly rank them better.
pub const SAMPLE_SHARE: f64 = 1.0 / 256.0;
pub const MAX_SAMPLE_NODES: usize = 500_000;
/// One more set of databases typically saves a quarter of the nodes, so getting the set may take
/// this share of the next iteration's time.
pub const EXTRA_SET_SHARE: f64 = 0.25;
/// The time for a beam before a long iteration, as a share of that iteration's time. If the beam
/// finds a shortest path, it saves the last iteration.
pub const UPPER_BOUND_SHARE: f64 = 0.04;

// Scrambles

/// Random boards with this many cells in total take a few milliseconds, and are generated without
/// checking the budget.
pub const MAX_UNBUDGETED_CELLS: usize = 250_000;
/// A measured walk that has not reached its distance after this many moves gives way to hill
/// climbing.
pub const MAX_RANDOM_WALK_MOVES: usize = 2000;
/// The longest walk that is tried by default has this length plus the board's rows and columns.
/// Hardly any longer walk can be measured within a second.
pub const BASE_MAX_WALK_LENGTH: usize = 70;
/// Each doubling of the budget raises that length by this much.
pub const WALK_LENGTH_PER_DOUBLING: usize = 2;
/// Measured walks leave a share of the budget for constructed walks. It grows with the time that
/// those need for each move and each cell of each board.
pub const MIN_CONSTRUCTED_SHARE: f64 = 0.2;
pub const MAX_CONSTRUCTED_SHARE: f64 = 0.7;
pub const CONSTRUCTED_TIME_PER_ITEM: Duration = Duration::from_micros(1);
/// From 17 to 25 cells, shorter walks are measured within milliseconds even without databases.
pub const MIN_LENGTH_FOR_DATABASES: usize = 36;
/// The beam that finds the path to a uniformly random board expands this many states for each move
/// of the board's lower bound. The maximum takes about 50 ms.
pub const PATH_STATES_PER_MOVE: u64 = 200;
pub const MAX_PATH_STATES: u64 = 200_000;
/// Up to 25 cells, hill climbing takes over once a constructed walk has stalled for this many
/// steps.
pub const MAX_STALLED_STEPS: u64 = 100_000;
/// Hill climbing may exceed its target by the current distance divided by this. On larger boards
/// the cost of a proof grows faster with the distance, so their walks overshoot less.
pub const MEDIUM_OVERSHOOT_DIVISOR: usize = 2;
pub const LARGE_OVERSHOOT_DIVISOR: usize = 8;

// Batches

/// How long after the deadline puzzles still get a first path, as each would in its own
/// request.
pub const FIRST_PATH_GRACE: Duration = Duration::from_millis(40);
/// The share for quick tries that fail. A quick try proves an easy board faster than the
/// reduction solves it, but a failed one is wasted.
pub const FAILED_QUICK_TRIES_SHARE: f64 = 0.1;
/// The share that proofs must leave for the boards that are too large to expect a proof, whose
/// paths improve a lot in little time.
pub const LARGE_BOARDS_SHARE: f64 = 0.2;
/// The approximate time of the narrowest beam on a 4x4, where it nearly halves the length of the
/// reduction's path.
pub const NARROW_BEAM_TIME: Duration = Duration::from_micros(250);
/// The largest share that proofs must leave for narrow beams.
pub const NARROW_BEAMS_SHARE: f64 = 0.5;
/// With less time than this for a large board, a proof attempt would spend all of its time on
/// setup.
pub const MIN_TIME_FOR_ATTEMPT: Duration = Duration::from_millis(10);

// Cost estimates

/// The time per cell to find a first path or a lower bound. A 32x32 takes about half of this.
pub const BASELINE_PER_CELL: Duration = Duration::from_micros(20);
/// The time to replay a move, or to generate or write a cell.
pub const PER_ITEM: Duration = Duration::from_nanos(20);
/// The time to write one result of a batch.
pub const PER_RESULT: Duration = Duration::from_micros(1);
/// The time of a table lookup for one board of a goal set.
pub const PER_TABLE_LOOKUP: Duration = Duration::from_nanos(100);
/// The time of a complete breadth-first search of a 3x3.
pub const BFS_3X3_TIME: Duration = Duration::from_millis(3);
/// Work that takes less than this is not worth handing to another thread.
pub const MAX_INSTANT: Duration = Duration::from_micros(25);
/// Work that takes longer than this must be preemptible.
pub const MAX_SHORT: Duration = Duration::from_millis(50);
