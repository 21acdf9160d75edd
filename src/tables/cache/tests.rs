//! Tests of sharing, eviction and failures, on board sizes whose databases are built in
//! milliseconds.

use super::*;
use crate::limits::{Budget, Purpose};
use crate::puzzle::{Goal, Size};

const MIB: usize = 1 << 20;

fn new_cache(megabytes: usize) -> (DatabaseCache, Arc<Memory>) {
    let memory = Memory::new(megabytes * MIB);
    (DatabaseCache::new(&memory, None, None), memory)
}

fn goal(rows: usize, cols: usize, blank: usize) -> Puzzle {
    let mut goal = Goal::BlankFirst.board(Size::new(rows, cols).unwrap());
    goal.swap(0, blank);
    Puzzle::solved(goal)
}

/// Also waits for the builder thread to exit, because its reference keeps the entry from being
/// evicted.
fn build(cache: &DatabaseCache, goal: &Puzzle) -> Option<GoalTables> {
    let lookup = cache.get(goal, Demand::Required, Budget::MAX);
    drop(cache.0.progress.wait_while(lock(&cache.0.state), |state| state.is_building[0]));
    if let Lookup::Ready(heuristic) = lookup { Some(heuristic) } else { None }
}

/// Unlike `get`, this does not mark the entry as used.
fn holds(cache: &DatabaseCache, goal: &Puzzle) -> bool {
    lock(&cache.0.state).entries.contains_key(&Key::of(goal).unwrap())
}

#[test]
fn threads_and_mirrored_goals_share_one_build_that_continues_after_a_timeout() {
    let (cache, memory) = new_cache(100);
    let (goal, mirrored) = (goal(2, 7, 0), goal(7, 2, 13));
    assert!(matches!(cache.get(&goal, Demand::None, Budget::MAX), Lookup::Unavailable));
    assert!(matches!(cache.get(&goal, Demand::Required, Duration::ZERO), Lookup::Building(_)));
    let heuristics = thread::scope(|scope| {
        let wait = || cache.get(&goal, Demand::None, Budget::MAX);
        [(); 8].map(|()| scope.spawn(wait)).map(|thread| thread.join().unwrap())
    });
    assert!(heuristics.iter().all(|lookup| matches!(lookup, Lookup::Ready(_))));
    assert!(matches!(cache.get(&mirrored, Demand::None, Duration::ZERO), Lookup::Ready(_)));
    assert_eq!(memory.reserved(Purpose::Tables) / MIB, 7);
}

#[test]
fn the_least_recently_used_entry_is_evicted_but_never_one_in_use() {
    // A 2x7's set takes 7 MiB, and 18 MiB while it is built.
    let (cache, _memory) = new_cache(36);
    let goals = [0, 1, 2, 3].map(|blank| goal(2, 7, blank));
    let _in_use = build(&cache, &goals[0]).unwrap();
    for index in [1, 2, 1, 3] {
        build(&cache, &goals[index]).unwrap();
    }
    assert_eq!(goals.each_ref().map(|goal| holds(&cache, goal)), [true, true, false, true]);
}

#[test]
fn other_work_evicts_only_the_tables_beyond_their_guaranteed_share() {
    let (cache, memory) = new_cache(36);
    let goals = [0, 1, 2].map(|blank| goal(2, 7, blank));
    goals.iter().for_each(|goal| drop(build(&cache, goal).unwrap()));
    let mut work =
        [Purpose::Requests, Purpose::Searches].map(|purpose| memory.reservation(purpose));
    for reservation in &mut work {
        (1..).map(|steps| reservation.grow_to(steps << 16)).find(Result::is_err);
    }
    assert_eq!(goals.each_ref().map(|goal| holds(&cache, goal)), [false, true, true]);
}

#[test]
fn a_build_evicts_nothing_while_other_work_leaves_it_no_room() {
    let ((cache, memory), goal) = (new_cache(36), goal(2, 7, 0));
    build(&cache, &goal).unwrap();
    let mut request = memory.reservation(Purpose::Requests);
    request.grow_to(10 * MIB).unwrap();
    assert!(memory.reservation(Purpose::Tables).grow_to(30 * MIB).is_err() && holds(&cache, &goal));
}

#[test]
fn a_goal_with_two_sets_gets_only_one_if_the_pair_could_be_evicted() {
    // A server with a memory limit of 128 MiB has this capacity. A 4x4's set takes 34 MiB.
    let (cache, memory) = new_cache(88);
    assert!(!build(&cache, &goal(4, 4, 1)).unwrap().is_complete());
    assert_eq!(memory.reserved(Purpose::Tables) / MIB, 34);
    assert!(holds(&cache, &goal(4, 4, 4)));
}

#[test]
fn a_build_that_can_never_fit_costs_no_memory_and_is_not_retried() {
    let (cache, memory) = new_cache(12);
    let goal = goal(4, 4, 0);
    assert!(build(&cache, &goal).is_none());
    assert_eq!(memory.reserved(Purpose::Tables), 0);
    let slot = lock(&cache.0.state).find(Key::of(&goal).unwrap()).unwrap();
    assert!(matches!(slot.get(), Some(Err(None))));
}

#[test]
fn a_failed_build_is_retried_after_its_delay() {
    let ((cache, _memory), goal) = (new_cache(100), goal(2, 5, 0));
    let failed =
        Entry { slot: Slot::from(Err(Some(Instant::now()))).into(), last_used: Instant::now() };
    lock(&cache.0.state).entries.insert(Key::of(&goal).unwrap(), failed);
    assert!(build(&cache, &goal).is_some());
}

#[test]
fn the_smallest_queued_database_is_built_first() {
    let mut state = State::default();
    for (rows, cols) in [(4, 4), (5, 5), (2, 5), (3, 4)] {
        let entry = Entry { slot: Arc::default(), last_used: Instant::now() };
        state.entries.insert(Key::of(&goal(rows, cols, 0)).unwrap(), entry);
    }
    let next = [false, true].map(|is_large| state.next_build(is_large).unwrap().0.size().cells());
    assert_eq!(next, [10, 25]);
}

#[test]
fn an_optional_build_needs_plenty_of_free_memory() {
    let (cache, _memory) = new_cache(200);
    let get = |goal| cache.get(&goal, Demand::Optional, Duration::ZERO);
    assert!(matches!(get(goal(5, 5, 0)), Lookup::Unavailable));
    assert!(matches!(get(goal(2, 9, 0)), Lookup::Building(_)));
}
