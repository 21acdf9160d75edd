//! What a search does when its pattern databases are missing.

use super::SizeClass;
use super::tuning::*;
use crate::search::Run;
use crate::tables::Demand;

pub(crate) struct DatabasePlan {
    pub demand: Demand,
    /// The share of the budget and the most states for a search without the databases, before the wait.
    pub head_start: Option<(f64, u64)>,
    pub wait: Wait,
}

pub(crate) enum Wait {
    No,
    /// For a share of the budget. The search then goes on without the databases.
    Share(f64),
    /// For the step's whole share, because a search without the databases would hardly succeed.
    WholeStep,
}

impl DatabasePlan {
    /// `is_stored` says whether the databases only have to be loaded.
    pub fn new(run: &Run<'_>, is_stored: bool) -> Self {
        let waiting = |head_start, wait| Self {
            demand: Demand::Required,
            head_start: (!is_stored).then_some(head_start),
            wait,
        };
        let not_waiting = |demand| Self { demand, head_start: None, wait: Wait::No };
        let min_time_for_wait = if is_stored { MIN_TIME_FOR_LOAD } else { MIN_TIME_FOR_BUILD };
        match run.remaining() {
            _ if SizeClass::of(run.puzzle().size()) <= SizeClass::Medium => {
                waiting(SMALL_HEAD_START, Wait::WholeStep)
            }
            time if time >= min_time_for_wait => {
                waiting(LARGE_HEAD_START, Wait::Share(LARGE_WAIT_SHARE))
            }
            time if time < MIN_TIME_FOR_LARGE_DATABASE => not_waiting(Demand::None),
            _ => not_waiting(if is_stored { Demand::Required } else { Demand::Optional }),
        }
    }
}
