//! The search over pattern databases, for any shape of up to 25 cells.
//!
//! It finds, and then refutes. Between the passes of IDA*, ever wider beams over the same tables look
//! for a short path. They usually have a shortest one long before the bound has risen to its length,
//! and so spare the last pass, which is the largest.

mod descent;
mod front;
mod pass;
mod tree;

use std::time::Instant;

use self::descent::{Descent, Step};
use self::front::Front;
use self::pass::Pass;
use self::tree::{Node, Tree};
use super::{BoundedSearch, Visitor};
use crate::limits::{Limit, Purpose};
use crate::puzzle::{Move, MoveOrder, Puzzle};
use crate::search::Run;
use crate::tables::{PatternHeuristic, Pruning};

/// About how many times as many nodes a pass has as the one before.
const GROWTH: usize = 6;

/// A beam is tried if the next pass has this many times its nodes.
const PASS_TO_BEAM: usize = 12;
const FIRST_WIDTH: usize = 30;
const WIDENING: usize = 3;
const MAX_WIDTH: usize = 100_000;

/// The nodes of a piece: half a millisecond's work, unless that would make too many pieces.
const PIECE: usize = 8192;
const MAX_PIECES: usize = 4096;
/// Several nodes of the front go into a piece, as the trees below them differ greatly in size.
const ROOTS_A_PIECE: usize = 4;

pub(crate) struct PatternSearch<'a> {
    heuristic: &'a PatternHeuristic,
    root: Node,
    descent: Descent<'a>,
    /// The nodes and the seconds of the latest pass, which foretell those of the next.
    last_pass: Option<(usize, f64)>,
    next_width: usize,
}

impl<'a> PatternSearch<'a> {
    pub fn new(puzzle: &Puzzle, heuristic: &'a PatternHeuristic) -> Self {
        let tree = Tree::new(&heuristic.views, &heuristic.pruning);
        let (root, descent) = (tree.root(puzzle), Descent::new(tree));
        Self { heuristic, root, descent, last_pass: None, next_width: FIRST_WIDTH }
    }

    /// About how many nodes the pass for `length` will have. The first one's is a low guess.
    fn foretell(&self, length: usize) -> usize {
        let passes = (length - self.estimate()) as u32 / 2;
        self.last_pass.map_or(GROWTH.saturating_pow(passes), |(nodes, _)| GROWTH * nodes)
    }

    /// Whether to try the next beam before the next pass. It is if it costs little beside the pass,
    /// or if there is time for it and none for the pass.
    fn is_beam_due(&self, run: &Run<'_>) -> bool {
        let (beam, pass) = (self.next_width * run.lower_bound(), self.foretell(run.lower_bound()));
        let is_all_that_fits = |(nodes, seconds): (usize, f64)| {
            let time_for = (run.remaining().as_secs_f64() * nodes as f64 / seconds) as usize;
            (2 * beam..pass / 2).contains(&time_for)
        };
        self.next_width <= MAX_WIDTH
            && (beam <= pass / PASS_TO_BEAM || self.last_pass.is_some_and(is_all_that_fits))
    }

    /// A board that is its own mirror image has two halves of its tree alike. The one to keep is that
    /// of the earlier moves, as the move pruning keeps the first of equal paths.
    fn start_front(&mut self, length: usize, run: &mut Run<'_>) -> Result<Front, Limit> {
        let mut front = Front::new(self.root, length);
        if length > 0 && self.heuristic.is_own_transpose(&self.root.positions, self.root.link.edge)
        {
            front.advance(&mut self.descent.tree, run)?;
            front.nodes.retain(|node| matches!(node.link.edge.step(), Move::Up | Move::Down));
        }
        Ok(front)
    }

    /// A path of at most `length` moves that never leaves the `width` most promising boards.
    fn beam(
        &mut self,
        length: usize,
        width: usize,
        run: &mut Run<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let mut front = self.start_front(length, run)?;
        while !front.nodes.is_empty() {
            if let Some(goal) = front.nodes.iter().position(|node| node.estimate() == 0) {
                return Ok(Some(front.path_to(goal)));
            }
            if front.nodes.len() > width {
                front.narrow(width);
            }
            front.advance(&mut self.descent.tree, run)?;
        }
        Ok(None)
    }
}

impl BoundedSearch for PatternSearch<'_> {
    fn estimate(&self) -> usize {
        self.root.estimate()
    }

    fn scout(&mut self, run: &mut Run<'_>) -> Result<(), Limit> {
        while !run.is_proven() && run.lower_bound() > 0 && self.is_beam_due(run) {
            let (width, length) =
                (self.next_width, (run.incumbent_length() - 2).min(2 * run.lower_bound()));
            let mut memory = run.reservation(Purpose::Beams);
            if !memory.grow_if_ample(Front::footprint(width, length)) {
                break;
            }
            if let Some(path) = self.beam(length, width, run)? {
                run.offer(path);
            }
            self.next_width *= WIDENING;
        }
        Ok(())
    }

    fn first_path(&mut self, length: usize, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let (started, explored) = (Instant::now(), run.explored());
        let (pieces, mut memory) =
            ((self.foretell(length) / PIECE).min(MAX_PIECES), run.reservation(Purpose::Beams));
        let mut front = self.start_front(length, run)?;
        while (1..ROOTS_A_PIECE * pieces).contains(&front.nodes.len())
            && front.depth() < length
            && memory.grow_if_ample(Front::footprint(front.nodes.len(), front.depth()))
        {
            front.advance(&mut self.descent.tree, run)?;
        }
        let found = Pass::new(self.heuristic, front, pieces.max(1)).run(&mut self.descent, run)?;
        let nodes = (run.explored() - explored) as usize;
        self.last_pass = Some((nodes, started.elapsed().as_secs_f64()));
        Ok(found)
    }

    fn for_each_path(
        &mut self,
        length: usize,
        order: MoveOrder,
        run: &mut Run<'_>,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Limit> {
        let (puzzle, pruning) = (run.puzzle(), Pruning::of_reversals(run.puzzle().size(), order));
        let mut root = self.root;
        root.link.edge = pruning.start(puzzle.start().blank());
        let mut descent = Descent::new(Tree::new(&self.heuristic.views, &pruning));
        descent.start(&[root], length);
        loop {
            match descent.step() {
                Step::Expanded(nodes) => run.expand(nodes)?,
                Step::Found(_, path) => visit(path),
                Step::Finished => return Ok(()),
            }
        }
    }
}
