//! Full state-space tables: the stored result of a breadth-first search, for boards of up to 9
//! cells.
//!
//! Renumbering the tiles does not change a puzzle, so each puzzle is renumbered such that its
//! *start* reads 1, 2, 3 and so on. That leaves one start for each cell of the blank, and a
//! complete search from each start fills one table. Looking up the renumbered goal then gives the
//! same path and the same count of explored states as running the search.

mod multi_tile;

pub(crate) use self::multi_tile::boards_at_multi_tile_distance;
use std::sync::OnceLock;
use std::{array, cmp};

use self::multi_tile::MultiTileTable;
use super::PackedBoard;
use crate::puzzle::{Board, Metric, Move, Puzzle, Size};

const MAX_CELLS: usize = 9;
const MAX_SIDE: usize = 4;
/// How many states a table keeps from the front of the breadth-first search's queue. A large goal
/// set usually has a board among these states.
const QUEUE_PREFIX: usize = 6144;

/// One table for each small size and each cell of the start's blank. A table is built on first use.
pub(crate) struct FullTables {
    single_tile: [OnceLock<Table>; SLOTS],
    multi_tile: [OnceLock<MultiTileTable>; SLOTS],
}

const SLOTS: usize = (MAX_SIDE - 1) * (MAX_SIDE - 1) * MAX_CELLS;

fn slot(size: Size, blank: usize) -> usize {
    ((size.rows() - 2) * (MAX_SIDE - 1) + size.cols() - 2) * MAX_CELLS + blank
}

impl FullTables {
    pub const MAX_CELLS: usize = MAX_CELLS;
    /// A goal set with more boards than this has one near the start. A table then searches from the
    /// start instead, which takes no longer than this many lookups.
    pub const MAX_LOOKUPS: usize = 5040;
    /// An upper bound on the length of a path in any single-tile table.
    pub const MAX_MOVES: usize = 2 * Entry::MOVES;

    pub fn new() -> Self {
        Self {
            single_tile: [const { OnceLock::new() }; _],
            multi_tile: [const { OnceLock::new() }; _],
        }
    }

    /// Builds every single-tile table now, so that no answer has to wait for one.
    pub fn build_all(&self) {
        use rayon::prelude::*;

        let sides = || 2..=MAX_SIDE;
        let sizes = sides().flat_map(|rows| sides().flat_map(move |cols| Size::new(rows, cols)));
        let starts: Vec<_> = sizes
            .filter(|size| size.cells() <= MAX_CELLS)
            .flat_map(|size| (0..size.cells()).map(move |blank| (size, blank)))
            .collect();
        starts.into_par_iter().with_max_len(1).for_each(|(size, blank)| {
            self.table(size, blank);
        });
    }

    /// Returns the first shortest path in the move order `udlr`, and the number of states that a
    /// breadth-first search dequeues before the goal. The puzzle must be solvable and have at most
    /// 9 cells, and no costs. [`MultiTileTable::solve`] describes the multi-tile result.
    pub fn solve(&self, puzzle: &Puzzle) -> (Vec<Move>, u64) {
        if *puzzle.metric() == Metric::MultiTile {
            return self.multi_tile_table(puzzle.start()).solve(puzzle);
        }
        let (start, table) = (puzzle.start(), self.table(puzzle.size(), puzzle.start().blank()));
        if puzzle.has_many_goals() {
            return table.path_to_first_goal(puzzle);
        }
        table.path_to(renumbering(start)(puzzle.goal()), puzzle.goal().blank())
    }

    /// The length of a shortest path. The conditions of [`Self::solve`] apply.
    pub fn distance(&self, puzzle: &Puzzle) -> usize {
        puzzle.length_of(&self.solve(puzzle).0)
    }

    fn table(&self, size: Size, blank: usize) -> &Table {
        self.single_tile[slot(size, blank)].get_or_init(|| Table::build(size, blank))
    }

    fn multi_tile_table(&self, start: &Board) -> &MultiTileTable {
        let (size, blank) = (start.size(), start.blank());
        self.multi_tile[slot(size, blank)].get_or_init(|| MultiTileTable::build(size, blank))
    }
}

/// Returns a function that renumbers any board's tiles, such that the tiles of `start` would be in
/// order.
#[inline(always)]
fn renumbering(start: &Board) -> impl Fn(&Board) -> PackedBoard {
    let mut canonical = [0; MAX_CELLS];
    for (cell, &tile) in start.tiles().iter().enumerate() {
        canonical[usize::from(tile)] = canonical_tile(cell, start.blank());
    }
    move |board| PackedBoard::new(board.tiles().iter().map(|&tile| canonical[usize::from(tile)]))
}

fn canonical_tile(cell: usize, blank: usize) -> u16 {
    if cell == blank { 0 } else { (cell + usize::from(cell < blank)) as u16 }
}

/// A state's index in the queue (18 bits) and the last 23 moves that led to it (46 bits). Reading a
/// path then costs one or two cache misses, instead of one for each move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Entry(u64);

