//! Validates a request's fields before its board is known, so that the command line reports a bad
//! flag once instead of for every board.

use super::{Field, Params, Problem, method};
use crate::limits::Budget;
use crate::puzzle::{BoardError, Size};
use crate::read::{self, Declared, Source, moves};
use crate::search::Algorithm;
use crate::solver::Method;

impl Params<'_> {
    /// Refuses fields that would be invalid with any board.
    pub fn check(&self) -> Result<(), Problem> {
        let declared = self.declared()?;
        // With labels, the goal and the moves can be checked only against a board.
        if !self.has_labels()? {
            if let Some(goal) = self.written_goal()?.filter(|goal| !goal.has_wildcard()) {
                check_goal(goal, declared)
                    .map_err(|error| self.numbered_board_error(Field::Goal, error))?;
            }
            if let Some(source) = self.get(Field::Moves) {
                moves::check_answer(source)
                    .map_err(|cause| Problem::invalid(Field::Moves, cause))?;
            }
        }
        method::checked(self.most_permissive_method()?)?;
        self.check_metric()?;
        self.direction()?;
        self.id()?;
        for switch in [Field::Steps, Field::Solvable, Field::Review, Field::Path] {
            self.flag(switch)?;
        }
        self.number::<usize>(Field::Limit)?;
        self.budget(Budget::MAX).map(drop)
    }

    /// The method, completed with any options that the input could still supply to make it valid.
    fn most_permissive_method(&self) -> Result<Method, Problem> {
        let mut method = self.method()?;
        if self.get(Field::Algorithm).is_none() {
            // A* accepts every option.
            method.algorithm = Algorithm::AStar;
        } else if method.algorithm == Algorithm::IdaStar {
            method.textbook.heuristic.get_or_insert_default();
        }
        Ok(method)
    }
}

/// Refuses a goal that would be invalid for every board that fits `declared`. The board may still
/// determine the number of rows, and whether the tiles count from 0.
fn check_goal(goal: Source<'_>, declared: Declared) -> Result<(), BoardError> {
    let Err(error) = read::board(goal, declared) else { return Ok(()) };
    let heights = Size::SIDES.filter(|&rows| declared.rows.is_none_or(|given| given == rows));
    let blanks = [declared.blank, declared.blank.or(Some(-1))];
    let mut guesses = heights
        .flat_map(|rows| blanks.map(|blank| Declared { rows: Some(rows), blank, ..declared }));
    guesses.any(|guess| read::board(goal, guess).is_ok()).then_some(()).ok_or(error)
}
