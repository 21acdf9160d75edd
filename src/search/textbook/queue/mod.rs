//! The priority queues of a best-first search.

mod buckets;
mod heap;

pub(super) use self::buckets::BucketQueue;
pub(super) use self::heap::HeapQueue;
use super::NodePriority;

/// A queue of node indices, which must be pushed in the order 0, 1, 2 and so on.
pub(super) trait Queue {
    /// The most memory that the queue needs for each node.
    const BYTES_PER_NODE: usize;

    /// Where a node belongs in the queue.
    type Place;

    fn new(priority: NodePriority, capacity: usize) -> Self;

    /// The place for a node with these values, to pass to [`Self::push`].
    fn place_for(&mut self, g: u64, h: u64) -> Self::Place;

    /// Adds the next node index.
    fn push(&mut self, place: Self::Place);

    fn pop(&mut self) -> Option<usize>;

    /// Removes a node lazily, and returns whether it was still waiting.
    fn remove(&mut self, node: usize) -> bool;
}
