//! One run of the beam: breadth-first search that keeps only the cheapest boards of each level.

use std::mem;

use super::costs::Costs;
use super::pace::{MIN_WIDTH, Pace};
use crate::limits::Lease;
use crate::puzzle::{Move, Puzzle, Random, Size};
use crate::search::{Run, retain};

/// The state cap, as the memory of one level. Two are in hand at a time.
const MAX_LEVEL_BYTES: usize = 20 << 20;
/// Likewise for the record of how the boards came about, which grows with the depth.
const MAX_HISTORY_BYTES: usize = 64 << 20;
/// Slots for recognising repeated boards. Repeats lie near each other, so a small table does.
const RECENT_SLOTS: usize = 1 << 16;
/// About how many costs decide a level's threshold.
const SAMPLE: usize = 1024;

/// Moves to a board whose required tiles are home or, if the sweep stalls or the budget ends first,
/// to the cheapest board that it met.
pub(super) fn go(puzzle: &Puzzle, costs: &Costs, pace: &mut Pace, run: &mut Run<'_>) -> Vec<Move> {
    // Copying boards is much of the work, so each size gets the smallest array that holds it.
    match puzzle.size().cells() {
        ..=32 => Sweep::<u8, 32>::new(puzzle, costs, run).go(pace, run),
        33..=64 => Sweep::<u8, 64>::new(puzzle, costs, run).go(pace, run),
        65..=128 => Sweep::<u8, 128>::new(puzzle, costs, run).go(pace, run),
        129..=256 => Sweep::<u8, 256>::new(puzzle, costs, run).go(pace, run),
        257..=512 => Sweep::<u16, 512>::new(puzzle, costs, run).go(pace, run),
        _ => Sweep::<u16, { Size::MAX_CELLS }>::new(puzzle, costs, run).go(pace, run),
    }
}

/// The last moves of a path, two bits each, and where the history has the moves before them.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
struct Trail {
    moves: u64,
    earlier: u32,
}

impl Trail {
    const MOVES: usize = 32;
}

#[derive(Clone, Copy)]
struct Node {
    trail: Trail,
    hash: u64,
    /// Relative to the start.
    cost: i32,
    blank: u16,
    /// How many required tiles are not home.
    astray: u16,
    /// The cell of the tile that the blank should fetch next.
    quarry: Option<u16>,
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    cost: i32,
    /// The parent's index, and the move in the lowest two bits.
    origin: u32,
}

#[derive(Default)]
struct Level<Home, const CELLS: usize> {
    nodes: Vec<Node>,
    /// For each node, the home of each cell's tile. The blank's cell holds nothing of meaning.
    boards: Vec<[Home; CELLS]>,
}

struct Sweep<'a, Home, const CELLS: usize> {
    costs: &'a Costs,
    /// For each cell and move, the cell that it leads to, or the same cell if it is illegal.
    exits: Vec<[u16; 4]>,
    /// A random number for each cell and for each home. A board hashes to the sum of their products.
    keys: [Vec<u64>; 2],
    recent: Vec<u32>,
    level: Level<Home, CELLS>,
    spare: Level<Home, CELLS>,
    candidates: Vec<Candidate>,
    sample: Vec<i32>,
    /// Every node's trail, from each time that the trails were full.
    history: Vec<Trail>,
    depth: usize,
    /// The most boards that a level has had room for.
    room: usize,
    lease: Lease,
}

