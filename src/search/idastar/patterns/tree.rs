//! The nodes of a search over pattern databases, and their children.
//!
//! Nodes are expanded in batches, since the tables answer many moves much sooner than one by one. The
//! loops keep or drop an item by how far they advance, not by a branch, because the processor cannot
//! guess which it will be.

use std::array;
use std::ops::Range;

use crate::puzzle::{Move, Puzzle};
use crate::tables::{Edge, PatternHeuristic, Position, Probes, Pruning, View};

/// The most nodes that are expanded together. More would overshoot the goal further.
pub(super) const BATCH: usize = Probes::MAX / Move::ALL.len();

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub positions: [Position; PatternHeuristic::MAX_VIEWS],
    pub link: Link,
}

/// How a node came from one of the depth above.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub edge: Edge,
    pub parent: u32,
}

/// Makes nodes. Each thread has its own.
pub(super) struct Tree<'a> {
    views: &'a [View],
    pruning: &'a Pruning,
    links: Box<[Link; Probes::MAX]>,
    sieves: [Sieve; PatternHeuristic::MAX_VIEWS],
}

/// Puts moves to one view, and keeps the places of those that pass.
struct Sieve {
    probes: Box<Probes>,
    places: Box<[u16; Probes::MAX]>,
}

impl Node {
    pub fn estimate(&self) -> usize {
        self.positions.map(Position::estimate).into_iter().fold(0, usize::max)
    }
}

impl<'a> Tree<'a> {
    pub fn new(views: &'a [View], pruning: &'a Pruning) -> Self {
        let sieve = |_| Sieve { probes: Probes::new(), places: Box::new([0; _]) };
        Self {
            views,
            pruning,
            links: Box::new([Link::default(); _]),
            sieves: array::from_fn(sieve),
        }
    }

    pub fn root(&self, puzzle: &Puzzle) -> Node {
        let homes = puzzle.homes();
        let locate = |at| self.views.get(at).map(|view: &View| view.locate(&homes));
        let link = Link { edge: self.pruning.start(puzzle.start().blank()), parent: 0 };
        Node { positions: array::from_fn(|at| locate(at).unwrap_or_default()), link }
    }

    /// Appends, in order, those children of a `batch` of `nodes` that could finish in `moves_left`.
    pub fn expand(
        &mut self,
        nodes: &[Node],
        batch: Range<usize>,
        moves_left: usize,
        children: &mut Vec<Node>,
    ) {
        let mut count = 0;
        for (parent, node) in (batch.start as u32..).zip(&nodes[batch]) {
            let (edges, allowed) = self.pruning.after(node.link.edge);
            self.links[count..][..edges.len()]
                .copy_from_slice(&edges.map(|edge| Link { edge, parent }));
            count += allowed;
        }

        let (links, [first, second]) = (&*self.links, &mut self.sieves);
        let seen_by =
            |view: usize, link: Link| (nodes[link.parent as usize].positions[view], link.edge);
        let count = first.sift(&self.views[0], count, moves_left, |at| seen_by(0, links[at]));
        let child = |at, other| {
            let place = first.place(at);
            Node { positions: [first.probes.position(place), other], link: links[place] }
        };
        let Some(view) = self.views.get(1) else {
            return children.extend((0..count).map(|at| child(at, Position::default())));
        };
        let count = second.sift(view, count, moves_left, |at| seen_by(1, links[first.place(at)]));
        let places = (0..count).map(|at| second.place(at));
        children.extend(places.map(|place| child(place, second.probes.position(place))));
    }
}

impl Sieve {
    /// Makes `count` moves, and says how many could finish in time, as far as the view can tell.
    #[inline(always)]
    fn sift(
        &mut self,
        view: &View,
        count: usize,
        moves_left: usize,
        nth_move: impl Fn(usize) -> (Position, Edge),
    ) -> usize {
        let (probes, places) = (&mut *self.probes, &mut *self.places);
        let count = count.min(Probes::MAX);
        for at in 0..count {
            let (position, edge) = nth_move(at);
            probes.ask(at, position, view.slide(edge));
        }
        view.answer(probes, count);
        let mut kept = 0;
        for at in 0..count {
            places[kept % Probes::MAX] = at as u16;
            kept += usize::from(probes.position(at).estimate() <= moves_left);
        }
        kept
    }

    /// Where the move stood that is the so-manyth to have passed.
    #[inline(always)]
    fn place(&self, at: usize) -> usize {
        usize::from(self.places[at % Probes::MAX]) % Probes::MAX
    }
}
