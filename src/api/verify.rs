//! `/verify`: checks a sequence of moves.

use serde::Serialize;

use super::notation::Notation;
use super::solve::{BYTES_PER_MOVE, max_path_length, puzzle_footprint};
use super::{Field, Id, Operation, Params, Problem, RequestMemory, labels};
use crate::limits::{Limit, Task};
use crate::puzzle::{Direction, GivenAnswer, Puzzle};
use crate::read::moves::MoveReader;
use crate::solver::{self, CostEstimate, Scope, Solver};

/// The memory for one position of a review, apart from its tiles.
const BYTES_PER_POSITION: usize = 256;

pub(crate) struct VerifyRequest {
    puzzle: Puzzle,
    notation: Notation,
    answer: GivenAnswer,
    pub scope: Scope,
    /// The opposite direction, if the moves solve the board only when they are read that way.
    solving_direction: Option<Direction>,
}

/// How far each position was from the goal, and which moves were wasted.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Review {
    /// The best known distance before any move, and after each legal move. Neighbouring distances
    /// differ by at most the cost of their move. In the multi-tile metric, consecutive letters in
    /// one direction are one move.
    pub remaining: Vec<usize>,
    /// Whether every distance is exact. If not, the distances are upper bounds.
    pub proven: bool,
    /// The indices of the moves that did not lower the distance by their whole cost, counted from
    /// 0.
    pub wasted: Vec<usize>,
}

/// The result of playing the moves, compared with the shortest path.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct VerifyReply {
    /// The request's `id`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    id: Option<Id>,
    /// Whether the moves solve the board, or the answer rightly calls the board unsolvable.
    pub correct: bool,
    /// Whether the board can reach the goal at all.
    pub solvable: bool,
    /// Whether every move is legal.
    legal: bool,
    /// Whether the moves are legal and end on the goal.
    pub solved: bool,
    /// The length of the moves in the request's `metric` or `costs`. From the first illegal move
    /// on, each move adds 1.
    pub length: usize,
    /// The index of the first illegal move, counted from 0. In every metric, each tile that slides
    /// counts.
    #[cfg_attr(test, schema(required))]
    pub first_illegal: Option<usize>,
    /// The board after the last legal move.
    end: Vec<i32>,
    /// With `labels`: the label of each number in `end`, with null at index 0 for the blank.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    labels: Option<Vec<Option<String>>>,
    /// The length of the shortest path from the start, or null if it was not proven. If the moves
    /// do not solve a board of more than 16 cells, only a small part of the budget is spent on it.
    #[cfg_attr(test, schema(required))]
    pub shortest: Option<usize>,
    /// Whether the moves are a shortest solution, or null if that is not known.
    #[cfg_attr(test, schema(required))]
    pub optimal: Option<bool>,
    /// Present if `review` was requested and the board is solvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    pub review: Option<Review>,
    /// Present if a limit stopped the search before `shortest` or the review was proven, as in
    /// `/solve`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false, value_type = Option<String>))]
    stopped_by: Option<Limit>,
    /// Present only if the moves would solve the board with the other `direction`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    note: Option<String>,
    /// The lines of the input that were skipped, apart from comments. At most 32 are listed, with
    /// up to 200 bytes each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schema(required = false))]
    ignored: Vec<String>,
    /// The direction that `note` refers to.
    #[serde(skip)]
    pub solving_direction: Option<Direction>,
    /// Whether the answer was `unsolvable` instead of moves.
    #[serde(skip)]
    pub claims_unsolvable: bool,
}

impl Operation for VerifyRequest {
    const PATH: &'static str = "/verify";
    #[cfg(test)]
    const SUMMARY: &'static str = "Check a sequence of moves";
    #[cfg(test)]
    const EXAMPLE: &'static str = r#"{"board": "123405786", "moves": "RD"}"#;

