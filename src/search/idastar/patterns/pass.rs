//! One pass of IDA*, cut into pieces that any thread can take.
//!
//! The pieces are in the order of their paths, and none depends on another. So any number of threads
//! find the same path, and if there is none, they expand the same nodes.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::Duration;

use super::descent::{Descent, Step};
use super::front::Front;
use super::tree::Tree;
use crate::limits::{Limit, Purpose, lock};
use crate::puzzle::Move;
use crate::search::Run;
use crate::tables::PatternHeuristic;

/// The nodes that a thread expands before it looks whether to go on.
const STINT: usize = 1024;
/// How long the caller's thread sleeps between looks at the clock, while helpers finish.
const NAP: Duration = Duration::from_micros(100);

pub(super) struct Pass<'a> {
    heuristic: &'a PatternHeuristic,
    front: Front,
    piece_size: usize,
    next_piece: AtomicUsize,
    /// No piece from this one on is of use.
    end: AtomicUsize,
    /// The path from the earliest piece that has one.
    found: Mutex<Option<Vec<Move>>>,
    /// What helpers were in the middle of when they had to leave.
    left_over: Mutex<Vec<(usize, Descent<'a>)>>,
    /// Nodes that have been expanded, and that the run has yet to count.
    uncounted: AtomicUsize,
}

impl<'a> Pass<'a> {
    pub fn new(heuristic: &'a PatternHeuristic, front: Front, pieces: usize) -> Self {
        let piece_size = front.nodes.len().div_ceil(pieces).max(1);
        Self {
            heuristic,
            end: front.nodes.len().div_ceil(piece_size).into(),
            front,
            piece_size,
            next_piece: 0.into(),
            found: Mutex::default(),
            left_over: Mutex::default(),
            uncounted: 0.into(),
        }
    }

    /// The first path, if there is one. Idle cores help, for as long as nothing else wants them.
    pub fn run(self, own: &mut Descent<'a>, run: &mut Run<'_>) -> Result<Option<Vec<Move>>, Limit> {
        let outcome = thread::scope(|scope| {
            let outcome = self.lead(scope, own, run);
            self.end.store(0, Relaxed);
            outcome
        });
        // If the time ended first, a later path than the first is as short.
        lock(&self.found).take().map_or(outcome.map(|()| None), |path| Ok(Some(path)))
    }

    fn lead<'scope, 'run: 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        own: &mut Descent<'a>,
        run: &mut Run<'run>,
    ) -> Result<(), Limit> {
        let (mut helpers, mut piece) = (Vec::new(), None);
        loop {
            helpers.extend(std::iter::from_fn(|| self.recruit(scope, run)));
            // Whoever has left by now has handed back its piece.
            helpers.retain(|helper| !helper.is_finished());
            let has_worked = self.work(own, &mut piece);
            run.expand(self.uncounted.swap(0, Relaxed))?;
            match (has_worked, helpers.is_empty()) {
                (true, _) => {}
                (false, true) => return Ok(()),
                (false, false) => thread::sleep(NAP),
            }
        }
    }

    /// Starts a helper, if there are a piece, a core and the memory for one.
    fn recruit<'scope, 'run: 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        run: &Run<'run>,
    ) -> Option<ScopedJoinHandle<'scope, ()>> {
        if self.next_piece.load(Relaxed) + 1 >= self.end.load(Relaxed) {
            return None;
        }
        let (helper, mut memory) = (run.task().helper()?, run.reservation(Purpose::Beams));
        memory.grow_to(Descent::footprint(self.front.length)).ok()?;
        let help = move || {
            let _memory = memory;
            let tree = Tree::new(&self.heuristic.views, &self.heuristic.pruning);
            let (mut descent, mut piece) = (Descent::new(tree), None);
            while !helper.must_stop() && self.work(&mut descent, &mut piece) {}
            lock(&self.left_over).extend(piece.map(|piece| (piece, descent)));
        };
        thread::Builder::new().name("proof".into()).spawn_scoped(scope, help).ok()
    }

    /// Works on its piece for a stint, or on a new one. False if there is none.
    fn work(&self, descent: &mut Descent<'a>, own_piece: &mut Option<usize>) -> bool {
        let own = own_piece.take().filter(|&piece| piece < self.end.load(Relaxed));
        let Some(piece) = own.or_else(|| self.take_piece(descent)) else { return false };
        let mut nodes = 0;
        *own_piece = loop {
            match descent.step() {
                Step::Expanded(more) => nodes += more,
                Step::Finished => break None,
                Step::Found(from, rest) => {
                    let mut found = lock(&self.found);
                    if self.end.fetch_min(piece, Relaxed) > piece {
                        let start = self.front.path_to(piece * self.piece_size + from);
                        *found = Some([start, rest].concat());
                    }
                    break None;
                }
            }
            if nodes >= STINT {
                break Some(piece);
            }
        };
        self.uncounted.fetch_add(nodes, Relaxed);
        true
    }

    fn take_piece(&self, descent: &mut Descent<'a>) -> Option<usize> {
        if let Some((piece, begun)) = lock(&self.left_over).pop() {
            *descent = begun;
            return Some(piece);
        }
        let piece = self.next_piece.fetch_add(1, Relaxed);
        let nodes =
            self.front.nodes.chunks(self.piece_size).take(self.end.load(Relaxed)).nth(piece)?;
        descent.start(nodes, self.front.length - self.front.depth());
        Some(piece)
    }
}
