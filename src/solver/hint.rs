//! Hints: the remaining distance after each legal move.

use super::{Method, Options, SolveError, Solver};
use crate::limits::{Limit, Task};
use crate::puzzle::{Move, Push, Puzzle, inverse};
use crate::search::Solution;

/// A solution, and an evaluation of each legal move.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Hint {
    solution: Solution,
    choices: Vec<Choice>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    stopped_by: Option<Limit>,
}

/// A legal move, and the best known path after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Choice {
    step: Move,
    count: usize,
    cost: usize,
    moves: Vec<Move>,
    length: usize,
    is_proven: bool,
}

impl Hint {
    /// The best known path from the current board.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Each legal move, best first. The first choice is the solution's first move. A solved board
    /// has no choices.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The limit that stopped the search before the solution and all choices were proven.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }
}

impl Choice {
    /// The move.
    pub fn step(&self) -> Move {
        self.step
    }

    /// How many tiles slide. It can exceed 1 only in [`Metric::MultiTile`](crate::Metric).
    pub fn count(&self) -> usize {
        self.count
    }

    /// What the move itself adds to a path's length. It can exceed 1 only with
    /// [costs](crate::Metric::Costs).
    pub fn cost(&self) -> usize {
        self.cost
    }

    /// The best known path after the move.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// That path's length in the [metric](Options::metric).
    pub fn length(&self) -> usize {
        self.length
    }

    /// The length of the move and its path together, by which the choices are sorted.
    pub(crate) fn total_length(&self) -> usize {
        self.cost + self.length
    }

    /// Whether that path is proven shortest.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }
}

