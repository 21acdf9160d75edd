//! The work on one puzzle. Searches come and go, and the run keeps what they have established, so
//! it can be put down after any of them and taken up again.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::{Algorithm, Expansion, Solution, Stats, Usage};
use crate::limits::{Aim, Budget, Cores, Lease, Limit, Memory, Purpose};
use crate::puzzle::{Move, Puzzle};

/// States between two looks at the clock: tens of microseconds of work.
const POLL_INTERVAL: u64 = 1024;

/// What all runs of a solver share.
pub(crate) struct Commons {
    pub memory: Arc<Memory>,
    pub cores: Cores,
    pub usage: Usage,
}

pub(crate) struct Run<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    commons: &'a Commons,

    best: Option<(Vec<Move>, Algorithm)>,
    is_path_given: bool,
    /// No path is shorter than this.
    lower_bound: usize,
    explored: u64,
    /// What the table says that a search would have explored.
    recalled: Option<u64>,
    stats: Option<Box<Stats>>,
    trace: Option<Vec<Expansion>>,

    /// Who gets the credit for paths that are offered now.
    label: Algorithm,
    aim: Aim,
    /// How much of the budget the search at work must leave to later ones.
    spare: Duration,
    /// Whether the search at work should give way to a better one.
    is_outdated: Option<Box<dyn Fn() -> bool>>,
}

impl<'a> Run<'a> {
    /// The puzzle must be solvable.
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget, commons: &'a Commons) -> Self {
        Self {
            puzzle,
            budget,
            commons,
            best: None,
            is_path_given: false,
            lower_bound: 0,
            explored: 0,
            recalled: None,
            stats: None,
            trace: None,
            label: Algorithm::Given,
            aim: Aim::Prove,
            spare: Duration::ZERO,
            is_outdated: None,
        }
    }

    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    pub fn cores(&self) -> &'a Cores {
        &self.commons.cores
    }

    /// The answer, if there is a path. Usage counts it.
    pub fn solution(&mut self) -> Option<Solution> {
        let (moves, algorithm) = self.take_best()?;
        self.commons.usage.count_solution(algorithm);
        let explored = self.recalled.unwrap_or(self.explored);
        let (stats, trace) = (self.stats.take(), self.trace.take());
        Some(Solution { moves, algorithm, lower_bound: self.lower_bound, explored, stats, trace })
    }

    /// Lets `work` have a run of its own, from the same start to one of the boards that fit, in the
    /// same time. Its path counts as far as the first board on it that fits.
    pub fn delegate<T>(&mut self, to_one: &Puzzle, work: impl FnOnce(&mut Run<'_>) -> T) -> T {
        let mut part = Run::new(to_one, self.budget, self.commons);
        (part.aim, part.spare) = (self.aim, self.spare);
        let outcome = work(&mut part);
        self.explored += mem::take(&mut part.explored);
        if let Some((mut moves, label)) = part.take_best() {
            moves.truncate(self.puzzle.first_fit(&moves).expect("its end fits"));
            let own = mem::replace(&mut self.label, label);
            self.offer(moves);
            self.label = own;
        }
        outcome
    }

    fn take_best(&mut self) -> Option<(Vec<Move>, Algorithm)> {
        let (moves, algorithm) = self.best.take()?;
        // What IDA* has not proven comes from one of its beams, or was proven for one goal of many.
        let is_unproven = algorithm == Algorithm::IdaStar && moves.len() > self.lower_bound;
        let is_from_beam = is_unproven && !self.puzzle.has_many_goals();
        Some((moves, if is_from_beam { Algorithm::Beam } else { algorithm }))
    }
}

