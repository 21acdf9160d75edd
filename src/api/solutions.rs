//! `/solutions`: counts and lists all shortest paths.

use serde::Serialize;

use super::field::DEFAULT_PATH_LIMIT;
use super::notation::Notation;
use super::solve::{BYTES_PER_MOVE, puzzle_footprint};
use super::{Field, Id, Operation, Params, Problem, RequestMemory};
use crate::limits::Task;
use crate::puzzle::{MoveOrder, Puzzle};
use crate::solver::{CostEstimate, Solver};
use crate::tables::PatternHeuristic;

pub(crate) struct SolutionsRequest {
    puzzle: Puzzle,
    notation: Notation,
    order: MoveOrder,
    limit: usize,
}

/// The shortest paths of one puzzle.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct SolutionsReply {
    /// The request's `id`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    id: Option<Id>,
    pub solvable: bool,
    /// The length of each path, or null for an unsolvable board.
    #[cfg_attr(test, schema(required))]
    length: Option<usize>,
    /// The total number of shortest paths. A solved board has one: the empty path.
    pub count: u64,
    /// The first `limit` paths, sorted by `order`.
    pub solutions: Vec<String>,
    /// The lines of the input that were skipped, apart from comments. At most 32 are listed, with
    /// up to 200 bytes each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schema(required = false))]
    ignored: Vec<String>,
}

impl Operation for SolutionsRequest {
    const PATH: &'static str = "/solutions";
    #[cfg(test)]
    const SUMMARY: &'static str = "Count and list the shortest paths";
    #[cfg(test)]
    const EXAMPLE: &'static str = r#"{"board": "2 3 4 1 5 x 7 6 8"}"#;

    const FIELDS: &'static [Field] = &[
        Field::Board,
        Field::Scramble,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Direction,
        Field::Order,
        Field::Limit,
        Field::TimeoutMs,
        Field::MaxStates,
        Field::Id,
    ];

    const FIELD_SUMMARIES: &'static [(Field, &'static str)] =
        &[(Field::Order, "The order of the blank's moves by which the paths are sorted.")];

    type Reply = SolutionsReply;

    fn parse(params: &Params<'_>, _: &mut RequestMemory) -> Result<Self, Problem> {
        let (puzzle, notation) = params.puzzle()?;
        let limit = params.number(Field::Limit)?.unwrap_or(DEFAULT_PATH_LIMIT);
        Ok(Self { puzzle, notation, order: params.order()?.unwrap_or_default(), limit })
    }

    fn cost(&self) -> CostEstimate {
        CostEstimate::of_listing(&self.puzzle)
    }

    fn footprint(&self) -> usize {
        /// Two vectors and the overhead of their allocations.
        const BYTES_PER_PATH: usize = 96;
        // Shortest paths are longest on thin boards. A 2x8 needs up to 140 moves, which is less
        // than 3/5 of its 16 cells squared.
        let cells = self.puzzle.size().cells().min(PatternHeuristic::MAX_CELLS);
        self.limit * (BYTES_PER_PATH + BYTES_PER_MOVE * cells * cells * 3 / 5)
            + puzzle_footprint(&self.puzzle, &self.notation)
    }

    fn notation(&self) -> Option<&Notation> {
        Some(&self.notation)
    }

    fn run(&self, solver: &Solver, task: &Task<'_>) -> Result<SolutionsReply, Problem> {
        let paths = solver.shortest_paths_with_task(&self.puzzle, self.limit, self.order, task);
        let paths = Problem::unless_unsolvable(paths, Field::Board)?;
        let first = paths.iter().flat_map(|paths| paths.first());
        Ok(SolutionsReply {
            id: self.notation.id.clone(),
            solvable: paths.is_some(),
            length: paths.as_ref().map(|paths| paths.length()),
            count: paths.as_ref().map_or(0, |paths| paths.count()),
            solutions: first.map(|path| self.notation.letters(path)).collect(),
            ignored: self.notation.ignored.clone(),
        })
    }
}