impl Entry {
    const MOVES: usize = 23;
    const MOVE_BITS: usize = 2 * Self::MOVES;
    const UNSEEN: Self = Self(u64::MAX);

    fn new(queue_index: usize, last_moves: u64) -> Self {
        Self((queue_index as u64) << Self::MOVE_BITS | last_moves & ((1 << Self::MOVE_BITS) - 1))
    }

    fn queue_index(self) -> usize {
        (self.0 >> Self::MOVE_BITS) as usize
    }

    /// The stored moves, oldest first. A shorter path is padded at the front.
    fn last_moves(self) -> [Move; Self::MOVES] {
        array::from_fn(|index| Move::from_bits(self.0 >> (2 * (Self::MOVES - 1 - index))))
    }
}

struct Table {
    size: Size,
    by_rank: Vec<Entry>,
    /// For each depth, the queue index just past its last state.
    depth_ends: Vec<usize>,
    queue_prefix: Vec<PackedBoard>,
}

impl Table {
    fn build(size: Size, blank: usize) -> Self {
        let cells = size.cells();
        let successors: Vec<Vec<_>> =
            (0..cells).map(|cell| size.successors(cell).collect()).collect();
        let start = PackedBoard::new((0..cells).map(|cell| canonical_tile(cell, blank)));
        let mut by_rank = vec![Entry::UNSEEN; PackedBoard::rank_count(cells)];
        by_rank[start.rank(blank, cells)] = Entry::new(0, 0);

        let (mut depth_ends, mut queue_prefix) = (Vec::new(), Vec::new());
        let mut queued = 1;
        let (mut level, mut next_level) = (vec![(start, blank as u8, 0)], Vec::new());
        while !level.is_empty() {
            depth_ends.push(queued);
            queue_prefix
                .extend(level.iter().map(|node| node.0).take(QUEUE_PREFIX - queue_prefix.len()));
            for (board, blank, last_moves) in level.drain(..) {
                for &(step, cell) in &successors[usize::from(blank)] {
                    let child = board.slide(cell, blank.into());
                    let entry = &mut by_rank[child.rank(cell, cells)];
                    if *entry == Entry::UNSEEN {
                        let last_moves = last_moves << 2 | step as u64;
                        *entry = Entry::new(queued, last_moves);
                        queued += 1;
                        next_level.push((child, cell as u8, last_moves));
                    }
                }
            }
            std::mem::swap(&mut level, &mut next_level);
        }
        queue_prefix.shrink_to_fit();
        Self { size, by_rank, depth_ends, queue_prefix }
    }

    #[inline(always)]
    fn lookup(&self, board: PackedBoard, blank: usize) -> Entry {
        self.by_rank[board.rank(blank, self.size.cells())]
    }

    #[cold]
    fn path_to_first_goal(&self, puzzle: &Puzzle) -> (Vec<Move>, u64) {
        let (start, cells) = (puzzle.start(), 0..self.size.cells());
        let mut classes = [0; MAX_CELLS];
        for (cell, &tile) in start.tiles().iter().enumerate() {
            classes[usize::from(canonical_tile(cell, start.blank()))] = puzzle.tile_class(tile);
        }
        let required = Vec::from_iter(
            cells.clone().filter_map(|cell| Some((cell, puzzle.required_class(cell)?))),
        );
        let is_goal = |board: &&PackedBoard| {
            required.iter().all(|&(cell, class)| classes[board.tile(cell)] == class)
        };
        // Scanning the queue is faster than looking up each of up to 9! goal boards.
        if let Some(&board) = self.queue_prefix.iter().take(puzzle.goal_count()).find(is_goal) {
            let blank = cells.into_iter().find(|&cell| board.tile(cell) == 0);
            return self.path_to(board, blank.expect("a board has a blank"));
        }

        let renumber = renumbering(start);
        let renumbered = |goal: &Board| (renumber(goal), goal.blank());
        let queue_index =
            |&(goal, blank): &(PackedBoard, usize)| self.lookup(goal, blank).queue_index();
        let mut first = renumbered(puzzle.goal());
        puzzle.for_each_goal(|goal| first = cmp::min_by_key(first, renumbered(goal), queue_index));
        self.path_to(first.0, first.1)
    }

    fn path_to(&self, mut board: PackedBoard, mut blank: usize) -> (Vec<Move>, u64) {
        let entry = self.lookup(board, blank);
        let length = self.depth_ends.partition_point(|&end| end <= entry.queue_index());
        // Every path is shorter than 46 moves, so two entries are enough.
        let mut parts = [entry.last_moves(); 2];
        if length > Entry::MOVES {
            for step in parts[1].iter().rev() {
                let earlier = self.size.neighbour_unchecked(blank, step.opposite());
                (board, blank) = (board.slide(earlier, blank), earlier);
            }
            parts[0] = self.lookup(board, blank).last_moves();
        }
        (parts.as_flattened()[2 * Entry::MOVES - length..].to_vec(), entry.queue_index() as u64)
    }
}
