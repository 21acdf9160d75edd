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

fn build(cache: &DatabaseCache, goal: &Puzzle) -> Option<GoalTables> {
    after_builder_exits(cache, cache.get(goal, Demand::Required, Budget::MAX))
}

/// Waits for the builder thread to exit, because its reference keeps the entry from being evicted.
fn after_builder_exits(cache: &DatabaseCache, lookup: Lookup) -> Option<GoalTables> {
    drop(cache.shared.progress.wait_while(lock(&cache.shared.state), |state| state.is_building[0]));
    if let Lookup::Ready(heuristic) = lookup { Some(heuristic) } else { None }
}

/// Unlike `get`, this does not mark the entry as used.
fn holds(cache: &DatabaseCache, goal: &Puzzle) -> bool {
    lock(&cache.shared.state).entries.contains_key(&Key::of(goal).unwrap())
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
    let slot = lock(&cache.shared.state).find(Key::of(&goal).unwrap()).unwrap();
    assert!(matches!(slot.get(), Some(Err(None))));
}

#[test]
fn a_failed_build_is_retried_after_its_delay() {
    let ((cache, _memory), goal) = (new_cache(100), goal(2, 5, 0));
    let failed = Entry::new(Slot::from(Err(Some(Instant::now()))).into());
    lock(&cache.shared.state).entries.insert(Key::of(&goal).unwrap(), failed);
    assert!(build(&cache, &goal).is_some());
}

#[test]
fn the_smallest_queued_database_is_built_first() {
    let mut state = State::default();
    for (rows, cols) in [(4, 4), (5, 5), (2, 5), (3, 4)] {
        let entry = Entry::new(Arc::default());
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

fn build_extra(cache: &DatabaseCache, puzzle: &Puzzle, max_nodes: usize) -> Option<GoalTables> {
    let lookup = cache.get_extra(ExtraSet { puzzle, partition: 0 }, max_nodes, Budget::MAX);
    after_builder_exits(cache, lookup)
}

fn cache_in(path: &std::path::Path, max_bytes: u64) -> DatabaseCache {
    let directory = CacheDirectory { path: path.into(), max_bytes };
    DatabaseCache::new(&Memory::new(1000 * MIB), Some(directory), None)
}

#[test]
fn an_extra_set_needs_a_longer_search_to_be_built_than_to_be_loaded() {
    let (dir, goal) = (tempfile::tempdir().unwrap(), goal(2, 7, 0));
    let gets = |nodes| build_extra(&cache_in(dir.path(), u64::MAX), &goal, nodes).is_some();
    assert_eq!([1_000_000, 10_000_000, 1_000_000, 10_000].map(gets), [false, true, true, false]);
}

#[test]
fn extra_sets_evict_only_each_other_and_only_while_they_are_unused() {
    // Tables are guaranteed 22 MiB, which is room for three of these sets.
    let (cache, _memory) = new_cache(48);
    let goals = [0, 1, 2, 3].map(|blank| goal(2, 7, blank));
    drop(build(&cache, &goals[0]).unwrap());
    let in_use = [1, 2].map(|index| build_extra(&cache, &goals[index], usize::MAX).unwrap());
    assert!(build_extra(&cache, &goals[3], usize::MAX).is_none());
    drop(in_use);
    assert!(build_extra(&cache, &goals[3], usize::MAX).is_some());
    assert_eq!(goals.each_ref().map(|goal| holds(&cache, goal)), [true, false, true, true]);
    assert!(cache.shared.evict());
    assert_eq!(goals.each_ref().map(|goal| holds(&cache, goal)), [true, false, false, true]);
}

#[test]
fn extra_sets_are_limited_even_if_other_memory_is_not() {
    let (mut cache, _memory) = new_cache(10_000);
    cache.limit_for_extra_sets = Some(|| 10 * MIB);
    assert!(build_extra(&cache, &goal(2, 7, 0), usize::MAX).is_none());
    cache.limit_for_extra_sets = None;
    let shapes = [(2, 5), (2, 6), (2, 4)];
    let goals = Vec::from_iter(
        shapes
            .iter()
            .flat_map(|&(rows, cols)| (0..cols.min(3)).map(move |blank| goal(rows, cols, blank))),
    );
    goals.iter().for_each(|goal| drop(build_extra(&cache, goal, usize::MAX).unwrap()));
    assert_eq!(lock(&cache.shared.state).entries.len(), 6);
    assert!(!holds(&cache, &goals[0]));
}

#[test]
fn a_full_directory_loses_its_least_recently_used_set_and_no_other_file() {
    use std::fs::{self, File, FileTimes};
    let (dir, goals) = (tempfile::tempdir().unwrap(), [0, 1, 2].map(|blank| goal(2, 6, blank)));
    let files = || fs::read_dir(dir.path()).unwrap().map(|entry| entry.unwrap().path());
    cache_in(dir.path(), u64::MAX).build_and_save(&goals[0]).unwrap();
    let set_bytes = fs::metadata(files().next().unwrap()).unwrap().len();
    let cache = cache_in(dir.path(), 2 * set_bytes + 100);
    let others = [("4x4-corner.pdb", "SLIDEPDB"), ("4x4-backup-v2.pdb", "SLIDEPDB")];
    others.iter().for_each(|(name, text)| fs::write(dir.path().join(name), text).unwrap());
    cache.build_and_save(&goals[1]).unwrap();
    // The sets count as used in the order of their names, and the other files long before.
    let mut by_age = Vec::from_iter(files());
    by_age.sort_by_key(|path| (fs::metadata(path).unwrap().len(), path.clone()));
    for (path, seconds) in by_age.iter().zip(1..) {
        let time =
            FileTimes::new().set_accessed(std::time::UNIX_EPOCH + Duration::from_secs(seconds));
        File::options().append(true).open(path).unwrap().set_times(time).unwrap();
    }

    cache.build_and_save(&goals[0]).unwrap();
    cache.build_and_save(&goals[2]).unwrap();
    assert_eq!(goals.each_ref().map(|goal| cache.is_saved(goal)), [true, false, true]);
    assert_eq!(files().count(), 4);
    assert!(cache_in(dir.path(), set_bytes - 1).build_and_save(&goals[1]).is_err());
    assert_eq!(files().count(), 4);
}
