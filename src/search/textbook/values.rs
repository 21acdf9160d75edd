//! The values g and h of a node. They have two representations, so that only a search with tile
//! costs pays for 64-bit values and for a heap.

use super::queue::{BucketQueue, HeapQueue, Queue};

pub(super) trait NodeValues: Copy {
    /// Whether g and h are sums of tile costs. If not, they count moves.
    const HAS_COSTS: bool;

    type Queue: Queue;

    fn new(g: u64, h: u64, depth: u32) -> Self;

    /// The length of the path from the start.
    fn g(self) -> u64;

    /// The heuristic's value.
    fn h(self) -> u64;

    /// The number of moves from the start.
    fn depth(self) -> u32;
}

#[derive(Clone, Copy)]
pub(super) struct MoveCounts {
    g: u32,
    h: u32,
}

#[derive(Clone, Copy)]
pub(super) struct CostSums {
    g: u64,
    h: u64,
    depth: u32,
}

impl NodeValues for MoveCounts {
    const HAS_COSTS: bool = false;

    type Queue = BucketQueue;

    fn new(_: u64, h: u64, depth: u32) -> Self {
        Self { g: depth, h: h as u32 }
    }

    fn g(self) -> u64 {
        self.g.into()
    }

    fn h(self) -> u64 {
        self.h.into()
    }

    fn depth(self) -> u32 {
        self.g
    }
}

impl NodeValues for CostSums {
    const HAS_COSTS: bool = true;

    type Queue = HeapQueue;

    fn new(g: u64, h: u64, depth: u32) -> Self {
        Self { g, h, depth }
    }

    fn g(self) -> u64 {
        self.g
    }

    fn h(self) -> u64 {
        self.h
    }

    fn depth(self) -> u32 {
        self.depth
    }
}
