//! The options that select and configure an algorithm, and the rules for combining them.

use super::SolveError;
use crate::puzzle::{Metric, Move, MoveOrder};
use crate::search::Algorithm;
use crate::search::textbook::{Strategy, TextbookOptions};

const TEXTBOOK_SEARCHES: &str =
    "the algorithm auto, bfs, dfs, iddfs, ucs, greedy or astar, or idastar with a heuristic";

/// All options except the budget, cancellation and the progress callback.
#[derive(Clone, Debug, Default)]
pub(crate) struct Method {
    pub algorithm: Algorithm,
    /// If this is given, `auto` and `idastar` find the first shortest path in this order.
    pub order: Option<MoveOrder>,
    pub known_path: Option<Vec<Move>>,
    pub textbook: TextbookOptions,
}

impl Method {
    pub fn has_custom_order(&self) -> bool {
        self.order.is_some_and(|order| order != MoveOrder::default())
    }

    /// The algorithm whose options apply. A custom move order, `stats` or `trace` turns `auto` into
    /// `bfs`. The planner may use IDA* to find the same path as that search.
    pub fn effective_algorithm(&self) -> Algorithm {
        let needs_bfs = self.has_custom_order() || self.textbook.wants_report();
        if self.algorithm == Algorithm::Auto && needs_bfs { Algorithm::Bfs } else { self.algorithm }
    }

    /// The length of the known path, or 0 without one.
    pub fn known_path_length(&self) -> usize {
        self.known_path.as_ref().map_or(0, Vec::len)
    }

    /// The textbook search that these options select, if any.
    pub fn strategy(&self) -> Option<Strategy> {
        match self.effective_algorithm() {
            Algorithm::Bfs => Some(Strategy::Bfs),
            Algorithm::Dfs => Some(Strategy::Dfs),
            Algorithm::Iddfs => Some(Strategy::Iddfs),
            Algorithm::Ucs => Some(Strategy::Ucs),
            Algorithm::Greedy => Some(Strategy::Greedy),
            Algorithm::AStar => Some(Strategy::AStar),
            Algorithm::IdaStar => self.textbook.heuristic.map(|_| Strategy::IdaStar),
            Algorithm::Auto
            | Algorithm::Table
            | Algorithm::Beam
            | Algorithm::Reduction
            | Algorithm::Given => None,
        }
    }

    /// Refuses options that do not work in a metric.
    pub fn check_metric(&self, metric: &Metric) -> Result<(), SolveError> {
        use Algorithm::{Auto, IdaStar, Table};

        let TextbookOptions { stats, trace, .. } = self.textbook;
        // These are the algorithms whose path is a shortest one, but not by a textbook search.
        let is_optimized = matches!(self.algorithm, Auto | Table)
            || (self.algorithm == IdaStar && self.strategy().is_none());
        let option = match metric {
            Metric::SingleTile => return Ok(()),
            _ if is_optimized && self.order.is_some() => "order",
            _ if is_optimized && stats => "stats",
            _ if is_optimized && trace.is_some() => "trace",
            Metric::Costs(_) if self.algorithm == Table => "table",
            Metric::MultiTile if self.textbook.heuristic.is_some() && self.algorithm == IdaStar => {
                "heuristic"
            }
            Metric::MultiTile if self.strategy().is_some() => self.algorithm.into(),
            _ => return Ok(()),
        };
        Err(SolveError::metric_unsupported(metric, option))
    }

    /// Refuses combinations of options that are invalid for every puzzle.
    pub fn check(&self) -> Result<(), SolveError> {
        use Strategy::{AStar, Greedy, IdaStar, Ucs};

        let TextbookOptions { heuristic, weight, ties, stats, trace } = self.textbook;
        let strategy = self.strategy();
        let is_one_of = |strategies: &[Strategy]| {
            strategy.is_some_and(|strategy| strategies.contains(&strategy))
        };
        let needs = |option, needs| Err(SolveError::OptionUnsupported { option, needs });
        if self.has_custom_order() && strategy.is_none() && self.algorithm != Algorithm::IdaStar {
            Err(SolveError::OrderUnsupported { algorithm: self.algorithm })
        } else if self.known_path.is_some()
            && !matches!(self.effective_algorithm(), Algorithm::Auto | Algorithm::Beam)
        {
            Err(SolveError::PathUnsupported)
        } else if heuristic.is_some() && !is_one_of(&[Greedy, AStar, IdaStar]) {
            needs("heuristic", "the algorithm greedy, astar or idastar")
        } else if weight.is_some() && !is_one_of(&[AStar]) {
            needs("weight", "the algorithm astar")
        } else if ties.is_some() && !is_one_of(&[Ucs, Greedy, AStar]) {
            needs("ties", "the algorithm ucs, greedy or astar")
        } else if self.textbook.wants_report() && strategy.is_none() {
            needs(if stats { "stats" } else { "trace" }, TEXTBOOK_SEARCHES)
        } else if weight.is_some_and(|weight| !TextbookOptions::WEIGHTS.contains(&weight)) {
            needs("weight", "a value from 1 to 100")
        } else if trace > Some(TextbookOptions::MAX_TRACE) {
            needs("trace", "a value of at most 10000")
        } else {
            Ok(())
        }
    }
}
