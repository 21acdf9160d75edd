//! Many puzzles under one budget: first a path for each, then what is left goes where it helps most.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::plan::{Effort, Engine, NARROW_BEAM, Plan, Step};
use super::{Method, SolveError, Solver, conclude};
use crate::limits::{Aim, Budget, Limit};
use crate::puzzle::Puzzle;
use crate::search::{Run, Solution};

/// How long after the deadline puzzles still get a first path, as each would on its own.
const GRACE: Duration = Duration::from_millis(40);
/// About what the reduction takes on a small board.
const REDUCTION: Duration = Duration::from_micros(50);
/// With less time than this for a large board, a short try at a proof would mostly be its set-up.
const WORTH_A_TRY: Duration = Duration::from_millis(10);

struct Task<'a> {
    solver: &'a Solver,
    run: Run<'a>,
    plan: Plan,
    /// How much longer the first paths of all tasks may be together.
    moves_left: &'a Cell<usize>,
    /// Why it will get no more time. Until then, it is open.
    end: Option<Result<(), Limit>>,
}

impl Solver {
    /// An answer for each puzzle. Once the paths come to `max_moves`, only the table gives more.
    pub(crate) fn solve_all<'a>(
        &self,
        puzzles: impl Iterator<Item = (&'a Puzzle, &'a Method)>,
        max_moves: usize,
        budget: &Budget,
    ) -> Vec<Result<Solution, SolveError>> {
        let for_glances = (budget.remaining() + GRACE) / 10;
        let mut first_paths = FirstPaths { budget, for_glances };
        let moves_left = &Cell::new(max_moves);
        let mut tasks = Vec::from_iter(puzzles.map(|(puzzle, method)| {
            let plan = Plan::new(puzzle, method)?;
            let run = self.start(puzzle, method.known_path.as_deref(), budget);
            let mut task = Task { solver: self, run, plan, moves_left, end: None };
            first_paths.find(&mut task);
            Ok(task)
        }));

        let open = tasks.iter_mut().flatten().filter(|task| task.is_open());
        let (mut proofs, mut large): (Vec<_>, Vec<_>) =
            open.partition(|task| task.plan.counts_on_a_proof());
        proofs.sort_by_key(|task| (task.run.path().is_some(), task.run.lower_bound()));
        let for_large = if large.is_empty() { Duration::ZERO } else { budget.remaining() / 5 };

        // Proofs end early as a rule and pass on their time, so they go first, from the easiest.
        try_proofs(&mut proofs, for_large, budget);
        if !proofs.is_empty() {
            // They could take all of the time, and a little of it does more for the paths.
            let each = for_large / large.len().max(1) as u32;
            large.iter_mut().for_each(|task| task.try_for(each, Aim::Improve));
            proofs.iter_mut().for_each(|task| task.try_for(NARROW_BEAM, Aim::Improve));
        }
        proofs.append(&mut large);
        share_out(proofs, budget);

        let answer =
            |mut task: Task<'_>| conclude(&mut task.run, &task.plan, task.end.unwrap_or(Ok(())));
        tasks.into_iter().map(|task| task.and_then(answer)).collect()
    }
}

struct FirstPaths<'a> {
    budget: &'a Budget,
    /// A glance proves an easy board sooner than the reduction solves it. This is the time that
    /// may yet be lost on boards that are not easy.
    for_glances: Duration,
}

impl FirstPaths<'_> {
    fn find(&mut self, task: &mut Task<'_>) {
        let effort = task.plan.effort();
        if effort > Effort::Instant {
            task.end = self.refusal(task).map(Err);
        }
        if effort == Effort::Search && task.is_open() && !self.for_glances.is_zero() {
            let started = Instant::now();
            let _ = task.take(Duration::ZERO, |step| step.engine == Engine::IdaStar);
            let saved = if task.run.is_proven() { REDUCTION } else { Duration::ZERO };
            self.for_glances = (self.for_glances + saved).saturating_sub(started.elapsed());
        }
        if task.is_open() {
            let is_brief = |step: &Step| step.effort() < Effort::Search;
            let _ = task.counting(|solver, run, plan| solver.advance(run, plan, is_brief));
            task.end = (effort < Effort::Search).then_some(Ok(()));
        }
    }

    fn refusal(&self, task: &Task<'_>) -> Option<Limit> {
        match task.run.check() {
            _ if task.moves_left.get() == 0 => Some(Limit::Memory),
            Err(Limit::Time) if Instant::now() < self.budget.deadline() + GRACE => None,
            checked => checked.err(),
        }
    }
}

/// Tries each in turn, and keeps those that are still open. It stops in time for `spare`, and for a
/// narrow beam on each of the rest as far as half of the time allows.
fn try_proofs(tasks: &mut Vec<&mut Task<'_>>, spare: Duration, budget: &Budget) {
    let half = budget.remaining() / 2;
    let mut paths = tasks.iter().filter(|task| task.run.path().is_some()).count() as u32;
    for (left, task) in (1..=tasks.len()).rev().zip(&mut *tasks) {
        // A beam overruns its time by up to half.
        let for_beams = half.min(NARROW_BEAM * paths * 3 / 2);
        let time = budget.remaining().saturating_sub(spare + for_beams);
        if time.is_zero() {
            break;
        }
        let had_path = task.run.path().is_some();
        task.try_for(task.share(time, left), Aim::Prove);
        paths -= u32::from(had_path && !task.is_open());
    }
    tasks.retain(|task| task.is_open());
}

