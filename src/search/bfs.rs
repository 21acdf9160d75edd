//! Breadth-first search, for up to 16 cells.

use rustc_hash::FxHashSet;

use super::{Budget, OutOfBudget, Progress};
use crate::puzzle::{Board, Move, MoveOrder, Puzzle, Random};
use crate::tables::{FullTables, Packed};

/// The state cap: about 100 MB, and just short of where the hash set would double again.
const MAX_STATES: usize = 3_500_000;

/// The first shortest path in `order`. On success, `progress.explored` is the number of states
/// that stand before the goal in the queue.
pub(crate) fn solve(
    puzzle: &Puzzle,
    order: MoveOrder,
    progress: &mut Progress,
    budget: &Budget,
) -> Result<Vec<Move>, OutOfBudget> {
    let goal = pack(puzzle.goal());
    let mut queue = Queue::new(puzzle.start(), order);
    let mut depth = 0;
    while queue.newest().board != goal {
        depth += 1;
        progress.raise_bound(depth);
        queue.next_level(Some(goal), progress, budget)?;
    }
    progress.explored = queue.nodes.len() as u64 - 1;
    Ok(queue.path_to_newest())
}

/// One of the boards whose shortest path to `goal` is `distance` moves, all equally likely. If there
/// is none, the greatest distance that there is. For up to 9 cells, which takes milliseconds.
pub(crate) fn pick_at_distance(
    goal: &Board,
    distance: usize,
    random: &mut Random,
) -> Result<Board, usize> {
    let (mut progress, unlimited) = (Progress::default(), Budget::new(Budget::MAX));
    let mut queue = Queue::new(goal, MoveOrder::default());
    for depth in 0..distance {
        let finished = queue.next_level(None, &mut progress, &unlimited);
        if finished.is_err() || queue.level_start == queue.nodes.len() {
            return Err(depth);
        }
    }
    let level = &queue.nodes[queue.level_start..];
    let board = level[random.below(level.len())].board;
    let tiles = (0..goal.size().cells()).map(|cell| board.tile(cell) as u16);
    Ok(Board::from_permutation(goal.size(), tiles.collect()))
}

fn pack(board: &Board) -> Packed {
    Packed::new(board.tiles().iter().copied())
}

#[derive(Clone, Copy)]
struct Node {
    board: Packed,
    parent: u32,
    blank: u8,
    /// The move from the parent; `None` for the start.
    step: Option<Move>,
}

/// Every state met so far, in the order met. Nothing leaves it, so that parents can be followed.
struct Queue {
    nodes: Vec<Node>,
    /// Where the deepest level starts.
    level_start: usize,
    seen: Seen,
    exits: Vec<Vec<(Move, usize)>>,
}

impl Queue {
    fn new(start: &Board, order: MoveOrder) -> Self {
        let size = start.size();
        let exits_of = |cell| {
            let moves = order.moves().into_iter();
            moves.filter_map(|step| Some((step, size.step(cell, step)?))).collect()
        };
        let root = Node { board: pack(start), parent: 0, blank: start.blank() as u8, step: None };
        let mut seen = Seen::new(size.cells());
        seen.insert(root.board, start.blank());
        let mut nodes = Vec::with_capacity(Packed::rank_count(size.cells().min(9)));
        nodes.push(root);
        Self { nodes, level_start: 0, seen, exits: (0..size.cells()).map(exits_of).collect() }
    }

    /// Queues the states one move deeper, stopping as soon as `goal` is among them.
    fn next_level(
        &mut self,
        goal: Option<Packed>,
        progress: &mut Progress,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        let level = self.level_start..self.nodes.len();
        self.level_start = level.end;
        for parent in level {
            progress.expand(1, budget)?;
            if self.nodes.len() >= MAX_STATES {
                return Err(OutOfBudget);
            }
            let node = self.nodes[parent];
            for &(step, cell) in &self.exits[usize::from(node.blank)] {
                if node.step == Some(step.opposite()) {
                    continue;
                }
                let board = node.board.slide(cell, node.blank.into());
                if self.seen.insert(board, cell) {
                    let (parent, blank) = (parent as u32, cell as u8);
                    self.nodes.push(Node { board, parent, blank, step: Some(step) });
                    if Some(board) == goal {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn newest(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    fn path_to_newest(&self) -> Vec<Move> {
        let parent = |node: &Node| Some(self.nodes[node.parent as usize]);
        let lineage = std::iter::successors(Some(self.newest()), parent);
        let mut path: Vec<_> = lineage.map_while(|node| node.step).collect();
        path.reverse();
        path
    }
}

enum Seen {
    /// One bit for each reachable board, by its perfect rank.
    Ranked {
        bits: Vec<u64>,
        cells: usize,
    },
    Hashed(FxHashSet<Packed>),
}

impl Seen {
    fn new(cells: usize) -> Self {
        if cells <= FullTables::MAX_CELLS {
            Self::Ranked { bits: vec![0; Packed::rank_count(cells).div_ceil(64)], cells }
        } else {
            Self::Hashed(FxHashSet::default())
        }
    }

    /// Returns whether the board is new.
    fn insert(&mut self, board: Packed, blank: usize) -> bool {
        match self {
            Self::Ranked { bits, cells } => {
                let rank = board.rank(blank, *cells);
                let (word, bit) = (&mut bits[rank / 64], 1 << (rank % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            }
            Self::Hashed(boards) => boards.insert(board),
        }
    }
}