impl Solver {
    /// Evaluates each legal move. A game can pass the chosen move's path to the next call as its
    /// [known path](Options::known_path), and then needs no search time for that call.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use slidesolve::{Goal, Options, Puzzle, Solver};
    ///
    /// let solver = Solver::new();
    /// let mut puzzle = Puzzle::with_goal("2 3 4 1 5 x 7 6 8".parse()?, Goal::BlankLast);
    /// let mut hint = solver.hint(&puzzle, &Options::default())?;
    /// while let Some(best) = hint.choices().first() {
    ///     let board = puzzle.start().after(&[best.step()]).unwrap();
    ///     puzzle = Puzzle::with_goal(board, Goal::BlankLast);
    ///     let options = Options::default().known_path(best.moves()).timeout(Duration::ZERO);
    ///     hint = solver.hint(&puzzle, &options)?;
    /// }
    /// assert_eq!(puzzle.start(), puzzle.goal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn hint(&self, puzzle: &Puzzle, options: &Options) -> Result<Hint, SolveError> {
        let puzzle = &options.puzzle_with_metric(puzzle);
        options.with_task(self, |task| self.hint_with_task(puzzle, &options.method, task))
    }

    pub(crate) fn hint_with_task(
        &self,
        puzzle: &Puzzle,
        method: &Method,
        task: &Task<'_>,
    ) -> Result<Hint, SolveError> {
        let solution = self.solve_with_task(puzzle, method, task)?;
        let metric = puzzle.metric();
        let Some(first) = metric.pushes(solution.moves()).next() else {
            return Ok(Hint { solution, choices: Vec::new(), stopped_by: None });
        };
        let Push { step, count } = first;
        let (first_steps, rest) = solution.moves().split_at(count);
        let cost = puzzle.length_of(first_steps);
        let (moves, length) = (rest.to_vec(), solution.length() - cost);
        let solution_choice =
            Choice { step, count, cost, moves, length, is_proven: solution.is_optimal() };
        let (mut choices, mut stopped_by) = (vec![solution_choice], solution.stopped_by());
        let legal = metric.legal_pushes(puzzle.size(), puzzle.start().blank());
        for push in legal.filter(|&push| push != first) {
            let (choice, limit) = self.rate_move(push, puzzle, &solution, task);
            choices.push(choice);
            stopped_by = limit.or(stopped_by);
        }
        choices.sort_by_key(Choice::total_length);
        Ok(Hint { solution, choices, stopped_by })
    }

    /// Evaluates a move other than the solution's first, and returns the limit that stopped its
    /// proof, if any.
    fn rate_move(
        &self,
        push: Push,
        puzzle: &Puzzle,
        solution: &Solution,
        task: &Task<'_>,
    ) -> (Choice, Option<Limit>) {
        let steps = Vec::from_iter(push.steps());
        let neighbour =
            puzzle.starting_at(puzzle.start().after(&steps).expect("the push is legal"));
        // This undoes the move and then follows the solution, whose first steps may cancel.
        let shared = solution.moves().iter().zip(&steps).take_while(|(a, b)| a == b).count();
        let known_path = [&inverse(&steps[shared..]), &solution.moves()[shared..]].concat();
        let mut run = self.new_run(&neighbour, Some(&known_path), task);
        run.yield_now();
        // A move changes the distance by at most its cost, so a proven solution gives the neighbour
        // a lower bound that is close to its known path.
        let cost = puzzle.length_of(&steps);
        if solution.is_optimal() {
            // If the search is stopped, the choice stays unproven.
            let _ =
                self.prove_within_bounds(&mut run, None, solution.length().saturating_sub(cost));
        }
        let Push { step, count } = push;
        let moves = run.path().expect("the run started with a path").to_vec();
        let (length, is_proven) = (run.incumbent_length(), run.is_proven());
        (Choice { step, count, cost, moves, length, is_proven }, run.stopped_by())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;
    use crate::search::Algorithm;
    use crate::solver::tests::{SOLVER, ample_time, solve};

    fn after(puzzle: &Puzzle, choice: &Choice) -> Puzzle {
        let next = puzzle.starting_at(puzzle.start().after(&[choice.step]).unwrap());
        assert!(next.is_solved_by(&choice.moves));
        next
    }

    #[test]
    fn every_rating_is_exact_and_the_first_hint_leads_to_the_goal() {
        let mut random = Random::new(1);
        for (rows, cols) in [(2, 2), (3, 3), (3, 4), (2, 5), (5, 5)] {
            let mut puzzle = random.puzzle(rows, cols);
            if rows == 5 {
                puzzle = puzzle.starting_at(random.walk(puzzle.goal(), 20));
            }
            for left in (0..solve(&puzzle, Algorithm::IdaStar).moves().len()).rev() {
                let Hint { solution, choices, .. } = SOLVER.hint(&puzzle, &ample_time()).unwrap();
                assert_eq!(choices.len(), puzzle.size().successors(puzzle.start().blank()).count());
                assert_eq!((choices[0].step, choices[0].moves.len()), (solution.moves()[0], left));
                for choice in &choices {
                    let exact = solve(&after(&puzzle, choice), Algorithm::IdaStar).moves().len();
                    assert_eq!((choice.moves.len(), choice.is_proven), (exact, true));
                }
                puzzle = after(&puzzle, &choices[0]);
            }
            assert_eq!(puzzle.start(), puzzle.goal());
            assert!(SOLVER.hint(&puzzle, &ample_time()).unwrap().choices.is_empty());
        }
    }

    #[test]
    fn passing_the_best_choice_as_the_known_path_makes_progress_with_any_budget() {
        let mut random = Random::new(2);
        for (rows, cols) in [(4, 4), (5, 5), (10, 10), (2, 16)] {
            let (mut puzzle, mut options) = (random.puzzle(rows, cols), Options::default());
            let mut before = usize::MAX;
            for states in [50_000, 0, 2000, 0, 10_000].into_iter().cycle().take(60) {
                let Hint { solution, choices, .. } =
                    SOLVER.hint(&puzzle, &options.max_states(states)).unwrap();
                assert!(solution.moves().len() < before);
                choices.iter().for_each(|choice| drop(after(&puzzle, choice)));
                let Some(best) = choices.first() else { break };
                (puzzle, before) = (after(&puzzle, best), solution.moves().len());
                options = Options::default().known_path(best.moves());
            }
        }
    }
}
