//! One iteration of IDA* that expands nodes in batches, on several threads. A batch lets the CPU
//! load many table entries at once. Each metric supplies its nodes and tables through [`Expand`].
//! An iteration that is stopped can be continued later.

mod dfs;
mod frontier;
mod iteration;

use std::ops::Range;

pub(super) use self::dfs::{BatchedDfs, DfsEvent};
pub(super) use self::frontier::{Frontier, NodeKey};
use self::iteration::Iteration;
use crate::limits::{Limit, Purpose, Reservation};
use crate::puzzle::Move;
use crate::search::Run;

/// The target size of a chunk, which is about half a millisecond of work for one thread. Chunks are
/// larger if there would otherwise be more than [`MAX_CHUNKS`].
const NODES_PER_CHUNK: usize = 8192;
const MAX_CHUNKS: usize = 4096;
/// A chunk has several roots, because the sizes of their subtrees vary greatly.
const ROOTS_PER_CHUNK: usize = 4;

/// A number below 8 that identifies one of a node's moves.
pub(super) type MoveCode = u8;

/// Generates the children of nodes. An expander holds scratch buffers, so each thread has its own.
pub(super) trait Expand: Send + Sized {
    type Node: Copy + Send + Sync;

    /// The most nodes that are expanded together. A larger batch would do more needless work after
    /// the goal is generated.
    const BATCH: usize;

    /// An expander for another thread.
    fn fork(&self) -> Self;

    /// Appends, in order, the children of `nodes[batch]` whose heuristic value is at most
    /// `moves_left`.
    fn expand(
        &mut self,
        nodes: &[Self::Node],
        batch: Range<usize>,
        moves_left: usize,
        children: &mut Vec<Self::Node>,
    );

    /// The move that led to a node, and the index of the node's parent.
    fn link(node: &Self::Node) -> (MoveCode, u32);

    /// A key for detecting duplicates, if the node identifies its board.
    fn key(node: &Self::Node) -> Option<NodeKey>;

    /// Decodes the path from the root to a node whose heuristic value is 0. Returns `None` if that
    /// node is not the goal.
    fn path(&self, codes: &[MoveCode]) -> Option<Vec<Move>>;
}

/// Runs the iterations of one search.
pub(super) struct Iterations<E: Expand> {
    pub dfs: BatchedDfs<E>,
    /// The iteration that was stopped last, with the reservation for its frontier.
    suspended: Option<(Iteration<E>, Reservation)>,
}

impl<E: Expand> Iterations<E> {
    pub fn new(expander: E) -> Self {
        Self { dfs: BatchedDfs::new(expander), suspended: None }
    }

    /// Returns the first path of `length` moves below the frontier that `first_frontier` makes. The
    /// work is divided for about `predicted_nodes` nodes. If the previous call was for the same
    /// length and was stopped, this call continues its work.
    pub fn first_path(
        &mut self,
        length: usize,
        predicted_nodes: usize,
        run: &mut Run<'_>,
        first_frontier: impl FnOnce(&mut E, &mut Run<'_>) -> Result<Frontier<E>, Limit>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let suspended = self.suspended.take().filter(|(iteration, _)| iteration.bound() == length);
        let (mut iteration, memory) = match suspended {
            Some(suspended) => suspended,
            None => self.prepare(length, predicted_nodes, run, first_frontier)?,
        };
        let outcome = iteration.run(&mut self.dfs, run);
        drop(memory);
        if outcome.is_err() {
            // A reproducible beam may now wait for all optional memory, so the frontier must not
            // hold any. The iteration is kept even without a reservation, because dropping it would
            // change a reproducible result.
            let mut memory = run.reservation(Purpose::Searches);
            let _ = memory.grow_to(iteration.footprint());
            self.suspended = Some((iteration, memory));
        }
        outcome
    }

    /// Deepens the frontier until it has enough nodes for all chunks.
    fn prepare(
        &mut self,
        length: usize,
        predicted_nodes: usize,
        run: &mut Run<'_>,
        first_frontier: impl FnOnce(&mut E, &mut Run<'_>) -> Result<Frontier<E>, Limit>,
    ) -> Result<(Iteration<E>, Reservation), Limit> {
        let chunks = (predicted_nodes / NODES_PER_CHUNK).min(MAX_CHUNKS);
        let footprint = Frontier::<E>::footprint;
        let mut memory = run.optional_memory(footprint(ROOTS_PER_CHUNK * chunks, length))?;
        let mut frontier = first_frontier(&mut self.dfs.expander, run)?;
        while (1..ROOTS_PER_CHUNK * chunks).contains(&frontier.nodes.len())
            && frontier.depth() < length
            && run.grow_optional(&mut memory, footprint(frontier.nodes.len(), frontier.depth()))
        {
            frontier.advance(&mut self.dfs.expander, run)?;
        }
        Ok((Iteration::new(frontier, chunks.max(1)), memory))
    }
}
