//! Decides what a step does when its pattern databases are not built yet.

use super::SizeClass;
use super::tuning::*;
use crate::search::Run;
use crate::tables::Demand;

/// A limit on a search that runs without the databases.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// A share of the step's budget.
    pub share: f64,
    pub states: u64,
}

impl Allowance {
    pub const ALL: Self = Self { share: 1.0, states: u64::MAX };
}

pub(crate) struct DatabasePlan {
    /// The limit for a search before any build is requested. An easy board is proven within this
    /// limit, and so starts no build.
    pub first_try: Allowance,
    pub demand: Demand,
    /// The limit for a search while the build runs, before the step starts to wait.
    pub head_start: Option<Allowance>,
    /// Whether the step waits for the build, for as long as its share allows.
    pub waits: bool,
    /// Whether the default budget starts again after the wait.
    pub restarts_default_budget: bool,
}

impl DatabasePlan {
    /// `can_load_immediately` says whether the databases only have to be read from disk.
    pub fn new(run: &Run<'_>, can_load_immediately: bool) -> Self {
        let is_large = SizeClass::of(run.puzzle()) == SizeClass::Large;
        let first_try = if is_large { LARGE_FIRST_TRY } else { MEDIUM_FIRST_TRY };
        let head_start = if is_large { LARGE_HEAD_START } else { MEDIUM_HEAD_START };
        let min_time = if can_load_immediately { MIN_TIME_FOR_LOAD } else { MIN_TIME_FOR_BUILD };
        let waits = !is_large || run.remaining() >= min_time;
        let demand = match waits {
            false if run.remaining() < MIN_TIME_FOR_REQUEST => Demand::None,
            false if !can_load_immediately => Demand::Optional,
            _ => Demand::Required,
        };
        let head_start = (waits && !can_load_immediately).then_some(head_start);
        Self { first_try, demand, head_start, waits, restarts_default_budget: !is_large }
    }
}
