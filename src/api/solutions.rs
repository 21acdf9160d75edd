//! `/solutions`: every shortest path.

use serde::Serialize;

use super::notation::Notation;
use super::{Field, Operation, Params, Place, Problem};
use crate::puzzle::{MoveOrder, Puzzle};
use crate::search::Budget;
use crate::solver::{Algorithm, Effort, Method, Solver};

pub(crate) const DEFAULT_LIMIT: usize = 100;
pub(crate) const MAX_LIMIT: usize = 10_000;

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
    pub solvable: bool,
    /// The length that they share; null for an unsolvable board.
    #[cfg_attr(test, schema(required))]
    length: Option<usize>,
    /// How many there are in all. A solved board has one, the empty path.
    pub count: u64,
    /// The first `limit` of them, in `order`.
    pub solutions: Vec<String>,
}

impl Params<'_> {
    pub(super) fn limit(&self) -> Result<usize, Problem> {
        Ok(self.number(Field::Limit, 0..=MAX_LIMIT)?.unwrap_or(DEFAULT_LIMIT))
    }
}

impl Operation for SolutionsRequest {
    const FIELDS: &'static [Field] = &[
        Field::Board,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Direction,
        Field::Order,
        Field::Limit,
        Field::TimeoutMs,
    ];

    type Reply = SolutionsReply;

    fn parse(params: &Params<'_>) -> Result<Self, Problem> {
        let (puzzle, notation) = params.puzzle()?;
        let limit = params.limit()?;
        Ok(Self { puzzle, notation, order: params.order()?, limit })
    }

    /// It searches exactly the boards that `bfs` would, and refuses the same ones at once.
    fn effort(&self) -> Effort {
        Method { algorithm: Algorithm::Bfs, order: self.order }.effort(&self.puzzle)
    }

    fn goal_place(&self) -> Option<Place> {
        self.notation.goal_place
    }

    fn run(&self, solver: &Solver, budget: &Budget) -> Result<SolutionsReply, Problem> {
        let paths = solver.all_paths(&self.puzzle, self.order, self.limit, budget);
        Ok(match Problem::unless_unsolvable(paths, Field::Board)? {
            Some(paths) => SolutionsReply {
                solvable: true,
                length: Some(paths.length),
                count: paths.count,
                solutions: paths.first.iter().map(|path| self.notation.letters(path)).collect(),
            },
            None => {
                SolutionsReply { solvable: false, length: None, count: 0, solutions: Vec::new() }
            }
        })
    }
}
