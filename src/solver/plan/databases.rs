//! What a step does when its pattern databases are missing.

use super::SizeClass;
use super::tuning::*;
use crate::search::Run;
use crate::tables::Demand;

/// A share of the step's budget, and the most states, for a search without the databases.
pub(crate) type Allowance = (f64, u64);

pub(crate) struct DatabasePlan {
    /// A board that is proven within this allowance starts no build.
    pub first_try: Allowance,
    pub demand: Demand,
    /// For a search while the build runs, before any wait.
    pub head_start: Option<Allowance>,
    /// Whether the step waits for the build, for as long as its share allows.
    pub waits: bool,
    /// Whether a default budget starts only after that wait.
    pub is_wait_free: bool,
}

impl DatabasePlan {
    /// `loads_at_once` says whether the databases only have to be read from disk.
    pub fn new(run: &Run<'_>, loads_at_once: bool) -> Self {
        let is_large = SizeClass::of(run.puzzle().size()) == SizeClass::Large;
        let [first_try, head_start] = if is_large { LARGE_TRIES } else { MEDIUM_TRIES };
        let min_time = if loads_at_once { MIN_TIME_FOR_LOAD } else { MIN_TIME_FOR_BUILD };
        let waits = !is_large || run.remaining() >= min_time;
        let demand = match waits {
            false if run.remaining() < MIN_TIME_FOR_REQUEST => Demand::None,
            false if !loads_at_once => Demand::Optional,
            _ => Demand::Required,
        };
        let head_start = (waits && !loads_at_once).then_some(head_start);
        Self { first_try, demand, head_start, waits, is_wait_free: !is_large }
    }
}
