//! Where many boards fit the goal, puts the searches for a single goal to work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::Plan;
use super::{Method, Solver};
use crate::limits::{Aim, Limit};
use crate::puzzle::Puzzle;
use crate::search::{Algorithm, Run, idastar, matching};

impl Solver {
    /// Solves for one board that fits. A proof there says nothing of the others.
    pub(super) fn solve_matched(
        &self,
        algorithm: Algorithm,
        run: &mut Run<'_>,
    ) -> Result<(), Limit> {
        if algorithm != Algorithm::Reduction {
            run.check()?;
        }
        let puzzle = run.puzzle();
        let nearby = (puzzle.ending_at(matching::nearby_goal(puzzle)), None);
        // A caller's path can be shortened only on the way to its own end.
        let given = run.path().filter(|_| run.is_path_given()).and_then(|moves| {
            Some((puzzle.ending_at(puzzle.start().after(moves)?), Some(moves.to_vec())))
        });
        let choices = given.into_iter().chain([nearby]);
        let (matched, path) = choices.min_by_key(|it| idastar::estimate(&it.0)).expect("one is");

        let plan = Plan::new(&matched, &Method { algorithm, ..Method::default() });
        let plan = plan.expect("it can be reached, and these algorithms take any size");
        let bound = run.lower_bound();
        run.delegate(&matched, |part| {
            part.raise_bound(bound);
            path.into_iter().for_each(|moves| part.offer(moves));
            self.advance(part, &plan, |_| true)
        })
    }

    /// IDA* towards all of them at once: the next pass is for whichever could still be nearest.
    pub(super) fn prove_each_goal(&self, run: &mut Run<'_>) -> Result<(), Limit> {
        let (puzzle, mut lease) = (run.puzzle(), run.lease());
        run.check()?;
        run.wait_for_memory(&mut lease, puzzle.goals() * (96 + 2 * puzzle.size().cells()))?;
        let mut goals = Vec::new();
        puzzle.for_each_goal(|goal| goals.push(goal.clone()));

        let mut bounds = BinaryHeap::new();
        for (index, goal) in goals.iter().enumerate() {
            bounds.push(Reverse((idastar::estimate(&puzzle.ending_at(goal.clone())), index)));
            run.check()?;
        }
        while let Some(Reverse((length, index))) = bounds.pop() {
            run.raise_bound(length);
            if !run.is_proven() {
                self.pass(&puzzle.ending_at(goals[index].clone()), length, run)?;
            }
            if run.is_proven() {
                break;
            }
            bounds.push(Reverse((length + 2, index)));
        }
        Ok(())
    }

    /// Offers a path of `length` moves to one goal, if there is one. There is none shorter.
    fn pass(&self, to_one: &Puzzle, length: usize, run: &mut Run<'_>) -> Result<(), Limit> {
        run.check()?;
        run.delegate(to_one, |part| {
            let found = self.with_best_search(part, |search, part| match search.estimate() {
                estimate if estimate > length => Ok(None),
                _ => search.first_path(length, part),
            })?;
            part.hand_to(Algorithm::IdaStar, Aim::Prove);
            part.raise_bound(length);
            found.into_iter().for_each(|moves| part.offer(moves));
            Ok(())
        })
    }
}
