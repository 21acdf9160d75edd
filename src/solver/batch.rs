//! Many puzzles under one budget: first a path for each, then rounds that share out what is left.

use std::time::{Duration, Instant};

use super::plan::{Effort, NARROW_BEAM, Plan, Step};
use super::{Method, SolveError, Solver, conclude};
use crate::limits::{Aim, Budget, Limit};
use crate::puzzle::Puzzle;
use crate::search::{Run, Solution};

/// How long after the deadline puzzles still get a first path, as each would on its own.
const GRACE: Duration = Duration::from_millis(40);
/// With less than this for each proof, some may not get their turn.
const AMPLE_FOR_A_PROOF: Duration = Duration::from_millis(20);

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

        let mut open = Vec::from_iter(tasks.iter_mut().flatten().filter(|task| task.is_open()));
        self.shorten_if_crowded(&mut open, budget);
        // Proofs end early as a rule and pass on their time, so they go first, from the easiest.
        open.sort_by_key(|Task { run, plan, .. }| {
            (run.path().is_some(), !plan.counts_on_a_proof(), run.lower_bound())
        });
        while !open.is_empty() && !budget.remaining().is_zero() {
            self.share_out(&mut open, budget);
            open.retain(|task| task.is_open());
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

    /// If the proofs might take all of the time, a narrow beam for each path gains more before them.
    fn shorten_if_crowded(&self, open: &mut [&mut Task<'_>], budget: &Budget) {
        let proofs = open.iter().filter(|task| task.plan.counts_on_a_proof()).count() as u32;
        if budget.remaining() >= AMPLE_FOR_A_PROOF * proofs {
            return;
        }
        let for_a_large_board = budget.remaining() / 5 / (open.len() as u32 - proofs).max(1);
        open.sort_by_key(|task| task.plan.counts_on_a_proof());
        for Task { run, plan, .. } in open.iter_mut().map(|task| &mut **task) {
            let time = if plan.counts_on_a_proof() { NARROW_BEAM } else { for_a_large_board };
            let is_beam =
                |step: &Step| step.effort() == Effort::Search && step.aim() == Aim::Improve;
            // However this ends, the task stays open.
            let _ = run.within(time, |run| self.advance(run, plan, is_beam));
        }
    }

    /// Gives each task a share of what is left when its turn comes.
    fn share_out(&self, open: &mut [&mut Task<'_>], budget: &Budget) {
        for (left, task) in (1..=open.len()).rev().zip(open) {
            let Task { run, plan, outcome } = &mut **task;
            let even_share = 1.0 / left as f64;
            // A proof that is cut short has little to show, so a hard one may take more.
            let share = if plan.counts_on_a_proof() { even_share.sqrt() } else { even_share };
            *outcome = run.check().and_then(|()| {
                run.within(budget.remaining().mul_f64(share), |run| {
                    self.advance(run, plan, |step| step.effort() == Effort::Search)
                })
            });
        }
    }
}

impl Task<'_> {
    /// Whether more time could help.
    fn is_open(&self) -> bool {
        self.outcome == Err(Limit::Time) && !self.run.is_proven()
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
