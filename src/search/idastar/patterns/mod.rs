//! IDA* with pattern databases, for any shape of up to 25 cells.
//!
//! Beam search gives an upper bound, and IDA* raises the lower bound until the two meet. Before
//! each iteration, beams of increasing width search with the same heuristic. They usually find a
//! shortest path long before the lower bound reaches its length, which saves the last and largest
//! iteration.

mod expander;

use std::mem;
use std::sync::Arc;

use self::expander::{Expander, Node, decode};
use super::batched::{BatchedDfs, DfsEvent, Frontier, Iterations};
use super::{BoundedSearch, Visitor};
use crate::limits::Limit;
use crate::puzzle::{Move, MoveOrder, Puzzle, inverse};
use crate::search::Run;
use crate::tables::{MovePruning, PatternHeuristic};

/// The typical ratio of an iteration's node count to that of the previous iteration.
pub(crate) const GROWTH_PER_ITERATION: usize = 6;

/// A beam runs if the next iteration is predicted to have at least this many times the beam's
/// nodes.
const ITERATION_TO_BEAM_RATIO: usize = 12;
const FIRST_WIDTH: usize = 30;
const WIDTH_GROWTH: usize = 3;
const MAX_WIDTH: usize = 100_000;

/// Moves are reversible, so a search can also go from the goal to the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// The puzzle that a search in this direction solves.
    pub fn orient(self, puzzle: &Puzzle) -> Puzzle {
        if self == Self::Forward { puzzle.clone() } else { puzzle.reversed() }
    }
}

pub(crate) struct PatternSearch {
    direction: Direction,
    root: Node,
    iterations: Iterations<Expander>,
    /// The last finished iteration, for predicting the next one.
    last_iteration: Option<Effort>,
    /// The work so far on an iteration that was stopped.
    current_iteration: Effort,
    next_width: usize,
}

/// A number of nodes, and the seconds of the budget that they took.
#[derive(Clone, Copy, Default)]
struct Effort {
    nodes: usize,
    seconds: f64,
}

impl PatternSearch {
    pub fn new(puzzle: &Puzzle, heuristic: &PatternHeuristic) -> Self {
        Self::in_direction(Direction::Forward, puzzle, heuristic.clone())
    }

    /// `oriented` is the [oriented](Direction::orient) puzzle, and `heuristic` is for its goal. The
    /// search returns paths for the original puzzle.
    pub fn in_direction(
        direction: Direction,
        oriented: &Puzzle,
        heuristic: PatternHeuristic,
    ) -> Self {
        let expander = Expander::new(heuristic);
        Self {
            direction,
            root: expander.root(oriented),
            iterations: Iterations::new(expander),
            last_iteration: None,
            current_iteration: Effort::default(),
            next_width: FIRST_WIDTH,
        }
    }

    /// Whether an iteration was stopped, and would lose its work if another search took over.
    pub fn is_within_iteration(&self) -> bool {
        self.current_iteration.nodes > 0
    }

    /// Lets `other` take over. Its iterations are expected to have `node_ratio` times the nodes.
    pub fn replace_with(&mut self, other: Self, node_ratio: f64) {
        let scaled = |Effort { nodes, seconds }| Effort {
            nodes: (nodes as f64 * node_ratio) as usize,
            seconds: seconds * node_ratio,
        };
        let last_iteration = self.last_iteration.map(scaled);
        *self = Self { last_iteration, next_width: self.next_width, ..other };
    }

    /// Predicts the number of nodes in the iteration for `length`. Before any iteration has run,
    /// this is an underestimate.
    pub fn predict_nodes(&self, length: usize) -> usize {
        let iterations = length.saturating_sub(self.heuristic_value()) as u32 / 2;
        let from_heuristic = GROWTH_PER_ITERATION.saturating_pow(iterations);
        self.last_iteration.map_or(from_heuristic, |last| GROWTH_PER_ITERATION * last.nodes)
    }

    /// How many nodes fit in the remaining time, at the speed of the last iteration.
    pub fn affordable_nodes(&self, run: &Run<'_>) -> Option<usize> {
        let Effort { nodes, seconds } = self.last_iteration?;
        Some((run.remaining().as_secs_f64() * nodes as f64 / seconds) as usize)
    }

    /// Counts the nodes of an iteration for a `length` that has been ruled out. Gives up once the
    /// count reaches `max_nodes`.
    pub fn count_nodes(
        &mut self,
        length: usize,
        max_nodes: usize,
        run: &mut Run<'_>,
    ) -> Result<usize, Limit> {
        if length < self.heuristic_value() {
            return Ok(0);
        }
        let (dfs, mut count) = (&mut self.iterations.dfs, 0);
        let frontier = root_frontier(self.root, length, &mut dfs.expander, run)?;
        dfs.start(&frontier.nodes, length - frontier.depth());
        while count < max_nodes
            && let DfsEvent::Expanded(nodes) = dfs.step()
        {
            run.count_expanded(nodes)?;
            count += nodes;
        }
        Ok(count)
    }

