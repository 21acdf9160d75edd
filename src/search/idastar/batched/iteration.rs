//! One iteration of IDA*, in parallel. The frontier is split into chunks, which threads take from a
//! shared counter.
//!
//! The chunks are independent and are in move order, and the run counts their nodes in that order
//! too. Any number of threads therefore finds the same path, reports the same number of nodes, and
//! reaches a state limit at the same node.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Scope};
use std::time::Duration;

use super::Expand;
use super::dfs::{BatchedDfs, DfsEvent};
use super::frontier::Frontier;
use crate::limits::{Limit, lock};
use crate::puzzle::Move;
use crate::search::Run;

/// The number of nodes that a thread expands between checks of whether it must stop.
const POLL_INTERVAL: usize = 1024;
/// How long the calling thread sleeps between checks of the budget while the helpers finish.
const JOIN_POLL_INTERVAL: Duration = Duration::from_micros(100);

pub(super) struct Iteration<E: Expand> {
    frontier: Frontier<E>,
    chunk_size: usize,
    next_chunk: AtomicUsize,
    /// Chunks from this index on need not be searched.
    chunk_limit: AtomicUsize,
    /// Tells the helpers to suspend their searches.
    is_stopped: AtomicBool,
    results: Mutex<Vec<ChunkResult>>,
    /// All earlier chunks are finished and have no path.
    first_unfinished: AtomicUsize,
    /// The suspended searches of threads that had to stop, with their chunk numbers.
    unfinished: Mutex<Vec<(usize, BatchedDfs<E>)>>,
}

#[derive(Clone, Default)]
struct ChunkResult {
    /// Expanded nodes that have not been added to the run's count yet.
    uncounted: u64,
    is_finished: bool,
    path: Option<Vec<Move>>,
}

impl<E: Expand> Iteration<E> {
    pub fn new(frontier: Frontier<E>, chunks: usize) -> Self {
        let chunk_size = frontier.nodes.len().div_ceil(chunks).max(1);
        let chunks = frontier.nodes.len().div_ceil(chunk_size);
        Self {
            frontier,
            chunk_size,
            next_chunk: 0.into(),
            chunk_limit: chunks.into(),
            is_stopped: false.into(),
            first_unfinished: 0.into(),
            results: vec![ChunkResult::default(); chunks].into(),
            unfinished: Mutex::default(),
        }
    }

    pub fn bound(&self) -> usize {
        self.frontier.bound
    }

    pub fn footprint(&self) -> usize {
        Frontier::<E>::footprint(self.frontier.nodes.len(), self.frontier.depth())
    }

    /// Returns the first path, if there is one. Idle workers help until another task needs them.
    /// After an error, the next call continues where this one stopped.
    pub fn run(
        &mut self,
        dfs: &mut BatchedDfs<E>,
        run: &mut Run<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        let mut chunk = None;
        self.is_stopped.store(false, Relaxed);
        let outcome = thread::scope(|scope| {
            let outcome = self.coordinate(scope, dfs, &mut chunk, run);
            self.is_stopped.store(true, Relaxed);
            outcome
        });
        if let (Err(_), Some(chunk)) = (&outcome, chunk) {
            let idle = BatchedDfs::new(dfs.expander.fork());
            lock(&self.unfinished).push((chunk, mem::replace(dfs, idle)));
        }
        // If the time ended before the earlier chunks were finished, a path from a later chunk is
        // just as short. But whether there is such a path depends on the threads.
        outcome.or_else(|limit| {
            let path = lock(&self.results).iter_mut().find_map(|result| result.path.take());
            path.filter(|_| !run.is_reproducible()).map(Some).ok_or(limit)
        })
    }

