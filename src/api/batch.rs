//! Many puzzles under one budget.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::solve::{BYTES_A_MOVE, SolveReply, SolveRequest};
use super::{Code, Field, Operation, Params, Problem, labels};
use crate::limits::Budget;
use crate::read::{Source, json};
use crate::solver::{Effort, Solver};

pub(crate) const MAX_PUZZLES: usize = 10_000;
/// Searches stop once the paths are this long together. The rest is bounded by the request's size.
const MAX_MOVES: usize = 8 << 20;
/// A default is read again for each puzzle, so it counts once for each.
const MAX_DEFAULT_BYTES: usize = 4 << 20;

pub(crate) const PUZZLE_FIELDS: &[Field] = &[
    Field::Board,
    Field::Goal,
    Field::Rows,
    Field::Cols,
    Field::Blank,
    Field::Labels,
    Field::Algorithm,
    Field::Direction,
    Field::Order,
    Field::Heuristic,
    Field::Weight,
    Field::Ties,
    Field::Stats,
    Field::Moves,
];

pub(crate) struct BatchRequest {
    puzzles: Vec<Result<SolveRequest, Problem>>,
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
enum BatchResult {
    Answer(SolveReply),
    Failure(BatchFailure),
}

/// A puzzle that got no answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct BatchFailure {
    pub error: Problem,
}

impl From<Result<SolveReply, Problem>> for BatchResult {
    fn from(outcome: Result<SolveReply, Problem>) -> Self {
        let failure = |error: Problem| Self::Failure(BatchFailure { error: error.for_http() });
        outcome.map_or_else(failure, Self::Answer)
    }
}

impl Operation for BatchRequest {
    const PATH: &'static str = "/solve/batch";
    #[cfg(test)]
    const SUMMARY: &'static str = "Solve many puzzles at once";
    #[cfg(test)]
    const EXAMPLE: &'static str =
        r#"{"puzzles": ["123456708", {"board": [[1, 2], [0, 3]], "direction": "tile"}]}"#;

    const FIELDS: &'static [Field] = &[
        Field::Puzzles,
        Field::Board,
        Field::Goal,
        Field::Rows,
        Field::Cols,
        Field::Blank,
        Field::Labels,
        Field::Algorithm,
        Field::Direction,
        Field::Order,
        Field::Heuristic,
        Field::Weight,
        Field::Ties,
        Field::Stats,
        Field::TimeoutMs,
    ];
    const REQUIRED: &'static [Field] = &[Field::Puzzles];
    const MAX_INLINE_BYTES: usize = 0;

    type Reply = BatchReply;

    fn parse(defaults: &Params<'_>) -> Result<Self, Problem> {
        let items = items(defaults.require(Field::Puzzles)?)?;
        // A bad default is one mistake, not one for each puzzle.
        defaults.declared().and(defaults.method()).and(defaults.direction())?;
        if !defaults.flag(Field::Labels)? {
            defaults.written_goal()?;
        }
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
        Ok(Self { puzzles: items.into_iter().map(parse).collect() })
    }

    fn effort(&self) -> Effort {
        let is_instant = |solve: &SolveRequest| solve.effort() == Effort::Instant;
        if self.valid().all(is_instant) { Effort::Brief } else { Effort::Search }
    }

    fn footprint(&self) -> usize {
        /// A puzzle as a request, a run and a result, and then twice as JSON.
        const BYTES_A_PUZZLE: usize = 1024;
        const BYTES_A_CELL: usize = 24;
        let (mut boards, mut found, mut given) = (0, 0, 0);
        for solve @ SolveRequest { puzzle, method, notation, .. } in self.valid() {
            boards += BYTES_A_CELL * puzzle.size().cells() + labels::footprint(puzzle);
            boards += notation.footprint();
            found += solve.longest_path();
            given += method.known_path.as_ref().map_or(0, Vec::len);
        }
        BYTES_A_PUZZLE * self.puzzles.len() + boards + BYTES_A_MOVE * (found.min(MAX_MOVES) + given)
    }

    fn run(&self, solver: &Solver, budget: &Budget) -> Result<BatchReply, Problem> {
        let puzzles = self.valid().map(|solve| (&solve.puzzle, &solve.method));
        let mut outcomes = solver.solve_all(puzzles, MAX_MOVES, budget).into_iter();
        let results = self.puzzles.iter().map(|puzzle| {
            let reply = match puzzle {
                Ok(solve) => solve.reply(outcomes.next().expect("each has an outcome")),
                Err(problem) => Err(problem.clone()),
            };
            to_raw_value(&BatchResult::from(reply)).map_err(|_| Problem::internal())
        });
        Ok(BatchReply { results: results.collect::<Result<_, _>>()? })
    }
}

impl BatchRequest {
    fn valid(&self) -> impl Iterator<Item = &SolveRequest> {
        self.puzzles.iter().flatten()
    }
}

fn items(puzzles: Source<'_>) -> Result<Vec<&str>, Problem> {
    let array = json::embedded_array(puzzles.as_str());
    let array = array.ok_or_else(|| Problem::invalid(Field::Puzzles, "expected a JSON array"))?;
    let items = Vec::from_iter(json::elements(array).take(MAX_PUZZLES + 1));
    (items.len() <= MAX_PUZZLES).then_some(items).ok_or_else(|| {
        Problem::new(Code::TooLarge, format!("a batch holds at most {MAX_PUZZLES} puzzles"))
            .blaming(Field::Puzzles.name())
    })
}
