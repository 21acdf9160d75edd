//! A request's puzzle, when its cells are labels.

use super::notation::{Place, two_goals};
use super::{Field, Params, Problem};
use crate::puzzle::{BoardError, BoardErrorKind, Puzzle, Remedy};
use crate::read::labels;

impl Params<'_> {
    /// Whether the cells are labels, which leave no room for a number of the blank.
    pub(super) fn has_labels(&self) -> Result<bool, Problem> {
        match self.flag(Field::Labels)? {
            true if self.get(Field::Blank).is_some() => Err(Problem::unsupported(
                Field::Blank,
                "with labels, the blank is always _, ., 0 or null",
            )),
            has_labels => Ok(has_labels),
        }
    }

    pub(super) fn labelled_puzzle(&self) -> Result<(Puzzle, Option<Place>), Problem> {
        let in_board = |error: BoardError| Problem::bad_board(Field::Board, &error);
        let in_goal = |error: BoardError| Problem::bad_board(Field::Goal, &error);
        let labels::Pictures { start, goal, is_reversed } =
            labels::pictures(self.require(Field::Board)?, self.declared()?).map_err(in_board)?;
        let place = goal.as_ref().map(|_| Place::of_goal(is_reversed));
        let goal = match (goal, self.get(Field::Goal), self.named_goal()) {
            (Some(_), Some(_), _) => return Err(two_goals()),
            (Some(goal), ..) => goal,
            (None, Some(written), None) => labels::goal(written, start.size).map_err(in_goal)?,
            (None, _, named) => start.sorted(named.unwrap_or_default()),
        };
        Ok((Puzzle::labelled(&start, &goal).map_err(in_goal)?, place))
    }

    /// A fault in a board of numbers, which may be that it is one of labels.
    pub(super) fn bad_numbers(&self, field: Field, error: BoardError) -> Problem {
        let may_be_labels = |source| {
            error.kind() == BoardErrorKind::RepeatedTile
                || labels::may_be_meant(source, self.declared().unwrap_or_default())
        };
        if self.accepted().contains(&Field::Labels) && self.get(field).is_some_and(may_be_labels) {
            return Problem::bad_board(field, &error.with_remedy(Remedy::UseLabels));
        }
        Problem::bad_board(field, &error)
    }
}

/// The label of each number in a reply, if there are labels.
pub(super) fn by_number(puzzle: &Puzzle) -> Option<Vec<Option<String>>> {
    Some([None].into_iter().chain(puzzle.labels()?.iter().cloned().map(Some)).collect())
}

/// Roughly the bytes of those, and of their JSON.
pub(super) fn footprint(puzzle: &Puzzle) -> usize {
    puzzle.labels().into_iter().flatten().map(|label| 128 + 4 * label.len()).sum()
}
