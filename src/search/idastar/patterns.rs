//! The search over pattern databases, for any shape of up to 16 cells.
//!
//! One node at a time, it would spend most of its life waiting for a table entry to come from
//! memory. So it descends with a batch of nodes: it works out all of their moves, then reads all of
//! the entries, and the waits overlap. Batches keep their order, so paths are still met in the
//! order of their moves, and each depth reuses one buffer.

use std::ops::Range;
use std::sync::Arc;

use super::{BoundedSearch, Visitor};
use crate::limits::Limit;
use crate::puzzle::{Move, MoveOrder, Puzzle, Size};
use crate::search::{Run, retain};
use crate::tables::{Heuristic, Packed, Position, Probe, Pruning, View};

/// Nodes expanded together. More would hide no more waiting, and would overshoot the goal further.
const BATCH: usize = 64;
const MAX_CHILDREN: usize = 4 * BATCH;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The home of each cell's tile, and 0 in the blank's cell.
    board: Packed,
    positions: [Position; Heuristic::MAX_VIEWS],
    link: Link,
}

/// How a node came from one of the depth above.
#[derive(Clone, Copy, Default)]
struct Link {
    pruning_state: u16,
    parent: u8,
    blank: u8,
    step: u8,
}

/// A child that the views have yet to approve.
#[derive(Clone, Copy, Default)]
struct Candidate {
    link: Link,
    probes: [Probe; Heuristic::MAX_VIEWS],
    farther: [bool; Heuristic::MAX_VIEWS],
}

/// The children of one batch, and how many of them have been expanded.
#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    expanded: usize,
}

pub(crate) struct PatternSearch<'a> {
    size: Size,
    views: &'a [View],
    pruning: Arc<Pruning>,
    order: MoveOrder,
    /// The root, alone, and then a level for each depth.
    levels: Vec<Level>,
    candidates: Box<[Candidate; MAX_CHILDREN]>,
}

impl<'a> PatternSearch<'a> {
    pub fn new(puzzle: &Puzzle, heuristic: &'a Heuristic) -> Self {
        let (mut homes, blank) = (puzzle.homes(), puzzle.start().blank());
        let mut root = Node::default();
        for (position, view) in root.positions.iter_mut().zip(&heuristic.views) {
            *position = view.locate(&homes);
        }
        homes[blank] = 0;
        root.board = Packed::new(homes);
        root.link = Link { pruning_state: Pruning::start(blank), blank: blank as u8, ..root.link };
        Self {
            size: puzzle.size(),
            views: &heuristic.views,
            pruning: Arc::clone(&heuristic.pruning),
            order: MoveOrder::default(),
            levels: vec![Level { nodes: vec![root], expanded: 0 }],
            candidates: Box::new([Candidate::default(); MAX_CHILDREN]),
        }
    }

    /// Fills the next level with the children of `batch` that could finish in `moves_left`.
    ///
    /// The loops keep or drop an item by how far they advance, not by a branch, because the
    /// processor cannot guess which it will be.
    fn expand(&mut self, depth: usize, batch: Range<usize>, moves_left: usize) {
        let [Level { nodes: parents, .. }, children, ..] = &mut self.levels[depth..] else {
            unreachable!("there is a level for each move")
        };
        let candidates = &mut *self.candidates;

        let mut count = 0;
        for parent in batch {
            let link = parents[parent].link;
            let next_states = self.pruning.next_states(link.pruning_state);
            for step in self.order.moves() {
                let pruning_state = next_states[step as usize];
                let blank = self.size.step_unchecked(link.blank.into(), step) as u8;
                candidates[count % MAX_CHILDREN].link =
                    Link { pruning_state, parent: parent as u8, blank, step: step as u8 };
                count += usize::from(pruning_state != Pruning::REFUSED);
            }
        }

        for (index, view) in self.views.iter().enumerate().take(Heuristic::MAX_VIEWS) {
            for candidate in &mut candidates[..count] {
                let parent = &parents[usize::from(candidate.link.parent)];
                let (from, to) = (candidate.link.blank.into(), parent.link.blank.into());
                candidate.probes[index] =
                    view.probe(&parent.positions[index], parent.board.tile(from), from, to);
            }
            for candidate in &mut candidates[..count] {
                candidate.farther[index] = view.is_farther(&candidate.probes[index]);
            }
            let can_finish = |candidate: &Candidate| {
                let parent = &parents[usize::from(candidate.link.parent)];
                let before = usize::from(parent.positions[index].estimate());
                before + 2 * usize::from(candidate.farther[index]) <= moves_left + 1
            };
            count = retain(&mut candidates[..count], can_finish).len();
        }

        children.expanded = 0;
        children.nodes.clear();
        children.nodes.extend(candidates[..count].iter().map(|candidate| {
            let parent = &parents[usize::from(candidate.link.parent)];
            let board = parent.board.slide(candidate.link.blank.into(), parent.link.blank.into());
            Node { board, positions: parent.positions, link: candidate.link }
        }));
        for index in 0..self.views.len().min(Heuristic::MAX_VIEWS) {
            for (child, candidate) in children.nodes.iter_mut().zip(&*candidates) {
                child.positions[index].apply(candidate.probes[index], candidate.farther[index]);
            }
        }
    }

    fn path_to(&self, depth: usize, mut node: usize) -> Vec<Move> {
        let mut path = Vec::with_capacity(depth);
        for level in self.levels[1..=depth].iter().rev() {
            let link = level.nodes[node].link;
            path.push(Move::from_bits(link.step.into()));
            node = link.parent.into();
        }
        path.reverse();
        path
    }
}

impl BoundedSearch for PatternSearch<'_> {
    fn estimate(&self) -> usize {
        self.levels[0].nodes[0].positions.iter().map(Position::estimate).max().unwrap_or(0).into()
    }

    fn keep_every_path(&mut self, order: MoveOrder) {
        (self.order, self.pruning) = (order, Arc::new(Pruning::of_reversals(self.size)));
    }

    fn for_each_path(
        &mut self,
        length: usize,
        run: &mut Run<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Limit> {
        self.levels.resize_with(length + 1, Level::default);
        self.levels[0].expanded = 0;
        let mut depth = 0;
        loop {
            let level = &mut self.levels[depth];
            let batch = level.expanded..level.nodes.len().min(level.expanded + BATCH);
            level.expanded = batch.end;
            if batch.is_empty() {
                let Some(above) = depth.checked_sub(1) else { return Ok(()) };
                depth = above;
            } else if depth == length {
                // With no moves to spare, only a node at the goal gets this far.
                let mut paths = batch.map(|node| self.path_to(depth, node));
                if paths.try_for_each(&mut *visit).is_break() {
                    return Ok(());
                }
            } else {
                run.expand(batch.len())?;
                self.expand(depth, batch, length - depth - 1);
                depth += 1;
            }
        }
    }
}
