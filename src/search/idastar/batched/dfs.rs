//! A depth-first search that expands a batch of nodes at a time. The batches keep their order, so
//! paths are still found in move order. Each depth reuses one buffer.

use super::{Expand, MoveCode};

/// A search of the subtrees below some nodes of equal depth. It can be suspended after any step,
/// and any thread can resume it.
pub(in crate::search::idastar) struct BatchedDfs<E: Expand> {
    pub expander: E,
    /// Level 0 holds the root nodes, and each further level is one move deeper.
    levels: Vec<Level<E::Node>>,
    depth: usize,
    length: usize,
}

/// The children of one batch, and how many of those children have been expanded.
struct Level<Node> {
    nodes: Vec<Node>,
    expanded: usize,
}

pub(in crate::search::idastar) enum DfsEvent {
    Expanded(usize),
    /// The index of a root node, and the path from there to a node whose heuristic value is 0.
    Found(usize, Vec<MoveCode>),
    Finished,
}

impl<E: Expand> BatchedDfs<E> {
    /// About the peak memory of a search for paths of `length` moves.
    pub fn footprint(length: usize) -> usize {
        (length + 8) * 2 * E::BATCH * size_of::<E::Node>()
    }

    pub fn new(expander: E) -> Self {
        Self { expander, levels: Vec::new(), depth: 0, length: 0 }
    }

    /// Starts a search for paths of `length` moves from `nodes`.
    pub fn start(&mut self, nodes: &[E::Node], length: usize) {
        self.levels.resize_with(self.levels.len().max(length + 1), || Level {
            nodes: Vec::new(),
            expanded: 0,
        });
        nodes.clone_into(&mut self.levels[0].nodes);
        (self.levels[0].expanded, self.depth, self.length) = (0, 0, length);
    }

    pub fn step(&mut self) -> DfsEvent {
        while self.levels[self.depth].expanded == self.levels[self.depth].nodes.len() {
            let Some(above) = self.depth.checked_sub(1) else { return DfsEvent::Finished };
            self.depth = above;
        }
        let (level, below) =
            self.levels[self.depth..].split_first_mut().expect("the depth is in range");
        let first = level.expanded;
        let Some(moves_left) = (self.length - self.depth).checked_sub(1) else {
            // No moves remain and the node was not pruned, so its heuristic value is 0.
            level.expanded += 1;
            return self.path_to(first);
        };
        level.expanded = level.nodes.len().min(first + E::BATCH);
        let children = &mut below[0];
        children.expanded = 0;
        children.nodes.clear();
        self.expander.expand(&level.nodes, first..level.expanded, moves_left, &mut children.nodes);
        self.depth += 1;
        DfsEvent::Expanded(level.expanded - first)
    }

    fn path_to(&self, mut node: usize) -> DfsEvent {
        let mut path = Vec::with_capacity(self.depth);
        for level in self.levels[1..=self.depth].iter().rev() {
            let (code, parent) = E::link(&level.nodes[node]);
            path.push(code);
            node = parent as usize;
        }
        path.reverse();
        DfsEvent::Found(node, path)
    }
}
