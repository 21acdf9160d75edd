//! The solver's errors.

use crate::limits::Limit;
use crate::puzzle::Metric;
use crate::search::{Algorithm, Expansion, Run};

/// Keeps an error small, even if a long trace was requested.
const MAX_TRACE_WHEN_STOPPED: usize = 100;

/// The reason why the solver gives no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// No sequence of moves leads to the goal.
    #[error("no sequence of moves leads to the goal")]
    Unsolvable,

    /// The board is too large for the requested algorithm or operation.
    #[error("only boards of up to {max_cells} cells are supported")]
    #[non_exhaustive]
    TooLarge {
        /// The largest number of cells that is supported.
        max_cells: usize,
    },

    /// A search was stopped before it had an answer.
    #[error(
        "the search {} after expanding {explored} states; {}",
        limit.description(),
        match farthest {
            Some(moves) => format!("the farthest board was {moves} moves from the goal"),
            None if *has_costs => format!("no path costs less than {lower_bound}"),
            None => format!("no path is shorter than {lower_bound} moves"),
        }
    )]
    #[non_exhaustive]
    SearchLimit {
        /// A proven lower bound: no path is shorter than this. It is 0 for a scramble.
        lower_bound: usize,
        /// How many states were expanded.
        explored: u64,
        /// The limit that stopped the search.
        limit: Limit,
        /// Up to 100 of the first expansions, if a [trace](crate::Options::trace) was requested.
        trace: Option<Vec<Expansion>>,
        /// For a scramble with a [length](crate::Recipe::length): the greatest distance reached.
        farthest: Option<usize>,
        /// Whether the lower bound is a sum of [tile costs](Metric::Costs).
        has_costs: bool,
    },

    /// The known path does not lead to the goal.
    #[error("{}", match first_illegal {
        Some(index) => format!("move {} is illegal", index + 1),
        None => "the moves do not end on the goal".into(),
    })]
    #[non_exhaustive]
    InvalidPath {
        /// The index of the first illegal move, if there is one.
        first_illegal: Option<usize>,
    },

    /// The algorithm supports no move order other than `udlr`.
    #[error("{algorithm} supports only the order udlr; use auto, idastar or a textbook search")]
    #[non_exhaustive]
    OrderUnsupported {
        /// The algorithm that was requested.
        algorithm: Algorithm,
    },

    /// The algorithm cannot start from a known path.
    #[error(
        "a known path requires the algorithm auto or beam, the order udlr, and no stats or trace"
    )]
    PathUnsupported,

    /// An option does not apply to the request, or its value is out of range.
    #[error("{option} requires {needs}")]
    #[non_exhaustive]
    OptionUnsupported {
        /// The option's name.
        option: &'static str,
        /// What the option requires, in words.
        needs: &'static str,
    },

    /// The request needs something that its [metric](crate::Options::metric) does not support.
    #[error("{option} is not supported with {}", match *field {
        "costs" => "costs",
        _ => "the multi-tile metric",
    })]
    #[non_exhaustive]
    MetricUnsupported {
        /// The name of the algorithm or the option that is not supported.
        option: &'static str,
        /// The HTTP field that selects the metric: `metric` or `costs`.
        field: &'static str,
    },

    /// Shortest paths cannot be listed if more than one board satisfies the goal.
    #[error("paths can be listed only for a goal without repeated labels or `?`")]
    ManyGoals,

    /// [`Algorithm::Given`] was requested, but it is not a search.
    #[error("`given` is not a search: it only marks a path that the caller supplied")]
    NotASearch,

    /// A scramble's length is greater than the distance of any board from the goal.
    #[error("no board is more than {at_most} moves from this goal")]
    #[non_exhaustive]
    NoSuchBoard {
        /// An upper bound on the distance of any board.
        at_most: usize,
    },
}

impl SolveError {
    pub(super) fn metric_unsupported(metric: &Metric, option: &'static str) -> Self {
        let field = if metric.has_costs() { "costs" } else { "metric" };
        Self::MetricUnsupported { option, field }
    }

    pub(super) fn stopped(run: &Run<'_>, limit: Limit) -> Self {
        let trace =
            run.trace().map(|trace| trace[..trace.len().min(MAX_TRACE_WHEN_STOPPED)].into());
        let (lower_bound, explored) = (run.lower_bound(), run.explored());
        let has_costs = run.puzzle().metric().has_costs();
        let limit = run.task().other_limit().unwrap_or(limit);
        Self::SearchLimit { lower_bound, explored, limit, trace, farthest: None, has_costs }
    }

    /// The error for a puzzle of a batch that was not searched at all.
    pub(super) fn skipped(limit: Limit) -> Self {
        Self::without_bound(None, 0, limit)
    }

    /// The error for a search that has no lower bound to report, such as that of a scramble.
    pub(super) fn without_bound(farthest: Option<usize>, explored: u64, limit: Limit) -> Self {
        Self::SearchLimit {
            lower_bound: 0,
            explored,
            limit,
            trace: None,
            farthest,
            has_costs: false,
        }
    }
}
