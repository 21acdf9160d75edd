//! Finds a board at a given distance by a random walk, whose true distance IDA* measures.

use std::time::Duration;

use super::sampler::Walker;
use crate::limits::Limit;
use crate::puzzle::{Move, Push, Puzzle, inverse};
use crate::search::reduction::push_or_cancel;
use crate::search::{Run, idastar};
use crate::solver::plan::{MAX_RANDOM_WALK_MOVES, WalkPlan};
use crate::tables::{Demand, Lookup};

impl Walker<'_> {
    /// Waits for the pattern databases of a board of more than 16 cells, if the plan needs them.
    /// The default budget starts after this wait.
    pub(super) fn wait_for_databases(&self, run: &mut Run<'_>, time_for_constructing: Duration) {
        if !self.plan.needs_large_databases || run.is_reproducible() {
            return;
        }
        let puzzle = run.puzzle();
        let get = |timeout| self.solver.databases.get(puzzle, Demand::Required, timeout);
        let is_done = |lookup: &Lookup| !matches!(lookup, Lookup::Building(_));
        run.task().budget.excluding_table_wait(|| {
            if let Some(share) = self.plan.database_share(run, time_for_constructing) {
                // If the wait times out, the walk is measured without the databases.
                let _ =
                    run.with_share(share, |run| run.wait(|time| Some(get(time)).filter(is_done)));
            }
        });
    }

    /// Follows a random walk from the goal to its first board that is `length` moves away. That
    /// board does not depend on the heuristic, or on which paths the searches happen to find.
    pub(super) fn measured_walk(&mut self, run: &mut Run<'_>) -> Result<Vec<Move>, Limit> {
        let solved = run.puzzle();
        let (mut board, mut last_push) = (solved.goal().clone(), None);
        // The shortest known path from the goal to `board`. Until it has `length` moves, the board
        // cannot be far enough, and needs no search.
        let mut path = Vec::new();
        for _ in 0..MAX_RANDOM_WALK_MOVES {
            if solved.length_of(&path) == self.plan.length {
                match self.shorter_path(&solved.starting_at(board.clone()), &path, run)? {
                    Some(shorter) => path = shorter,
                    None => return Ok(path),
                }
                run.check()?;
            }
            let push = self.random.push(&mut board, solved.metric(), last_push);
            push.steps().for_each(|step| push_or_cancel(&mut path, step));
            last_push = Some(push);
        }
        self.climb(Vec::new(), run)
    }

    /// Returns a shorter path from the goal to the puzzle's start, if there is one.
    fn shorter_path(
        &mut self,
        puzzle: &Puzzle,
        path: &[Move],
        run: &mut Run<'_>,
    ) -> Result<Option<Vec<Move>>, Limit> {
        run.with_sub_run(puzzle, |sub_run| {
            sub_run.offer(inverse(path));
            let length = sub_run.incumbent_length();
            let outcome = self.solver.prove(sub_run, &|search, sub_run| {
                idastar::find_shorter_than(length, search, sub_run)
            });
            self.farthest = self.farthest.max(sub_run.lower_bound());
            outcome.map(|()| {
                sub_run.path().filter(|_| sub_run.incumbent_length() < length).map(inverse)
            })
        })
    }

    /// Reaches distances that a random walk rarely reaches, by hill climbing from the end of the
    /// shortest path `start`. Once a board is at least `length` moves from the goal, its shortest
    /// path is cut to that length.
    pub(super) fn climb(
        &mut self,
        start: Vec<Move>,
        run: &mut Run<'_>,
    ) -> Result<Vec<Move>, Limit> {
        const MAX_WALKS: usize = 64;
        let WalkPlan { length, overshoot_divisor, .. } = self.plan;
        let solved = run.puzzle();
        let mut board = solved.goal().after(&start).expect("the path is legal");
        let (mut walks, mut distance) = (1, solved.length_of(&start));
        loop {
            // A small overshoot keeps the proofs cheap.
            let moves = length - distance + self.random.below(distance / overshoot_divisor + 2);
            // Far from the goal few walks increase the distance, so each round picks the best of
            // more walks.
            let candidates = (0..walks).map(|_| {
                solved.starting_at(self.random.walk_by_pushes(solved.metric(), &board, moves))
            });
            let candidate =
                candidates.max_by_key(idastar::heuristic_value).expect("there is a walk");
            walks = (2 * walks).min(MAX_WALKS);

            // Use the first shortest path in move order, so that the result depends only on the
            // seed.
            let path = run.with_sub_run(&candidate, |sub_run| {
                self.solver.prove(sub_run, &idastar::solve_in_order)?;
                Ok(inverse(sub_run.path().expect("a proven run has a path")))
            })?;
            let reached = solved.length_of(&path);
            if reached >= length {
                return Ok(solved
                    .metric()
                    .pushes(&path)
                    .take(length)
                    .flat_map(Push::steps)
                    .collect());
            }
            self.farthest = self.farthest.max(reached);
            // Accepting a board that is slightly nearer to the goal lets the walk escape a local
            // maximum.
            if reached + 2 >= distance {
                (board, distance) = (candidate.start().clone(), reached);
            }
            run.check()?;
        }
    }
}
