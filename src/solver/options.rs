//! The options of a call to the solver.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Method, Solver};
use crate::limits::{Budget, BudgetOptions, Progress, ProgressCallback, Task};
use crate::puzzle::{Metric, Move, MoveOrder, Puzzle};
use crate::search::{Algorithm, Heuristic, Ties};

/// How to solve a puzzle. The default is [`Algorithm::Auto`] with a budget of one second. On boards
/// of up to 16 cells, that second starts once the pattern databases are ready.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) method: Method,
    pub(super) metric: Metric,
    pub(super) wants_review: bool,
    budget: BudgetOptions,
    cancelled: Option<Arc<AtomicBool>>,
    on_progress: Option<ProgressCallback>,
}

impl Options {
    /// Sets the algorithm.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.method.algorithm = algorithm;
        self
    }

    /// Sets how the length of a path is counted. Every length and bound of an answer is then in
    /// that metric. [`SolveError::MetricUnsupported`](crate::SolveError::MetricUnsupported) names
    /// any other option that the metric does not support.
    ///
    /// ```
    /// use slidesolve::{Goal, Metric, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("123/045/786".parse()?, Goal::BlankLast);
    /// let solution = Solver::new().solve(&puzzle, &Options::default().metric(Metric::MultiTile))?;
    /// assert_eq!((solution.to_string(), solution.length()), ("rrd".into(), 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets how long a search may take, including any wait for tables.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.budget.timeout = Some(timeout);
        self
    }

    /// Limits the search by the number of states that it expands, instead of by time. One release
    /// then gives the same result on every machine, with any number of threads and any cache.
    ///
    /// The search waits for the tables that it needs. A [timeout](Self::timeout) is only a safety
    /// limit, and there is none by default. In a set of scrambles, the limit applies to each board.
    ///
    /// ```
    /// use slidesolve::{Goal, Limit, Options, Puzzle, Recipe, Size, Solver};
    ///
    /// let (solver, goal) = (Solver::new(), Goal::BlankLast.board(Size::new(6, 6)?));
    /// let start = solver.scramble(&Recipe::new(goal.clone(), 1), &Options::default())?;
    /// let puzzle = Puzzle::new(start.board().clone(), goal)?;
    ///
    /// let options = Options::default().max_states(50_000);
    /// let (first, second) = (solver.solve(&puzzle, &options)?, solver.solve(&puzzle, &options)?);
    /// assert_eq!(first.moves(), second.moves());
    /// assert_eq!((first.explored(), first.stopped_by()), (50_000, Some(Limit::States)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn max_states(mut self, states: u64) -> Self {
        self.budget.max_states = Some(states);
        self
    }

    /// Calls `callback` when the search starts, whenever its path or its lower bound improves, and
    /// about every 50 ms while it expands states. The callback runs on the caller's thread, and the
    /// search waits for it. A scramble reports no progress.
    ///
    /// ```
    /// use std::sync::mpsc;
    ///
    /// use slidesolve::{Goal, Options, Puzzle, Solver};
    ///
    /// let (sender, receiver) = mpsc::channel();
    /// let options = Options::default().on_progress(move |progress| {
    ///     let _ = sender.send((progress.lower_bound(), progress.moves().map(<[_]>::len)));
    /// });
    /// let puzzle = Puzzle::with_goal("0 3 2 1/4 7 6 5/8 11 9 10".parse()?, Goal::BlankLast);
    /// let length = Solver::new().solve(&puzzle, &options)?.moves().len();
    /// assert_eq!(receiver.try_iter().last(), Some((length, Some(length))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(ProgressCallback::new(callback)), ..self }
    }

    /// Sets the order in which a search tries the moves. [`Algorithm::Auto`], [`Algorithm::Bfs`]
    /// and [`Algorithm::IdaStar`] then find the first shortest path in that order. With any order
    /// other than `udlr`, `Auto` fails if it cannot prove a path.
    ///
    /// ```
    /// use slidesolve::{Goal, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("03/21".parse()?, Goal::BlankLast);
    /// let options = Options::default().order("rldu".parse()?);
    /// assert_eq!(Solver::new().solve(&puzzle, &options)?.to_string(), "rdlurd");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn order(mut self, order: MoveOrder) -> Self {
        self.method.order = Some(order);
        self
    }

    /// Starts from a known path to the goal. The solution is never longer than that path. Only
    /// [`Algorithm::Auto`] and [`Algorithm::Beam`] accept this option.
    ///
    /// ```
    /// use slidesolve::{Algorithm, Goal, Move, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("123/405/786".parse()?, Goal::BlankLast);
    /// let options = Options::default().known_path(Move::parse_path("rd")?);
    /// let solution = Solver::new().solve(&puzzle, &options)?;
    /// assert!(solution.is_optimal() && solution.algorithm() == Algorithm::Given);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn known_path(mut self, moves: impl Into<Vec<Move>>) -> Self {
        self.method.known_path = Some(moves.into());
        self
    }

    /// Sets the heuristic of [`Algorithm::Greedy`] and [`Algorithm::AStar`]. With
    /// [`Algorithm::IdaStar`], it selects the textbook search instead of the optimized one.
    #[must_use]
    pub fn heuristic(mut self, heuristic: Heuristic) -> Self {
        self.method.textbook.heuristic = Some(heuristic);
        self
    }

    /// Makes [`Algorithm::AStar`] order its nodes by g + `weight` × h, for a weight from 1 to 100.
    /// The path is then at most `weight` times as long as a shortest one.
    #[must_use]
    pub fn weight(mut self, weight: f64) -> Self {
        self.method.textbook.weight = Some(weight);
        self
    }

    /// Sets how [`Algorithm::Ucs`], [`Algorithm::Greedy`] and [`Algorithm::AStar`] break ties.
    #[must_use]
    pub fn ties(mut self, ties: Ties) -> Self {
        self.method.textbook.ties = Some(ties);
        self
    }

    /// Asks a textbook search for its counters, and turns [`Algorithm::Auto`] into
    /// [`Algorithm::Bfs`].
    ///
    /// ```
    /// use slidesolve::{Algorithm, Goal, Heuristic, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("136/502/478".parse()?, Goal::BlankLast);
    /// let options = Options::default().algorithm(Algorithm::AStar).stats().trace(5);
    /// let solution = Solver::new().solve(&puzzle, &options.heuristic(Heuristic::Misplaced))?;
    ///
    /// let (stats, trace) = (solution.stats().unwrap(), solution.trace().unwrap());
    /// assert_eq!((solution.explored(), stats.generated(), stats.max_frontier()), (18, 50, 16));
    /// assert_eq!((trace.len(), trace[0].h()), (5, stats.estimate(Heuristic::Misplaced)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn stats(mut self) -> Self {
        self.method.textbook.stats = true;
        self
    }

    /// Like [`stats`](Self::stats), but records the first expanded nodes. `expansions` may be at
    /// most 10,000.
    #[must_use]
    pub fn trace(mut self, expansions: usize) -> Self {
        self.method.textbook.trace = Some(expansions);
        self
    }

    /// Asks [`Solver::verify`] for a [review](crate::Verdict::review) of the moves.
    ///
    /// ```
    /// use slidesolve::{Goal, Move, Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::with_goal("123/405/786".parse()?, Goal::BlankLast);
    /// let moves = Move::parse_path("LR2D")?;
    /// let verdict = Solver::new().verify(&puzzle, &moves, &Options::default().review());
    /// let review = verdict.review().unwrap();
    /// assert_eq!((review.remaining(), review.wasted()), (&[2, 3, 2, 1, 0][..], &[0][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn review(self) -> Self {
        Self { wants_review: true, ..self }
    }

    /// Stops the search as soon as any thread sets the flag. The result is the same as at a
    /// deadline.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use std::{thread, time::Duration};
    ///
    /// use slidesolve::{Goal, Options, Puzzle, Recipe, Size, Solver};
    ///
    /// let (solver, goal) = (Solver::new(), Goal::BlankLast.board(Size::new(8, 8)?));
    /// let start = solver.scramble(&Recipe::new(goal.clone(), 1), &Options::default())?;
    /// let puzzle = Puzzle::new(start.board().clone(), goal)?;
    ///
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let options = Options::default().timeout(Duration::MAX).cancelled_by(Arc::clone(&stop));
    /// let search = thread::spawn(move || solver.solve(&puzzle, &options));
    /// stop.store(true, Ordering::Relaxed);
    /// assert!(!search.join().unwrap()?.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn cancelled_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// The caller's puzzle in the metric of these options.
    #[inline]
    pub(super) fn puzzle_with_metric<'a>(&self, puzzle: &'a Puzzle) -> Cow<'a, Puzzle> {
        match &self.metric {
            Metric::SingleTile => Cow::Borrowed(puzzle),
            metric => Cow::Owned(puzzle.clone().with_metric(metric.clone())),
        }
    }

    /// Creates the budget, which starts the clock.
    #[inline]
    pub(super) fn budget(&self) -> Budget {
        match self.cancelled.clone() {
            None => self.budget.start(),
            Some(flag) => self.budget.start().cancelled_by(move || flag.load(Ordering::Relaxed)),
        }
    }

    /// Runs `work` as a task that has this budget and reports its progress.
    #[inline]
    pub(super) fn with_task<T>(&self, solver: &Solver, work: impl FnOnce(&Task<'_>) -> T) -> T {
        let task = solver.task(self.budget());
        if let Some(callback) = &self.on_progress {
            task.report_progress_to(callback.clone());
        }
        work(&task)
    }
}
