//! `/scramble`: a random solvable board.

use std::hash::{BuildHasher, RandomState};

use serde::Serialize;

use super::{Field, Operation, Params, Problem};
use crate::puzzle::{Board, Numbering, Remedy, Size};
use crate::read::{self, Declared};
use crate::search::Budget;
use crate::solver::{Effort, Recipe, ScrambleError, SolveError, Solver};

/// The largest whole number that JavaScript can hold exactly.
pub(crate) const MAX_SEED: u64 = (1 << 53) - 1;
pub(crate) const MAX_LENGTH: usize = 1000;
const DEFAULT_SIDE: usize = 3;

pub(crate) struct ScrambleRequest {
    recipe: Recipe,
    numbering: Numbering,
}

/// A board that can reach the goal.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct ScrambleReply {
    /// The tiles in reading order.
    pub board: Vec<i32>,
    goal: Vec<i32>,
    rows: usize,
    pub cols: usize,
    /// Send it again, with the same other fields, for the same board.
    seed: u64,
    /// The length of the shortest path; null if it is not known.
    #[cfg_attr(test, schema(required))]
    length: Option<usize>,
}

impl Operation for ScrambleRequest {
    const FIELDS: &'static [Field] = &[
        Field::Rows,
        Field::Cols,
        Field::Length,
        Field::Seed,
        Field::Goal,
        Field::Blank,
        Field::TimeoutMs,
    ];
    const BARE_BODY: Option<Field> = None;

    type Reply = ScrambleReply;

    fn parse(params: &Params<'_>) -> Result<Self, Problem> {
        let (goal, numbering) = goal(params)?;
        let any_seed = || RandomState::new().hash_one(()) & MAX_SEED;
        let seed = params.number(Field::Seed, 0..=MAX_SEED)?.unwrap_or_else(any_seed);
        let length = params.number(Field::Length, 0..=MAX_LENGTH)?;
        Ok(Self { recipe: Recipe { goal, seed, length }, numbering })
    }

    fn effort(&self) -> Effort {
        self.recipe.effort()
    }

    fn run(&self, solver: &Solver, budget: &Budget) -> Result<ScrambleReply, Problem> {
        let (board, length) =
            solver.scramble(&self.recipe, budget).map_err(|error| match error {
                ScrambleError::NoSuchBoard { at_most } => Problem::invalid(
                    Field::Length,
                    format!("no board is over {at_most} moves from this goal"),
                ),
                ScrambleError::Search(SolveError::SearchLimit { lower_bound, explored }) => {
                    let detail = format!(
                        "no board that far was found in time (the farthest was {lower_bound} moves)"
                    );
                    Problem::search_limit(detail, lower_bound, explored)
                        .with_remedy(Remedy::AllowMoreTime)
                }
                ScrambleError::Search(error) => Problem::unsolved(&error, Field::Length),
            })?;
        Ok(ScrambleReply {
            board: self.numbering.numbers(&board),
            goal: self.numbering.numbers(&self.recipe.goal),
            rows: board.size().rows(),
            cols: board.size().cols(),
            seed: self.recipe.seed,
            length,
        })
    }
}

/// With no board to go by, a goal that is written out sets the size and the numbering itself.
fn goal(params: &Params<'_>) -> Result<(Board, Numbering), Problem> {
    let declared @ Declared { rows, cols, blank } = params.declared()?;
    if let Some(goal) = params.written_goal()? {
        return read::board(goal, declared)
            .map_err(|error| Problem::bad_board(Field::Goal, &error));
    }
    let side = rows.or(cols).unwrap_or(DEFAULT_SIDE);
    let size = Size::new(side, cols.unwrap_or(side))
        .map_err(|error| Problem::invalid(Field::Rows, error))?;
    let numbering = Numbering::for_blank(size, blank);
    Ok((params.goal(size, numbering)?, numbering))
}
