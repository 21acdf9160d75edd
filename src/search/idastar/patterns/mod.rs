//! IDA* with pattern databases, for any shape of up to 25 cells.
//!
//! Beam search gives an upper bound, and IDA* raises the lower bound until the two meet. Before
//! each iteration, beams of increasing width search with the same heuristic. They usually find a
//! shortest path long before the lower bound reaches its length, which saves the last and largest
//! iteration.

mod expander;

use self::expander::{Expander, Node, decode};
use super::batched::{self, BatchedDfs, DfsEvent, Frontier};
use super::{BoundedSearch, Visitor};
use crate::limits::Limit;
use crate::puzzle::{Move, MoveOrder, Puzzle};
use crate::search::Run;
use crate::tables::{MovePruning, PatternHeuristic};

/// The typical ratio of an iteration's node count to that of the previous iteration.
const GROWTH_PER_ITERATION: usize = 6;

/// A beam runs if the next iteration is predicted to have at least this many times the beam's
/// nodes.
const ITERATION_TO_BEAM_RATIO: usize = 12;
const FIRST_WIDTH: usize = 30;
const WIDTH_GROWTH: usize = 3;
const MAX_WIDTH: usize = 100_000;

pub(crate) struct PatternSearch<'a> {
    heuristic: &'a PatternHeuristic,
    root: Node,
    dfs: BatchedDfs<Expander<'a>>,
    /// The previous iteration's node count and the seconds of the budget that it used, for
    /// predicting the next iteration.
    last_iteration: Option<(usize, f64)>,
    next_width: usize,
}

impl<'a> PatternSearch<'a> {
    pub fn new(puzzle: &Puzzle, heuristic: &'a PatternHeuristic) -> Self {
        let expander = Expander::new(&heuristic.views, &heuristic.pruning);
        let (root, dfs) = (expander.root(puzzle), BatchedDfs::new(expander));
        Self { heuristic, root, dfs, last_iteration: None, next_width: FIRST_WIDTH }
    }

    /// Predicts the number of nodes in the iteration for `length`. Before any iteration has run,
    /// this is an underestimate.
    fn predict_nodes(&self, length: usize) -> usize {
        let iterations = (length - self.heuristic_value()) as u32 / 2;
        self.last_iteration.map_or(GROWTH_PER_ITERATION.saturating_pow(iterations), |(nodes, _)| {
            GROWTH_PER_ITERATION * nodes
        })
    }

    /// Whether to run the next beam before the next iteration. That is worthwhile if the beam is
    /// cheap compared with the iteration, or if only the beam fits in the remaining time.
    fn is_beam_due(&self, run: &Run<'_>) -> bool {
        let (beam_nodes, iteration_nodes) =
            (self.next_width * run.lower_bound(), self.predict_nodes(run.lower_bound()));
        let only_beam_fits = |(nodes, seconds): (usize, f64)| {
            let affordable_nodes =
                (run.remaining().as_secs_f64() * nodes as f64 / seconds) as usize;
            (2 * beam_nodes..iteration_nodes / 2).contains(&affordable_nodes)
        };
        self.next_width <= MAX_WIDTH
            && (beam_nodes <= iteration_nodes / ITERATION_TO_BEAM_RATIO
                || self.last_iteration.is_some_and(only_beam_fits))
    }

    /// Runs a beam search of `width` for a path of at most `length` moves.
    fn beam(
        &mut self,
        length: usize,
        width: usize,
        run: &mut Run<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let mut frontier =
            root_frontier(self.heuristic, self.root, length, &mut self.dfs.expander, run)?;
        while !frontier.nodes.is_empty() {
            if let Some(goal) = frontier.nodes.iter().position(|node| node.heuristic_value() == 0) {
                return Ok(Some(decode(&frontier.path_to(goal))));
            }
            if frontier.nodes.len() > width {
                frontier.keep_best(width, Node::sum_of_views);
            }
            frontier.advance(&mut self.dfs.expander, run)?;
        }
        Ok(None)
    }
}

/// The initial frontier. If the puzzle is symmetric about a diagonal, then the subtrees of the
/// horizontal first moves mirror those of the vertical ones, and are dropped. The vertical moves
/// are the ones to keep, because the move pruning keeps the lexicographically first path.
fn root_frontier<'a>(
    heuristic: &PatternHeuristic,
    root: Node,
    length: usize,
    expander: &mut Expander<'a>,
    run: &mut Run<'_>,
) -> Result<Frontier<Expander<'a>>, Limit> {
    let mut frontier = Frontier::new(root, length);
    if length > 0 && heuristic.is_symmetric(&root.states, root.link.edge) {
        frontier.advance(expander, run)?;
        frontier.nodes.retain(|node| node.link.edge.step().is_vertical());
    }
    Ok(frontier)
}

impl BoundedSearch for PatternSearch<'_> {
    fn heuristic_value(&self) -> usize {
        self.root.heuristic_value()
    }

    fn search_upper_bound(&mut self, run: &mut Run<'_>) -> Result<(), Limit> {
        while !run.is_proven() && run.lower_bound() > 0 && self.is_beam_due(run) {
            let (width, length) =
                (self.next_width, (run.incumbent_length() - 2).min(2 * run.lower_bound()));
            let bytes = Frontier::<Expander<'_>>::footprint(width, length);
            let mut memory = run.optional_memory(bytes)?;
            if !run.grow_optional(&mut memory, bytes) {
                break;
            }
            if let Some(path) = self.beam(length, width, run)? {
                run.offer(path);
            }
            self.next_width *= WIDTH_GROWTH;
        }
        Ok(())
    }

    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let (remaining, explored) = (run.remaining(), run.explored());
        let predicted = self.predict_nodes(length);
        let found = batched::first_path(&mut self.dfs, length, predicted, run, |expander, run| {
            root_frontier(self.heuristic, self.root, length, expander, run)
        })?;
        let nodes = (run.explored() - explored) as usize;
        self.last_iteration =
            Some((nodes, remaining.saturating_sub(run.remaining()).as_secs_f64()));
        Ok(found)
    }

    fn for_each_path(
        &mut self,
        length: usize,
        order: MoveOrder,
        run: &mut Run<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Limit> {
        let (puzzle, pruning) =
            (run.puzzle(), MovePruning::of_reversals(run.puzzle().size(), order));
        let mut root = self.root;
        root.link.edge = pruning.start(puzzle.start().blank());
        let mut dfs = BatchedDfs::new(Expander::new(&self.heuristic.views, &pruning));
        dfs.start(&[root], length);
        loop {
            match dfs.step() {
                DfsEvent::Expanded(nodes) => run.count_expanded(nodes)?,
                DfsEvent::Found(_, path) => visit(decode(&path)),
                DfsEvent::Finished => return Ok(()),
            }
        }
    }
}