    /// Whether to run the next beam before the next iteration. That is worthwhile if the beam is
    /// cheap compared with the iteration, or if only the beam fits in the remaining time.
    fn is_beam_due(&self, run: &Run<'_>) -> bool {
        let (beam_nodes, iteration_nodes) =
            (self.next_width * run.lower_bound(), self.predict_nodes(run.lower_bound()));
        let only_beam_fits = |nodes| (2 * beam_nodes..iteration_nodes / 2).contains(&nodes);
        self.next_width <= MAX_WIDTH
            && (beam_nodes <= iteration_nodes / ITERATION_TO_BEAM_RATIO
                || self.affordable_nodes(run).is_some_and(only_beam_fits))
    }

    fn original_path(&self, path: Vec<Move>) -> Vec<Move> {
        if self.direction == Direction::Forward { path } else { inverse(&path) }
    }

    /// Runs a beam search of `width` for a path of at most `length` moves.
    fn beam(
        &mut self,
        length: usize,
        width: usize,
        run: &mut Run<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let expander = &mut self.iterations.dfs.expander;
        let mut frontier = root_frontier(self.root, length, expander, run)?;
        while !frontier.nodes.is_empty() {
            if let Some(goal) = frontier.nodes.iter().position(|node| node.heuristic_value() == 0) {
                return Ok(Some(decode(&frontier.path_to(goal))));
            }
            if frontier.nodes.len() > width {
                frontier.keep_best(width, Node::sum_of_views);
            }
            frontier.advance(expander, run)?;
        }
        Ok(None)
    }
}

/// The initial frontier. If the puzzle is symmetric about a diagonal, then the subtrees of the
/// horizontal first moves mirror those of the vertical ones, and are dropped. The vertical moves
/// are the ones to keep, because the move pruning keeps the lexicographically first path.
fn root_frontier(
    root: Node,
    length: usize,
    expander: &mut Expander,
    run: &mut Run<'_>,
) -> Result<Frontier<Expander>, Limit> {
    let mut frontier = Frontier::new(root, length);
    if length > 0 && expander.heuristic.is_symmetric(&root.states, root.link.edge) {
        frontier.advance(expander, run)?;
        frontier.nodes.retain(|node| node.link.edge.step().is_vertical());
    }
    Ok(frontier)
}

impl BoundedSearch for PatternSearch {
    fn heuristic_value(&self) -> usize {
        self.root.heuristic_value()
    }

    fn search_upper_bound(&mut self, run: &mut Run<'_>) -> Result<(), Limit> {
        while !run.is_proven() && run.lower_bound() > 0 && self.is_beam_due(run) {
            let (width, length) =
                (self.next_width, (run.incumbent_length() - 2).min(2 * run.lower_bound()));
            let bytes = Frontier::<Expander>::footprint(width, length);
            let mut memory = run.optional_memory(bytes)?;
            if !run.grow_optional(&mut memory, bytes) {
                break;
            }
            if let Some(path) = self.beam(length, width, run)? {
                run.offer(self.original_path(path));
            }
            self.next_width *= WIDTH_GROWTH;
        }
        Ok(())
    }

    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let (remaining, explored) = (run.remaining(), run.explored());
        let (root, predicted) = (self.root, self.predict_nodes(length));
        let outcome = self.iterations.first_path(length, predicted, run, |expander, run| {
            root_frontier(root, length, expander, run)
        });
        self.current_iteration.nodes += (run.explored() - explored) as usize;
        self.current_iteration.seconds += remaining.saturating_sub(run.remaining()).as_secs_f64();
        let found = outcome?;
        self.last_iteration = Some(mem::take(&mut self.current_iteration));
        Ok(found.map(|path| self.original_path(path)))
    }

    fn for_each_path(
        &mut self,
        length: usize,
        order: MoveOrder,
        run: &mut Run<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Limit> {
        assert_eq!(self.direction, Direction::Forward, "a move order is for a forward search");
        let (puzzle, pruning) =
            (run.puzzle(), MovePruning::of_reversals(run.puzzle().size(), order));
        let mut root = self.root;
        root.link.edge = pruning.start(puzzle.start().blank());
        let heuristic = self.iterations.dfs.expander.heuristic.clone();
        let heuristic = PatternHeuristic { pruning: Arc::new(pruning), ..heuristic };
        let mut dfs = BatchedDfs::new(Expander::new(heuristic));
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
