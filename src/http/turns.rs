//! Shares the workers among all searches.
//!
//! Each search has a blocking thread, but only as many as there are workers may run. Every few
//! milliseconds a search asks for its turn anew, and sleeps if another has the better claim. So it
//! loses nothing by giving way, and no algorithm needs to know.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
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

#[derive(Debug, Default)]
struct State {
    workers: usize,
    running: usize,
    /// From the one that has waited longest.
    waiting: Vec<(Claim, Arc<Search>)>,
    /// The account of the long search that started last.
    going_rate: Duration,
    /// Half of the time that short searches have had, less what has been repaid.
    owed_to_longest: Duration,
}

/// The lowest goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Short { worked: Duration },
    Long { account: Duration },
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
        Arc::new(Self(State { workers, ..State::default() }.into()))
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
    fn deal(&mut self) {
        while self.running < self.workers
            && let Some(next) = self.choose()
        {
            let (claim, search) = self.waiting.remove(next);
            if let Claim::Long { account } = claim {
                self.going_rate = self.going_rate.max(account);
            }
            self.running += 1;
            search.may_run.notify_one();
        }
    }

    /// The best claim, and among equals the first. But a stream of short searches must not starve
    /// the others, so a third of the time goes to whoever has waited longest.
    fn choose(&mut self) -> Option<usize> {
        let now = Instant::now();
        let claims = self.waiting.iter().map(|(claim, search)| {
            // One that only has to wind up goes before all but those that have yet to start.
            let is_over = search.deadline <= now || search.cancelled.load(Ordering::Relaxed);
            if is_over { Claim::Short { worked: SLICE }.min(*claim) } else { *claim }
        });
        let (_, best) = claims.zip(0..).min()?;
        if best == 0 || self.owed_to_longest >= SLICE {
            self.owed_to_longest = self.owed_to_longest.saturating_sub(SLICE);
            return Some(0);
        }
        Some(best)
    }
}

impl Player {
    /// Gives the worker back, if it has one, and pays for the time.
    fn settle(&self, state: &mut State) {
        if let Some((since, aim)) = self.running_since.take() {
            let cost = if aim == Aim::Improve { IMPROVING_COST } else { 1 };
            if self.worked.get() < HEAD_START {
                state.owed_to_longest += since.elapsed() / 2;
            }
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
        drop(self.search.may_run.wait_while(state, is_waiting));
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

    /// The order in which one worker goes to such claims, if the first is owed so much.
    fn served(claims: &[(Claim, bool)], owed_to_longest: Duration) -> Vec<usize> {
        let search = |is_cancelled: bool| {
            let cancelled = Arc::new(is_cancelled.into());
            Turns::new(1).join(Instant::now() + Budget::MAX, cancelled).search.clone()
        };
        let waiting = Vec::from_iter(claims.iter().map(|&(claim, it)| (claim, search(it))));
        let mut state = State { waiting, owed_to_longest, ..State::default() };
        let mut numbers = Vec::from_iter(0..claims.len());
        Vec::from_iter(std::iter::from_fn(|| {
            let next = state.choose()?;
            state.waiting.remove(next);
            Some(numbers.remove(next))
        }))
    }

    #[test]
    fn the_new_go_first_then_the_cancelled_and_the_short_unless_the_first_is_owed_a_turn() {
        let claims = [
            (Claim::Long { account: 9 * HEAD_START }, false),
            (Claim::Long { account: 2 * HEAD_START }, false),
            (Claim::Short { worked: HEAD_START / 2 }, false),
            (Claim::Long { account: 99 * HEAD_START }, true),
            (Claim::Short { worked: Duration::ZERO }, false),
        ];
        assert_eq!(served(&claims, Duration::ZERO), [4, 3, 2, 1, 0]);
        assert_eq!(served(&claims, SLICE), [0, 4, 3, 2, 1]);
    }

    #[test]
    fn improving_costs_more_than_proving() {
        let claim_after = |seconds, aim| {
            let player = player(&Turns::new(1));
            player.take(aim);
            player.running_since.set(Some((Instant::now() - Duration::from_secs(seconds), aim)));
            player.leave();
            player.claim(Duration::ZERO)
        };
        assert!(claim_after(2, Aim::Prove) < claim_after(1, Aim::Improve));
        assert!(claim_after(2, Aim::Prove) > claim_after(1, Aim::Prove));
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
