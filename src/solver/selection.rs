//! Selects the cheapest form of a long proof.
//!
//! The size of an iteration of IDA* varies severalfold with the direction of the search, and with
//! the two views of the databases that make up its heuristic. Every such *candidate* proves the
//! same bound, and an iteration with a much lower bound already shows which is the cheapest. So
//! before each long iteration, all candidates are sampled, and the best one takes over.

use super::plan::{self, SelectionPlan};
use crate::limits::Limit;
use crate::puzzle::Move;
use crate::search::idastar::{BoundedSearch, Direction, PatternSearch};
use crate::search::{Run, beam};
use crate::tables::{DatabaseCache, ExtraSet, GoalTables, Lookup, PatternHeuristic, View};

pub(super) struct SelectingSearch<'a> {
    search: PatternSearch,
    databases: &'a DatabaseCache,
}

/// The cheapest candidate so far.
struct Selection {
    plan: SelectionPlan,
    /// The sample size of the search that is running.
    current_nodes: usize,
    best_nodes: usize,
    best: Option<PatternSearch>,
}

impl<'a> SelectingSearch<'a> {
    pub fn new(search: PatternSearch, databases: &'a DatabaseCache) -> Self {
        Self { search, databases }
    }

    fn select(&mut self, plan: SelectionPlan, run: &mut Run<'_>) -> Result<(), Limit> {
        let current_nodes = self.search.count_nodes(plan.sample_length, usize::MAX, run)?;
        let mut selection =
            Selection { plan, current_nodes, best_nodes: current_nodes, best: None };
        let mut directions = [Direction::Forward, Direction::Backward]
            .map(|direction| (direction, direction.orient(run.puzzle()), Vec::<View>::new()));
        for partition in 0..PatternHeuristic::partition_count(run.puzzle().size()) {
            for (direction, puzzle, earlier_views) in &mut directions {
                let set = ExtraSet { puzzle, partition };
                let Some(heuristic) = self.fetch(set, &selection, run) else { continue };
                for view in &heuristic.views {
                    // A goal can have a single view, which is then tried alone.
                    let alone = (heuristic.views.len() == 1).then(|| vec![view.clone()]);
                    let pairs = earlier_views.iter().map(|other| vec![other.clone(), view.clone()]);
                    for views in pairs.chain(alone) {
                        let heuristic = PatternHeuristic { views, ..heuristic.clone() };
                        let candidate = PatternSearch::in_direction(*direction, puzzle, heuristic);
                        selection.consider(candidate, run)?;
                    }
                    earlier_views.push(view.clone());
                }
            }
        }
        let node_ratio = selection.node_ratio();
        if let Some(best) = selection.best {
            self.search.replace_with(best, node_ratio);
        }
        Ok(())
    }

    /// Gets a set's heuristic, if it is ready or is worth waiting for.
    fn fetch(
        &self,
        set: ExtraSet<'_>,
        selection: &Selection,
        run: &mut Run<'_>,
    ) -> Option<PatternHeuristic> {
        let affordable_nodes = self.search.affordable_nodes(run)?;
        let (max_nodes, share) =
            selection.plan.allowance_for_extra_set(selection.node_ratio(), affordable_nodes);
        let get = |timeout| match self.databases.get_extra(set, max_nodes, timeout) {
            Lookup::Ready(GoalTables::SingleTile(heuristic)) => Some(Some(heuristic)),
            Lookup::Building(_) => None,
            Lookup::Ready(_) | Lookup::Unavailable => Some(None),
        };
        // If the whole budget has ended, the search finds that out at its next poll.
        run.with_share(share, |run| run.wait(get)).ok()?
    }
}

impl Selection {
    fn consider(&mut self, mut candidate: PatternSearch, run: &mut Run<'_>) -> Result<(), Limit> {
        let nodes = candidate.count_nodes(self.plan.sample_length, self.best_nodes, run)?;
        if nodes < self.best_nodes {
            (self.best_nodes, self.best) = (nodes, Some(candidate));
        }
        Ok(())
    }

    fn node_ratio(&self) -> f64 {
        (self.best_nodes + 1) as f64 / (self.current_nodes + 1) as f64
    }
}

impl BoundedSearch for SelectingSearch<'_> {
    fn heuristic_value(&self) -> usize {
        self.search.heuristic_value()
    }

    /// The selection comes first, because it decides how much an upper-bound search may cost.
    fn search_upper_bound(&mut self, run: &mut Run<'_>) -> Result<(), Limit> {
        if run.is_proven() || self.search.is_within_iteration() {
            return Ok(());
        }
        if let Some(plan) = SelectionPlan::new(&self.search, run) {
            self.select(plan, run)?;
            run.raise_bound(self.search.heuristic_value());
        }
        match plan::learned_beam_share(&self.search, run) {
            // The beam always uses up its share.
            Some(share) => run.with_share(share, beam::improve).or_else(|_| run.check()),
            None => self.search.search_upper_bound(run),
        }
    }

    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        self.search.first_path(length, run)
    }
}
