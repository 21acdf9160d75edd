//! One run of the beam: breadth-first search that keeps only the cheapest boards of each level.

use std::mem;

use multiversion::multiversion;

use super::grid::{self, ByPoint, Grid, Slide};
use super::tree::{Trail, Walker};
use crate::puzzle::{Move, Puzzle, Random};
use crate::search::retain;

/// Slots for recognising repeated boards. Repeats lie near each other, so a small table does.
const RECENT_SLOTS: usize = 1 << 16;
/// About how many costs decide a level's threshold.
const SAMPLE: usize = 512;

/// Boards between two looks at the clock within a level: under a millisecond of work.
const POLL_INTERVAL: usize = 2048;

/// What makes a board look promising. It only ranks boards, so it cannot make a path wrong.
pub(super) trait Cost {
    /// What it keeps with each board.
    type Note: Copy;

    /// The levels without a new lowest cost after which a sweep has stalled.
    fn patience(&self) -> usize;

    fn first_note(&self) -> Self::Note;

    /// What a slide would add to the board's cost.
    fn of_slide(&self, grid: &Grid, slide: Slide, note: Self::Note) -> (i32, Self::Note);

    /// Is told of each slide that the grid makes.
    fn follow(&mut self, slide: Slide);

    fn is_done(node: &Node<Self::Note>) -> bool;
}

/// Says how wide a sweep is, and when it must end.
pub(super) trait Pace {
    /// How many boards the sweep's next level may keep, unless the sweep must end.
    fn width<C: Cost>(&mut self, sweep: &mut Sweep<C>) -> Option<usize>;

    /// Whether the time is up, for this sweep and any other.
    fn is_over(&self) -> bool {
        false
    }

