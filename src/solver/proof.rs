//! Runs IDA* with the best heuristic that is available, as the plan for the databases directs.

use std::time::Duration;

use super::Solver;
use super::plan::{DatabasePlan, EASY_STATES, Wait};
use crate::limits::{Activity, Limit};
use crate::search::idastar::{BoundedSearch, ConflictSearch, PatternSearch};
use crate::search::{Algorithm, Run};
use crate::tables::{Build, Demand, Lookup};

/// Work for an IDA* search. It may be stopped, and run again on a search with a better heuristic.
type Work<'a, T> = &'a dyn Fn(&mut dyn BoundedSearch, &mut Run<'_>) -> Result<T, Limit>;

impl Solver {
    /// Gives `work` the whole budget of a run that has no plan.
    pub(super) fn prove<T>(
        &self,
        run: &mut Run<'_>,
        max_demand: Demand,
        work: Work<'_, T>,
    ) -> Result<T, Limit> {
        run.begin(Algorithm::IdaStar, Activity::Proving);
        self.search(run, 1.0, max_demand, work)
    }

    /// Gets the databases, and then gives `work` a `share` of the budget that remains.
    pub(super) fn search<T>(
        &self,
        run: &mut Run<'_>,
        share: f64,
        max_demand: Demand,
        work: Work<'_, T>,
    ) -> Result<T, Limit> {
        let (puzzle, goal) = (run.puzzle(), run.puzzle().goal());
        let mut lookup = self.databases.get(goal, Demand::None, Duration::ZERO);
        if max_demand > Demand::None && !matches!(lookup, Lookup::Ready(_)) {
            if let Ok(outcome) = without_databases(run, &lookup, (share, EASY_STATES), work) {
                return Ok(outcome);
            }
            run.check()?;
            let plan = DatabasePlan::new(run, self.databases.is_stored(goal));
            let demand = plan.demand.min(max_demand);
            lookup = self.databases.get(goal, demand, Duration::ZERO);
            if let (Lookup::Building(_), Some(limits)) = (&lookup, plan.head_start)
                && let Ok(outcome) = without_databases(run, &lookup, limits, work)
            {
                return Ok(outcome);
            }
            let wait = |run: &mut Run<'_>| {
                run.wait(|timeout| {
                    lookup = self.databases.get(goal, demand, timeout);
                    (!matches!(lookup, Lookup::Building(_))).then_some(())
                })
            };
            match plan.wait {
                Wait::No => {}
                Wait::Share(share) => drop(run.with_share(share, wait)),
                Wait::WholeStep => {
                    run.task().budget.excluding_table_wait(|| run.with_share(share, wait))?;
                }
            }
        }
        run.with_share(share, |run| match &lookup {
            Lookup::Ready(heuristic) => work(&mut PatternSearch::new(puzzle, heuristic), run),
            // If time is left after a stop, then a build has ended.
            _ => without_databases(run, &lookup, (1.0, u64::MAX), work)
                .or_else(|_| run.check().and_then(|()| self.search(run, 1.0, Demand::None, work))),
        })
    }
}

/// Runs `work` for at most a share of the budget and a number of states, and only until a build ends.
fn without_databases<T>(
    run: &mut Run<'_>,
    lookup: &Lookup,
    (share, states): (f64, u64),
    work: Work<'_, T>,
) -> Result<T, Limit> {
    let build = if let Lookup::Building(build) = lookup { Some(build.clone()) } else { None };
    let end = run.explored().saturating_add(states);
    let must_stop =
        move |run: &Run<'_>| run.explored() >= end || build.iter().any(Build::has_ended);
    let mut search = ConflictSearch::new(run.puzzle());
    run.with_share(share, |run| run.until(must_stop, |run| work(&mut search, run)))
}
