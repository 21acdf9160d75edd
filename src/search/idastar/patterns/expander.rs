//! Node expansion for the search with pattern databases.
//!
//! Nodes are expanded in batches, because [`Probes`] evaluates moves much faster in bulk than one
//! at a time. The CPU cannot predict which moves are pruned, so the loops are branchless: they
//! write every item, and advance the output index only for items that are kept.

use std::array;
use std::ops::Range;

use crate::puzzle::{Move, Puzzle};
use crate::search::idastar::batched::{Expand, MoveCode, NodeKey};
use crate::tables::{AbstractState, Edge, PatternHeuristic, Probes, View};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub states: [AbstractState; PatternHeuristic::MAX_VIEWS],
    pub link: ParentLink,
}

/// The move that led to a node, and the index of its parent in the previous level.
#[derive(Clone, Copy, Default)]
pub(super) struct ParentLink {
    pub edge: Edge,
    pub parent: u32,
}

pub(super) struct Expander {
    pub heuristic: PatternHeuristic,
    links: Box<[ParentLink; Probes::MAX]>,
    filters: [ViewFilter; PatternHeuristic::MAX_VIEWS],
}

/// Evaluates moves in one [`View`] of the pattern databases, and records the indices of the moves
/// that are not pruned.
struct ViewFilter {
    probes: Box<Probes>,
    survivors: Box<[u16; Probes::MAX]>,
}

impl Node {
    pub fn heuristic_value(&self) -> usize {
        self.states.map(AbstractState::heuristic_value).into_iter().fold(0, usize::max)
    }

    /// The sum of the two views' values. It has fewer ties than their maximum, so a beam ranks its
    /// nodes by this.
    pub fn sum_of_views(&self) -> usize {
        self.states.map(AbstractState::heuristic_value).iter().sum()
    }
}

impl Expander {
    pub fn new(heuristic: PatternHeuristic) -> Self {
        let new_filter = |_| ViewFilter { probes: Probes::new(), survivors: Box::new([0; _]) };
        Self {
            heuristic,
            links: Box::new([ParentLink::default(); _]),
            filters: array::from_fn(new_filter),
        }
    }

    pub fn root(&self, puzzle: &Puzzle) -> Node {
        let (PatternHeuristic { views, pruning, .. }, goal_cells) =
            (&self.heuristic, puzzle.goal_cells());
        let encode = |index| views.get(index).map(|view: &View| view.encode(&goal_cells));
        let link = ParentLink { edge: pruning.start(puzzle.start().blank()), parent: 0 };
        Node { states: array::from_fn(|index| encode(index).unwrap_or_default()), link }
    }
}

/// A [`MoveCode`] is a [`Move`] as a number.
pub(super) fn decode(codes: &[MoveCode]) -> Vec<Move> {
    codes.iter().map(|&code| Move::from_bits(code.into())).collect()
}

impl Expand for Expander {
    type Node = Node;

    const BATCH: usize = Probes::MAX / Move::ALL.len();

    fn fork(&self) -> Self {
        Self::new(self.heuristic.clone())
    }

    fn link(node: &Node) -> (MoveCode, u32) {
        (node.link.edge.step() as MoveCode, node.link.parent)
    }

    fn key(node: &Node) -> Option<NodeKey> {
        Some((node.states[0].key(), node.link.edge.blank()))
    }

    fn path(&self, codes: &[MoveCode]) -> Option<Vec<Move>> {
        Some(decode(codes))
    }

    fn expand(
        &mut self,
        nodes: &[Node],
        batch: Range<usize>,
        moves_left: usize,
        children: &mut Vec<Node>,
    ) {
        let (PatternHeuristic { views, pruning, .. }, mut count) = (&self.heuristic, 0);
        for (parent, node) in (batch.start as u32..).zip(&nodes[batch]) {
            let (edges, allowed) = pruning.after(node.link.edge);
            self.links[count..][..edges.len()]
                .copy_from_slice(&edges.map(|edge| ParentLink { edge, parent }));
            count += allowed;
        }

        let (links, [first, second]) = (&*self.links, &mut self.filters);
        let input_for =
            |view: usize, link: ParentLink| (nodes[link.parent as usize].states[view], link.edge);
        let count =
            first.filter_moves(&views[0], count, moves_left, |index| input_for(0, links[index]));
        let child = |index, other| {
            let input = first.input_index(index);
            Node { states: [first.probes.state(input), other], link: links[input] }
        };
        let Some(view) = views.get(1) else {
            return children.extend((0..count).map(|index| child(index, AbstractState::default())));
        };
        let count = second.filter_moves(view, count, moves_left, |index| {
            input_for(1, links[first.input_index(index)])
        });
        let survivors = (0..count).map(|index| second.input_index(index));
        children.extend(survivors.map(|input| child(input, second.probes.state(input))));
    }
}

impl ViewFilter {
    /// Evaluates `count` moves in `view`, and returns how many have a heuristic value of at most
    /// `moves_left`.
    #[inline(always)]
    fn filter_moves(
        &mut self,
        view: &View,
        count: usize,
        moves_left: usize,
        nth_move: impl Fn(usize) -> (AbstractState, Edge),
    ) -> usize {
        let (probes, survivors) = (&mut *self.probes, &mut *self.survivors);
        let count = count.min(Probes::MAX);
        for index in 0..count {
            let (state, edge) = nth_move(index);
            probes.set_input(index, state, view.tile_move(edge));
        }
        view.evaluate(probes, count);
        let mut kept = 0;
        for index in 0..count {
            survivors[kept % Probes::MAX] = index as u16;
            kept += usize::from(probes.state(index).heuristic_value() <= moves_left);
        }
        kept
    }

    /// The input index of the n-th move that survived pruning.
    #[inline(always)]
    fn input_index(&self, index: usize) -> usize {
        usize::from(self.survivors[index % Probes::MAX]) % Probes::MAX
    }
}
