//! How good each legal move is.

use super::{Method, Solution, SolveError, Solver};
use crate::puzzle::{Move, Puzzle};
use crate::search::{Budget, OutOfBudget, Progress};
use crate::tables::FullTables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub step: Move,
    /// The moves left after it, on the best path known.
    pub length: usize,
    /// Whether no path from there is shorter.
    pub proven: bool,
}

impl Solver {
    /// A solution, and each legal move, best first. The first is the solution's own.
    pub(crate) fn hint(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
    ) -> Result<(Solution, Vec<Choice>), SolveError> {
        let solution = self.solve_within(puzzle, Method::default(), budget)?;
        let Some((&first, rest)) = solution.moves().split_first() else {
            return Ok((solution, Vec::new()));
        };
        let mut choices =
            vec![Choice { step: first, length: rest.len(), proven: solution.is_optimal() }];
        for step in Move::ALL.into_iter().filter(|&step| step != first) {
            if let Some(board) = puzzle.start().after(&[step]) {
                let (length, proven) = self.rate(&puzzle.starting_at(board), &solution, budget);
                choices.push(Choice { step, length, proven });
            }
        }
        choices.sort_by_key(|choice| choice.length);
        Ok((solution, choices))
    }

    /// The moves left from a board that is one move from where `solution` starts.
    fn rate(&self, neighbour: &Puzzle, solution: &Solution, budget: &Budget) -> (usize, bool) {
        if neighbour.size().cells() <= FullTables::MAX_CELLS {
            return (self.full.solve(neighbour).0.len(), true);
        }
        let by_stepping_back = solution.moves().len() + 1;
        if !solution.is_optimal() {
            return (by_stepping_back, false);
        }
        // A move changes the distance by exactly one, so a single pass tells which way.
        let mut progress = Progress { lower_bound: by_stepping_back - 2, explored: 0 };
        let outcome = self.prove(neighbour, by_stepping_back, &mut progress, budget);
        self.usage.record_explored(progress.explored);
        match outcome {
            Ok(shorter) => (shorter.map_or(by_stepping_back, |path| path.len()), true),
            Err(OutOfBudget) => (by_stepping_back, false),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::puzzle::Random;
    use crate::solver::Algorithm;
    use crate::solver::tests::{SOLVER, ample, solve};

    #[test]
    fn every_rating_is_exact_and_the_first_hint_leads_to_the_goal() {
        let mut random = Random::new(1);
        for (rows, cols) in [(2, 2), (3, 3), (3, 4), (2, 5), (5, 5)] {
            let mut puzzle = random.puzzle(rows, cols);
            if rows == 5 {
                puzzle = puzzle.starting_at(random.walk(puzzle.goal(), 20));
            }
            for left in (0..solve(&puzzle, Algorithm::IdaStar).moves().len()).rev() {
                let after = |step| puzzle.starting_at(puzzle.start().after(&[step]).unwrap());
                let (solution, choices) = SOLVER.hint(&puzzle, &ample()).unwrap();
                assert_eq!(choices.len(), puzzle.size().exits(puzzle.start().blank()).count());
                assert_eq!((choices[0].step, choices[0].length), (solution.moves()[0], left));
                for choice in &choices {
                    let exact = solve(&after(choice.step), Algorithm::IdaStar).moves().len();
                    assert_eq!((choice.length, choice.proven), (exact, true));
                }
                puzzle = after(choices[0].step);
            }
            assert_eq!(puzzle.start(), puzzle.goal());
            assert!(SOLVER.hint(&puzzle, &ample()).unwrap().1.is_empty());
        }
    }
}
