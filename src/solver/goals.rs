//! Applies the single-goal searches to a puzzle whose goal set has many boards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Solver;
use super::plan::{Plan, Role};
use crate::limits::{Activity, Limit};
use crate::puzzle::{Board, Puzzle};
use crate::search::{Algorithm, Run, idastar, matching, with_state_memory};
use crate::tables::Demand;

impl Solver {
    /// Solves for one nearby board of the goal set. A shortest path to that board need not be a
    /// shortest path to the goal set.
    pub(super) fn solve_matched(
        &self,
        algorithm: Algorithm,
        plan: &Plan,
        run: &mut Run<'_>,
    ) -> Result<(), Limit> {
        let puzzle = run.puzzle();
        let nearby = (puzzle.ending_at(matching::nearby_goal(run)), None);
        if algorithm != Algorithm::Reduction {
            run.check()?;
        }
        // The caller's path can be shortened only as a path to the board on which it ends.
        let given = run.path().filter(|_| run.is_path_given()).and_then(|moves| {
            Some((puzzle.ending_at(puzzle.start().after(moves)?), Some(moves.to_vec())))
        });
        let choices = given.into_iter().chain([nearby]);
        let (matched, path) = choices
            .min_by_key(|choice| idastar::heuristic_value(&choice.0))
            .expect("there is a nearby goal");

        let (plan, bound) = (plan.for_nearby_goal(&matched, algorithm), run.lower_bound());
        run.with_single_goal(&matched, |sub_run| {
            sub_run.raise_bound(bound);
            path.into_iter().for_each(|moves| sub_run.offer(moves));
            self.run_steps(sub_run, &plan, Role::ALL)
        })
    }

    /// IDA* to every board of the goal set. Each iteration searches for the goal board whose lower
    /// bound is currently the smallest.
    pub(super) fn prove_each_goal(
        &self,
        max_demand: Demand,
        run: &mut Run<'_>,
    ) -> Result<(), Limit> {
        let (puzzle, size) = (run.puzzle(), run.puzzle().size());
        let bytes =
            puzzle.goal_count() * (size_of::<(u32, u32)>() + size.cells() * size_of::<u16>());
        run.check()?;
        with_state_memory(run, |run, memory| {
            memory.reserve(0, bytes)?;
            let mut tiles = Vec::with_capacity(puzzle.goal_count() * size.cells());
            puzzle.for_each_goal(|goal| tiles.extend_from_slice(goal.tiles()));
            let to_goal = |index: u32| {
                let tiles = &tiles[index as usize * size.cells()..][..size.cells()];
                puzzle.ending_at(Board::from_permutation(size, tiles.to_vec()))
            };

            let mut bounds = BinaryHeap::with_capacity(puzzle.goal_count());
            for index in 0..(tiles.len() / size.cells()) as u32 {
                bounds.push(Reverse((idastar::heuristic_value(&to_goal(index)) as u32, index)));
                run.check()?;
            }
            while let Some(Reverse((length, index))) = bounds.pop() {
                let (single_goal, length) = (to_goal(index), length as usize);
                run.raise_bound(length);
                if !run.is_proven() {
                    self.run_iteration(&single_goal, length, max_demand, run)?;
                }
                if run.is_proven() {
                    break;
                }
                bounds.push(Reverse((single_goal.round_up_bound(length + 1) as u32, index)));
            }
            Ok(())
        })
    }

    /// Runs one iteration of IDA* to one goal, and offers the run any path of `length` moves that
    /// is found.
    fn run_iteration(
        &self,
        single_goal: &Puzzle,
        length: usize,
        max_demand: Demand,
        run: &mut Run<'_>,
    ) -> Result<(), Limit> {
        run.check()?;
        run.with_single_goal(single_goal, |sub_run| {
            sub_run.begin_search(Algorithm::IdaStar, Activity::Proving);
            sub_run.raise_bound(length);
            let found = self.search(sub_run, max_demand, &|search, sub_run| {
                if search.heuristic_value() > length {
                    Ok(None)
                } else {
                    search.first_path(length, sub_run)
                }
            })?;
            found.into_iter().for_each(|moves| sub_run.offer(moves));
            Ok(())
        })
    }
}