impl<'a, Home, const CELLS: usize> Sweep<'a, Home, CELLS>
where
    Home: Copy + Default + Into<usize> + TryFrom<u16>,
{
    const MAX_WIDTH: usize = MAX_LEVEL_BYTES / size_of::<(Node, [Home; CELLS])>();

    fn new(puzzle: &Puzzle, costs: &'a Costs, run: &Run<'_>) -> Self {
        let (size, homes, blank) = (puzzle.size(), puzzle.homes(), puzzle.start().blank());
        let mut board = [Home::default(); CELLS];
        for (cell, &home) in board.iter_mut().zip(&homes) {
            *cell = Home::try_from(home).unwrap_or_default();
        }
        let is_astray = |&cell: &usize| costs.required[cell] && usize::from(homes[cell]) != cell;
        let mut random = Random::new(0);
        let root = Node {
            trail: Trail::default(),
            hash: random.next_u64(),
            cost: 0,
            blank: blank as u16,
            astray: (0..size.cells()).filter(is_astray).count() as u16,
            quarry: Self::next_quarry(&costs.errands, &board, blank),
        };
        let exits_of = |cell| Move::ALL.map(|step| size.step(cell, step).unwrap_or(cell) as u16);
        Self {
            costs,
            exits: (0..size.cells()).map(exits_of).collect(),
            keys: [(); 2].map(|()| (0..size.cells()).map(|_| random.next_u64()).collect()),
            recent: vec![0; RECENT_SLOTS],
            level: Level { nodes: vec![root], boards: vec![board] },
            spare: Level::default(),
            candidates: Vec::new(),
            sample: Vec::new(),
            history: Vec::new(),
            depth: 0,
            room: 2 * MIN_WIDTH,
            lease: run.spare_lease(),
        }
    }

    fn go(mut self, pace: &mut Pace, run: &mut Run<'_>) -> Vec<Move> {
        let (mut best, mut best_depth) = (self.level.nodes[0], 0);
        while let Some(&leader) = self.level.nodes.iter().min_by_key(|it| (it.astray > 0, it.cost))
        {
            if leader.astray == 0 || leader.cost < best.cost {
                (best, best_depth) = (leader, self.depth);
            }
            let has_stalled = pace.has_narrowed() && self.depth - best_depth >= self.costs.patience;
            let boards = self.level.nodes.len();
            if best.astray == 0 || has_stalled || self.is_full() || run.expand(boards).is_err() {
                break;
            }
            self.propose();
            let children = self.candidates.len();
            let width = pace.width(boards, children, |wanted| self.make_room(wanted));
            self.select(width);
            self.advance();
        }
        self.path(best.trail, best_depth)
    }

    /// The memory of two levels of so many boards, with their candidates and the history.
    fn bytes_with(&self, boards: usize) -> usize {
        let a_board = size_of::<([(Node, [Home; CELLS]); 2], [Candidate; 4], Trail)>();
        boards * a_board + size_of_val(&self.history[..])
    }

    /// How many of `wanted` boards the next level may have. Without more memory, it stays as narrow
    /// as it has been.
    fn make_room(&mut self, wanted: usize) -> usize {
        let wanted = wanted.min(Self::MAX_WIDTH);
        // The threshold lets a few more through.
        let boards = self.candidates.len().min(wanted + wanted / 4);
        if boards > self.room && self.lease.fit_if_ample(self.bytes_with(boards)) {
            self.room = boards;
        }
        wanted.min(self.room)
    }

    fn is_full(&mut self) -> bool {
        let history = size_of_val(&self.history[..]);
        let has_grown = self.room > 2 * MIN_WIDTH;
        history > MAX_HISTORY_BYTES
            || (has_grown && self.lease.fit(self.bytes_with(self.room)).is_err())
    }

    /// Lists every move of every node, with its cost.
    fn propose(&mut self) {
        let Level { nodes, boards } = &self.level;
        self.candidates.resize(4 * nodes.len(), Candidate::default());
        let mut count = 0;
        for (parent, (node, board)) in nodes.iter().zip(boards).enumerate() {
            let (blank, quarry) = (usize::from(node.blank), node.quarry.map(usize::from));
            let undo =
                (self.depth > 0).then(|| Move::from_bits(node.trail.moves).opposite() as usize);
            for (step, &cell) in self.exits[blank].iter().enumerate() {
                if cell != node.blank && Some(step) != undo {
                    let home_at = |cell: usize| board[cell % CELLS].into();
                    let cost = node.cost + self.costs.of_slide(home_at, cell.into(), blank, quarry);
                    self.candidates[count] =
                        Candidate { cost, origin: (parent << 2 | step) as u32 };
                    count += 1;
                }
            }
        }
        self.candidates.truncate(count);
    }

    /// Keeps about `width` of the cheapest. A threshold from a sample is far quicker than a sort,
    /// and leaves the candidates in the order in which their parents lie in memory.
    fn select(&mut self, width: usize) {
        let total = self.candidates.len();
        if total <= width {
            return;
        }
        self.sample.clear();
        self.sample.extend(self.candidates.iter().step_by((total / SAMPLE) | 1).map(|it| it.cost));
        let place = self.sample.len() * width / total;
        let threshold = *self.sample.select_nth_unstable(place).1;
        let kept = retain(&mut self.candidates, |candidate| candidate.cost <= threshold).len();
        // Ties at the threshold could be any number.
        self.candidates.truncate(kept.min(2 * width).min(self.room));
    }

    /// Makes the candidates that are not repeats the next level.
    fn advance(&mut self) {
        if self.depth > 0 && self.depth.is_multiple_of(Trail::MOVES) {
            for node in &mut self.level.nodes {
                self.history.push(node.trail);
                node.trail.earlier = self.history.len() as u32 - 1;
            }
        }
        let Level { nodes, boards } = &mut self.spare;
        nodes.clear();
        boards.clear();
        let [cell_keys, home_keys] = &self.keys;
        for &Candidate { cost, origin } in &self.candidates {
            let (index, step) = (origin as usize >> 2, origin as usize & 3);
            let parent = &self.level.nodes[index];
            let to = usize::from(parent.blank);
            let from = usize::from(self.exits[to][step]);
            let tile = self.level.boards[index][from];
            let home: usize = tile.into();

            let change = home_keys[home].wrapping_mul(cell_keys[to].wrapping_sub(cell_keys[from]));
            let hash = parent.hash.wrapping_add(change);
            let (slot, mark) = ((hash >> 48) as usize % RECENT_SLOTS, (hash >> 16) as u32);
            if mem::replace(&mut self.recent[slot], mark) == mark {
                continue;
            }

            boards.extend_from_slice(&self.level.boards[index..=index]);
            let board = &mut boards[nodes.len()];
            board[to] = tile;
            let quarry = match parent.quarry {
                quarry if quarry != Some(from as u16) => quarry,
                _ if to != home => Some(parent.blank),
                _ => {
                    let mut errands = self.costs.errands.split(|&errand| errand == home);
                    Self::next_quarry(errands.next_back().unwrap_or_default(), board, from)
                }
            };
            let counts = |cell| u16::from(self.costs.required[home] & (cell == home));
            nodes.push(Node {
                trail: Trail { moves: parent.trail.moves << 2 | step as u64, ..parent.trail },
                hash,
                cost,
                blank: from as u16,
                astray: parent.astray + counts(from) - counts(to),
                quarry,
            });
        }
        mem::swap(&mut self.level, &mut self.spare);
        self.depth += 1;
    }

    /// The cell of the first of `errands` that is not home.
    fn next_quarry(errands: &[usize], board: &[Home; CELLS], blank: usize) -> Option<u16> {
        let holds = |cell: usize, home: usize| cell != blank && board[cell].into() == home;
        let home = errands.iter().copied().find(|&home| !holds(home, home))?;
        (0..CELLS as u16).find(|&cell| holds(cell.into(), home))
    }

    fn path(&self, mut trail: Trail, depth: usize) -> Vec<Move> {
        let mut path = vec![Move::Up; depth];
        for (index, stretch) in path.chunks_mut(Trail::MOVES).enumerate().rev() {
            for (age, step) in stretch.iter_mut().rev().enumerate() {
                *step = Move::from_bits(trail.moves >> (2 * age));
            }
            if index > 0 {
                trail = self.history[trail.earlier as usize];
            }
        }
        path
    }
}
