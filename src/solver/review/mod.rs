//! Reviews a game: the distance of each position from the goal, and the moves that were wasted.
//!
//! A move changes the distance by at most its cost. Each search therefore starts from its
//! neighbour's path and lower bound, which usually leaves one iteration of IDA*. Each result also
//! bounds the positions that are never searched.

mod positions;
#[cfg(test)]
mod tests;

pub(super) use self::positions::Bounds;
use self::positions::Positions;
use super::Solver;
use super::plan::{Plan, ReviewPlan, Role};
use crate::limits::{Activity, Limit};
use crate::puzzle::{Move, Push};
use crate::search::reduction::push_or_cancel;
use crate::search::{Algorithm, Run, matching};

/// How far each position of a game was from the goal, and which moves were wasted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Review {
    remaining: Vec<usize>,
    is_proven: bool,
    wasted: Vec<usize>,
}

impl Review {
    pub(crate) const MAX_MOVES: usize = 10_000;

    /// The best known distance before any move, and after each legal move. Neighbouring distances
    /// differ by at most the cost of the move between them. In
    /// [`Metric::MultiTile`](crate::Metric), consecutive steps in one direction are one move.
    pub fn remaining(&self) -> &[usize] {
        &self.remaining
    }

    /// Whether every distance is exact. If not, the distances are upper bounds.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// The indices of the moves that did not lower the distance by their whole cost.
    pub fn wasted(&self) -> &[usize] {
        &self.wasted
    }
}

pub(super) struct ReviewOutcome {
    pub review: Review,
    pub start: Bounds,
    pub stopped_by: Option<Limit>,
}

impl Solver {
    /// Reviews legal moves from the start of the run's puzzle. `plan` solves that puzzle.
    pub(super) fn review(&self, run: &mut Run<'_>, plan: &Plan, moves: &[Move]) -> ReviewOutcome {
        let (puzzle, review_plan) = (run.puzzle(), ReviewPlan::new(run.puzzle()));
        let moves = &Vec::from_iter(puzzle.metric().pushes(moves));
        let mut positions = Positions::new(puzzle, moves);
        let start_share = if moves.is_empty() { 1.0 } else { review_plan.start_share };
        let solved = run.with_share(start_share, |run| self.run_steps(run, plan, Role::ALL));
        positions.record(0, run);
        positions.propagate(run);

        // The proofs begin at the easier end of the game, and stop when they become too hard.
        let [first, last] = [0, moves.len()]
            .map(|at| matching::lower_bound(&puzzle.starting_at(positions.board(at).clone())));
        let sweep =
            Sweep { moves, is_backward: last < first, is_budgeted: review_plan.is_budgeted };
        let proved = run.with_share(review_plan.proofs_share, |run| {
            self.prove_positions(&mut positions, &sweep, run)
        });
        positions.propagate(run);
        let improved = self.improve_positions(&mut positions, first.max(last), run);
        positions.propagate(run);

        let all_bounds = || (0..positions.count()).map(|position| positions.bounds(position));
        let remaining = Vec::from_iter(all_bounds().map(|bounds| bounds.upper));
        let wasted = (0..moves.len()).filter(|&at| positions.is_wasted(at)).collect();
        let is_proven = all_bounds().all(Bounds::is_exact);
        let limit = improved.and(proved).and(solved).err().filter(|_| !is_proven);
        let review = Review { remaining, is_proven, wasted };
        ReviewOutcome { review, start: positions.bounds(0), stopped_by: run.reported_limit(limit) }
    }

    /// Proves the distance of one position after another, until a proof is stopped.
    fn prove_positions(
        &self,
        positions: &mut Positions,
        sweep: &Sweep<'_>,
        run: &mut Run<'_>,
    ) -> Result<(), Limit> {
        run.begin_search(Algorithm::IdaStar, Activity::Proving);
        // A path from the current position. It is reversed, because it changes at its start.
        let mut reversed_path = run.path().filter(|_| !sweep.is_backward).map(reversed);
        for (position, previous) in sweep.positions() {
            if let Some((neighbour, push_to_neighbour)) = previous {
                positions.infer(position, neighbour);
                if let Some(path) = &mut reversed_path {
                    push_to_neighbour.steps().for_each(|step| push_or_cancel(path, step));
                }
            }
            let bounds = positions.bounds(position);
            if bounds.upper == 0 {
                reversed_path = Some(Vec::new());
            } else if !bounds.is_exact() {
                if sweep.is_budgeted {
                    run.poll()?;
                }
                let puzzle = run.puzzle().starting_at(positions.board(position).clone());
                run.with_sub_run(&puzzle, |sub_run| {
                    let known_path = reversed_path.as_deref().map(reversed);
                    let outcome = self.prove_within_bounds(sub_run, known_path, bounds.lower);
                    positions.record(position, sub_run);
                    reversed_path = sub_run.path().map(reversed);
                    outcome
                })?;
            }
        }
        Ok(())
    }

    /// Runs beam searches from evenly spaced positions that are not proven. `distance` is a rough
    /// estimate of their distance.
    fn improve_positions(
        &self,
        positions: &mut Positions,
        distance: usize,
        run: &mut Run<'_>,
    ) -> Result<(), Limit> {
        run.begin_search(Algorithm::Beam, Activity::Improving);
        let unproven = positions.unproven();
        let count = ReviewPlan::beam_count(run, distance).min(unproven.len());
        for searches_left in (1..=count).rev() {
            run.check()?;
            let position = unproven[searches_left * unproven.len() / count - 1];
            let puzzle = run.puzzle().starting_at(positions.board(position).clone());
            let search = |sub_run: &mut Run<'_>| {
                // A beam is expected to use up its share.
                let _ = self.run_steps(sub_run, &Plan::of(Algorithm::Beam, &puzzle), Role::ALL);
                positions.record(position, sub_run);
            };
            run.with_share(1.0 / searches_left as f64, |run| run.with_sub_run(&puzzle, search));
        }
        Ok(())
    }
}

/// The order in which a game's positions are proven.
struct Sweep<'a> {
    moves: &'a [Push],
    is_backward: bool,
    is_budgeted: bool,
}

impl Sweep<'_> {
    /// Each position, with the position before it in the sweep and the move that leads there.
    fn positions(&self) -> impl Iterator<Item = (usize, Option<(usize, Push)>)> {
        (0..=self.moves.len()).map(|index| {
            if self.is_backward {
                let position = self.moves.len() - index;
                (position, self.moves.get(position).map(|&push| (position + 1, push)))
            } else {
                (index, index.checked_sub(1).map(|before| (before, self.moves[before].opposite())))
            }
        })
    }
}

fn reversed(moves: &[Move]) -> Vec<Move> {
    moves.iter().rev().copied().collect()
}
