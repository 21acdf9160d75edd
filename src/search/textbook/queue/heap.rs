//! A binary heap, for searches with tile costs, in which nearly every node has its own priority.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::replace;

use super::Queue;
use crate::search::MAX_STATES;
use crate::search::textbook::NodePriority;

/// The low bits of a heap entry hold the node's index, which breaks the remaining ties.
const INDEX_BITS: u32 = (2 * MAX_STATES).ilog2() + 1;
const INDEX_MASK: usize = (1 << INDEX_BITS) - 1;

pub(in crate::search::textbook) struct HeapQueue {
    priority: NodePriority,
    heap: BinaryHeap<Reverse<u128>>,
    is_waiting: Vec<bool>,
}

impl HeapQueue {
    /// Converts a node's index to its bits in the heap, or back.
    fn in_tie_order(&self, index: usize) -> usize {
        if self.priority.takes_newest { INDEX_MASK - index } else { index }
    }
}

impl Queue for HeapQueue {
    const BYTES_PER_NODE: usize = size_of::<u128>() + size_of::<bool>();

    type Place = u128;

    fn new(priority: NodePriority, capacity: usize) -> Self {
        let (heap, is_waiting) =
            (BinaryHeap::with_capacity(capacity), Vec::with_capacity(capacity));
        Self { priority, heap, is_waiting }
    }

    fn place_for(&mut self, g: u64, h: u64) -> u128 {
        self.priority.of_costs(g, h) << INDEX_BITS
    }

    fn push(&mut self, place: u128) {
        self.heap.push(Reverse(place | self.in_tie_order(self.is_waiting.len()) as u128));
        self.is_waiting.push(true);
    }

    fn pop(&mut self) -> Option<usize> {
        loop {
            let Reverse(entry) = self.heap.pop()?;
            let node = self.in_tie_order(entry as usize & INDEX_MASK);
            if self.remove(node) {
                return Some(node);
            }
        }
    }

    fn remove(&mut self, node: usize) -> bool {
        replace(&mut self.is_waiting[node], false)
    }
}
