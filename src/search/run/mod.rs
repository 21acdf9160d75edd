//! The shared state of all searches on one puzzle.
//!
//! A run keeps the best path (the *incumbent*) and the lower bound, so one search can continue from
//! the results of another. The path is proven shortest when the two meet. A search also polls its
//! run to yield to the scheduler and to learn when it must stop.

mod budget;

use std::mem;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use self::budget::HelperPermit;
use super::{Algorithm, Expansion, Solution, Stats, Totals};
use crate::limits::{Activity, Limit, Memory, ProgressReporter, Scheduler, Task};
use crate::puzzle::{Metric, Move, Puzzle};

type StopCondition = dyn Fn(&Run<'_>) -> bool;

/// The resources that all runs of one solver share.
pub(crate) struct Resources {
    pub memory: Arc<Memory>,
    pub scheduler: Scheduler,
    pub totals: Totals,
}

/// The best path so far.
struct Incumbent {
    moves: Vec<Move>,
    /// The length in the puzzle's metric.
    length: usize,
    algorithm: Algorithm,
}

pub(crate) struct Run<'a> {
    puzzle: &'a Puzzle,
    task: &'a Task<'a>,
    resources: &'a Resources,

    best: Option<Incumbent>,
    is_path_given: bool,
    /// Whether the caller needs a particular shortest path, which has not been found yet.
    needs_ordering: bool,
    /// No path is shorter than this.
    lower_bound: usize,
    explored: u64,
    /// For an answer from a full table, the number of states that a breadth-first search would have
    /// explored.
    table_explored: Option<u64>,
    stats: Option<Box<Stats>>,
    trace: Option<Vec<Expansion>>,
    /// The limit that most recently stopped a search.
    last_limit: Option<Limit>,

    /// The algorithm to which newly offered paths are attributed.
    current_algorithm: Algorithm,
    activity: Activity,
    /// The time that the current search must leave for later searches.
    time_for_later: Duration,
    is_reproducible: bool,
    /// Whether the current search may continue after the budget has ended.
    ignores_budget: bool,
    may_use_helpers: bool,
    /// The highest value that the current search may give `explored`.
    state_limit: u64,
    /// An additional condition that stops the current search.
    stop_when: Option<Box<StopCondition>>,

    reporter: Option<&'a ProgressReporter>,
    /// For a [sub-run](Self::with_single_goal): the states that its parent has expanded.
    parent_explored: Option<u64>,
}

impl<'a> Run<'a> {
    /// The puzzle must be solvable.
    pub fn new(puzzle: &'a Puzzle, task: &'a Task<'a>, resources: &'a Resources) -> Self {
        Self {
            puzzle,
            task,
            resources,
            best: None,
            is_path_given: false,
            needs_ordering: false,
            lower_bound: 0,
            explored: 0,
            table_explored: None,
            stats: None,
            trace: None,
            last_limit: None,
            current_algorithm: Algorithm::Given,
            activity: Activity::Required,
            time_for_later: Duration::ZERO,
            is_reproducible: task.budget.max_states().is_some(),
            ignores_budget: false,
            may_use_helpers: true,
            state_limit: task.states_left(),
            stop_when: None,
            reporter: None,
            parent_explored: None,
        }
    }

    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    pub fn task(&self) -> &'a Task<'a> {
        self.task
    }

    /// Sets the algorithm that is reported for later paths, and the activity that decides the
    /// scheduling priority.
    pub fn begin_search(&mut self, current_algorithm: Algorithm, activity: Activity) {
        (self.current_algorithm, self.activity) = (current_algorithm, activity);
    }

    /// Makes this the run whose progress the task reports. A task may also have runs for other
    /// puzzles, such as the choices of a hint.
    pub fn start_reporting(&mut self) {
        self.reporter = self.task.reporter();
        self.report_progress();
    }

