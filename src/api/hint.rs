//! `/hint`: the solution, and a rating of every legal move.

use serde::Serialize;

use super::notation::{Notation, Step};
use super::solve::SolveReply;
use super::{Field, Operation, Params, Place, Problem};
use crate::puzzle::Puzzle;
use crate::search::Budget;
use crate::solver::{Effort, Method, Solver};

pub(crate) struct HintRequest {
    puzzle: Puzzle,
    notation: Notation,
}

/// The reply of `/solve`, and what each move would lead to.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct HintReply {
    #[serde(flatten)]
    pub solution: SolveReply,
    /// Each legal move, best first. Empty for a solved or an unsolvable board.
    pub choices: Vec<Choice>,
}

/// A legal move and its worth.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Choice {
    #[serde(flatten)]
    pub step: Step,
    /// The moves left after this one.
    pub length: usize,
    /// Whether no path from there is shorter than `length`.
    proven: bool,
    /// Whether no other choice has a smaller `length`.
    best: bool,
}

impl Operation for HintRequest {
    const FIELDS: &'static [Field] = &[
        Field::Board,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Direction,
        Field::TimeoutMs,
    ];

    type Reply = HintReply;

    fn parse(params: &Params<'_>) -> Result<Self, Problem> {
        params.puzzle().map(|(puzzle, notation)| Self { puzzle, notation })
    }

    fn effort(&self) -> Effort {
        Method::default().effort(&self.puzzle)
    }

    fn goal_place(&self) -> Option<Place> {
        self.notation.goal_place
    }

    fn run(&self, solver: &Solver, budget: &Budget) -> Result<HintReply, Problem> {
        let hint = Problem::unless_unsolvable(solver.hint(&self.puzzle, budget), Field::Board)?;
        let (solution, choices) = hint.unzip();
        let choices = choices.unwrap_or_default();
        let describe = |choice: &crate::solver::Choice| Choice {
            step: self.notation.step(&mut self.puzzle.start().clone(), choice.step),
            length: choice.length,
            proven: choice.proven,
            best: choice.length == choices[0].length,
        };
        Ok(HintReply {
            solution: SolveReply::new(&self.puzzle, self.notation, solution.as_ref()),
            choices: choices.iter().map(describe).collect(),
        })
    }
}