    /// Whether the reduction may go on completing an attempt that the sweeps did not finish.
    fn may_complete(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<Note> {
    /// 0 for the goal.
    pub hash: u64,
    pub trail: Trail,
    /// Relative to the start.
    pub cost: i32,
    pub note: Note,
}

pub(super) struct Sweep<C: Cost> {
    pub walker: Walker<C>,
    /// In the order of their paths.
    pub level: Vec<Node<C::Note>>,
    spare: Vec<Node<C::Note>>,
    /// By the blank's cell, a bit for each legal move.
    exits: ByPoint<u8>,
    /// A random number for each cell and for each home. A board hashes by the sum of their products.
    keys: [ByPoint<u64>; 2],
    recent: Vec<u32>,
    sample: Vec<i32>,
    has_narrowed: bool,
}

impl<C: Cost> Sweep<C> {
    /// For each board of the width: two levels before their cut, and what it adds to the history.
    pub const BYTES_A_BOARD: usize = size_of::<([Node<C::Note>; 8], Trail)>();

    /// Moves to a board that is done or, if the sweep stalls or is stopped, to the cheapest it met.
    pub fn go(puzzle: &Puzzle, cost: C, pace: &mut impl Pace) -> Vec<Move> {
        let patience = cost.patience();
        let mut sweep = Self::new(puzzle, cost);
        let (mut best, mut best_depth) = (sweep.level[0], 0);
        while !C::is_done(&best) && !sweep.level.is_empty() {
            let has_stalled = sweep.has_narrowed && sweep.walker.depth() - best_depth >= patience;
            if has_stalled {
                break;
            }
            let Some(width) = pace.width(&mut sweep) else { break };
            if !sweep.advance(pace) {
                break;
            }
            // The goal is worth more than its cost says, so it is looked for before the cut.
            let rank = |node: &&Node<_>| if C::is_done(node) { i32::MIN } else { node.cost };
            let leader = sweep.level.iter().min_by_key(rank).expect("each board has a move");
            if rank(&leader) < best.cost {
                (best, best_depth) = (*leader, sweep.walker.depth());
            }
            sweep.cut(width);
        }
        sweep.walker.path(best.trail, best_depth)
    }

    fn new(puzzle: &Puzzle, cost: C) -> Self {
        let (size, grid) = (puzzle.size(), Grid::new(puzzle));
        let mut random = Random::new(0);
        let mut keys = [(); 2].map(|()| ByPoint::filled(0));
        let mut exits = ByPoint::filled(0);
        let points = || (0..size.cells()).map(|cell| grid::point(size, cell));
        for (cell, point) in points().enumerate() {
            keys.iter_mut().for_each(|keys| keys[point] = random.next_u64());
            exits[point] = size.exits(cell).map(|(step, _)| 1 << step as u8).sum();
        }
        let tiles = points().filter(|&cell| cell != grid.blank());
        let hash = tiles.fold(0u64, |hash, cell| {
            let home = grid.home_at(cell);
            hash.wrapping_add(rehash(&keys, Slide { step: Move::Up, home, from: home, to: cell }))
        });
        let root = Node { hash, trail: Trail::default(), cost: 0, note: cost.first_note() };
        Self {
            walker: Walker::new(grid, cost),
            level: vec![root],
            spare: Vec::new(),
            exits,
            keys,
            recent: vec![0; RECENT_SLOTS],
            sample: Vec::new(),
            has_narrowed: false,
        }
    }

    pub fn has_narrowed(&self) -> bool {
        self.has_narrowed
    }

    /// Makes the children of the level's boards the next level, unless the time ends first.
    fn advance(&mut self, pace: &impl Pace) -> bool {
        let (level, mut children) = (mem::take(&mut self.level), mem::take(&mut self.spare));
        children.clear();
        for (index, parents) in level.chunks(POLL_INTERVAL).enumerate() {
            if index > 0 && pace.is_over() {
                return false;
            }
            expand(self, parents, &mut children);
        }
        self.walker.descend(children[children.len() - 1].trail);
        (self.level, self.spare) = (children, level);
        true
    }

    #[inline(always)]
    fn child(&self, parent: &Node<C::Note>, stem: Trail, step: Move) -> Node<C::Note> {
        let Walker { grid, cost, .. } = &self.walker;
        let slide = grid.slide(step);
        let (added, note) = cost.of_slide(grid, slide, parent.note);
        let hash = parent.hash.wrapping_add(rehash(&self.keys, slide));
        Node { hash, trail: stem.then(step), cost: parent.cost.saturating_add(added), note }
    }

    /// Keeps about `width` of the cheapest, and no repeats. A threshold from a sample is far quicker
    /// than a sort, and leaves the boards in order.
    fn cut(&mut self, width: usize) {
        let total = self.level.len();
        if total > width {
            self.has_narrowed = true;
            self.sample.clear();
            self.sample.extend(self.level.iter().step_by((total / SAMPLE) | 1).map(|it| it.cost));
            let place = self.sample.len() * width / total;
            let threshold = *self.sample.select_nth_unstable(place).1;
            let kept = retain(&mut self.level, |node| node.cost <= threshold).len();
            // Ties at the threshold could be any number.
            self.level.truncate(kept.min(width + width / 4));
        }
        let kept = retain(&mut self.level, |node| {
            let (slot, mark) =
                ((node.hash >> 48) as usize % RECENT_SLOTS, (node.hash >> 16) as u32);
            mem::replace(&mut self.recent[slot], mark) != mark
        });
        let kept = kept.len();
        self.level.truncate(kept);
    }
}

/// Adds the children of some boards, with the best instructions that the processor has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn expand<C: Cost>(
    sweep: &mut Sweep<C>,
    parents: &[Node<C::Note>],
    children: &mut Vec<Node<C::Note>>,
) {
    let can_go_back = u8::from(sweep.walker.depth() > 0);
    for parent in parents {
        sweep.walker.visit(parent.trail);
        let stem = sweep.walker.stem();
        let back = can_go_back << parent.trail.last().opposite() as u8;
        let mut onward = sweep.exits[sweep.walker.grid.blank()] & !back;
        while onward != 0 {
            let step = Move::from_bits(onward.trailing_zeros().into());
            children.push(sweep.child(parent, stem, step));
            onward &= onward - 1;
        }
    }
}

/// What a slide adds to a board's hash.
#[inline(always)]
fn rehash([cells, homes]: &[ByPoint<u64>; 2], slide: Slide) -> u64 {
    homes[slide.home].wrapping_mul(cells[slide.to].wrapping_sub(cells[slide.from]))
}
