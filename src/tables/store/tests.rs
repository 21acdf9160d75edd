//! The store's races and failures, with a maker that does what each test tells it to.

use std::sync::mpsc::{Receiver, Sender, channel};

use super::*;

const MIB: usize = 1 << 20;

enum Cue {
    Finish(Origin),
    Fail,
    Panic,
}

/// Makes a table of `key` MiB on each cue, and tells what it does.
struct Scripted {
    cues: Mutex<Receiver<Cue>>,
    events: Sender<(&'static str, usize)>,
}

impl Maker for Scripted {
    type Key = usize;
    type Table = usize;

    const PAUSE: Duration = Duration::ZERO;

    fn cost(key: usize) -> usize {
        key
    }

    fn make(&self, key: usize, lease: &mut Lease) -> io::Result<(usize, Origin)> {
        self.events.send(("make", key)).unwrap();
        lease.fit(key * MIB).map_err(|_| io::ErrorKind::OutOfMemory)?;
        match lock(&self.cues).recv().unwrap() {
            Cue::Finish(origin) => Ok((key, origin)),
            Cue::Fail => Err(io::Error::other("told to fail")),
            Cue::Panic => panic!("told to panic"),
        }
    }

    fn save(&self, key: usize, _: &usize) {
        self.events.send(("save", key)).unwrap();
    }
}

struct Stage {
    store: Store<Scripted>,
    memory: Arc<Memory>,
    cues: Sender<Cue>,
    events: Receiver<(&'static str, usize)>,
}

impl Stage {
    fn new() -> Self {
        let ((cues, to_follow), (to_tell, events)) = (channel(), channel());
        let memory = Memory::new(100 * MIB);
        let store = Store::new(Scripted { cues: to_follow.into(), events: to_tell }, &memory);
        Self { store, memory, cues, events }
    }

    /// Asks for a table, gives the cue, and waits until the store has nothing more to do.
    fn make(&self, key: usize, cue: Cue) -> Option<Arc<usize>> {
        let ticket = self.store.request(key);
        self.cues.send(cue).unwrap();
        self.settle();
        outcome(&ticket)
    }

    fn settle(&self) {
        while !self.store.is_idle() {
            thread::yield_now();
        }
    }

    fn held<const N: usize>(&self, keys: [usize; N]) -> [bool; N] {
        keys.map(|key| lock(&self.store.0.state).entries.contains_key(&key))
    }
}

fn outcome(ticket: &Ticket<usize>) -> Option<Arc<usize>> {
    loop {
        match ticket.poll() {
            Poll::Ready(table) => return table,
            Poll::Pending => thread::yield_now(),
        }
    }
}

#[test]
fn a_crowd_shares_one_build_which_outlasts_those_who_give_up() {
    let stage @ Stage { store, .. } = &Stage::new();
    drop(store.request(7));
    let tickets = thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| store.request(7))).map(|it| it.join().unwrap())
    });
    assert!(tickets.iter().all(|ticket| ticket.poll().is_pending()));

    let table = stage.make(7, Cue::Finish(Origin::Built)).unwrap();
    assert!(tickets.iter().all(|ticket| Arc::ptr_eq(&outcome(ticket).unwrap(), &table)));
    assert_eq!(Vec::from_iter(stage.events.try_iter()), [("make", 7), ("save", 7)]);
}

#[test]
fn a_failure_or_a_panic_is_told_costs_no_memory_and_is_tried_again() {
    let stage = Stage::new();
    for cue in [Cue::Fail, Cue::Panic] {
        assert_eq!(stage.make(7, cue), None);
        assert_eq!(stage.memory.leased(Purpose::Tables), 0);
    }
    assert_eq!(stage.make(7, Cue::Finish(Origin::Built)), Some(7.into()));
    assert_eq!(stage.memory.leased(Purpose::Tables), 7 * MIB);
}

#[test]
fn the_cheapest_goes_first_and_a_loaded_table_is_not_saved() {
    let stage = Stage::new();
    stage.store.request(5);
    assert_eq!(stage.events.recv(), Ok(("make", 5)));
    for key in [9, 2] {
        stage.store.request(key);
    }
    (0..3).for_each(|_| stage.cues.send(Cue::Finish(Origin::Loaded)).unwrap());
    stage.settle();
    assert_eq!(Vec::from_iter(stage.events.try_iter()), [("make", 2), ("make", 9)]);
}

#[test]
fn the_least_recently_used_makes_room_but_never_one_in_use() {
    let stage = Stage::new();
    let [oldest, _, _] = [30, 31, 32].map(|key| stage.make(key, Cue::Finish(Origin::Built)));
    stage.store.find(31);
    let newest = stage.make(33, Cue::Finish(Origin::Built));
    assert_eq!(stage.held([30, 31, 32, 33]), [true, true, false, true]);

    let claim = stage.store.find(31);
    let mut search = stage.memory.lease(Purpose::Searches);
    assert!(search.fit(20 * MIB).is_err());
    drop((oldest, newest, claim));
    assert!(search.fit(20 * MIB).is_ok());
    assert_eq!(stage.held([30, 31, 33]), [false, true, true]);
}

#[test]
fn a_dropped_store_makes_and_saves_no_more() {
    let Stage { store, cues, events, .. } = Stage::new();
    store.request(5);
    assert_eq!(events.recv(), Ok(("make", 5)));
    store.request(6);
    drop(store);
    cues.send(Cue::Finish(Origin::Built)).unwrap();
    assert_eq!(Vec::from_iter(events), []);
}
