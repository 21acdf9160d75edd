//! Multi-tile IDA* with pattern databases. `tables::multi_tile` explains the row nodes and column
//! nodes that are searched here.
//!
//! The length of an iteration and the axis of the first move determine the axis of the last move,
//! and so which views of the tables apply. Each iteration therefore consists of two searches.

use std::mem;
use std::ops::Range;

use super::{FIRST_AXES, steps_through};
use crate::limits::Limit;
use crate::puzzle::{Move, Puzzle};
use crate::search::Run;
use crate::search::idastar::BoundedSearch;
use crate::search::idastar::batched::{Expand, Frontier, Iterations, MoveCode, NodeKey};
use crate::tables::{Axis, ColourView, Colours, MultiTileHeuristic};

const MAX_VIEWS: usize = MultiTileHeuristic::MAX_VIEWS;
/// The typical ratio of an iteration's node count to that of the previous iteration.
const GROWTH_PER_ITERATION: usize = 3;
const BATCH: usize = 128;
/// A line has up to 8 cells, so a node has fewer than 8 children.
const MAX_CHILDREN: usize = 8 * BATCH;

pub(in crate::search::idastar) struct ColourSearch<'a> {
    heuristic: MultiTileHeuristic,
    /// Indexed by the axis of the last move, and then by the axis of the first.
    roots: [[Node; 2]; 2],
    iterations: Iterations<Expander<'a>>,
    /// The length and the first axis of the last search that finished without a path.
    ruled_out: Option<(usize, Axis)>,
    /// The node count of the previous iteration, for predicting the next one.
    last_nodes: usize,
    /// The node count of the current iteration, which may be stopped and continued.
    current_nodes: usize,
}

#[derive(Clone, Copy)]
struct Node {
    /// The board's colours in each view, and its distance in each. Unused views have zeros.
    colours: [Colours; MAX_VIEWS],
    distances: [u8; MAX_VIEWS],
    parent: u32,
    /// The blank's line. It is also the position to which the previous move took the blank.
    line: u8,
    /// The blank's position in that line.
    position: u8,
    /// The axis of the next move.
    axis: Axis,
}

struct Expander<'a> {
    puzzle: &'a Puzzle,
    first_axis: Axis,
    views: Vec<ColourView>,
    /// The children of a batch. Each view evaluates only those that the earlier views have kept.
    candidates: Box<[Node; MAX_CHILDREN]>,
    survivors: Box<[u16; MAX_CHILDREN]>,
    entries: Box<[u32; MAX_CHILDREN]>,
}

impl<'a> ColourSearch<'a> {
    pub fn new(puzzle: &'a Puzzle, heuristic: MultiTileHeuristic) -> Self {
        let roots = [Axis::Row, Axis::Column].map(|last| roots(puzzle, heuristic.views(last)));
        let iterations = Iterations::new(Expander::new(puzzle, Axis::Row, Vec::new()));
        Self { heuristic, roots, iterations, ruled_out: None, last_nodes: 0, current_nodes: 0 }
    }
}

/// The axis of the move that follows `moves` moves.
fn axis_after(first_axis: Axis, moves: usize) -> Axis {
    if moves.is_multiple_of(2) { first_axis } else { first_axis.other() }
}

/// The start's row node and its column node.
fn roots(puzzle: &Puzzle, views: &[ColourView]) -> [Node; 2] {
    let (row, col) = puzzle.size().row_col(puzzle.start().blank());
    let mut row_node = Node { line: row as u8, position: col as u8, ..Node::EMPTY };
    let mut column_node =
        Node { line: col as u8, position: row as u8, axis: Axis::Column, ..row_node };
    for (index, view) in views.iter().enumerate() {
        let (colours, distance) = view.encode_row_node(puzzle);
        (row_node.colours[index], row_node.distances[index]) = (colours, distance);
        // The two nodes are neighbours, by a move that leaves the blank where it is.
        let (colours, entry) = view.after_move(colours, Axis::Row, row as u8, col as u8);
        column_node.colours[index] = colours;
        column_node.distances[index] = view.distance_after_move(entry, distance);
    }
    [row_node, column_node]
}

impl Node {
    const EMPTY: Self = Self {
        colours: [Colours::NONE; _],
        distances: [0; _],
        parent: 0,
        line: 0,
        position: 0,
        axis: Axis::Row,
    };

    /// A lower bound on the moves from here to the goal. The tables give the distance to the goal's
    /// row or column node, and one more move takes the blank to its goal cell.
    fn heuristic_value(&self) -> usize {
        1 + usize::from(self.distances.into_iter().fold(0, u8::max))
    }
}

