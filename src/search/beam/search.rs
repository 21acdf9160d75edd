//! One beam search: a breadth-first search that keeps only the lowest-cost boards of each level.

use std::sync::Arc;
use std::{mem, thread};

use super::cost_function::CostFunction;
use super::cursor::{History, PackedPath};
use super::expander::{Expander, LevelContext, Node};
use super::padded_board::CellArray;
use super::parallel::Helpers;
use super::tile_costs::WithTileCosts;
use crate::puzzle::{Metric, Move, Puzzle};
use crate::search::{HelperPermit, retain_branchless};

/// The size of the direct-mapped table that detects duplicates. Duplicates are close together in a
/// level, so a small table is enough.
const RECENT_SLOTS: usize = 1 << 16;
/// About how many costs are sampled to estimate a level's pruning threshold.
const SAMPLE_SIZE: usize = 512;

/// The most children that a thread generates between two checks of the clock. That takes under a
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

    /// Borrows an idle worker for a helper thread, if there is one.
    fn helper_permit<'a>(&self) -> Option<HelperPermit<'a>>
    where
        Self: 'a,
    {
        None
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
    pub expander: Expander<C, MULTI_TILE>,
    /// The current level, in lexicographic order of the nodes' paths.
    pub level: Vec<Node<C::Extra, MULTI_TILE>>,
    pub context: LevelContext<MULTI_TILE>,
    buffer: Vec<Node<C::Extra, MULTI_TILE>>,
    recent_hashes: Vec<u32>,
    sample: Vec<i32>,
    has_pruned: bool,
    children_per_board: usize,
}

impl<C: CostFunction, const MULTI_TILE: bool> BeamSearch<C, MULTI_TILE> {
    /// The memory for each unit of width: two levels of children, and one entry of the history.
    pub fn bytes_per_board(&self) -> usize {
        2 * self.children_per_board * size_of::<Node<C::Extra, MULTI_TILE>>()
            + size_of::<PackedPath<MULTI_TILE>>()
    }

    fn run(puzzle: &Puzzle, cost_function: C, control: &mut impl WidthControl) -> Vec<Move> {
        let (expander, root) = Expander::new(puzzle, cost_function);
        let potential = Arc::new(CellArray::filled(0));
        let beam = Self {
            expander,
            level: vec![root],
            context: LevelContext { depth: 0, history: History::default(), potential },
            buffer: Vec::new(),
            recent_hashes: vec![0; RECENT_SLOTS],
            sample: Vec::new(),
            has_pruned: false,
            children_per_board: children_per_board(puzzle),
        };
        thread::scope(|scope| beam.search(Helpers::new(scope), control))
    }

    fn search<'scope>(
        mut self,
        mut helpers: Helpers<'scope, '_, C, MULTI_TILE>,
        control: &mut (impl WidthControl + 'scope),
    ) -> Vec<Move>
    where
        C: 'scope,
    {
        let stall_limit = self.expander.cursor.cost_function.stall_limit();
        let (mut best, mut best_depth) = (self.level[0], 0);
        while !C::is_terminal(best.hash, best.extra) && !self.level.is_empty() {
            let has_stalled = self.has_pruned && self.context.depth - best_depth >= stall_limit;
            if has_stalled {
                break;
            }
            let Some(width) = control.width(&mut self) else { break };
            helpers.start(&self.expander, self.level.len(), || control.helper_permit());
            if !self.advance(&mut helpers, control) {
                break;
            }
            // The goal does not always have the lowest cost, so the goal test comes before the
            // pruning.
            let rank = |node: &&Node<_, MULTI_TILE>| {
                if C::is_terminal(node.hash, node.extra) { i32::MIN } else { node.cost }
            };
            let Some(best_child) = self.level.iter().min_by_key(rank) else { break };
            if rank(&best_child) < best.cost {
                (best, best_depth) = (*best_child, self.context.depth);
            }
            self.prune(width);
        }
        self.context.history.unpack(best.path, best_depth)
    }

    pub fn has_pruned(&self) -> bool {
        self.has_pruned
    }

    /// Moves the cursor to one node of the level.
    pub fn visit(&mut self, index: usize) {
        let LevelContext { depth, history, .. } = &self.context;
        self.expander.cursor.descend_to(self.level[index].path, *depth, history);
    }

    /// Replaces the level with its children. Returns false if the time ended first.
    fn advance<'scope>(
        &mut self,
        helpers: &mut Helpers<'scope, '_, C, MULTI_TILE>,
        control: &impl WidthControl,
    ) -> bool
    where
        C: 'scope,
    {
        self.visit(0);
        let Self { expander, level, context, buffer: children, .. } = self;
        let cursor = &mut expander.cursor;
        if let Some(potential) = cursor.cost_function.new_potential(&cursor.padded, context.depth) {
            context.potential = Arc::new(potential);
        }
        context.history.record(context.depth, level.iter().map(|node| node.path));

        children.clear();
        let (mut next, max_part) = (0, POLL_INTERVAL / self.children_per_board);
        while next < level.len() {
            // Whether a level is checked must not depend on the number of threads.
            if level.len() > max_part && control.is_stopped() {
                return false;
            }
            next = helpers.expand(expander, (context, level), (next, max_part), children);
        }
        children.retain(|child| !C::is_hopeless(child.extra));
        mem::swap(level, children);
        context.depth += 1;
        true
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
