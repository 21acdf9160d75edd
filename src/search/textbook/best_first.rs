//! The frontier of a best-first graph search, which stores every state and expands the node with
//! the lowest priority value first.

use super::queue::Queue;
use super::state_index::StateIndex;
use super::{Frontier, Node, NodePriority, NodeValues, State, to_length};
use crate::puzzle::Move;

/// Enough for A* on most 3x3 boards.
const INITIAL_CAPACITY: usize = 1 << 13;

pub(super) struct BestFirst<S, V: NodeValues> {
    priority: NodePriority,
    /// Every node that was added. `state_index`, `queue` and `popped` hold indices into this list.
    nodes: Vec<Node<S, V>>,
    state_index: StateIndex,
    /// The number of distinct states among the nodes.
    states: usize,
    queue: V::Queue,
    popped: Vec<u32>,
}

impl<S, V: NodeValues> BestFirst<S, V> {
    pub fn new(priority: NodePriority) -> Self {
        Self {
            priority,
            nodes: Vec::with_capacity(INITIAL_CAPACITY),
            state_index: StateIndex::new(INITIAL_CAPACITY),
            states: 0,
            queue: V::Queue::new(priority, INITIAL_CAPACITY),
            popped: Vec::with_capacity(INITIAL_CAPACITY),
        }
    }
}

impl<S: State, V: NodeValues> Frontier<S, V> for BestFirst<S, V> {
    const GENERATES_PARENT: bool = true;

    #[inline(always)]
    fn push(&mut self, node: Node<S, V>) {
        let place = self.queue.place_for(node.values.g(), node.values.h());
        let slot = self.state_index.slot(&node.state, &self.nodes);
        match slot.get() {
            None => self.states += 1,
            Some(old) => {
                let is_better =
                    node.values.g() < self.nodes[old].values.g() && !self.priority.is_constant();
                if !is_better || !self.queue.remove(old) {
                    return;
                }
            }
        }
        slot.set(self.nodes.len());
        self.nodes.push(node);
        self.queue.push(place);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Node<S, V>> {
        let index = self.queue.pop()?;
        self.popped.push(index as u32);
        Some(self.nodes[index])
    }

    fn lower_bound(&self, node: &Node<S, V>) -> usize {
        if self.priority.is_admissible { to_length(node.values.g() + node.values.h()) } else { 0 }
    }

    fn path(&self) -> Vec<Move> {
        let node = |expansion_index: usize| &self.nodes[self.popped[expansion_index] as usize];
        let last = Some(node(self.popped.len() - 1));
        let ancestors = std::iter::successors(last, |child| Some(node(child.parent as usize)));
        let mut path: Vec<_> = ancestors.map_while(|node| node.step).collect();
        path.reverse();
        path
    }

    fn len(&self) -> usize {
        self.states - self.popped.len()
    }

    fn stored(&self) -> usize {
        self.nodes.len()
    }
}
