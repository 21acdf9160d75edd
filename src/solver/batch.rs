//! Many puzzles under one budget: first a path for each, then rounds that share out what is left.

use std::time::{Duration, Instant};

use super::plan::{Effort, Plan};
use super::{Method, SolveError, Solver, conclude};
use crate::limits::{Budget, Limit};
use crate::puzzle::Puzzle;
use crate::search::{Run, Solution};

/// How long after the deadline puzzles still get a first path, as each would on its own.
const GRACE: Duration = Duration::from_millis(40);

struct Task<'a> {
    run: Run<'a>,
    plan: Plan,
    outcome: Result<(), Limit>,
}

impl Solver {
    /// An answer for each puzzle. Once the paths come to `max_moves`, only the table gives more.
    pub(crate) fn solve_all<'a>(
        &self,
        puzzles: impl Iterator<Item = (&'a Puzzle, &'a Method)>,
        max_moves: usize,
        budget: &Budget,
    ) -> Vec<Result<Solution, SolveError>> {
        let mut moves = 0;
        let mut tasks = Vec::from_iter(puzzles.map(|(puzzle, method)| {
            let plan = Plan::new(puzzle, method)?;
            let run = self.start(puzzle, method.known_path.as_deref(), budget);
            let mut task = Task { run, plan, outcome: Ok(()) };
            self.find_first_path(&mut task, moves < max_moves, budget);
            moves += task.run.path().map_or(0, <[_]>::len);
            Ok(task)
        }));

        let mut open = Vec::from_iter(tasks.iter_mut().flatten());
        // Those with no path yet come first. Then the easy ones, which pass on the time they leave.
        open.sort_by_key(|task| task.run.path().map(|_| task.run.lower_bound()));
        while !budget.remaining().is_zero() {
            open.retain(|task| task.outcome == Err(Limit::Time) && !task.run.is_proven());
            if open.is_empty() {
                break;
            }
            self.share_out(&mut open, budget);
        }
        tasks
            .into_iter()
            .map(|task| task.and_then(|mut it| conclude(&mut it.run, it.outcome)))
            .collect()
    }

    /// Takes the steps that need no budget. `Limit::Time` then marks a task that could use some.
    fn find_first_path(&self, task: &mut Task<'_>, has_room: bool, budget: &Budget) {
        let Task { run, plan, outcome } = task;
        if plan.steps.iter().any(|step| step.effort() > Effort::Instant) {
            *outcome = match run.check() {
                _ if !has_room => Err(Limit::Memory),
                Err(Limit::Time) if Instant::now() < budget.deadline() + GRACE => Ok(()),
                checked => checked,
            };
        }
        if outcome.is_ok() {
            *outcome = self.advance(run, plan, |step| step.effort() < Effort::Search);
            if plan.steps.iter().any(|step| step.effort() == Effort::Search) {
                *outcome = Err(Limit::Time);
            }
        }
    }

    /// Gives each task an even share of what is left when its turn comes.
    fn share_out(&self, open: &mut [&mut Task<'_>], budget: &Budget) {
        for (left, task) in (1..=open.len()).rev().zip(open) {
            let Task { run, plan, outcome } = &mut **task;
            if let Err(limit) = run.check() {
                *outcome = Err(limit);
                continue;
            }
            // An exact search that is cut short has nothing at all, so it may take more.
            let share = (left as f64).powf(if run.path().is_some() { -1.0 } else { -0.5 });
            *outcome = run.within(budget.remaining().mul_f64(share), |run| {
                self.advance(run, plan, |step| step.effort() == Effort::Search)
            });
        }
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
