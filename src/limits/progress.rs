//! Reports what a search has found so far, while it runs.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::puzzle::Move;

/// The time between two reports while neither the path nor the lower bound improves.
const INTERVAL: Duration = Duration::from_millis(50);

/// What a search has found so far. See [`Options::on_progress`](crate::Options::on_progress).
#[derive(Clone, Debug, Default)]
pub struct Progress {
    moves: Option<Arc<[Move]>>,
    length: Option<usize>,
    lower_bound: usize,
    explored: u64,
    elapsed: Duration,
}

impl Progress {
    /// The shortest path that has been found, if there is one yet.
    pub fn moves(&self) -> Option<&[Move]> {
        self.moves.as_deref()
    }

    /// That path's length in the [metric](crate::Options::metric).
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// A proven lower bound: no path is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// How many states have been expanded.
    pub fn explored(&self) -> u64 {
        self.explored
    }

    /// The time since the search started.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

#[derive(Clone)]
pub(crate) struct ProgressCallback(Arc<dyn Fn(&Progress) + Send + Sync>);

impl ProgressCallback {
    pub fn new(callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self(Arc::new(callback))
    }
}

impl fmt::Debug for ProgressCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ProgressCallback")
    }
}

// These let callers use `Options` inside `catch_unwind`.
impl UnwindSafe for ProgressCallback {}
impl RefUnwindSafe for ProgressCallback {}

/// Keeps the best results of a task's searches, and decides when to call the callback.
pub(crate) struct ProgressReporter {
    callback: ProgressCallback,
    started: Instant,
    next_report: Cell<Duration>,
    latest: RefCell<Progress>,
}

impl ProgressReporter {
    pub(super) fn new(callback: ProgressCallback) -> Self {
        let (next_report, latest) = Default::default();
        Self { callback, started: Instant::now(), next_report, latest }
    }

    /// Calls the callback if this is the first update, if the path or the bound has improved, or if
    /// [`INTERVAL`] has passed. `path` has the moves and their length.
    pub fn update(&self, path: Option<(&[Move], usize)>, lower_bound: usize, explored: u64) {
        let (latest, elapsed) = (&mut *self.latest.borrow_mut(), self.started.elapsed());
        let shorter = path.filter(|&(_, length)| latest.length.is_none_or(|best| length < best));
        let has_improved = shorter.is_some() || lower_bound > latest.lower_bound;
        if has_improved || elapsed >= self.next_report.get() {
            *latest = Progress {
                moves: shorter.map(|(moves, _)| moves.into()).or(latest.moves.take()),
                length: shorter.map(|(_, length)| length).or(latest.length),
                lower_bound: latest.lower_bound.max(lower_bound),
                explored: latest.explored.max(explored),
                elapsed,
            };
            self.next_report.set(elapsed + INTERVAL);
            self.callback.0(latest);
        }
    }
}
