//! The trait that each route implements, and the list of all routes.

use serde::Serialize;

use super::{Field, Id, Notation, Params, Problem, RequestMemory};
use crate::limits::Task;
use crate::solver::{CostEstimate, Solver};

/// A validated request for one route. The router, the metrics, the spec and the command line are
/// all generated from this trait.
pub(crate) trait Operation: Sized + Send + 'static {
    const PATH: &'static str;
    /// Whether the route also accepts GET. Every route accepts POST.
    const TAKES_GET: bool = false;
    #[cfg(test)]
    const SUMMARY: &'static str;
    /// An example request. The spec generator runs it to get the example reply.
    #[cfg(test)]
    const EXAMPLE: &'static str;

    /// The fields that the route accepts. Any other field is an error.
    const FIELDS: &'static [Field];
    /// Summaries for the fields whose meaning in this operation differs from the usual meaning.
    const FIELD_SUMMARIES: &'static [(Field, &'static str)] = &[];
    /// The required fields. A body that is neither an object nor a form is the value of the first
    /// required field. `scramble` can replace a required `board`.
    const REQUIRED: &'static [Field] = &[Field::Board];
    /// The longest request that is parsed on an async thread. A longer request could block that
    /// thread for a millisecond.
    const MAX_INLINE_BYTES: usize = 2 << 10;

    type Reply: Serialize + Send;

    /// Parses the request. An operation that can be far larger than its text must reserve `memory`
    /// as it grows.
    fn parse(params: &Params<'_>, memory: &mut RequestMemory) -> Result<Self, Problem>;

    fn cost(&self) -> CostEstimate;

    /// Whether an HTTP cache may store the reply, because it is proven or reproducible.
    fn is_cacheable(&self, _reply: &Self::Reply) -> bool {
        false
    }

    /// An upper bound on the memory of the operation and its reply or error.
    fn footprint(&self) -> usize;

    /// The notation of the request's puzzle, if it has exactly one puzzle.
    fn notation(&self) -> Option<&Notation> {
        None
    }

    fn id(&self) -> Option<&Id> {
        self.notation()?.id.as_ref()
    }

    fn run(&self, solver: &Solver, task: &Task<'_>) -> Result<Self::Reply, Problem>;

    /// Like [`Self::run`], but an error repeats the request's id.
    fn run_with_id(&self, solver: &Solver, task: &Task<'_>) -> Result<Self::Reply, Problem> {
        self.run(solver, task).map_err(|problem| problem.with_id(self.id()))
    }
}

/// Calls a generic function for every operation, and returns an array of the results.
macro_rules! each_operation {
    ($function:ident($($argument:expr),*)) => {
        [
            $function::<$crate::api::solve::SolveRequest>($($argument),*),
            $function::<$crate::api::batch::BatchRequest>($($argument),*),
            $function::<$crate::api::hint::HintRequest>($($argument),*),
            $function::<$crate::api::verify::VerifyRequest>($($argument),*),
            $function::<$crate::api::solutions::SolutionsRequest>($($argument),*),
            $function::<$crate::api::scramble::ScrambleRequest>($($argument),*),
        ]
    };
}

pub(crate) use each_operation;