    const FIELDS: &'static [Field] = &[
        Field::Board,
        Field::Scramble,
        Field::Moves,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Labels,
        Field::Metric,
        Field::Costs,
        Field::Direction,
        Field::Review,
        Field::TimeoutMs,
        Field::MaxStates,
        Field::Id,
    ];
    const FIELD_SUMMARIES: &'static [(Field, &'static str)] = &[(
        Field::Moves,
        "The answer to check: letters (`rru`, `R2U`), words (`1. Right 2. Up`), arrows, tiles \
         (`5 6`), tiles with their directions (`5L`, `Slide 5 left`), or `unsolvable`.",
    )];
    const REQUIRED: &'static [Field] = &[Field::Board, Field::Moves];

    type Reply = VerifyReply;

    fn parse(params: &Params<'_>, _: &mut RequestMemory) -> Result<Self, Problem> {
        let (puzzle, notation) = params.puzzle()?;
        let moves = params.require(Field::Moves)?;
        let reader = notation.move_reader(&puzzle);
        let answer = reader.answer(moves).map_err(|cause| Problem::invalid(Field::Moves, cause))?;
        let scope = if params.flag(Field::Review)? { Scope::Review } else { Scope::Shortest };
        let (length, limit) = (answer.step_count(), solver::Review::MAX_MOVES);
        if scope == Scope::Review && length > limit {
            let cause = format!("at most {limit} moves can be reviewed, but there are {length}");
            return Err(Problem::unsupported(Field::Review, cause));
        }
        let solves = |answer: &GivenAnswer| answer.solution_of(&puzzle).is_some();
        let other = MoveReader { direction: reader.direction.other(), ..reader };
        let solving_direction = (!solves(&answer)
            && other.answer(moves).as_ref().is_ok_and(solves))
        .then_some(other.direction);
        Ok(Self { puzzle, notation, answer, scope, solving_direction })
    }

    fn cost(&self) -> CostEstimate {
        CostEstimate::of_verifying(&self.puzzle, self.answer.step_count())
            + CostEstimate::of_reviewing(&self.puzzle, self.reviewed_moves())
    }

    fn footprint(&self) -> usize {
        BYTES_PER_MOVE * (self.answer.step_count() + max_path_length(&self.puzzle))
            + self.reviewed_moves()
                * (BYTES_PER_POSITION + size_of_val(self.puzzle.start().tiles()))
            + puzzle_footprint(&self.puzzle, &self.notation)
    }

    fn notation(&self) -> Option<&Notation> {
        Some(&self.notation)
    }

    fn run(&self, solver: &Solver, task: &Task<'_>) -> Result<VerifyReply, Problem> {
        let verdict = solver.verify_with_task(&self.puzzle, &self.answer, self.scope, task);
        let note = |other| format!("These moves solve the board with \"direction\": \"{other}\".");
        Ok(VerifyReply {
            id: self.notation.id.clone(),
            correct: verdict.is_correct(),
            solvable: self.puzzle.is_solvable(),
            legal: verdict.first_illegal().is_none(),
            solved: verdict.is_solved(),
            length: verdict.length(),
            first_illegal: verdict.first_illegal(),
            end: self.notation.numbering.numbers(verdict.end()),
            labels: labels::by_number(&self.puzzle),
            shortest: verdict.shortest(),
            optimal: verdict.is_optimal(),
            review: verdict.review().map(|review| Review {
                remaining: review.remaining().into(),
                proven: review.is_proven(),
                wasted: review.wasted().into(),
            }),
            claims_unsolvable: self.answer.replay().is_none(),
            stopped_by: verdict.stopped_by(),
            solving_direction: self.solving_direction,
            note: self.solving_direction.map(note),
            ignored: self.notation.ignored.clone(),
        })
    }
}

impl VerifyRequest {
    fn reviewed_moves(&self) -> usize {
        if self.scope == Scope::Review { self.answer.step_count() } else { 0 }
    }
}
