//! Parses a request's puzzle when its cells are labels.

use std::collections::HashSet;

use super::notation::Notation;
use super::{Field, Params, Problem};
use crate::puzzle::{BoardError, BoardErrorKind, LabelledBoard, Numbering, Puzzle, Remedy};
use crate::read::{ParsedBoards, labels};

impl Params<'_> {
    /// Whether the cells are labels. Fails if `blank` is given too, because labelled boards have no
    /// blank number.
    pub(super) fn has_labels(&self) -> Result<bool, Problem> {
        match self.flag(Field::Labels)? {
            true if self.get(Field::Blank).is_some() => Err(Problem::unsupported(
                Field::Blank,
                "with labels, the blank is always _, ., 0 or null",
            )),
            has_labels => Ok(has_labels),
        }
    }

    /// Reads the start from `start_field`, which is `goal` if the request has a `scramble`.
    pub(super) fn labelled_puzzle(
        &self,
        start_field: Field,
    ) -> Result<(Puzzle, Notation), Problem> {
        let in_board = |error: BoardError| Problem::bad_board(start_field, &error);
        let in_goal = |error: BoardError| Problem::bad_board(Field::Goal, &error);
        let labelled_boards = labels::labelled_boards(self.require(start_field)?, self.declared()?)
            .map_err(in_board)?;
        let (start, goal, notation) = self.with_goal(labelled_boards, |start| {
            match (self.get(Field::Goal), self.named_goal()) {
                (Some(written), None) => labels::goal(written, start.size).map_err(in_goal),
                (_, named) => Ok(ParsedBoards::single(
                    start.sorted(named.unwrap_or_default()),
                    Numbering::default(),
                )),
            }
        })?;
        Ok((Puzzle::labelled(&start, &goal.start).map_err(in_goal)?, notation))
    }

    /// The error for an invalid numbered board. It suggests `labels` if the board would be valid
    /// with them.
    pub(super) fn numbered_board_error(&self, field: Field, error: BoardError) -> Problem {
        let may_be_labels = |source| {
            let declared = self.declared().unwrap_or_default();
            match error.kind() {
                BoardErrorKind::RepeatedTile => true,
                BoardErrorKind::AmbiguousText => false,
                _ => labels::boards_allowing_wildcards(source, declared)
                    .is_ok_and(|boards| needs_labels(&boards.start)),
            }
        };
        if self.accepted().contains(&Field::Labels) && self.get(field).is_some_and(may_be_labels) {
            return Problem::bad_board(field, &error.with_remedy(Remedy::UseLabels));
        }
        Problem::bad_board(field, &error)
    }
}

/// Whether a labelled board is valid, and has a repeated tile or a tile that is not a number.
fn needs_labels(board: &LabelledBoard) -> bool {
    let mut seen = HashSet::new();
    let is_word = |label: &str| {
        label.parse::<f64>().is_err() && !matches!(label, "x" | "X" | "*" | "e" | "E")
    };
    let has_labels = board.labels().any(|label| is_word(label) || !seen.insert(label));
    board.check_as_goal().is_ok() && has_labels
}

/// The labels, indexed by tile number, if the puzzle has labels.
pub(super) fn by_number(puzzle: &Puzzle) -> Option<Vec<Option<String>>> {
    Some([None].into_iter().chain(puzzle.labels()?.iter().cloned().map(Some)).collect())
}

/// The memory of a puzzle's labels, and of their JSON.
pub(super) fn footprint(puzzle: &Puzzle) -> usize {
    puzzle.labels().into_iter().flatten().map(|label| 80 + 6 * label.len()).sum()
}