    fn report_progress(&self) {
        let Some(reporter) = self.reporter else { return };
        let path = self.best.as_ref().map(|best| (&best.moves[..], best.length));
        match self.parent_explored {
            None => reporter.update(path, self.lower_bound, self.explored),
            // A sub-run's path solves its parent's puzzle too, but its bound is for one goal only.
            Some(before) => reporter.update(path, 0, before + self.explored),
        }
    }

    /// Takes the best path, if there is one, and counts it in the totals.
    pub fn take_solution(&mut self) -> Option<Solution> {
        let (stopped_by, lower_bound) = (self.stopped_by(), self.lower_bound);
        let Incumbent { moves, length, algorithm } = self.take_best()?;
        self.resources.totals.count_solution(algorithm);
        let explored = self.table_explored.unwrap_or(self.explored);
        let (stats, trace) = (self.stats.take(), self.trace.take());
        Some(Solution { moves, length, algorithm, lower_bound, explored, stopped_by, stats, trace })
    }

    /// Runs `work` on a *sub-run* for another puzzle, which shares this run's budget.
    pub fn with_sub_run<T>(&mut self, puzzle: &Puzzle, work: impl FnOnce(&mut Run<'_>) -> T) -> T {
        let mut sub_run = Run::new(puzzle, self.task, self.resources);
        (sub_run.activity, sub_run.time_for_later) = (self.activity, self.time_for_later);
        (sub_run.is_reproducible, sub_run.state_limit) = (self.is_reproducible, self.states_left());
        let outcome = work(&mut sub_run);
        self.explored += mem::take(&mut sub_run.explored);
        outcome
    }

    /// Runs `work` on a sub-run for `single_goal`, whose goal is one board of this puzzle's goal
    /// set. The sub-run's path is offered to this run, truncated at the first board that satisfies
    /// the goal.
    pub fn with_single_goal<T>(
        &mut self,
        single_goal: &Puzzle,
        work: impl FnOnce(&mut Run<'_>) -> T,
    ) -> T {
        let (is_reporting, explored) = (self.reporter.is_some(), self.explored);
        let (outcome, best) = self.with_sub_run(single_goal, |sub_run| {
            sub_run.reporter = sub_run.task.reporter().filter(|_| is_reporting);
            sub_run.parent_explored = Some(explored);
            (work(sub_run), sub_run.take_best())
        });
        if let Some(Incumbent { mut moves, algorithm, .. }) = best {
            moves.truncate(
                self.puzzle.moves_until_goal(&moves).expect("the path ends on a goal board"),
            );
            let outer = mem::replace(&mut self.current_algorithm, algorithm);
            self.offer(moves);
            self.current_algorithm = outer;
        }
        outcome
    }

    fn take_best(&mut self) -> Option<Incumbent> {
        let best = self.best.take()?;
        // The single-tile IDA* engine runs beam searches for an upper bound, so its unproven path
        // is reported as `Beam`. If the goal set has many boards, IDA* itself may have found the
        // path, as a shortest path to one of those boards.
        let is_unproven = best.algorithm == Algorithm::IdaStar && best.length > self.lower_bound;
        let is_from_beam = is_unproven
            && !self.puzzle.has_many_goals()
            && *self.puzzle.metric() == Metric::SingleTile;
        Some(if is_from_beam { Incumbent { algorithm: Algorithm::Beam, ..best } } else { best })
    }
}

/// The results so far.
impl Run<'_> {
    pub fn path(&self) -> Option<&[Move]> {
        self.best.as_ref().map(|best| &best.moves[..])
    }

    /// Whether the best path is the caller's, or a refinement of the caller's.
    pub fn is_path_given(&self) -> bool {
        self.is_path_given
    }

    /// The length of the best path, or `usize::MAX` if there is none.
    pub fn incumbent_length(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |best| best.length)
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    pub fn is_proven(&self) -> bool {
        self.incumbent_length() <= self.lower_bound
    }

    /// Whether the path is proven, and is the shortest path that the caller asked for.
    pub fn is_finished(&self) -> bool {
        self.is_proven() && !self.needs_ordering
    }

    /// Keeps the run from finishing until [`Self::set_ordered_path`] is called.
    pub fn require_ordering(&mut self, is_required: bool) {
        self.needs_ordering = is_required;
    }

    /// Replaces a proven path with the first shortest path in the caller's move order.
    pub fn set_ordered_path(&mut self, moves: Vec<Move>) {
        self.assert_solves(&moves);
        let best = Incumbent { moves, length: self.lower_bound, algorithm: Algorithm::IdaStar };
        (self.best, self.needs_ordering) = (Some(best), false);
    }

    pub fn explored(&self) -> u64 {
        self.explored
    }

    pub fn record_stop(&mut self, limit: Limit) {
        self.last_limit = Some(limit);
    }

    /// The limit that kept the best path from being proven, if any search was stopped. A
    /// reproducible run instead reports any limit that made it irreproducible, even after a proof.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.reported_limit(self.last_limit.filter(|_| !self.is_finished()))
    }

