//! The frontier of a bounded breadth-first search. It serves as the beam of the upper-bound search,
//! and its nodes are the roots of the subtrees that an iteration searches in parallel.

use std::mem;

use rustc_hash::FxHashSet;

use super::{Expand, MoveCode};
use crate::limits::Limit;
use crate::search::{Run, retain_branchless};

pub(in crate::search::idastar) type NodeKey = ([u64; 2], usize);

/// The distinct nodes of one depth that could lie on a path of at most `bound` moves.
pub(in crate::search::idastar) struct Frontier<E: Expand> {
    pub nodes: Vec<E::Node>,
    pub bound: usize,
    /// For each earlier depth, the [`packed_link`] of each node.
    links_by_depth: Vec<Vec<u32>>,
    buffer: Vec<E::Node>,
    seen: FxHashSet<NodeKey>,
}

const MOVE_BITS: u32 = 3;

/// A node's parent index, with its move in the lowest [`MOVE_BITS`] bits.
fn packed_link((code, parent): (MoveCode, u32)) -> u32 {
    parent << MOVE_BITS | u32::from(code)
}

impl<E: Expand> Frontier<E> {
    /// About the peak memory, if no level that is expanded has more than `width` nodes.
    pub fn footprint(width: usize, depth: usize) -> usize {
        width * (depth * size_of::<u32>() + 6 * size_of::<E::Node>() + 6 * size_of::<NodeKey>())
    }

    pub fn new(root: E::Node, bound: usize) -> Self {
        Self {
            nodes: vec![root],
            bound,
            links_by_depth: Vec::new(),
            buffer: Vec::new(),
            seen: <_>::default(),
        }
    }

    pub fn depth(&self) -> usize {
        self.links_by_depth.len()
    }

    /// Goes one move deeper. Of two paths to the same board, the first is kept, as in the move
    /// pruning.
    pub fn advance(&mut self, expander: &mut E, run: &mut Run<'_>) -> Result<(), Limit> {
        self.links_by_depth.push(self.nodes.iter().map(E::link).map(packed_link).collect());
        let (parents, moves_left) = (mem::take(&mut self.nodes), self.bound - self.depth());
        self.seen.clear();
        self.nodes = mem::take(&mut self.buffer);
        self.nodes.clear();
        for first in (0..parents.len()).step_by(E::BATCH) {
            let (batch, old) = (first..parents.len().min(first + E::BATCH), self.nodes.len());
            run.count_expanded(batch.len())?;
            expander.expand(&parents, batch, moves_left, &mut self.nodes);
            let is_new = |node: &E::Node| E::key(node).is_none_or(|key| self.seen.insert(key));
            let new = retain_branchless(&mut self.nodes[old..], is_new).len();
            self.nodes.truncate(old + new);
        }
        self.buffer = parents;
        Ok(())
    }

    /// Keeps the `width` nodes with the lowest scores, by a counting selection that preserves their
    /// order.
    pub fn keep_best(&mut self, width: usize, score: impl Fn(&E::Node) -> usize) {
        const RANKS: usize = 64;
        let least = self.nodes.iter().map(&score).min().unwrap_or(0);
        let rank = |node: &E::Node| (score(node) - least).min(RANKS - 1);
        let (mut quota, mut remaining) = ([0; RANKS], width);
        self.nodes.iter().for_each(|node| quota[rank(node)] += 1);
        for quota in &mut quota {
            *quota = remaining.min(*quota);
            remaining -= *quota;
        }
        let take_from_quota = |node: &E::Node| {
            let quota = &mut quota[rank(node)];
            mem::replace(quota, quota.saturating_sub(1)) > 0
        };
        let kept = retain_branchless(&mut self.nodes, take_from_quota).len();
        self.nodes.truncate(kept);
    }

    pub fn path_to(&self, node: usize) -> Vec<MoveCode> {
        let (mut last, mut path) = (packed_link(E::link(&self.nodes[node])), Vec::new());
        for above in self.links_by_depth.iter().rev() {
            path.push((last % (1 << MOVE_BITS)) as MoveCode);
            last = above[last as usize >> MOVE_BITS];
        }
        path.reverse();
        path
    }
}
