//! Runs IDA* with the best available heuristic, and requests or waits for pattern databases as the
//! [`DatabasePlan`] says.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::Solver;
use super::plan::{Allowance, DatabasePlan, Plan, REPRODUCIBLE_FIRST_TRY, Role};
use super::selection::SelectingSearch;
use crate::limits::Limit;
use crate::search::idastar::{self, BoundedSearch, PatternSearch};
use crate::search::{Algorithm, Run};
use crate::tables::{Build, Demand, GoalTables, Lookup};

/// How long a reproducible search blocks on a build before it yields to other tasks.
const WAIT_SLICE: Duration = Duration::from_millis(3);

/// A function that uses an IDA* search. The function may be stopped, and then called again with a
/// better heuristic.
type Work<'a, T> = &'a dyn Fn(&mut dyn BoundedSearch, &mut Run<'_>) -> Result<T, Limit>;

impl Solver {
    /// Follows the plan for `idastar`, but calls `work` instead of the final search step.
    pub(super) fn prove<T>(&self, run: &mut Run<'_>, work: Work<'_, T>) -> Result<T, Limit> {
        let plan = Plan::of(Algorithm::IdaStar, run.puzzle());
        let search_step = plan.steps.last().expect("a plan has steps");
        // If the wait for the databases times out, the search continues without them.
        let _ = self.run_steps(run, &plan, &[Role::Prepare]);
        run.begin_search(plan.reported_algorithm(search_step), search_step.activity());
        self.search(run, plan.max_demand(search_step, run.is_reproducible()), work)
    }

    /// Runs `work` with the databases if they are available in time, and otherwise without them.
    /// `max_demand` limits how urgently their build is requested. [`Demand::None`] starts no build.
    pub(super) fn search<T>(
        &self,
        run: &mut Run<'_>,
        max_demand: Demand,
        work: Work<'_, T>,
    ) -> Result<T, Limit> {
        match self.search_unless_databases_ready(run, max_demand, work)? {
            Break(outcome) => Ok(outcome),
            Continue(tables) => work(&mut *idastar::with_tables(run.puzzle(), tables), run),
        }
    }

    /// Searches for a shortest path, like [`Self::search`]. Once there are databases, the search is
    /// kept in `proof`, so that a later call can continue it.
    pub(super) fn continue_proof<'a, 'run: 'a>(
        &'a self,
        proof: &mut Option<Box<dyn BoundedSearch + 'a>>,
        run: &mut Run<'run>,
        max_demand: Demand,
    ) -> Result<(), Limit> {
        let search = match proof {
            Some(search) => search,
            None => match self.search_unless_databases_ready(run, max_demand, &idastar::solve)? {
                Break(()) => return Ok(()),
                // Which extra databases are available depends on the machine and on its cache.
                Continue(GoalTables::SingleTile(heuristic)) if !run.is_reproducible() => {
                    let search = PatternSearch::new(run.puzzle(), &heuristic);
                    proof.insert(Box::new(SelectingSearch::new(search, &self.databases)))
                }
                Continue(tables) => proof.insert(idastar::with_tables(run.puzzle(), tables)),
            },
        };
        idastar::solve(&mut **search, run)
    }

    /// Returns `Continue` with the databases as soon as they are available, or `Break` with the
    /// result of `work` if it finishes without them.
    fn search_unless_databases_ready<T>(
        &self,
        run: &mut Run<'_>,
        max_demand: Demand,
        work: Work<'_, T>,
    ) -> Result<ControlFlow<T, GoalTables>, Limit> {
        match self.request_databases(run, max_demand, work)? {
            Break(outcome) => Ok(Break(outcome)),
            Continue(Lookup::Ready(tables)) => Ok(Continue(tables)),
            Continue(lookup) => without_databases(run, &lookup, Allowance::ALL, work)
                .map(Break)
                // If the search was stopped although time remains, then a build has ended.
                .or_else(|_| {
                    run.check()?;
                    self.search_unless_databases_ready(run, Demand::None, work)
                }),
        }
    }

    /// Gets the databases, and searches without them in the meantime. Returns `Break` with the
    /// result of `work` if that search finishes first.
    pub(super) fn request_databases<T>(
        &self,
        run: &mut Run<'_>,
        max_demand: Demand,
        work: Work<'_, T>,
    ) -> Result<ControlFlow<T, Lookup>, Limit> {
        if run.is_reproducible() {
            return self.get_databases_reproducibly(run, max_demand, work);
        }
        let puzzle = run.puzzle();
        let lookup = self.databases.get(puzzle, Demand::None, Duration::ZERO);
        if max_demand == Demand::None || matches!(lookup, Lookup::Ready(_)) {
            return Ok(Continue(lookup));
        }
        let plan = DatabasePlan::new(run, self.databases.can_load_immediately(puzzle));
        if let Ok(outcome) = without_databases(run, &lookup, plan.first_try, work) {
            return Ok(Break(outcome));
        }
        let get = |timeout| self.databases.get(puzzle, plan.demand.min(max_demand), timeout);
        let is_done_waiting =
            |lookup: &Lookup| !plan.waits || !matches!(lookup, Lookup::Building(_));
        let lookup = get(Duration::ZERO);
        if let Some(allowance) = plan.head_start.filter(|_| !is_done_waiting(&lookup))
            && let Ok(outcome) = without_databases(run, &lookup, allowance, work)
        {
            return Ok(Break(outcome));
        }
        let wait = || run.wait(|timeout| Some(get(timeout)).filter(is_done_waiting));
        let budget = &run.task().budget;
        Ok(Continue(if plan.restarts_default_budget {
            budget.excluding_table_wait(wait)?
        } else {
            wait()?
        }))
    }

    /// Like [`Self::request_databases`], but expands the same states whether or not the
    /// databases are ready. If they cannot all be built, the task records that its result is not
    /// reproducible.
    fn get_databases_reproducibly<T>(
        &self,
        run: &mut Run<'_>,
        demand: Demand,
        work: Work<'_, T>,
    ) -> Result<ControlFlow<T, Lookup>, Limit> {
        if demand == Demand::None {
            return Ok(Continue(Lookup::Unavailable));
        }
        let is_first_search = run.lower_bound() == 0;
        if is_first_search
            && let Ok(outcome) =
                without_databases(run, &Lookup::Unavailable, REPRODUCIBLE_FIRST_TRY, work)
        {
            return Ok(Break(outcome));
        }
        // This wait keeps its share of the workers. A large build has the lowest priority, so on a
        // busy server it runs only on the core that this task leaves idle.
        let puzzle = run.puzzle();
        let lookup = loop {
            run.check()?;
            match self.databases.get(puzzle, demand, WAIT_SLICE) {
                Lookup::Building(_) => {}
                lookup => break lookup,
            }
        };
        if !matches!(&lookup, Lookup::Ready(tables) if tables.is_complete()) {
            run.task().record_memory_shortage();
        }
        Ok(Continue(lookup))
    }
}

/// Runs `work` with a heuristic that needs no tables, until it exceeds its allowance or a build
/// ends.
fn without_databases<T>(
    run: &mut Run<'_>,
    lookup: &Lookup,
    Allowance { share, states }: Allowance,
    work: Work<'_, T>,
) -> Result<T, Limit> {
    let build = if let Lookup::Building(build) = lookup { Some(build.clone()) } else { None };
    let end = run.explored().saturating_add(states);
    let must_stop =
        move |run: &Run<'_>| run.explored() >= end || build.iter().any(Build::has_ended);
    let mut search = idastar::without_tables(run.puzzle());
    run.with_share(share, |run| run.with_stop_condition(must_stop, |run| work(&mut *search, run)))
}
