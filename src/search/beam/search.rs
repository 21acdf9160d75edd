//! One beam search: a breadth-first search that keeps only the lowest-cost boards of each level.

use std::mem;

use multiversion::multiversion;

use super::cost_function::CostFunction;
use super::cursor::{Cursor, PackedPath};
use super::padded_board::{self, CellArray, PaddedBoard, Slide};
use super::tile_costs::WithTileCosts;
use crate::puzzle::{Metric, Move, Push, Puzzle, Random};
use crate::search::retain_branchless;

/// The size of the direct-mapped table that detects duplicates. Duplicates are close together in a
/// level, so a small table is enough.
const RECENT_SLOTS: usize = 1 << 16;
/// About how many costs are sampled to estimate a level's pruning threshold.
const SAMPLE_SIZE: usize = 512;

/// The most children that are generated between two checks of the clock. That takes under a
/// millisecond.
const POLL_INTERVAL: usize = 8192;

/// Decides the width of a search, and when the search must stop.
pub(super) trait WidthControl {
    /// The number of boards that the next level may keep, or `None` if the search must stop.
    fn width<C: CostFunction, const MULTI_TILE: bool>(
        &mut self,
        beam: &mut BeamSearch<C, MULTI_TILE>,
    ) -> Option<usize>;

    /// Whether the time has ended, for this search and all later ones.
    fn is_stopped(&self) -> bool {
        false
    }

    /// With tile costs, the search that starts next looks only for paths shorter than this.
    fn take_length_to_beat(&mut self) -> Option<usize> {
        None
    }

