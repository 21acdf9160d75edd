//! Parses the fields that describe a request's puzzle: its start, its goal and its notation.

use super::notation::{Notation, WhichBoard};
use super::params::named;
use super::{Field, Params, Problem};
use crate::puzzle::{
    Board, BoardErrorKind, Direction, Goal, Numbering, Puzzle, Remedy, Size, names, quote,
};
use crate::read::{self, Declared, ParsedBoards, Source, record_ignored};

/// The causes of `invalid_board` that the library has no error kind for.
const UNKNOWN_GOAL: &str = "unknown_goal";
const GOAL_REQUIRED: &str = "goal_required";

impl Params<'_> {
    pub(super) fn puzzle(&self) -> Result<(Puzzle, Notation), Problem> {
        if let Some(moves) = self.explicit_value(Field::Scramble) {
            return self.scrambled_puzzle(moves);
        }
        match self.has_metric() {
            true => self.apply_metric(self.single_tile_puzzle()?),
            false => self.single_tile_puzzle(),
        }
    }

    fn single_tile_puzzle(&self) -> Result<(Puzzle, Notation), Problem> {
        if self.has_labels()? {
            return self.labelled_puzzle(Field::Board);
        }
        let boards = read::boards(self.require(Field::Board)?, self.declared()?)
            .map_err(|error| self.numbered_board_error(Field::Board, error))?;
        let (size, numbering) = (boards.start.size(), boards.numbering);
        let (start, goal, notation) = self.with_goal(boards, |_| self.goal(size, numbering))?;
        let puzzle = Puzzle::new(start, goal.start)
            .map_err(|error| Problem::bad_board(Field::Goal, &error))?;
        Ok((puzzle.with_wildcards(&goal.wildcards), notation))
    }

    /// The puzzle whose start is the board that `moves` reach from the goal.
    fn scrambled_puzzle(&self, moves: Source<'_>) -> Result<(Puzzle, Notation), Problem> {
        let invalid = |cause| Problem::invalid(Field::Scramble, cause);
        if self.explicit_value(Field::Board).is_some() {
            return Err(Problem::unsupported(Field::Scramble, "give either this or a board"));
        }
        let (solved, notation) = if self.has_labels()? {
            self.refuse_wildcards()?;
            if self.get(Field::Goal).is_none() || self.named_goal().is_some() {
                return Err(invalid("with labels, this needs the goal as a board".into()));
            }
            self.labelled_puzzle(Field::Goal)?
        } else {
            let no_size = || invalid("this needs `rows`, `cols`, or the goal as a board".into());
            let (goal, notation) = self.goal_without_start(|| Err(no_size()))?;
            (Puzzle::solved(goal), notation)
        };
        let (solved, notation) = self.apply_metric((solved, notation))?;
        let replay = notation.move_reader(&solved).replay(moves).map_err(invalid)?;
        match replay.first_illegal() {
            Some(index) => Err(invalid(format!(
                "move {} is illegal, with directions that describe the {}",
                index + 1,
                notation.direction
            ))),
            None => Ok((solved.starting_at(replay.board().clone()), notation)),
        }
    }

    /// The goal of a request that has no board. A goal that is given as a board sets the size and
    /// the numbering. Otherwise, a single side makes a square.
    pub(super) fn goal_without_start(
        &self,
        default_side: impl FnOnce() -> Result<usize, Problem>,
    ) -> Result<(Board, Notation), Problem> {
        let declared @ Declared { rows, cols, blank, .. } = self.declared()?;
        let goal = match self.written_goal()? {
            Some(goal) => read::board(goal, declared).or_else(|error| {
                self.refuse_wildcards().and(Err(Problem::bad_board(Field::Goal, &error)))
            })?,
            None => {
                let side = rows.or(cols).map_or_else(default_side, Ok)?;
                let size = Size::new(side, cols.unwrap_or(side))
                    .map_err(|error| Problem::invalid(Field::Rows, error))?;
                self.goal(size, Numbering::for_blank(size, blank))?
            }
        };
        Ok((goal.start, self.notation(goal.numbering, None, goal.ignored)?))
    }

    fn refuse_wildcards(&self) -> Result<(), Problem> {
        match self.get(Field::Goal).is_some_and(Source::has_wildcard) {
            true => Err(Problem::unsupported(Field::Goal, "a scramble needs a goal without `?`")),
            false => Ok(()),
        }
    }

    /// Returns the start, the goal and the notation. If `boards` has no goal, `read_goal` is called
    /// with the start to get the goal.
    pub(super) fn with_goal<T>(
        &self,
        boards: ParsedBoards<T>,
        read_goal: impl FnOnce(&T) -> Result<ParsedBoards<T>, Problem>,
    ) -> Result<(T, ParsedBoards<T>, Notation), Problem> {
        let ParsedBoards { start, goal, wildcards, numbering, is_goal_first, mut ignored } = boards;
        let goal_position = goal
            .as_ref()
            .map(|_| if is_goal_first { WhichBoard::First } else { WhichBoard::Second });
        let goal = match goal {
            Some(_) if self.get(Field::Goal).is_some() => return Err(two_goals()),
            Some(goal) => ParsedBoards { wildcards, ..ParsedBoards::single(goal, numbering) },
            None => read_goal(&start)?,
        };
        self.ignored
            .iter()
            .chain(&goal.ignored)
            .for_each(|line| record_ignored(&mut ignored, line));
        Ok((start, goal, self.notation(numbering, goal_position, ignored)?))
    }

    fn notation(
        &self,
        numbering: Numbering,
        goal_position: Option<WhichBoard>,
        ignored: Vec<String>,
    ) -> Result<Notation, Problem> {
        let (direction, id) = (self.direction()?, self.id()?);
        Ok(Notation { numbering, direction, goal_position, ignored, id })
    }

    pub fn declared(&self) -> Result<Declared, Problem> {
        Ok(Declared {
            rows: self.number(Field::Rows)?,
            cols: self.number(Field::Cols)?,
            blank: self.number(Field::Blank)?,
            numbering: None,
        })
    }

    pub(super) fn named_goal(&self) -> Option<Goal> {
        named(self.get(Field::Goal)?)
    }

    /// The goal, if it is given as a board.
    pub(super) fn written_goal(&self) -> Result<Option<Source<'_>>, Problem> {
        match self.get(Field::Goal).filter(|_| self.named_goal().is_none()) {
            Some(source)
                if !source.as_str().contains(char::is_numeric) && !source.has_wildcard() =>
            {
                let (names, found) = (names::<Goal>().join(", "), quote(source.as_str()));
                let message = format!("expected a board, or one of {names}, but found {found}");
                let error = BoardErrorKind::NoBoard.error(message);
                Err(self.numbered_board_error(Field::Goal, error).with_cause(UNKNOWN_GOAL))
            }
            source => Ok(source),
        }
    }

    fn goal(&self, size: Size, numbering: Numbering) -> Result<ParsedBoards<Board>, Problem> {
        if let Some(source) = self.written_goal()? {
            return read::goal(source, size, numbering)
                .map_err(|error| self.numbered_board_error(Field::Goal, error));
        }
        match self.named_goal() {
            None if numbering.has_inner_blank(size) => Err(Problem::invalid(
                Field::Goal,
                "required when the blank is neither the lowest nor the highest number",
            )
            .with_cause(GOAL_REQUIRED)),
            goal => Ok(ParsedBoards::single(goal.unwrap_or_default().board(size), numbering)),
        }
    }

    pub(super) fn direction(&self) -> Result<Direction, Problem> {
        Ok(self.one_of(Field::Direction, |_| true)?.unwrap_or_default())
    }
}

fn two_goals() -> Problem {
    let error = BoardErrorKind::TooManyBoards
        .error("there are 2 boards here, a start and a goal, but a goal is given too");
    Problem::bad_board(Field::Board, &error.with_remedy(Remedy::OneGoal))
}