/// What is known.
impl Run<'_> {
    pub fn path(&self) -> Option<&[Move]> {
        self.best.as_ref().map(|(moves, _)| &moves[..])
    }

    /// Whether the best path is the caller's, or was amended from that.
    pub fn is_path_given(&self) -> bool {
        self.is_path_given
    }

    /// The length that a new path must be below to be of use.
    pub fn to_beat(&self) -> usize {
        self.path().map_or(usize::MAX, <[Move]>::len)
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    pub fn is_proven(&self) -> bool {
        self.to_beat() <= self.lower_bound
    }

    pub fn explored(&self) -> u64 {
        self.explored
    }

    pub fn trace(&self) -> Option<&[Expansion]> {
        self.trace.as_deref()
    }

    /// Keeps a path if it is the shortest so far. Before any search, it counts as given.
    pub fn offer(&mut self, moves: Vec<Move>) {
        if moves.len() < self.to_beat() {
            self.replay(&moves);
            self.best = Some((moves, self.label));
            self.is_path_given = self.label == Algorithm::Given;
        }
    }

    /// Offers the best path with some of its pieces changed.
    pub fn amend(&mut self, moves: Vec<Move>) {
        let is_path_given = self.is_path_given;
        self.offer(moves);
        self.is_path_given = is_path_given;
    }

    /// Takes the table's answer, without the replay that would double its time.
    pub fn recall(&mut self, moves: Vec<Move>, explored: u64) {
        self.raise_bound(moves.len());
        self.recalled = Some(explored);
        if moves.len() < self.to_beat() {
            self.best = Some((moves, self.label));
        }
    }

    /// Panics unless the moves reach the goal, since a loud failure is better than a wrong answer.
    pub fn replay(&self, moves: &[Move]) {
        assert!(self.puzzle.is_solved_by(moves), "the path of {} misses the goal", self.label);
    }

    pub fn raise_bound(&mut self, bound: usize) {
        self.lower_bound = self.lower_bound.max(bound);
    }

    /// For a search that counts by rules of its own, and leaves out its false starts.
    pub fn report(&mut self, explored: u64, stats: Option<Stats>, trace: Option<Vec<Expansion>>) {
        (self.explored, self.stats, self.trace) = (explored, stats.map(Box::new), trace);
    }
}

/// What may be spent.
impl Run<'_> {
    /// Says who is at work from now on, and to what end.
    pub fn hand_to(&mut self, label: Algorithm, aim: Aim) {
        (self.label, self.aim) = (label, aim);
    }

    /// Gives `search` only the first `time` of what remains.
    pub fn within<T>(&mut self, time: Duration, search: impl FnOnce(&mut Self) -> T) -> T {
        let spare = self.budget.remaining().saturating_sub(time).max(self.spare);
        let outer = mem::replace(&mut self.spare, spare);
        let outcome = search(self);
        self.spare = outer;
        outcome
    }

    /// Ends the time of `search` early, once it `is_outdated`.
    pub fn until<T>(
        &mut self,
        is_outdated: impl Fn() -> bool + 'static,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.is_outdated.replace(Box::new(is_outdated));
        let outcome = search(self);
        self.is_outdated = outer;
        outcome
    }

    pub fn remaining(&self) -> Duration {
        self.budget.remaining().saturating_sub(self.spare)
    }

    /// Lets others have their turn, and fails if the time is up.
    pub fn check(&self) -> Result<(), Limit> {
        self.budget.check(self.aim, self.spare)?;
        if self.is_outdated.as_ref().is_some_and(|it| it()) { Err(Limit::Time) } else { Ok(()) }
    }

    /// Counts expanded states and, now and then, [checks](Self::check).
    pub fn expand(&mut self, states: usize) -> Result<(), Limit> {
        self.explored += states as u64;
        if self.explored % POLL_INTERVAL < states as u64 { self.check() } else { Ok(()) }
    }

    /// For memory that a search fails without.
    pub fn lease(&self) -> Lease {
        self.commons.memory.lease(Purpose::Searches)
    }

    /// For memory that a search can do without.
    pub fn spare_lease(&self) -> Lease {
        self.commons.memory.lease(Purpose::Beams)
    }

    /// Waits until the lease holds `bytes`. If the time ends first, it was memory that ran out.
    pub fn wait_for_memory(&self, lease: &mut Lease, bytes: usize) -> Result<(), Limit> {
        let outcome = self.wait_for(|| lease.fit(bytes).ok());
        outcome.map_err(|limit| if limit == Limit::Time { Limit::Memory } else { limit })
    }

    pub fn wait_for<T>(&self, poll: impl FnMut() -> Option<T>) -> Result<T, Limit> {
        self.budget.wait_for(self.spare, poll)
    }

    pub fn wait_for_tables<T>(&self, poll: impl FnMut() -> Option<T>) -> Result<T, Limit> {
        self.budget.wait_for_tables(self.spare, poll)
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.commons.usage.count_explored(self.explored);
    }
}