    /// Whether the reduction solver may go on completing a path that the beam left unfinished.
    fn may_run_fallback(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<Extra> {
    /// The board's hash, which is 0 for the goal.
    pub hash: u64,
    pub packed_path: PackedPath,
    /// The cost, relative to that of the start.
    pub cost: i32,
    pub extra: Extra,
}

/// Returns the moves to a [terminal](CostFunction::is_terminal) board. If the search stalls or is
/// stopped, returns the moves to the lowest-cost board that it found.
pub(super) fn beam_search<C: CostFunction>(
    puzzle: &Puzzle,
    cost_function: C,
    control: &mut impl WidthControl,
) -> Vec<Move> {
    match puzzle.metric() {
        Metric::MultiTile => BeamSearch::<C, true>::run(puzzle, cost_function, control),
        Metric::SingleTile => BeamSearch::<C, false>::run(puzzle, cost_function, control),
        Metric::Costs(_) => {
            let with_costs =
                WithTileCosts::new(puzzle, cost_function, control.take_length_to_beat());
            BeamSearch::<_, false>::run(puzzle, with_costs, control)
        }
    }
}

/// About the most children for each unit of a beam's width. A level can be a quarter wider than
/// planned, and a node has at most three children, or one for each other cell of a row or column.
pub(super) fn children_per_board(puzzle: &Puzzle) -> usize {
    (puzzle.metric().max_push(puzzle.size()).max(3) * 5).div_ceil(4)
}

/// Each level is one move deeper. With `MULTI_TILE`, that move can slide several tiles.
pub(super) struct BeamSearch<C: CostFunction, const MULTI_TILE: bool> {
    pub cursor: Cursor<C, MULTI_TILE>,
    /// The current level, in lexicographic order of the nodes' paths.
    pub level: Vec<Node<C::Extra>>,
    buffer: Vec<Node<C::Extra>>,
    /// For each cell of the blank, one bit for each legal move.
    legal_moves: CellArray<u8>,
    /// A random key for each cell and for each tile. As in Zobrist hashing, a board's hash is
    /// updated incrementally: each tile adds the product of its own key and its cell's key. The
    /// goal's hash is subtracted, so that the goal hashes to 0.
    keys: [CellArray<u64>; 2],
    recent_hashes: Vec<u32>,
    sample: Vec<i32>,
    has_pruned: bool,
    children_per_board: usize,
}

impl<C: CostFunction, const MULTI_TILE: bool> BeamSearch<C, MULTI_TILE> {
    /// The memory for each unit of width: two levels of children, and one entry of the cursor's
    /// history.
    pub fn bytes_per_board(&self) -> usize {
        2 * self.children_per_board * size_of::<Node<C::Extra>>() + size_of::<PackedPath>()
    }

    fn run(puzzle: &Puzzle, cost_function: C, control: &mut impl WidthControl) -> Vec<Move> {
        let stall_limit = cost_function.stall_limit();
        let mut beam = Self::new(puzzle, cost_function);
        let (mut best, mut best_depth) = (beam.level[0], 0);
        while !C::is_terminal(best.hash, best.extra) && !beam.level.is_empty() {
            let has_stalled = beam.has_pruned && beam.cursor.depth() - best_depth >= stall_limit;
            if has_stalled {
                break;
            }
            let Some(width) = control.width(&mut beam) else { break };
            if !beam.advance(control) {
                break;
            }
            // The goal does not always have the lowest cost, so the goal test comes before the
            // pruning.
            let rank = |node: &&Node<_>| {
                if C::is_terminal(node.hash, node.extra) { i32::MIN } else { node.cost }
            };
            let Some(best_child) = beam.level.iter().min_by_key(rank) else { break };
            if rank(&best_child) < best.cost {
                (best, best_depth) = (*best_child, beam.cursor.depth());
            }
            beam.prune(width);
        }
        beam.cursor.path(best.packed_path, best_depth)
    }

    fn new(puzzle: &Puzzle, cost_function: C) -> Self {
        let (size, padded) = (puzzle.size(), PaddedBoard::new(puzzle));
        let mut random = Random::new(0);
        let mut keys = [(); 2].map(|()| CellArray::filled(0));
        let mut legal_moves = CellArray::filled(0);
        let padded_cells = || (0..size.cells()).map(|cell| padded_board::padded_cell(size, cell));
        for (cell, padded_cell) in padded_cells().enumerate() {
            keys.iter_mut().for_each(|keys| keys[padded_cell] = random.next_u64());
            legal_moves[padded_cell] = size.successors(cell).map(|(step, _)| 1 << step as u8).sum();
        }
        let tiles = padded_cells().filter(|&cell| cell != padded.blank());
        let hash = tiles.fold(0u64, |hash, cell| {
            let goal_cell = padded.goal_cell_at(cell);
            // Move each tile from its goal cell to its cell. The hash ignores `step`.
            hash.wrapping_add(hash_delta(
                &keys,
                Slide { step: Move::Up, goal_cell, from: goal_cell, to: cell },
            ))
        });
        let root = Node {
            hash,
            packed_path: PackedPath::default(),
            cost: 0,
            extra: cost_function.initial_extra(),
        };
        Self {
            cursor: Cursor::new(padded, cost_function),
            level: vec![root],
            buffer: Vec::new(),
            legal_moves,
            keys,
            recent_hashes: vec![0; RECENT_SLOTS],
            sample: Vec::new(),
            has_pruned: false,
            children_per_board: children_per_board(puzzle),
        }
    }

    pub fn has_pruned(&self) -> bool {
        self.has_pruned
    }

    /// Replaces the level with its children. Returns false if the time ended first.
    fn advance(&mut self, control: &impl WidthControl) -> bool {
        let (level, mut children) = (mem::take(&mut self.level), mem::take(&mut self.buffer));
        children.clear();
        for (index, parents) in level.chunks(POLL_INTERVAL / self.children_per_board).enumerate() {
            if index > 0 && control.is_stopped() {
                return false;
            }
            expand(self, parents, &mut children);
        }
        self.cursor.descend(children[children.len() - 1].packed_path);
        children.retain(|child| !C::is_hopeless(child.extra));
        (self.level, self.buffer) = (children, level);
        true
    }

    /// The node that one step leads to from `node`, whose board the cursor has.
    #[inline(always)]
    fn after_step(
        &self,
        node: &Node<C::Extra>,
        step: Move,
        packed_path: PackedPath,
    ) -> Node<C::Extra> {
        let Cursor { padded, cost_function, .. } = &self.cursor;
        let slide = padded.slide_for(step);
        let (added, extra) = cost_function.delta(padded, slide, node.extra);
        let hash = node.hash.wrapping_add(hash_delta(&self.keys, slide));
        Node { hash, packed_path, cost: node.cost.saturating_add(added), extra }
    }

    /// Appends the children that `parent` has in one direction, which must be legal.
    #[inline(always)]
    fn add_children(
        &mut self,
        parent: &Node<C::Extra>,
        child_prefix: PackedPath,
        step: Move,
        children: &mut Vec<Node<C::Extra>>,
    ) {
        let (mut node, mut push) = (*parent, Push { step, count: 1 });
        loop {
            let packed_path = Cursor::<C, MULTI_TILE>::extended(child_prefix, push);
            node = self.after_step(&node, step, packed_path);
            children.push(node);
            let next_blank = self.cursor.padded.slide_for(step).from;
            if !MULTI_TILE || self.legal_moves[next_blank] & 1 << step as u8 == 0 {
                break;
            }
            self.cursor.apply(step);
            push.count += 1;
        }
        self.cursor.apply_push(Push { step: step.opposite(), count: push.count - 1 });
    }

    /// Keeps about `width` of the lowest-cost nodes, and removes duplicates. A threshold from a
    /// sample is much faster than sorting, and keeps the nodes in path order.
    fn prune(&mut self, width: usize) {
        let total = self.level.len();
        if total > width {
            self.has_pruned = true;
            self.sample.clear();
            self.sample
                .extend(self.level.iter().step_by((total / SAMPLE_SIZE) | 1).map(|node| node.cost));
            let index = self.sample.len() * width / total;
            let threshold = *self.sample.select_nth_unstable(index).1;
            let kept = retain_branchless(&mut self.level, |node| node.cost <= threshold).len();
            // Any number of nodes could tie at the threshold, so the level is also truncated.
            self.level.truncate(kept.min(width + width / 4));
        }
        let kept = retain_branchless(&mut self.level, |node| {
            let (slot, fingerprint) =
                ((node.hash >> 48) as usize % RECENT_SLOTS, (node.hash >> 16) as u32);
            mem::replace(&mut self.recent_hashes[slot], fingerprint) != fingerprint
        });
        let kept = kept.len();
        self.level.truncate(kept);
    }
}

/// Appends the children of `parents`, using AVX2 and BMI2 if the CPU has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn expand<C: CostFunction, const MULTI_TILE: bool>(
    beam: &mut BeamSearch<C, MULTI_TILE>,
    parents: &[Node<C::Extra>],
    children: &mut Vec<Node<C::Extra>>,
) {
    let has_previous_move = u8::from(beam.cursor.depth() > 0);
    for parent in parents {
        beam.cursor.visit(parent.packed_path);
        let child_prefix = beam.cursor.child_prefix();
        // No move undoes the last one, and no multi-tile move continues it.
        let last = Cursor::<C, MULTI_TILE>::move_at(parent.packed_path, 0).step;
        let excluded = has_previous_move << last.opposite() as u8
            | (has_previous_move & u8::from(MULTI_TILE)) << last as u8;
        let mut allowed = beam.legal_moves[beam.cursor.padded.blank()] & !excluded;
        while allowed != 0 {
            let step = Move::from_bits(allowed.trailing_zeros().into());
            beam.add_children(parent, child_prefix, step, children);
            allowed &= allowed - 1;
        }
    }
}

/// The change in a board's hash that a slide causes.
#[inline(always)]
fn hash_delta([cells, goal_cells]: &[CellArray<u64>; 2], slide: Slide) -> u64 {
    goal_cells[slide.goal_cell].wrapping_mul(cells[slide.to].wrapping_sub(cells[slide.from]))
}
