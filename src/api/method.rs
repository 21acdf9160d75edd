//! Parses the fields that select an algorithm, and a known path in the caller's notation.

use super::notation::Notation;
use super::{Field, Params, Problem};
use crate::puzzle::{MoveOrder, Puzzle};
use crate::read::{Source, record_ignored};
use crate::search::Algorithm;
use crate::search::textbook::TextbookOptions;
use crate::solver::{Method, SolveError};

impl Params<'_> {
    /// The method without its known path, which can be parsed only together with a puzzle.
    pub(super) fn method(&self) -> Result<Method, Problem> {
        let (algorithm, order) = (self.algorithm()?, self.order()?);
        let textbook = TextbookOptions {
            heuristic: self.one_of(Field::Heuristic, |_| true)?,
            weight: self.real(Field::Weight)?,
            ties: self.one_of(Field::Ties, |_| true)?,
            stats: self.flag(Field::Stats)?,
            trace: self.number(Field::Trace)?,
        };
        Ok(Method { algorithm, order, textbook, known_path: None })
    }

    pub(super) fn algorithm(&self) -> Result<Algorithm, Problem> {
        Ok(self
            .one_of(Field::Algorithm, |&algorithm| algorithm != Algorithm::Given)?
            .unwrap_or_default())
    }

    pub(super) fn order(&self) -> Result<Option<MoveOrder>, Problem> {
        let read = |source: Source<'_>| source.text()?.parse().ok();
        let expected = || MoveOrder::LETTERS.into();
        self.read(Field::Order, read, expected)
    }

    /// The complete method, with its options validated.
    pub(super) fn method_for(
        &self,
        puzzle: &Puzzle,
        notation: &mut Notation,
    ) -> Result<Method, Problem> {
        let without_path = checked(self.method()?)?;
        // A form keeps an empty `moves` for `/verify`, but here it means that no path is known.
        let Some(moves) =
            self.get(Field::Moves).filter(|source| !matches!(source, Source::Text("")))
        else {
            return Ok(without_path);
        };
        let with_path = || {
            let replay = notation.move_reader(puzzle).replay(moves);
            let replay = replay.map_err(|cause| Problem::invalid(Field::Moves, cause))?;
            let Some(path) = replay.solution_of(puzzle) else {
                let error = SolveError::InvalidPath { first_illegal: replay.first_illegal() };
                return Err(Problem::invalid(Field::Moves, error));
            };
            checked(Method { known_path: Some(path.into()), ..without_path })
        };
        match with_path() {
            // `Moves: up, down, left, right` above a board is not a path to the goal, so it is
            // treated as a title.
            Err(_) if self.came_from_setting(Field::Moves) => {
                record_ignored(&mut notation.ignored, &format!("Moves: {}", moves.as_str()));
                Ok(without_path)
            }
            outcome => outcome,
        }
    }
}

pub(super) fn checked(method: Method) -> Result<Method, Problem> {
    method
        .check()
        .map(|()| method)
        .map_err(|error| Problem::from_solve_error(&error, Field::Algorithm))
}
