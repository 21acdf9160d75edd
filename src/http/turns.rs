//! Shares the workers among all searches.
//!
//! Each search has a blocking thread, but only as many as there are workers may run. Every few
//! milliseconds a search asks for its turn anew, and sleeps if another has the better claim. So it
//! loses nothing by giving way, and no algorithm needs to know.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::limits::{Aim, Turn, lock};

/// How long a search keeps its worker before it asks again.
const SLICE: Duration = Duration::from_millis(3);
/// Until it has had this much, a search counts as short. Most 15-puzzles take a tenth of it.
const HEAD_START: Duration = Duration::from_millis(25);
/// A long search that only improves a path gets this many times less than one that proves.
const IMPROVING_COST: u32 = 4;

#[derive(Debug)]
pub(super) struct Turns(Mutex<State>);

#[derive(Debug)]
struct State {
    workers: usize,
    running: usize,
    waiting: Vec<(Claim, Arc<Search>)>,
    /// The account of the long search that started last.
    going_rate: Duration,
}

/// The lowest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// Out of time or cancelled: it only has to wind up.
    Overdue,
    Short {
        worked: Duration,
    },
    Long {
        account: Duration,
    },
}

#[derive(Debug)]
struct Search {
    deadline: Instant,
    cancelled: Arc<AtomicBool>,
    may_run: Condvar,
}

/// One search's part in the turns.
pub(super) struct Player {
    turns: Arc<Turns>,
    search: Arc<Search>,
    /// When its turn began, and its aim then, if it has the turn.
    running_since: Cell<Option<(Instant, Aim)>>,
    worked: Cell<Duration>,
    /// Its work, weighted by aim, on a scale that all long searches share.
    account: Cell<Duration>,
}

impl Turns {
    pub fn new(workers: usize) -> Arc<Self> {
        let state = State { workers, running: 0, waiting: Vec::new(), going_rate: Duration::ZERO };
        Arc::new(Self(state.into()))
    }

    pub fn join(self: &Arc<Self>, deadline: Instant, cancelled: Arc<AtomicBool>) -> Player {
        Player {
            turns: Arc::clone(self),
            search: Arc::new(Search { deadline, cancelled, may_run: Condvar::new() }),
            running_since: Cell::default(),
            worked: Cell::default(),
            account: Cell::default(),
        }
    }

    pub fn running(&self) -> usize {
        lock(&self.0).running
    }
}

impl State {
    /// Gives each free worker to the best claim, and among equals to the one that came first.
    fn deal(&mut self) {
        let now = Instant::now();
        let claim_of = |(claim, search): &(Claim, Arc<Search>)| {
            let is_overdue = search.deadline <= now || search.cancelled.load(Ordering::Relaxed);
            if is_overdue { Claim::Overdue } else { *claim }
        };
        while self.running < self.workers
            && let Some(best) =
                (0..self.waiting.len()).min_by_key(|&at| claim_of(&self.waiting[at]))
        {
            let (claim, search) = self.waiting.remove(best);
            if let Claim::Long { account } = claim {
                self.going_rate = self.going_rate.max(account);
            }
            self.running += 1;
            search.may_run.notify_one();
        }
    }
}

impl Player {
    /// Gives the worker back, if it has one, and pays for the time.
    fn settle(&self, state: &mut State) {
        if let Some((since, aim)) = self.running_since.take() {
            let cost = if aim == Aim::Improve { IMPROVING_COST } else { 1 };
            self.worked.update(|worked| worked + since.elapsed());
            self.account.update(|account| account + cost * since.elapsed());
            state.running -= 1;
        }
    }

    fn claim(&self, going_rate: Duration) -> Claim {
        // A search cannot save up time while it is short or waits for something else.
        self.account.update(|account| account.max(going_rate));
        match self.worked.get() {
            worked if worked < HEAD_START => Claim::Short { worked },
            _ => Claim::Long { account: self.account.get() },
        }
    }
}

impl Turn for Player {
    fn take(&self, aim: Aim) {
        if self.running_since.get().is_some_and(|(since, _)| since.elapsed() < SLICE) {
            return;
        }
        let mut state = lock(&self.turns.0);
        self.settle(&mut state);
        let claim = self.claim(state.going_rate);
        state.waiting.push((claim, Arc::clone(&self.search)));
        state.deal();
        let is_waiting =
            |state: &mut State| state.waiting.iter().any(|(_, it)| Arc::ptr_eq(it, &self.search));
        drop(
            self.search
                .may_run
                .wait_while(state, is_waiting)
                .unwrap_or_else(PoisonError::into_inner),
        );
        self.running_since.set(Some((Instant::now(), aim)));
    }

    fn leave(&self) {
        if self.running_since.get().is_some() {
            let mut state = lock(&self.turns.0);
            self.settle(&mut state);
            state.deal();
        }
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.leave();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;
    use std::thread;

    use super::*;
    use crate::limits::Budget;

    fn player(turns: &Arc<Turns>) -> Player {
        turns.join(Instant::now() + Budget::MAX, Arc::default())
    }

    /// Pretends that the player's turn has lasted so long.
    fn work(player: &Player, time: Duration, aim: Aim) {
        player.take(aim);
        player.running_since.set(Some((Instant::now() - time, aim)));
        player.leave();
    }

    #[test]
    fn the_overdue_go_first_then_the_short_then_proofs_before_improvements() {
        let turns = Turns::new(1);
        let [improving, proving, started, new, cancelled] = [(); 5].map(|()| player(&turns));
        let second = Duration::from_secs(1);
        work(&improving, second, Aim::Improve);
        work(&proving, 2 * second, Aim::Prove);
        work(&cancelled, 9 * second, Aim::Improve);
        started.worked.set(HEAD_START / 2);
        cancelled.search.cancelled.store(true, Ordering::Relaxed);

        let (holder, served) = (player(&turns), Mutex::new(Vec::new()));
        holder.take(Aim::Prove);
        thread::scope(|scope| {
            for (number, player) in
                [improving, proving, started, new, cancelled].into_iter().enumerate()
            {
                let served = &served;
                scope.spawn(move || {
                    player.take(Aim::Prove);
                    lock(served).push(number);
                });
                while lock(&turns.0).waiting.len() <= number {
                    thread::yield_now();
                }
            }
            drop(holder);
        });
        assert_eq!(*lock(&served), [4, 3, 2, 1, 0]);
    }

    #[test]
    fn no_more_run_than_there_are_workers_and_a_panic_frees_its_own() {
        let (turns, running, most) = (Turns::new(2), AtomicUsize::new(0), AtomicUsize::new(0));
        let play = || {
            let player = player(&turns);
            for _ in 0..5 {
                player.take(Aim::Prove);
                most.fetch_max(running.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
                thread::sleep(SLICE);
                running.fetch_sub(1, Ordering::SeqCst);
            }
            panic!("told to panic");
        };
        thread::scope(|scope| {
            assert!([(); 8].map(|()| scope.spawn(play)).into_iter().all(|it| it.join().is_err()));
        });
        assert!(most.into_inner() <= 2);
        assert_eq!(turns.running(), 0);
    }
}
