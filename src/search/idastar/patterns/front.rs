//! Breadth-first search under a bound, a level at a time.

use std::mem;

use rustc_hash::FxHashSet;

use super::tree::{BATCH, Link, Node, Tree};
use crate::limits::Limit;
use crate::puzzle::Move;
use crate::search::{Run, retain};
use crate::tables::Position;

type Key = ([u64; 2], usize);

/// The nodes of one depth that could reach the goal in at most `length` moves, each board once.
pub(super) struct Front {
    pub nodes: Vec<Node>,
    pub length: usize,
    /// For each earlier depth, the [`trail`] of each node.
    trails: Vec<Vec<u32>>,
    spare: Vec<Node>,
    seen: FxHashSet<Key>,
}

/// A node's parent and, in two bits below that, its move.
fn trail(Link { edge, parent }: Link) -> u32 {
    parent << 2 | edge.step() as u32
}

impl Front {
    /// About the most memory that it takes, if it never advances from more than `width` nodes.
    pub fn footprint(width: usize, depth: usize) -> usize {
        width * (depth * size_of::<u32>() + 6 * size_of::<Node>() + 6 * size_of::<Key>())
    }

    pub fn new(root: Node, length: usize) -> Self {
        Self {
            nodes: vec![root],
            length,
            trails: Vec::new(),
            spare: Vec::new(),
            seen: <_>::default(),
        }
    }

    pub fn depth(&self) -> usize {
        self.trails.len()
    }

    /// Goes one move deeper. Of two paths to a board it keeps the first, as the move pruning does.
    pub fn advance(&mut self, tree: &mut Tree<'_>, run: &mut Run<'_>) -> Result<(), Limit> {
        self.trails.push(self.nodes.iter().map(|node| trail(node.link)).collect());
        let (parents, moves_left) = (mem::take(&mut self.nodes), self.length - self.depth());
        self.seen.clear();
        self.nodes = mem::take(&mut self.spare);
        self.nodes.clear();
        for first in (0..parents.len()).step_by(BATCH) {
            let (batch, old) = (first..parents.len().min(first + BATCH), self.nodes.len());
            run.expand(batch.len())?;
            tree.expand(&parents, batch, moves_left, &mut self.nodes);
            let is_new =
                |it: &Node| self.seen.insert((it.positions[0].key(), it.link.edge.blank()));
            let new = retain(&mut self.nodes[old..], is_new).len();
            self.nodes.truncate(old + new);
        }
        self.spare = parents;
        Ok(())
    }

    /// Keeps the `width` nodes that look nearest to the goal. The sum of the views ranks them more
    /// finely than the larger one does.
    pub fn narrow(&mut self, width: usize) {
        const RANKS: usize = 64;
        let sum = |node: &Node| node.positions.map(Position::estimate).iter().sum::<usize>();
        let least = self.nodes.iter().map(sum).min().unwrap_or(0);
        let rank = |node: &Node| (sum(node) - least).min(RANKS - 1);
        let (mut places, mut room) = ([0; RANKS], width);
        self.nodes.iter().for_each(|node| places[rank(node)] += 1);
        for places in &mut places {
            *places = room.min(*places);
            room -= *places;
        }
        let take_place = |node: &Node| {
            let places = &mut places[rank(node)];
            mem::replace(places, places.saturating_sub(1)) > 0
        };
        let kept = retain(&mut self.nodes, take_place).len();
        self.nodes.truncate(kept);
    }

    pub fn path_to(&self, node: usize) -> Vec<Move> {
        let (mut last, mut path) = (trail(self.nodes[node].link), Vec::new());
        for above in self.trails.iter().rev() {
            path.push(Move::from_bits(last.into()));
            last = above[last as usize >> 2];
        }
        path.reverse();
        path
    }
}