    /// Converts the limit that stopped a proof into the limit that a reply reports.
    pub fn reported_limit(&self, limit: Option<Limit>) -> Option<Limit> {
        // The cap on stored states is the same on every machine, so a reproducible run that reached
        // that cap also reports `States`.
        let limit = if self.is_reproducible() { limit.and(Some(Limit::States)) } else { limit };
        self.task.other_limit().or(limit)
    }

    pub fn trace(&self) -> Option<&[Expansion]> {
        self.trace.as_deref()
    }

    /// Keeps a path if it is the shortest so far. A path that is offered before any search begins
    /// counts as given by the caller.
    pub fn offer(&mut self, moves: Vec<Move>) {
        let length = self.puzzle.length_of(&moves);
        if length < self.incumbent_length() {
            self.assert_solves(&moves);
            self.best = Some(Incumbent { moves, length, algorithm: self.current_algorithm });
            self.is_path_given = self.current_algorithm == Algorithm::Given;
            self.after_improvement();
        }
    }

    /// Offers a shortened version of the best path. Unlike [`Self::offer`], this leaves
    /// [`Self::is_path_given`] unchanged.
    pub fn offer_refinement(&mut self, moves: Vec<Move>) {
        let is_path_given = self.is_path_given;
        self.offer(moves);
        self.is_path_given = is_path_given;
    }

    /// Records a shortest path from a full table. Unlike [`Self::offer`], this does not replay the
    /// path, because that would take as long as the lookup.
    pub fn set_table_answer(&mut self, moves: Vec<Move>, explored: u64) {
        let length = self.puzzle.length_of(&moves);
        self.raise_bound(length);
        self.table_explored = Some(explored);
        if length < self.incumbent_length() {
            self.best = Some(Incumbent { moves, length, algorithm: self.current_algorithm });
            self.after_improvement();
        }
    }

    /// Panics unless the moves reach the goal, because a failed request is better than a wrong
    /// answer.
    pub fn assert_solves(&self, moves: &[Move]) {
        assert!(
            self.puzzle.is_solved_by(moves),
            "the path of {} misses the goal",
            self.current_algorithm
        );
    }

    pub fn raise_bound(&mut self, bound: usize) {
        if bound > self.lower_bound {
            self.lower_bound = bound;
            self.after_improvement();
        }
    }

    fn after_improvement(&self) {
        // A lower bound above a known path can only come from a bug, and would make a reply claim a
        // false proof.
        let (bound, length) = (self.lower_bound, self.incumbent_length());
        assert!(bound <= length, "the lower bound {bound} exceeds a path of length {length}");
        self.report_progress();
    }

    /// Replaces the counters, for a search that counts by its own conventions or must not count its
    /// restarts.
    pub fn set_counters(
        &mut self,
        explored: u64,
        stats: Option<Stats>,
        trace: Option<Vec<Expansion>>,
    ) {
        (self.explored, self.stats, self.trace) = (explored, stats.map(Box::new), trace);
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.task.use_states(self.explored);
        self.resources.totals.count_explored(self.explored);
    }
}
