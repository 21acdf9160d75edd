//! The `progress` events of `/solve/stream`.

use std::time::Duration;

use serde::Serialize;

use super::Notation;
use crate::limits::Progress;

/// What the search has found so far.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct ProgressEvent {
    /// The length of the best path, or null until there is a path.
    #[cfg_attr(test, schema(required))]
    length: Option<usize>,
    /// A proven lower bound: no path is shorter than this.
    lower_bound: usize,
    /// The number of states that have been expanded.
    explored: u64,
    /// The milliseconds since the request arrived.
    elapsed_ms: u64,
    /// The best path. It is absent if an earlier event already had this path.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false, pattern = "^[udlr]*$"))]
    moves: Option<String>,
}

/// Makes the events of one stream.
pub(crate) struct ProgressEvents {
    notation: Notation,
    /// The length of the last path that was sent.
    sent_length: Option<usize>,
}

impl ProgressEvents {
    pub fn new(notation: Notation) -> Self {
        Self { notation, sent_length: None }
    }

    pub fn next(&mut self, progress: &Progress, elapsed: Duration) -> ProgressEvent {
        let length = progress.length();
        let is_new = std::mem::replace(&mut self.sent_length, length) != length;
        ProgressEvent {
            length,
            lower_bound: progress.lower_bound(),
            explored: progress.explored(),
            elapsed_ms: elapsed.as_millis() as u64,
            moves: progress.moves().filter(|_| is_new).map(|moves| self.notation.letters(moves)),
        }
    }
}
