//! Breadth-first search for boards of up to 16 cells, optimized for speed. `textbook` has the plain
//! version with counters.

use std::convert::Infallible;
use std::mem;
use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::state_memory::{Interruption, StateMemory, with_state_memory};
use super::successors::SuccessorTable;
use super::{Run, retain_branchless};
use crate::limits::{Limit, lock};
use crate::puzzle::{Board, Move, MoveOrder, Random};
use crate::tables::{FullTables, PackedBoard};

/// The number of reachable states of a 3x3.
const STATES_OF_3X3: usize = 181_440;
/// The emptied node buffer of an earlier small search, kept for reuse. Faulting in new pages would
/// double the time of a 3x3 search.
static RECYCLED_NODES: Mutex<Vec<Node>> = Mutex::new(Vec::new());

/// The number of states that are expanded together. The CPU cannot predict whether a move is legal
/// or a board is new, so each of the two tests runs over a whole batch in a branchless loop.
const BATCH: usize = 128;

/// Offers the first shortest path in `order`. The run's explored count becomes the number of states
/// that precede the goal in the queue.
pub(crate) fn solve(run: &mut Run<'_>, order: MoveOrder) -> Result<(), Limit> {
    with_state_memory(run, |run, memory| search(run, order, memory))
}

fn search(
    run: &mut Run<'_>,
    order: MoveOrder,
    memory: &mut StateMemory,
) -> Result<(), Interruption> {
    let goal = PackedBoard::of(run.puzzle().goal());
    let mut queue = Queue::new(run.puzzle().start(), order);
    let (mut depth, explored_before) = (0, run.explored());
    while queue.newest().board != goal {
        depth += 1;
        run.raise_bound(depth);
        queue.next_level(Some(goal), |batch, states| {
            run.count_expanded(batch)?;
            memory.reserve(states, bytes_for(states + 4 * BATCH))
        })?;
    }
    // A plain BFS would also expand the rest of the queue before it dequeued the goal.
    let (explored, expanded) = (queue.nodes.len() as u64 - 1, run.explored() - explored_before);
    run.count_without_polling(explored.saturating_sub(expanded))?;
    run.set_counters(explored, None, None);
    run.offer(queue.path_to_newest());
    Ok(())
}

/// The peak memory for storing `states` states. The hash set takes 9 bytes for each slot, and
/// doubles when it is 7/8 full. While it doubles, its old slots are allocated too.
fn bytes_for(states: usize) -> usize {
    let slots = (states * 8 / 7 + 1).next_power_of_two();
    let while_doubling = slots * 7 / 16 * size_of::<Node>() + 9 * slots / 2;
    9 * slots + while_doubling.max(states * size_of::<Node>())
}

/// Picks up to `count` boards uniformly from those that are exactly `distance` moves from `goal`.
/// If there is none, the error is the greatest distance of any board. This takes milliseconds for
/// up to 9 cells.
pub(crate) fn pick_at_distance(
    goal: &Board,
    distance: usize,
    count: usize,
    random: &mut Random,
) -> Result<Vec<Board>, usize> {
    let mut queue = Queue::new(goal, MoveOrder::default());
    for depth in 0..distance {
        let Ok(()) = queue.next_level(None, |_, _| Ok::<_, Infallible>(()));
        if queue.level_start == queue.nodes.len() {
            return Err(depth);
        }
    }
    let unpack = |node: &Node| node.board.to_board(goal.size());
    Ok(random.shuffled(&mut queue.nodes[queue.level_start..]).take(count).map(unpack).collect())
}

#[derive(Clone, Copy, Default)]
struct Node {
    board: PackedBoard,
    parent: u32,
    blank: u8,
    /// The move from the parent; `None` for the start.
    step: Option<Move>,
}

/// Every state generated so far, in order. Nodes are never removed, so parent indices stay valid.
struct Queue {
    nodes: Vec<Node>,
    /// The index of the first node of the deepest level.
    level_start: usize,
    visited: VisitedSet,
    successor_table: SuccessorTable,
}

