//! Solves many puzzles under one budget. The planner shares a time limit among them, whereas a
//! state limit applies to each puzzle.

use std::time::Duration;

use super::plan::{Batch, Job, Plan, is_too_late_for_first_path};
use super::{Method, SolveError, Solver, into_result};
use crate::limits::{Activity, Limit, Task};
use crate::puzzle::Puzzle;
use crate::search::{Run, Solution};

impl Solver {
    /// Returns a result for each puzzle. Once the puzzles' first paths have `max_moves` moves in
    /// total, the remaining puzzles fail unless a full table answers them.
    pub(crate) fn solve_all<'a>(
        &self,
        puzzles: impl Iterator<Item = (&'a Puzzle, &'a Method)>,
        max_moves: usize,
        task: &Task<'_>,
    ) -> Vec<Result<Solution, SolveError>> {
        if task.budget.max_states().is_some() {
            return self.solve_one_by_one(puzzles, max_moves, task);
        }
        let mut jobs = Vec::from_iter(puzzles.map(|(puzzle, method)| {
            let plan = Plan::new(puzzle, method)?;
            let mut run = self.new_run(puzzle, method.known_path.as_deref(), task);
            run.require_ordering(plan.needs_ordering);
            Ok(Job { run, plan, result: None })
        }));
        let run_steps = &|run: &mut Run<'_>, plan: &_, roles: &_| self.run_steps(run, plan, roles);
        let mut batch = Batch { run_steps, budget: &task.budget, move_quota: max_moves };
        batch.solve(jobs.iter_mut().flatten().collect());

        // A job without a result was still waiting for more time.
        let unfinished =
            Err(if task.budget.is_cancelled() { Limit::Cancelled } else { Limit::Time });
        let answer = |mut job: Job<'_>| {
            let outcome = job.result.unwrap_or(unfinished);
            if let Err(limit) = outcome {
                job.run.record_stop(limit);
            }
            into_result(&mut job.run, &job.plan, outcome)
        };
        jobs.into_iter().map(|job| job.and_then(answer)).collect()
    }

    /// Gives each puzzle the result that it would get in a request of its own.
    fn solve_one_by_one<'a>(
        &self,
        puzzles: impl Iterator<Item = (&'a Puzzle, &'a Method)>,
        mut move_quota: usize,
        task: &Task<'_>,
    ) -> Vec<Result<Solution, SolveError>> {
        let solve = |(puzzle, method)| {
            task.yield_now(Activity::Required);
            let reached_limit = if is_too_late_for_first_path(&task.budget) {
                task.budget.check(Duration::ZERO).err()
            } else {
                (move_quota == 0).then_some(Limit::Memory)
            };
            if let Some(limit) = reached_limit
                && !Plan::new(puzzle, method)?.is_table_answer()
            {
                return Err(SolveError::skipped(limit));
            }
            task.start_next_board();
            let solution = self.solve_with_task(puzzle, method, task)?;
            move_quota = move_quota.saturating_sub(solution.moves().len());
            Ok(solution)
        };
        puzzles.map(solve).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::Budget;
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
        let task = SOLVER.task(Budget::new(Some(Duration::from_millis(millis))));
        SOLVER.solve_all(puzzles.iter().map(|(puzzle, _)| puzzle).zip(&methods), max_moves, &task)
    }

    #[test]
    fn a_search_that_cannot_finish_does_not_starve_later_puzzles() {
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
    fn with_enough_time_every_puzzle_is_proven() {
        let mut random = Random::new(2);
        let algorithms = [Algorithm::Auto, Algorithm::IdaStar].into_iter().cycle();
        let puzzles =
            Vec::from_iter(algorithms.take(40).map(|algorithm| (random.puzzle(3, 4), algorithm)));
        for ((puzzle, _), outcome) in puzzles.iter().zip(solve_all(&puzzles, usize::MAX, 1 << 30)) {
            let (solution, alone) = (outcome.unwrap(), solve(puzzle, Algorithm::IdaStar));
            assert!(solution.is_optimal() && solution.lower_bound() == alone.lower_bound());
        }
    }

    #[test]
    fn the_first_path_of_an_easy_board_is_a_shortest_path() {
        let solved = Puzzle::solved(Random::new(4).puzzle(6, 6).goal().clone());
        let easy = solved.starting_at(Random::new(4).walk(solved.goal(), 16));
        assert!(!solve(&easy, Algorithm::Reduction).is_optimal());
        // The second puzzle gets a path only if the first path has no more than 16 moves.
        let puzzles = [(easy.clone(), Algorithm::Auto), (easy, Algorithm::Reduction)];
        assert!(solve_all(&puzzles, 17, 1 << 30).iter().all(Result::is_ok));
    }

    #[test]
    fn after_the_move_limit_only_table_answers_are_given() {
        let mut random = Random::new(3);
        let puzzles = [(5, Algorithm::Reduction), (5, Algorithm::Auto), (3, Algorithm::Auto)]
            .map(|(side, algorithm)| (random.puzzle(side, side), algorithm));
        assert!(matches!(
            solve_all(&puzzles, 10, 1 << 30)[..],
            [Ok(_), Err(SolveError::SearchLimit { limit: Limit::Memory, .. }), Ok(_)]
        ));
    }
}
