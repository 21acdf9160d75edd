//! Expands a level on several threads. The calling thread takes the first part of the level, and
//! each helper thread takes one later part. The children are joined in order, so any number of
//! threads gives the same next level.
//!
//! The calling thread never waits. When it reaches a part whose helper has not finished, it expands
//! that part too, until either thread is done. A helper may therefore stop at any time, or be
//! descheduled by the operating system, without delaying the search.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::cost_function::CostFunction;
use super::expander::{Expander, LevelContext, Node};
use crate::search::HelperPermit;

/// A smaller part takes less time than handing it to another thread.
const MIN_PART: usize = 40;
/// The nodes that the calling thread expands between checks of whether a helper has finished.
const NODES_BETWEEN_CHECKS: usize = 4;
/// A level takes microseconds, which is too short to sleep and wake, so an idle helper polls. It
/// gives up its worker after this long. A new thread can start on the core of its parent, and the
/// operating system needs several milliseconds to move it.
const MAX_IDLE_TIME: Duration = Duration::from_millis(25);
/// An upper bound on a helper's memory: its expander, and the nodes of one part.
pub(super) const HELPER_BYTES: usize = 2 << 20;

pub(super) struct Helpers<'scope, 'env, C: CostFunction, const MULTI_TILE: bool> {
    scope: &'scope Scope<'scope, 'env>,
    threads: Vec<HelperThread<C, MULTI_TILE>>,
}

struct HelperThread<C: CostFunction, const MULTI_TILE: bool> {
    parts: Sender<(LevelContext<MULTI_TILE>, Part<C, MULTI_TILE>)>,
    results: Receiver<Part<C, MULTI_TILE>>,
    /// The helper's last part, unless the helper is still working on it. Its buffer is reused.
    finished: Option<Part<C, MULTI_TILE>>,
}

struct Part<C: CostFunction, const MULTI_TILE: bool> {
    first_index: usize,
    /// The parents, which the helper replaces with their children.
    nodes: Vec<Node<C::Extra, MULTI_TILE>>,
}

impl<'scope, 'env, C: CostFunction + 'scope, const MULTI_TILE: bool>
    Helpers<'scope, 'env, C, MULTI_TILE>
{
    pub fn new(scope: &'scope Scope<'scope, 'env>) -> Self {
        Self { scope, threads: Vec::new() }
    }

    /// Starts as many helpers as `permit` allows and a level of `width` nodes can use. Each helper
    /// costs the calling thread some time, so the best number grows with the width's square root.
    pub fn start(
        &mut self,
        expander: &Expander<C, MULTI_TILE>,
        width: usize,
        permit: impl Fn() -> Option<HelperPermit<'scope>>,
    ) {
        while MIN_PART * (self.threads.len() + 2).pow(2) <= width
            && let Some(permit) = permit()
            && let Some(thread) = HelperThread::spawn(self.scope, expander.clone(), permit)
        {
            self.threads.push(thread);
        }
    }

    /// Appends the children of the nodes from `first_index` on, but of no more than `max_part`
    /// nodes for each thread. Returns the index of the first node that was not expanded.
    pub fn expand(
        &mut self,
        expander: &mut Expander<C, MULTI_TILE>,
        (context, level): (&LevelContext<MULTI_TILE>, &[Node<C::Extra, MULTI_TILE>]),
        (first_index, max_part): (usize, usize),
        children: &mut Vec<Node<C::Extra, MULTI_TILE>>,
    ) -> usize {
        self.threads.retain_mut(|thread| thread.poll() != Err(TryRecvError::Disconnected));
        // The idle helpers go first.
        self.threads.sort_by_key(|thread| thread.finished.is_none());
        let idle = self.threads.partition_point(|thread| thread.finished.is_some());
        let nodes = level.len() - first_index;
        let parts = (nodes / MIN_PART).clamp(1, idle + 1);
        let nodes = nodes.min(parts * max_part);
        let start_of = |part: usize| first_index + nodes * part / parts;
        let range_of = |part: usize| start_of(part)..start_of(part + 1);

        for (part, thread) in (1..parts).zip(&mut self.threads) {
            thread.assign(context, level, range_of(part));
        }
        expander.expand(context, first_index, &level[range_of(0)], children);
        for (part, thread) in (1..parts).zip(&mut self.threads) {
            let (Range { start, end }, earlier_children) = (range_of(part), children.len());
            for index in (start..end).step_by(NODES_BETWEEN_CHECKS) {
                let _ = thread.poll();
                if let Some(part) = &thread.finished {
                    children.truncate(earlier_children);
                    children.extend_from_slice(&part.nodes);
                    break;
                }
                let parents = &level[index..end.min(index + NODES_BETWEEN_CHECKS)];
                expander.expand(context, index, parents, children);
            }
        }
        first_index + nodes
    }
}

impl<C: CostFunction, const MULTI_TILE: bool> HelperThread<C, MULTI_TILE> {
    fn spawn<'scope>(
        scope: &'scope Scope<'scope, '_>,
        mut expander: Expander<C, MULTI_TILE>,
        permit: HelperPermit<'scope>,
    ) -> Option<Self>
    where
        C: 'scope,
    {
        let (parts, assigned) = mpsc::channel::<(LevelContext<MULTI_TILE>, Part<C, MULTI_TILE>)>();
        let (done, results) = mpsc::channel();
        let help = move || {
            let (mut parents, mut children, mut idle_since) =
                (Vec::new(), Vec::new(), Instant::now());
            while !permit.must_stop() {
                match assigned.try_recv() {
                    Ok((context, mut part)) => {
                        // Between distant cores, copying a buffer as a whole is several times
                        // faster than using its cache lines one at a time.
                        parents.clone_from(&part.nodes);
                        children.clear();
                        expander.expand(&context, part.first_index, &parents, &mut children);
                        part.nodes.clone_from(&children);
                        // If the search has ended, the next `try_recv` says so.
                        let _ = done.send(part);
                        idle_since = Instant::now();
                    }
                    Err(TryRecvError::Empty) if idle_since.elapsed() < MAX_IDLE_TIME => {
                        thread::yield_now();
                    }
                    Err(_) => break,
                }
            }
        };
        thread::Builder::new().name("beam".into()).spawn_scoped(scope, help).ok()?;
        let empty = Part { first_index: 0, nodes: Vec::new() };
        Some(Self { parts, results, finished: Some(empty) })
    }

    /// Receives the helper's part, if it has just been finished.
    fn poll(&mut self) -> Result<(), TryRecvError> {
        self.results.try_recv().map(|part| self.finished = Some(part))
    }

    fn assign(
        &mut self,
        context: &LevelContext<MULTI_TILE>,
        level: &[Node<C::Extra, MULTI_TILE>],
        range: Range<usize>,
    ) {
        let mut part = self.finished.take().expect("only an idle helper gets a part");
        part.first_index = range.start;
        level[range].clone_into(&mut part.nodes);
        // If the helper has stopped, the calling thread expands the part.
        let _ = self.parts.send((context.clone(), part));
    }
}