    fn coordinate<'scope, 'run: 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        dfs: &mut BatchedDfs<E>,
        chunk: &mut Option<usize>,
        run: &mut Run<'run>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        loop {
            while self.spawn_helper(scope, &dfs.expander, run).is_some() {}
            let has_worked = self.work(dfs, chunk);
            let explored = run.explored();
            let outcome = self.count_in_order(run)?;
            // Many short iterations in a row must poll too.
            run.poll_if_due(explored)?;
            if let Break(path) = outcome {
                return Ok(path);
            } else if run.explored() == explored {
                run.poll()?;
            }
            if !has_worked {
                thread::sleep(JOIN_POLL_INTERVAL);
            }
        }
    }

    /// Adds the nodes of the chunks up to the first unfinished one to the run's count. Returns
    /// `Break` with the iteration's result, if those chunks decide it.
    fn count_in_order(&self, run: &mut Run<'_>) -> Result<ControlFlow<Option<Vec<Move>>>, Limit> {
        for result in &mut lock(&self.results)[self.first_unfinished.load(Relaxed)..] {
            let explored = run.explored();
            let outcome = run.count_without_polling(result.uncounted);
            // Nodes beyond a state limit are counted when the iteration continues.
            result.uncounted -= run.explored() - explored;
            outcome?;
            if !result.is_finished {
                return Ok(Continue(()));
            } else if result.path.is_some() {
                return Ok(Break(result.path.clone()));
            }
            self.first_unfinished.fetch_add(1, Relaxed);
        }
        Ok(Break(None))
    }

    /// Starts a helper thread, if a chunk, an idle worker and enough memory are available.
    fn spawn_helper<'scope, 'run: 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        expander: &E,
        run: &Run<'run>,
    ) -> Option<()> {
        if self.next_chunk.load(Relaxed) + 1 >= self.chunk_limit.load(Relaxed) {
            return None;
        }
        let permit = run.helper_permit(BatchedDfs::<E>::footprint(self.frontier.bound))?;
        let expander = expander.fork();
        let help = move || {
            let (mut dfs, mut chunk) = (BatchedDfs::new(expander), None);
            let must_stop = || permit.must_stop() || self.is_stopped.load(Relaxed);
            while !must_stop() && self.work(&mut dfs, &mut chunk) {}
            lock(&self.unfinished).extend(chunk.map(|chunk| (chunk, dfs)));
        };
        thread::Builder::new().name("proof".into()).spawn_scoped(scope, help).ok().map(drop)
    }

    /// Expands about [`POLL_INTERVAL`] nodes of the thread's chunk, or of a new one. Returns false
    /// if no chunk is left.
    fn work(&self, dfs: &mut BatchedDfs<E>, current_chunk: &mut Option<usize>) -> bool {
        let current = current_chunk.take().filter(|&chunk| chunk < self.chunk_limit.load(Relaxed));
        let Some(chunk) = current.or_else(|| self.take_chunk(dfs)) else { return false };
        let (mut nodes, mut path) = (0, None);
        *current_chunk = loop {
            match dfs.step() {
                DfsEvent::Expanded(more) => nodes += more,
                DfsEvent::Finished => break None,
                DfsEvent::Found(root_index, suffix) => {
                    let start = self.frontier.path_to(chunk * self.chunk_size + root_index);
                    path = dfs.expander.path(&[start, suffix].concat());
                    if path.is_some() {
                        self.chunk_limit.fetch_min(chunk, Relaxed);
                        break None;
                    }
                }
            }
            if nodes >= POLL_INTERVAL {
                break Some(chunk);
            }
        };
        let result = &mut lock(&self.results)[chunk];
        result.uncounted += nodes as u64;
        (result.is_finished, result.path) = (current_chunk.is_none(), path);
        true
    }

    fn take_chunk(&self, dfs: &mut BatchedDfs<E>) -> Option<usize> {
        if let Some((chunk, suspended)) = lock(&self.unfinished).pop() {
            *dfs = suspended;
            return Some(chunk);
        }
        let chunk = self.next_chunk.fetch_add(1, Relaxed);
        let nodes = self
            .frontier
            .nodes
            .chunks(self.chunk_size)
            .take(self.chunk_limit.load(Relaxed))
            .nth(chunk)?;
        dfs.start(nodes, self.frontier.bound - self.frontier.depth());
        Some(chunk)
    }
}