impl Queue {
    fn new(start: &Board, order: MoveOrder) -> Self {
        let size = start.size();
        let root = Node {
            board: PackedBoard::of(start),
            parent: 0,
            blank: start.blank() as u8,
            step: None,
        };
        let mut visited = VisitedSet::new(size.cells());
        visited.insert_new(&mut [root]);
        let mut nodes = mem::take(&mut *lock(&RECYCLED_NODES));
        nodes.reserve_exact(STATES_OF_3X3);
        nodes.push(root);
        Self {
            nodes,
            level_start: 0,
            visited,
            successor_table: SuccessorTable::new(size, order.moves()),
        }
    }

    /// Appends the next level, and stops as soon as `goal` is generated. `before_batch` receives
    /// the size of each batch and of the queue, and can stop the search with an error.
    fn next_level<E>(
        &mut self,
        goal: Option<PackedBoard>,
        mut before_batch: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let level = self.level_start..self.nodes.len();
        self.level_start = level.end;
        let mut children = [Node::default(); 4 * BATCH];
        for first in level.clone().step_by(BATCH) {
            let parents = first..level.end.min(first + BATCH);
            before_batch(parents.len(), self.nodes.len())?;
            let mut count = 0;
            for parent in parents {
                let node = self.nodes[parent];
                let successors = self.successor_table.successors(node.blank.into(), node.step);
                // Only the start can have four successors. Writing an unused slot is cheaper than a
                // branch.
                let slots = if node.step.is_some() { 3 } else { 4 };
                for (child, &(step, blank)) in
                    children[count..][..slots].iter_mut().zip(&successors.padded)
                {
                    let board = node.board.slide(blank.into(), node.blank.into());
                    *child =
                        Node { board, parent: parent as u32, blank: blank as u8, step: Some(step) };
                }
                count += usize::from(successors.count);
            }
            let new = self.visited.insert_new(&mut children[..count]);
            if let Some(found) = new.iter().position(|node| Some(node.board) == goal) {
                self.nodes.extend_from_slice(&new[..=found]);
                return Ok(());
            }
            self.nodes.extend_from_slice(new);
        }
        Ok(())
    }

    fn newest(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    fn path_to_newest(&self) -> Vec<Move> {
        let parent = |node: &Node| Some(self.nodes[node.parent as usize]);
        let ancestors = std::iter::successors(Some(self.newest()), parent);
        let mut path: Vec<_> = ancestors.map_while(|node| node.step).collect();
        path.reverse();
        path
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if self.nodes.capacity() <= STATES_OF_3X3 {
            self.nodes.clear();
            mem::swap(&mut *lock(&RECYCLED_NODES), &mut self.nodes);
        }
    }
}

enum VisitedSet {
    /// One bit for each reachable board, indexed by its perfect hash.
    Ranked {
        bits: Vec<u64>,
        cells: usize,
    },
    Hashed(FxHashSet<PackedBoard>),
}

impl VisitedSet {
    fn new(cells: usize) -> Self {
        if cells <= FullTables::MAX_CELLS {
            Self::Ranked { bits: vec![0; PackedBoard::rank_count(cells).div_ceil(64)], cells }
        } else {
            Self::Hashed(FxHashSet::default())
        }
    }

    /// Marks the nodes as visited, and returns the new ones in their original order.
    fn insert_new<'a>(&mut self, nodes: &'a mut [Node]) -> &'a [Node] {
        match self {
            Self::Ranked { bits, cells } => retain_branchless(nodes, |node| {
                let rank = node.board.rank(node.blank.into(), *cells);
                let (word, bit) = (&mut bits[rank / 64], 1 << (rank % 64));
                mem::replace(word, *word | bit) & bit == 0
            }),
            Self::Hashed(boards) => retain_branchless(nodes, |node| boards.insert(node.board)),
        }
    }
}
