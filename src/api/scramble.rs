//! `/scramble`: makes a random board, or a set of them.

use std::hash::{BuildHasher, RandomState};

use serde::Serialize;

use super::field::MAX_SEED;
use super::solve::{BYTES_PER_CELL, BYTES_PER_MOVE, max_path_length};
use super::{Field, Id, Notation, Operation, Params, Problem, RequestMemory};
use crate::limits::{Limit, Task};
use crate::puzzle::Puzzle;
use crate::solver::{CostEstimate, Recipe, Scramble, SolveError, Solver};

const DEFAULT_SIDE: usize = 3;

pub(crate) struct ScrambleRequest {
    pub recipe: Recipe,
    pub notation: Notation,
    is_seeded: bool,
}

/// A random board. It can reach the goal, unless `solvable` was false.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct ScrambleReply {
    /// The request's `id`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    id: Option<Id>,
    /// The tiles in reading order.
    board: Vec<i32>,
    goal: Vec<i32>,
    rows: usize,
    cols: usize,
    /// The seed. Send it with the same other fields to get the same board again.
    seed: u64,
    /// The length of the shortest path from `board`, or null if there is no path or its length is
    /// unknown.
    #[cfg_attr(test, schema(required))]
    length: Option<usize>,
    /// How the boards were made: `uniform`, `walk` (a random walk whose distance is proven), or
    /// `constructed` if any board was built so that it needs no proof, which makes it untypical.
    sampling: &'static str,
    /// With `path`: the moves from `goal` to `board`. They are a shortest path if `length` is
    /// known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false, pattern = "^[udlr]*$"))]
    moves: Option<String>,
    /// With `count`: the distinct boards, starting with `board`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    boards: Option<Vec<Vec<i32>>>,
    /// With `path` and `count`: the moves from `goal` to each of `boards`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    paths: Option<Vec<String>>,
    /// The lines of the input that were skipped, apart from comments. At most 32 are listed, with
    /// up to 200 bytes each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, schema(required = false))]
    ignored: Vec<String>,
    /// Whether a faster or slower machine could make other boards from this seed.
    #[serde(skip)]
    depends_on_speed: bool,
}

impl Operation for ScrambleRequest {
    const PATH: &'static str = "/scramble";
    const TAKES_GET: bool = true;
    #[cfg(test)]
    const SUMMARY: &'static str = "Make random boards";
    #[cfg(test)]
    const EXAMPLE: &'static str = r#"{"rows": 3, "length": 20, "seed": 7}"#;

    const FIELDS: &'static [Field] = &[
        Field::Rows,
        Field::Cols,
        Field::Length,
        Field::Metric,
        Field::Seed,
        Field::Count,
        Field::Solvable,
        Field::Sampling,
        Field::Path,
        Field::Direction,
        Field::Goal,
        Field::Blank,
        Field::TimeoutMs,
        Field::MaxStates,
        Field::Id,
    ];
    const FIELD_SUMMARIES: &'static [(Field, &'static str)] = &[
        (Field::Rows, "Number of rows. It defaults to `cols`, or to 3 if neither is given."),
        (Field::Cols, "Number of columns. It defaults to the number of rows."),
        (Field::Goal, "The goal: a name, or a board, which then also sets the size."),
    ];
    const REQUIRED: &'static [Field] = &[];

    type Reply = ScrambleReply;

    fn parse(params: &Params<'_>, _: &mut RequestMemory) -> Result<Self, Problem> {
        Self::parse_up_to(Recipe::MAX_COUNT, params)
    }

    fn cost(&self) -> CostEstimate {
        CostEstimate::of_scrambling(&self.recipe)
    }

    fn footprint(&self) -> usize {
        self.recipe.board_count() * self.bytes_per_board()
    }

    fn is_cacheable(&self, reply: &ScrambleReply) -> bool {
        self.is_seeded && !reply.depends_on_speed
    }

    fn notation(&self) -> Option<&Notation> {
        Some(&self.notation)
    }

    fn run(&self, solver: &Solver, task: &Task<'_>) -> Result<ScrambleReply, Problem> {
        let outcome = solver.scramble_with_task(&self.recipe, task);
        let (scramble, depends_on_speed) = outcome.map_err(|error| self.problem(&error))?;
        Ok(ScrambleReply { depends_on_speed, ..self.reply(&scramble) })
    }
}

impl ScrambleRequest {
    pub fn parse_up_to(max_count: usize, params: &Params<'_>) -> Result<Self, Problem> {
        let (goal, notation) = params.goal_without_start(|| Ok(DEFAULT_SIDE))?;
        let any_seed = || RandomState::new().hash_one(()) & MAX_SEED;
        let seed = params.number(Field::Seed)?;
        let recipe = Recipe {
            goal,
            metric: params.named_metric()?,
            seed: seed.unwrap_or_else(any_seed),
            length: params.number(Field::Length)?,
            count: params.number_between(Field::Count, 1, max_count as i64)?,
            is_solvable: params.flag(Field::Solvable)?,
            sampling: params.one_of(Field::Sampling, |_| true)?,
            wants_path: params.flag(Field::Path)?,
        };
        if !recipe.wants_path && params.get(Field::Direction).is_some() {
            return Err(Problem::unsupported(Field::Direction, "this applies only with path"));
        }
        Ok(Self { recipe, notation, is_seeded: seed.is_some() })
    }

    pub fn bytes_per_board(&self) -> usize {
        const BYTES_PER_BOARD: usize = 160;
        let Recipe { goal, metric, length, wants_path, .. } = &self.recipe;
        let any_length = || max_path_length(&Puzzle::solved(goal.clone()));
        let moves = if *wants_path {
            length.map_or_else(any_length, |length| length * metric.max_push(goal.size()))
        } else {
            0
        };
        BYTES_PER_BOARD + BYTES_PER_CELL * goal.size().cells() + BYTES_PER_MOVE * moves
    }

    pub fn problem(&self, error: &SolveError) -> Problem {
        let mut problem = Problem::from_solve_error(error, Field::Length);
        if let SolveError::SearchLimit { farthest, limit, .. } = *error {
            problem = problem.without_lower_bound();
            problem.detail = match farthest.zip(self.recipe.length) {
                Some((farthest, length)) if farthest < length => format!(
                    "the search was stopped before it found a board at that distance (the farthest was {farthest} moves)"
                ).into(),
                _ if limit == Limit::Memory => {
                    "the search ran out of memory before it had found all the boards; ask for fewer"
                        .into()
                }
                _ => "the search was stopped before it had found all the boards".into(),
            };
        }
        problem
    }

    pub fn reply(&self, scramble: &Scramble) -> ScrambleReply {
        let (board, Notation { numbering, ignored, id, .. }) = (scramble.board(), &self.notation);
        let boards = || scramble.boards().iter().map(|board| numbering.numbers(board)).collect();
        let mut paths = scramble.paths().iter().map(|path| self.notation.letters(path));
        let has_paths = self.recipe.count.is_some() && self.recipe.wants_path;
        ScrambleReply {
            id: id.clone(),
            board: numbering.numbers(board),
            goal: numbering.numbers(&self.recipe.goal),
            rows: board.size().rows(),
            cols: board.size().cols(),
            seed: self.recipe.seed,
            length: scramble.length(),
            sampling: scramble.sampling().into(),
            boards: self.recipe.count.map(|_| boards()),
            paths: has_paths.then(|| paths.clone().collect()),
            moves: paths.next(),
            ignored: ignored.clone(),
            depends_on_speed: false,
        }
    }
}