impl BoundedSearch for ColourSearch<'_> {
    fn heuristic_value(&self) -> usize {
        let puzzle = self.iterations.dfs.expander.puzzle;
        let values = self.roots.as_flattened().iter().map(Node::heuristic_value);
        if puzzle.start() == puzzle.goal() { 0 } else { values.fold(usize::MAX, usize::min) }
    }

    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let Some(depth) = length.checked_sub(1) else { return Ok(Some(Vec::new())) };
        let predicted = GROWTH_PER_ITERATION * self.last_nodes / 2;
        for first_axis in FIRST_AXES {
            let last_axis = axis_after(first_axis, depth);
            let root = self.roots[last_axis as usize][first_axis as usize];
            if root.heuristic_value() > length || self.ruled_out == Some((length, first_axis)) {
                continue;
            }
            let expander = &mut self.iterations.dfs.expander;
            expander.first_axis = first_axis;
            self.heuristic.views(last_axis).clone_into(&mut expander.views);
            let from_root = |_: &mut _, _: &mut Run<'_>| Ok(Frontier::new(root, depth));
            let explored = run.explored();
            let outcome = self.iterations.first_path(depth, predicted, run, from_root);
            self.current_nodes += (run.explored() - explored) as usize;
            if let Some(path) = outcome? {
                return Ok(Some(path));
            }
            self.ruled_out = Some((length, first_axis));
        }
        self.last_nodes = mem::take(&mut self.current_nodes);
        Ok(None)
    }
}

impl<'a> Expander<'a> {
    fn new(puzzle: &'a Puzzle, first_axis: Axis, views: Vec<ColourView>) -> Self {
        let (survivors, entries) = (Box::new([0; _]), Box::new([0; _]));
        Self {
            puzzle,
            first_axis,
            views,
            candidates: Box::new([Node::EMPTY; _]),
            survivors,
            entries,
        }
    }

    /// Applies each surviving candidate's move in one view, and returns how many of the `count`
    /// candidates are still within `moves_left` of the goal's node. The first loop prefetches the
    /// entries that the second loop reads. Neither loop branches on the data.
    fn filter(&mut self, view_index: usize, count: usize, axis: Axis, moves_left: u8) -> usize {
        let (view, view_index) = (&self.views[view_index], view_index % MAX_VIEWS);
        let (candidates, survivors) = (&mut *self.candidates, &mut *self.survivors);
        for (&candidate, entry) in survivors[..count].iter().zip(&mut *self.entries) {
            let child = &mut candidates[usize::from(candidate) % MAX_CHILDREN];
            let colours = &mut child.colours[view_index];
            (*colours, *entry) = view.after_move(*colours, axis, child.position, child.line);
        }
        let mut kept = 0;
        for (index, &entry) in self.entries[..count].iter().enumerate() {
            let candidate = survivors[index];
            let distance =
                &mut candidates[usize::from(candidate) % MAX_CHILDREN].distances[view_index];
            *distance = view.distance_after_move(entry, *distance);
            survivors[kept % MAX_CHILDREN] = candidate;
            kept += usize::from(*distance <= moves_left);
        }
        kept
    }
}

impl Expand for Expander<'_> {
    type Node = Node;

    const BATCH: usize = BATCH;

    fn fork(&self) -> Self {
        Self::new(self.puzzle, self.first_axis, self.views.clone())
    }

    fn expand(
        &mut self,
        nodes: &[Node],
        batch: Range<usize>,
        moves_left: usize,
        children: &mut Vec<Node>,
    ) {
        let axis = nodes[batch.start].axis;
        let (other_positions, mut count) =
            (axis.lines_and_length(self.puzzle.size()).1 as u8 - 1, 0);
        for (parent, node) in (batch.start as u32..).zip(&nodes[batch]) {
            for index in 0..other_positions {
                let line = index + u8::from(index >= node.position);
                let child = &mut self.candidates[count % MAX_CHILDREN];
                *child = Node { parent, line, position: node.line, axis: axis.other(), ..*node };
                self.survivors[count % MAX_CHILDREN] = count as u16;
                count += 1;
            }
        }
        let moves_left = moves_left.try_into().unwrap_or(u8::MAX);
        for view_index in 0..self.views.len() {
            count = self.filter(view_index, count, axis, moves_left);
        }
        children.extend(self.survivors[..count].iter().map(|&it| self.candidates[usize::from(it)]));
    }

    fn link(node: &Node) -> (MoveCode, u32) {
        (node.line, node.parent)
    }

    /// Two tiles can have the same colour in every view, so equal nodes may be different boards.
    fn key(_: &Node) -> Option<NodeKey> {
        None
    }

    fn path(&self, codes: &[MoveCode]) -> Option<Vec<Move>> {
        let (puzzle, first_axis) = (self.puzzle, self.first_axis);
        let last_axis = axis_after(first_axis, codes.len());
        let (_, last_position) = last_axis.line_and_position(puzzle.size(), puzzle.goal().blank());
        let positions = codes.iter().map(|&code| code.into()).chain([last_position]);
        Some(steps_through(puzzle, first_axis, positions))
            .filter(|steps| puzzle.is_solved_by(steps))
    }
}
