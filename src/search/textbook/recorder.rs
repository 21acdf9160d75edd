//! The counters and the trace of a textbook search.

use strum::VariantArray;

use super::heuristics::HeuristicEvaluator;
use super::{Heuristic, Node, NodeValues, TextbookOptions, to_length};
use crate::puzzle::{Board, Move, Puzzle};
use crate::search::Run;

/// The counters of a textbook search, besides [`explored`](crate::Solution::explored).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Stats {
    generated: u64,
    max_frontier: usize,
    max_depth: usize,
    heuristics: [(Heuristic, usize); Heuristic::VARIANTS.len()],
}

/// One node that a search expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Expansion {
    board: Board,
    parent: Option<usize>,
    step: Option<Move>,
    g: usize,
    h: usize,
}

impl Stats {
    /// The number of children that were generated, including duplicates.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// The largest number of distinct states in the frontier at one time.
    pub fn max_frontier(&self) -> usize {
        self.max_frontier
    }

    /// The depth of the deepest state that was ever put in the frontier.
    pub fn max_depth(&self) -> usize {
        self.max_depth
    }

    /// The value of a heuristic for the start.
    pub fn estimate(&self, heuristic: Heuristic) -> usize {
        self.heuristics[heuristic as usize].1
    }
}

impl Expansion {
    /// The state.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The index of its parent in the trace, or `None` for the start.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }

    /// The move from its parent, or `None` for the start.
    pub fn step(&self) -> Option<Move> {
        self.step
    }

    /// The length of the path from the start, in the [metric](crate::Options::metric).
    pub fn g(&self) -> usize {
        self.g
    }

    /// The heuristic's value before any weight is applied, or 0 if the search has no heuristic.
    pub fn h(&self) -> usize {
        self.h
    }
}

/// Collects the counters and the trace while a search runs.
pub(super) struct Recorder<'a> {
    puzzle: &'a Puzzle,
    options: TextbookOptions,
    explored: u64,
    pub generated: u64,
    pub max_frontier: usize,
    pub max_depth: u32,
    trace: Vec<Expansion>,
}

impl<'a> Recorder<'a> {
    pub fn new(puzzle: &'a Puzzle, options: TextbookOptions) -> Self {
        let trace = Vec::new();
        Self { puzzle, options, explored: 0, generated: 0, max_frontier: 1, max_depth: 0, trace }
    }

    /// Records an expansion, and returns its index.
    #[inline]
    pub fn record_expansion<S: Copy, V: NodeValues>(&mut self, node: &Node<S, V>) -> u32 {
        if self.trace.len() < self.options.trace.unwrap_or(0) {
            self.trace.push(self.describe(*node));
        }
        self.explored += 1;
        // The index can wrap only in iterative deepening, long after the trace has ended.
        (self.explored - 1) as u32
    }

    #[cold]
    fn describe<S, V: NodeValues>(
        &self,
        Node { step, parent, values, .. }: Node<S, V>,
    ) -> Expansion {
        let parent = step.map(|_| parent as usize);
        let before = parent.map_or(self.puzzle.start(), |parent| &self.trace[parent].board);
        let board = before.after(step.as_slice()).expect("a search makes only legal moves");
        // A search that ignores tile costs has only the depth in its nodes.
        let g = parent.map_or(0, |parent| self.trace[parent].g)
            + self.puzzle.metric().length(before, step.as_slice());
        Expansion { board, parent, step, g, h: to_length(values.h()) }
    }

    /// `explored_before` is the run's count from earlier searches.
    pub fn report_to(self, run: &mut Run<'_>, explored_before: u64) {
        let stats = self.options.stats.then(|| {
            let evaluator = HeuristicEvaluator::new(self.puzzle);
            let estimate =
                |heuristic| (heuristic, to_length(evaluator.of_start(self.puzzle, heuristic)));
            Stats {
                generated: self.generated,
                max_frontier: self.max_frontier,
                max_depth: self.max_depth as usize,
                heuristics: std::array::from_fn(|index| estimate(Heuristic::VARIANTS[index])),
            }
        });
        run.set_counters(
            explored_before + self.explored,
            stats,
            self.options.trace.map(|_| self.trace),
        );
    }
}