/// Gives each task its whole plan, round after round, until all are done or the time is up.
fn share_out(mut tasks: Vec<&mut Task<'_>>, budget: &Budget) {
    while !tasks.is_empty() {
        for (left, task) in (1..=tasks.len()).rev().zip(&mut tasks) {
            let time = budget.remaining();
            if time.is_zero() {
                return;
            }
            let time = task.share(time, left);
            let outcome = task.take(time, |step| {
                step.effort() == Effort::Search && (time >= WORTH_A_TRY || !step.is_a_short_try())
            });
            task.end = Some(outcome).filter(|&outcome| outcome != Err(Limit::Time));
        }
        tasks.retain(|task| task.is_open());
    }
}

impl Task<'_> {
    fn is_open(&self) -> bool {
        self.end.is_none() && !self.run.is_proven()
    }

    /// Its part of `time`, as the first of so many.
    fn share(&self, time: Duration, tasks: usize) -> Duration {
        let even = 1.0 / tasks as f64;
        // A proof that is cut short has little to show, so a hard one may take more.
        time.mul_f64(if self.plan.counts_on_a_proof() { even.sqrt() } else { even })
    }

    /// Runs only the searches with that aim.
    fn try_for(&mut self, time: Duration, aim: Aim) {
        let outcome = self.take(time, |step| step.effort() == Effort::Search && step.aim() == aim);
        // More time would not bring more memory.
        self.end = Some(outcome).filter(|&outcome| outcome == Err(Limit::Memory));
    }

    fn take(&mut self, time: Duration, wanted: impl Fn(&Step) -> bool) -> Result<(), Limit> {
        if self.run.path().is_none() && self.moves_left.get() == 0 {
            return Err(Limit::Memory);
        }
        // A search that ends before its first poll would never let others have their turn.
        let _ = self.run.check();
        self.counting(|solver, run, plan| run.within(time, |run| solver.advance(run, plan, wanted)))
    }

    /// Takes the path from the moves that are left, if `work` finds the first.
    fn counting<T>(&mut self, work: impl FnOnce(&Solver, &mut Run<'_>, &Plan) -> T) -> T {
        let had_path = self.run.path().is_some();
        let outcome = work(self.solver, &mut self.run, &self.plan);
        let first_path = self.run.path().filter(|_| !had_path).map_or(0, <[_]>::len);
        self.moves_left.update(|left| left.saturating_sub(first_path));
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;
    use crate::search::Algorithm;
    use crate::solver::tests::{SOLVER, solve};

    fn solve_all(
        puzzles: &[(Puzzle, Algorithm)],
        max_moves: usize,
        millis: u64,
    ) -> Vec<Result<Solution, SolveError>> {
        let methods =
            puzzles.iter().map(|&(_, algorithm)| Method { algorithm, ..Method::default() });
        let methods: Vec<_> = methods.collect();
        let budget = Budget::new(Some(Duration::from_millis(millis)));
        SOLVER.solve_all(puzzles.iter().map(|(puzzle, _)| puzzle).zip(&methods), max_moves, &budget)
    }

    #[test]
    fn a_hopeless_search_takes_no_path_from_the_puzzles_behind_it() {
        let mut random = Random::new(1);
        let mut puzzles = vec![(random.puzzle(8, 8), Algorithm::IdaStar)];
        puzzles.extend((0..50).map(|_| (random.puzzle(5, 5), Algorithm::Auto)));
        let outcomes = solve_all(&puzzles, usize::MAX, 1000);
        assert!(matches!(outcomes[0], Err(SolveError::SearchLimit { limit: Limit::Time, .. })));
        for ((puzzle, _), outcome) in puzzles.iter().zip(&outcomes).skip(1) {
            assert!(puzzle.is_solved_by(outcome.as_ref().unwrap().moves()));
        }
    }

    #[test]
    fn with_time_enough_all_are_proven_and_it_ends_early() {
        let mut random = Random::new(2);
        let algorithms = [Algorithm::Auto, Algorithm::IdaStar].into_iter().cycle();
        let puzzles = Vec::from_iter(algorithms.take(40).map(|it| (random.puzzle(3, 4), it)));
        for ((puzzle, _), outcome) in puzzles.iter().zip(solve_all(&puzzles, usize::MAX, 1 << 30)) {
            let (solution, alone) = (outcome.unwrap(), solve(puzzle, Algorithm::IdaStar));
            assert!(solution.is_optimal() && solution.lower_bound() == alone.lower_bound());
        }
    }

    #[test]
    fn an_easy_board_gets_its_shortest_path_first() {
        let solved = Puzzle::solved(Random::new(4).puzzle(6, 6).goal().clone());
        let easy = solved.starting_at(Random::new(4).walk(solved.goal(), 16));
        assert!(!solve(&easy, Algorithm::Reduction).is_optimal());
        let mut first_paths =
            FirstPaths { budget: &Budget::new(Some(Budget::MAX)), for_glances: GRACE };
        let plan = Plan::new(&easy, &Method::default()).unwrap();
        let run = SOLVER.start(&easy, None, first_paths.budget);
        let mut task = Task { solver: &SOLVER, run, plan, moves_left: &Cell::new(99), end: None };
        first_paths.find(&mut task);
        assert!(task.run.is_proven());
    }

    #[test]
    fn beyond_the_most_moves_only_the_table_answers() {
        let mut random = Random::new(3);
        let puzzles = [(5, Algorithm::Reduction), (5, Algorithm::Auto), (3, Algorithm::Auto)]
            .map(|(side, algorithm)| (random.puzzle(side, side), algorithm));
        assert!(matches!(
            solve_all(&puzzles, 10, 1 << 30)[..],
            [Ok(_), Err(SolveError::SearchLimit { limit: Limit::Memory, .. }), Ok(_)]
        ));
    }
}
