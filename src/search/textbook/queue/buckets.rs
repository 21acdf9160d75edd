//! A bucket queue.
//!
//! Without tile costs, a search has only a few distinct priorities at a time, so each priority has
//! a linked list and no heap is needed.

use std::mem::replace;

use super::Queue;
use crate::search::textbook::NodePriority;

/// The bit that is set in `links[node]` once `node` has been removed from the queue.
const REMOVED: u32 = 1 << 31;
/// The value of the last link in a bucket.
const END: u32 = REMOVED - 1;

pub(in crate::search::textbook) struct BucketQueue {
    /// Sorted from the highest priority value to the lowest.
    buckets: Vec<Bucket>,
    /// For each node, the next node in its bucket.
    links: Vec<u32>,
    priority: NodePriority,
}

struct Bucket {
    priority: u64,
    first: u32,
    last: u32,
}

impl BucketQueue {
    #[inline(never)]
    fn find_or_add(&mut self, priority: u64) -> usize {
        self.buckets.binary_search_by(|bucket| priority.cmp(&bucket.priority)).unwrap_or_else(
            |index| {
                self.buckets.insert(index, Bucket { priority, first: END, last: END });
                index
            },
        )
    }
}

impl Queue for BucketQueue {
    const BYTES_PER_NODE: usize = size_of::<u32>();

    /// The index of a bucket.
    type Place = usize;

    fn new(priority: NodePriority, capacity: usize) -> Self {
        Self { buckets: Vec::new(), links: Vec::with_capacity(capacity), priority }
    }

    #[inline(always)]
    fn place_for(&mut self, g: u64, h: u64) -> usize {
        let priority = self.priority.of_moves(g, h);
        // Most searches put most nodes in one of the two buckets with the lowest priority values.
        if let Some(lowest) = self.buckets.last() {
            let index =
                (self.buckets.len() - 1).wrapping_sub(usize::from(priority != lowest.priority));
            if self.buckets.get(index).is_some_and(|bucket| bucket.priority == priority) {
                return index;
            }
        }
        self.find_or_add(priority)
    }

    #[inline(always)]
    fn push(&mut self, bucket: usize) {
        let (node, bucket) = (self.links.len() as u32, &mut self.buckets[bucket]);
        let mut next = END;
        if bucket.first == END {
            (bucket.first, bucket.last) = (node, node);
        } else if self.priority.takes_newest {
            next = replace(&mut bucket.first, node);
        } else {
            let link = &mut self.links[replace(&mut bucket.last, node) as usize];
            *link = *link & REMOVED | node;
        }
        self.links.push(next);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        loop {
            let bucket = self.buckets.last_mut()?;
            if bucket.first == END {
                self.buckets.pop();
                continue;
            }
            let node = bucket.first as usize;
            bucket.first = self.links[node] & !REMOVED;
            if self.remove(node) {
                return Some(node);
            }
        }
    }

    #[inline(always)]
    fn remove(&mut self, node: usize) -> bool {
        let link = &mut self.links[node];
        replace(link, *link | REMOVED) & REMOVED == 0
    }
}
