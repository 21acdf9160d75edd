//! `/hint`: the solution, and an evaluation of every legal move.

use serde::Serialize;

use super::notation::{Notation, Step};
use super::solve::{BYTES_PER_MOVE, SolveReply, max_path_length, puzzle_footprint};
use super::{Field, Operation, Params, Problem, RequestMemory};
use crate::limits::Task;
use crate::puzzle::{Metric, Puzzle};
use crate::solver::{self, CostEstimate, Hint, Method, Solver};

pub(crate) struct HintRequest {
    puzzle: Puzzle,
    notation: Notation,
    method: Method,
    /// Whether the request has `costs`. If all of them are 1, the puzzle itself has none.
    has_costs: bool,
}

/// The reply of `/solve`, plus an evaluation of each legal move.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct HintReply {
    #[serde(flatten)]
    pub solution: SolveReply,
    /// Each legal move, best first. Empty for a solved or an unsolvable board.
    pub choices: Vec<Choice>,
}

/// A legal move, and the best known path after it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Choice {
    #[serde(flatten)]
    pub step: Step,
    /// In the multi-tile metric: how many tiles slide. `tile` is the farthest of them from the
    /// blank, and the move's letters are `move`, repeated this many times.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    pub count: Option<usize>,
    /// With `costs`: the cost of this move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    pub cost: Option<usize>,
    /// The length that remains after this move.
    pub length: usize,
    /// The best known path after this move. Send it as `moves` with the next board.
    #[cfg_attr(test, schema(pattern = "^[udlr]*$"))]
    moves: String,
    /// Whether that path is proven shortest.
    proven: bool,
    /// Whether no other choice has a smaller `length`, plus its `cost` if it has one.
    best: bool,
}

impl Operation for HintRequest {
    const PATH: &'static str = "/hint";
    #[cfg(test)]
    const SUMMARY: &'static str = "Rate each legal move";
    #[cfg(test)]
    const EXAMPLE: &'static str = r#"{"board": "123405786"}"#;

    const FIELDS: &'static [Field] = &[
        Field::Board,
        Field::Scramble,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Labels,
        Field::Metric,
        Field::Costs,
        Field::Direction,
        Field::Moves,
        Field::TimeoutMs,
        Field::MaxStates,
        Field::Id,
    ];

    type Reply = HintReply;

    fn parse(params: &Params<'_>, _: &mut RequestMemory) -> Result<Self, Problem> {
        let (puzzle, mut notation) = params.puzzle()?;
        let method = params.method_for(&puzzle, &mut notation)?;
        Ok(Self { puzzle, notation, method, has_costs: params.get(Field::Costs).is_some() })
    }

    fn cost(&self) -> CostEstimate {
        CostEstimate::of_solving(&self.puzzle, &self.method)
    }

    fn footprint(&self) -> usize {
        // The reply has the solution and a path for each choice.
        let (puzzle, blank) = (&self.puzzle, self.puzzle.start().blank());
        let paths = 1 + puzzle.metric().legal_pushes(puzzle.size(), blank).count();
        let moves = paths * max_path_length(puzzle) + self.method.known_path_length();
        BYTES_PER_MOVE * moves + puzzle_footprint(&self.puzzle, &self.notation)
    }

    fn notation(&self) -> Option<&Notation> {
        Some(&self.notation)
    }

    fn run(&self, solver: &Solver, task: &Task<'_>) -> Result<HintReply, Problem> {
        let hint = solver.hint_with_task(&self.puzzle, &self.method, task);
        let hint = Problem::unless_unsolvable(hint, Field::Board)?;
        let choices = hint.as_ref().map_or(&[][..], Hint::choices);
        let last_step = |choice: &solver::Choice| {
            let mut board = self.puzzle.start().clone();
            (1..choice.count()).for_each(|_| _ = board.slide(choice.step()));
            self.notation.step(&mut board, choice.step())
        };
        let metric = self.puzzle.metric();
        let describe = |choice: &solver::Choice| Choice {
            step: last_step(choice),
            count: (*metric == Metric::MultiTile).then_some(choice.count()),
            cost: self.has_costs.then_some(choice.cost()),
            length: choice.length(),
            moves: self.notation.letters(choice.moves()),
            proven: choice.is_proven(),
            best: choice.total_length() == choices[0].total_length(),
        };
        let mut solution =
            SolveReply::new(&self.puzzle, &self.notation, hint.as_ref().map(Hint::solution));
        solution.stopped_by = hint.as_ref().and_then(Hint::stopped_by);
        Ok(HintReply { solution, choices: choices.iter().map(describe).collect() })
    }
}
