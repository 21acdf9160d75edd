//! `/solve/batch`: many puzzles under one budget.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::solve::{SolveReply, SolveRequest};
use super::{Code, Field, Operation, Params, Problem};
use crate::read::{Source, json};
use crate::search::Budget;
use crate::solver::{Effort, Solver};

pub(crate) const MAX_PUZZLES: usize = 10_000;
/// Searches stop once the results are this long. What follows is bounded by the request's size.
const MAX_SEARCHED_BYTES: usize = 8 << 20;
/// A default is read again for each puzzle, so it counts once for each.
const MAX_DEFAULT_BYTES: usize = 4 << 20;

pub(crate) const PUZZLE_FIELDS: &[Field] = &[
    Field::Board,
    Field::Goal,
    Field::Rows,
    Field::Cols,
    Field::Blank,
    Field::Algorithm,
    Field::Direction,
    Field::Order,
];

pub(crate) struct BatchRequest {
    puzzles: Vec<Result<SolveRequest, Problem>>,
    searches: usize,
}

/// One result for each puzzle, in order.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct BatchReply {
    #[cfg_attr(test, schema(value_type = Vec<BatchResult>))]
    results: Vec<Box<RawValue>>,
}

/// What `/solve` would have said of one puzzle.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(untagged)]
pub(crate) enum BatchResult {
    Answer(SolveReply),
    Failure { error: Problem },
}

impl From<Result<SolveReply, Problem>> for BatchResult {
    fn from(outcome: Result<SolveReply, Problem>) -> Self {
        outcome.map_or_else(|error| Self::Failure { error: error.for_http() }, Self::Answer)
    }
}

impl Operation for BatchRequest {
    const FIELDS: &'static [Field] = &[
        Field::Puzzles,
        Field::Board,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Algorithm,
        Field::Direction,
        Field::Order,
        Field::TimeoutMs,
    ];
    const BARE_BODY: Option<Field> = Some(Field::Puzzles);
    const MAX_INLINE_BYTES: usize = 0;

    type Reply = BatchReply;

    fn parse(defaults: &Params<'_>) -> Result<Self, Problem> {
        let items = items(defaults.require(Field::Puzzles)?)?;
        // A bad default is one mistake, not one for each puzzle.
        defaults
            .declared()
            .and(defaults.method())
            .and(defaults.direction())
            .and(defaults.written_goal())?;
        let given = PUZZLE_FIELDS.iter().filter_map(|&field| defaults.get(field));
        if given.map(|source| source.as_str().len()).sum::<usize>() * items.len()
            > MAX_DEFAULT_BYTES
        {
            let detail = "the defaults, counted once for each puzzle, come to over 4 MiB";
            return Err(Problem::new(Code::TooLarge, detail));
        }

        let parse = |item: &str| {
            let mut params = Params::new(PUZZLE_FIELDS).with_defaults(defaults);
            if item.starts_with('{') {
                params.add_object(item)
            } else {
                params.add_json(Field::Board, item)
            }?;
            params.lift_titles()?;
            SolveRequest::parse(&params)
        };
        let puzzles: Vec<_> = items.into_iter().map(parse).collect();
        let searches = puzzles.iter().flatten().filter(|solve| is_search(solve)).count();
        Ok(Self { puzzles, searches })
    }

    fn effort(&self) -> Effort {
        if self.searches > 0 { Effort::Search } else { Effort::Brief }
    }

    fn footprint(&self) -> usize {
        let on_heap = |puzzle: &Result<SolveRequest, Problem>| match puzzle {
            Ok(solve) => 2 * size_of_val(solve.puzzle.start().tiles()),
            Err(problem) => problem.detail.len(),
        };
        size_of_val(&self.puzzles[..]) + self.puzzles.iter().map(on_heap).sum::<usize>()
    }

    fn run(&self, solver: &Solver, budget: &Budget) -> Result<BatchReply, Problem> {
        let mut results = Vec::with_capacity(self.puzzles.len());
        let (mut searches_left, mut bytes) = (self.searches, 0);
        for puzzle in &self.puzzles {
            let outcome = match puzzle {
                Err(problem) => Err(problem.clone()),
                Ok(solve) if !is_search(solve) => solve.run(solver, budget),
                Ok(_) if budget.is_spent() => Err(not_started("the batch's time")),
                Ok(_) if bytes > MAX_SEARCHED_BYTES => Err(not_started("the reply's size limit")),
                Ok(solve) => {
                    let share = solve.method.share_among(searches_left, &solve.puzzle);
                    searches_left -= 1;
                    solve.run(solver, &budget.share(share))
                }
            };
            let result =
                to_raw_value(&BatchResult::from(outcome)).map_err(|_| Problem::internal())?;
            bytes += result.get().len();
            results.push(result);
        }
        Ok(BatchReply { results })
    }
}

fn items(puzzles: Source<'_>) -> Result<Vec<&str>, Problem> {
    let array = json::embedded(puzzles.as_str()).filter(|value| value.starts_with('['));
    let array = array.ok_or_else(|| Problem::invalid(Field::Puzzles, "expected a JSON array"))?;
    json::elements(array, MAX_PUZZLES).ok_or_else(|| {
        Problem::new(Code::TooLarge, format!("a batch holds at most {MAX_PUZZLES} puzzles"))
            .blaming(Field::Puzzles.name())
    })
}

fn is_search(solve: &SolveRequest) -> bool {
    solve.effort() != Effort::Instant
}

fn not_started(limit: &str) -> Problem {
    Problem::search_limit(format!("{limit} was used up before this puzzle's turn"), 0, 0)
}
