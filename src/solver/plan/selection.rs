//! Decides how much a long proof spends on selecting its direction and its heuristic.

use super::SizeClass;
use super::tuning::*;
use crate::search::Run;
use crate::search::idastar::{GROWTH_PER_ITERATION, PatternSearch};

pub(crate) struct SelectionPlan {
    /// The bound of the short iterations by which the candidates are compared.
    pub sample_length: usize,
    predicted_nodes: usize,
}

impl SelectionPlan {
    /// The plan for the iteration at the run's lower bound, or `None` if that iteration is short.
    pub fn new(search: &PatternSearch, run: &Run<'_>) -> Option<Self> {
        let predicted_nodes = search.predict_nodes(run.lower_bound());
        // A search that has not finished an iteration yet has no reliable prediction.
        if predicted_nodes < MIN_NODES_FOR_SELECTION || search.affordable_nodes(run).is_none() {
            return None;
        }
        let sample_nodes = (predicted_nodes as f64 * SAMPLE_SHARE).min(MAX_SAMPLE_NODES as f64);
        let iterations = (predicted_nodes as f64 / sample_nodes).log(GROWTH_PER_ITERATION as f64);
        let sample_length = run.lower_bound().checked_sub(2 * iterations.round() as usize)?;
        Some(Self { sample_length, predicted_nodes })
    }

    /// The most that getting one more set of databases may cost, as a number of nodes and as a
    /// share of the remaining time. `node_ratio` is the size of the best candidate so far, relative
    /// to the current search, and `affordable_nodes` fit in the remaining time.
    pub fn allowance_for_extra_set(
        &self,
        node_ratio: f64,
        affordable_nodes: usize,
    ) -> (usize, f64) {
        let (needed, affordable) =
            (self.predicted_nodes as f64 * node_ratio, affordable_nodes.max(1) as f64);
        let nodes = match affordable - needed {
            // An iteration that fits in the remaining time must still fit afterwards.
            spare if spare > 0.0 => (EXTRA_SET_SHARE * needed).min(spare / 2.0),
            _ => EXTRA_SET_SHARE * affordable,
        };
        // A build's time is only estimated, so the wait may take twice as long.
        (nodes as usize, 2.0 * nodes / affordable)
    }
}

/// The share of the remaining time for a beam with the learned cost, if that beam should give the
/// upper bound for the next iteration. The beam that the databases guide starts faster, but is
/// weaker above 16 cells.
pub(crate) fn learned_beam_share(search: &PatternSearch, run: &Run<'_>) -> Option<f64> {
    let (predicted, affordable) =
        (search.predict_nodes(run.lower_bound()), search.affordable_nodes(run)?);
    let is_worthwhile = predicted >= MIN_NODES_FOR_SELECTION
        && SizeClass::of(run.puzzle()) == SizeClass::Large
        && run.path().is_some();
    is_worthwhile.then(|| UPPER_BOUND_SHARE * (predicted as f64 / affordable as f64).min(1.0))
}
