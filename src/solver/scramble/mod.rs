//! Scrambles: random boards, optionally at a given distance from the goal.
//!
//! A seed must give the same boards in every release, except with a length on more than 9 cells,
//! where the boards depend on the search.

mod board_set;
mod constructed_walk;
mod level;
mod measured_walk;
mod recipe;
mod sampler;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use self::board_set::BoardSet;
pub use self::recipe::{Recipe, Sampling, Scramble};
pub(crate) use self::sampler::{PendingBoard, Sample, SampleResult};
use super::plan::MAX_UNBUDGETED_CELLS;
use super::{Options, SolveError, Solver};
use crate::limits::{Activity, Task};
use crate::puzzle::{Board, Metric};

impl Solver {
    /// Makes random boards. Of the options, only the metric, the limits and cancellation apply.
    ///
    /// ```
    /// use slidesolve::{Goal, Options, Recipe, Size, Solver};
    ///
    /// let recipe = Recipe::new(Goal::BlankLast.board(Size::new(3, 3)?), 7).length(20);
    /// let scramble = Solver::new().scramble(&recipe.count(30), &Options::default())?;
    /// assert_eq!(scramble.board().to_string(), "3 5 6/1 4 2/8 7 0");
    /// assert_eq!(scramble.boards().len(), 30);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the recipe's options conflict or are out of range, if no board is at the requested
    /// distance, or if the boards are not all found within the limits.
    pub fn scramble(&self, recipe: &Recipe, options: &Options) -> Result<Scramble, SolveError> {
        let recipe = &Recipe { metric: options.metric.clone(), ..recipe.clone() };
        let scramble = options.with_task(self, |task| self.scramble_with_task(recipe, task));
        scramble.map(|(scramble, _)| scramble)
    }

    /// Also returns whether the boards may depend on the machine's speed.
    pub(crate) fn scramble_with_task(
        &self,
        recipe: &Recipe,
        task: &Task<'_>,
    ) -> Result<(Scramble, bool), SolveError> {
        if !(1..=Recipe::MAX_COUNT).contains(&recipe.board_count()) {
            let (option, needs) = ("count", "a value from 1 to 10000");
            return Err(SolveError::OptionUnsupported { option, needs });
        }
        let (mut set, mut samples) = (BoardSet::new(recipe, self, task)?, Vec::new());
        let time_for_constructing = set.sampler.time_for_constructing(recipe.board_count(), task);
        while let Some(mut round) = set.next_round(self, task)? {
            while let Some(pending) = round.next().filter(|_| !set.is_round_over()) {
                let unbudgeted_cells =
                    if set.sampler.needs_search(&pending) { 0 } else { MAX_UNBUDGETED_CELLS };
                if samples.len() * recipe.goal.size().cells() > unbudgeted_cells {
                    // An incomplete set of boards is useless, so this has the priority of a proof.
                    task.check(Activity::Proving, Duration::ZERO)
                        .map_err(|limit| SolveError::without_bound(recipe.length, 0, limit))?;
                }
                let outcome = set.sampler.complete(pending, self, task, time_for_constructing);
                samples.extend(set.add(outcome)?);
            }
        }
        let depends_on_speed = set.slow_walks() > 0 && task.budget.max_states().is_none();
        Ok((set.finish(samples, self), depends_on_speed))
    }
}

/// An upper bound on the distance of any board from `goal`. It is the published greatest distance
/// from a goal with a corner blank, plus the blank's distance from a corner.
fn max_distance(goal: &Board, metric: &Metric) -> usize {
    let (size, is_multi_tile) = (goal.size(), *metric == Metric::MultiTile);
    let from_corner = match (size.rows().min(size.cols()), size.cells()) {
        (2, 6) if is_multi_tile => 20,
        (2, 8) if is_multi_tile => 25,
        (3, 9) if is_multi_tile => 24,
        (2, 10) if is_multi_tile => 36,
        (2, 12) if is_multi_tile => 41,
        (2, 14) if is_multi_tile => 52,
        (3, 12) if is_multi_tile => 33,
        (3, 15) if is_multi_tile => 44,
        (2, 16) if is_multi_tile => 57,
        (4, 16) if is_multi_tile => 43,
        (2, 4) => 6,
        (2, 6) => 21,
        (2, 8) => 36,
        (3, 9) => 31,
        (2, 10) => 55,
        (2, 12) | (4, 16) => 80,
        (2, 14) => 108,
        (3, 12) => 53,
        (3, 15) => 84,
        (2, 16) => 140,
        // No value is published for this size. The reduction solver moves a tile one cell in fewer
        // than eight moves.
        (_, cells) => 8 * cells * (size.rows() + size.cols()),
    };
    from_corner
        + size
            .corners()
            .map(|corner| size.distance(corner, goal.blank()))
            .into_iter()
            .min()
            .unwrap_or(0)
}
