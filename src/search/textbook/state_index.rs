//! A hash table from a state to the index of its node.
//!
//! It uses open addressing with linear probing. A slot's address depends only on the hash, so the
//! CPU can load it sooner than in a general-purpose table.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Node, State};

/// Each slot holds a node index plus one, or 0 if it is empty.
pub(super) struct StateIndex(Vec<u32>);

pub(super) struct Slot<'a>(&'a mut u32);

impl StateIndex {
    /// The table starts with four slots for each node, because collisions cost more than clearing
    /// the slots.
    pub fn new(capacity: usize) -> Self {
        Self(vec![0; 4 * capacity.next_power_of_two()])
    }

    /// The slot for a state. If the state is known, the slot holds the index of its latest node.
    #[inline(always)]
    pub fn slot<S: State, V>(&mut self, state: &S, nodes: &[Node<S, V>]) -> Slot<'_> {
        if 2 * nodes.len() > self.0.len() {
            self.grow(nodes);
        }
        self.find(state, nodes)
    }

    #[inline(always)]
    fn find<S: State, V>(&mut self, state: &S, nodes: &[Node<S, V>]) -> Slot<'_> {
        let mask = self.0.len() - 1;
        let mut slot = FxBuildHasher.hash_one(state) as usize & mask;
        while self.0[slot].checked_sub(1).is_some_and(|index| nodes[index as usize].state != *state)
        {
            slot = (slot + 1) & mask;
        }
        Slot(&mut self.0[slot])
    }

    #[cold]
    fn grow<S: State, V>(&mut self, nodes: &[Node<S, V>]) {
        // The old slots are freed first, so that both tables are never in memory together.
        let slots = 2 * std::mem::take(&mut self.0).len();
        self.0 = vec![0; slots];
        for (index, node) in nodes.iter().enumerate() {
            self.find(&node.state, nodes).set(index);
        }
    }
}

impl Slot<'_> {
    pub fn get(&self) -> Option<usize> {
        self.0.checked_sub(1).map(|index| index as usize)
    }

    pub fn set(self, index: usize) {
        *self.0 = index as u32 + 1;
    }
}
