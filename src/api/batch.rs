//! `/solve/batch`: solves many puzzles under one budget.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::solve::{BYTES_PER_MOVE, SolveReply, SolveRequest, puzzle_footprint};
use super::{Code, Field, Id, Operation, Params, Problem, RequestMemory};
use crate::limits::{Activity, Limit, Task};
use crate::read::{Source, json};
use crate::solver::{CostEstimate, Solver};

pub(crate) const MAX_PUZZLES: usize = 10_000;
/// Searches stop once all paths together have this many moves.
const MAX_MOVES: usize = 8 << 20;
/// The limit on the size of the default fields times the number of puzzles, because the defaults
/// are parsed again for each puzzle.
const MAX_DEFAULT_BYTES: usize = 4 << 20;
const MAX_REPLY_BYTES: usize = 32 << 20;
/// Each puzzle is guaranteed this much of the reply, which is enough for a small result, such as a
/// table answer or an error.
const SMALL_RESULT_BYTES: usize = 1024;
/// The memory of one puzzle apart from its cells: its request, its run, its result and two copies
/// of its JSON.
const BYTES_PER_PUZZLE: usize = 1024;
/// Once the deadline has passed by this much, only puzzles of up to [`SHORT_PUZZLE_BYTES`] are
/// still parsed.
const PARSE_GRACE: Duration = Duration::from_millis(100);
const SHORT_PUZZLE_BYTES: usize = 256;

pub(crate) const PUZZLE_FIELDS: &[Field] = &[
    Field::Board,
    Field::Scramble,
    Field::Goal,
    Field::Rows,
    Field::Cols,
    Field::Blank,
    Field::Labels,
    Field::Metric,
    Field::Costs,
    Field::Algorithm,
    Field::Direction,
    Field::Order,
    Field::Heuristic,
    Field::Weight,
    Field::Ties,
    Field::Stats,
    Field::Moves,
    Field::Id,
];

pub(crate) struct BatchRequest {
    puzzles: Vec<Result<SolveRequest, Problem>>,
    cost: CostEstimate,
    footprint: usize,
    id: Option<Id>,
}

/// One result for each puzzle, in order.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct BatchReply {
    /// The request's `id`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    id: Option<Id>,
    #[cfg_attr(test, schema(value_type = Vec<BatchResult>))]
    results: Vec<Box<RawValue>>,
}

/// The reply that `/solve` would give for one puzzle, or its error.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(untagged)]
enum BatchResult {
    Answer(SolveReply),
    Failure(BatchFailure),
}

/// The error for a puzzle that got no answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct BatchFailure {
    /// The puzzle's `id`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    id: Option<Id>,
    error: Problem,
}

impl From<Problem> for BatchFailure {
    fn from(error: Problem) -> Self {
        Self { id: error.id.clone(), error }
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
        Field::Metric,
        Field::Costs,
        Field::Algorithm,
        Field::Direction,
        Field::Order,
        Field::Heuristic,
        Field::Weight,
        Field::Ties,
        Field::Stats,
        Field::TimeoutMs,
        Field::MaxStates,
        Field::Id,
    ];
    const REQUIRED: &'static [Field] = &[Field::Puzzles];
    const MAX_INLINE_BYTES: usize = 0;

    type Reply = BatchReply;

    fn parse(defaults: &Params<'_>, memory: &mut RequestMemory) -> Result<Self, Problem> {
        let id = defaults.id()?;
        let list = defaults.require(Field::Puzzles)?;
        let items = items(list)?;
        // An invalid default fails the whole request, instead of failing once for each puzzle.
        defaults.declared().and(defaults.method()).and(defaults.direction())?;
        defaults.check_metric()?;
        if !defaults.flag(Field::Labels)? {
            defaults.written_goal()?;
        }
        let given = PUZZLE_FIELDS.iter().filter_map(|&field| defaults.get(field));
        let default_bytes: usize = given.map(|source| source.as_str().len()).sum();
        if default_bytes * items.len() > MAX_DEFAULT_BYTES {
            let detail = "the defaults, counted once for each puzzle, exceed 4 MiB";
            return Err(Problem::new(Code::TooLarge, detail));
        }

        let is_overdue =
            || defaults.deadline.is_some_and(|deadline| deadline + PARSE_GRACE < Instant::now());
        let longest = items.iter().map(|item| item.len()).max().unwrap_or(0);
        memory.shrink_for_parts(list.as_str().len(), longest + default_bytes)?;
        let mut footprint = BYTES_PER_PUZZLE * items.len();
        memory.add(footprint)?;
        let (mut puzzles, mut cost) = (Vec::with_capacity(items.len()), CostEstimate::default());
        let mut moves_left = MAX_MOVES;
        for item in items {
            let puzzle = if item.len() + default_bytes > SHORT_PUZZLE_BYTES && is_overdue() {
                Err(Problem::skipped(Limit::Time, "the time ran out before this puzzle was read"))
            } else {
                parse_puzzle(item, defaults, memory)
            };
            let puzzle = puzzle.map_err(|problem| problem.with_id(Id::of_object(item).as_ref()));
            if let Ok(solve @ SolveRequest { puzzle, notation, method, .. }) = &puzzle {
                let path_length = solve.max_path_length().min(moves_left);
                let bytes = puzzle_footprint(puzzle, notation)
                    + BYTES_PER_MOVE * (path_length + method.known_path_length());
                // The puzzle is already allocated. That is safe, because the memory reserved for
                // parsing has room for one puzzle.
                memory.add(bytes)?;
                (footprint, moves_left) = (footprint + bytes, moves_left - path_length);
                cost = cost + solve.cost();
            }
            puzzles.push(puzzle);
        }
        Ok(Self { cost: cost + CostEstimate::of_results(puzzles.len()), puzzles, footprint, id })
    }

    fn cost(&self) -> CostEstimate {
        self.cost
    }

    fn footprint(&self) -> usize {
        self.footprint
    }

    fn id(&self) -> Option<&Id> {
        self.id.as_ref()
    }

    fn run(&self, solver: &Solver, task: &Task<'_>) -> Result<BatchReply, Problem> {
        let puzzles = self.puzzles.iter().flatten().map(|solve| (&solve.puzzle, &solve.method));
        let mut outcomes = solver.solve_all(puzzles, MAX_MOVES, task).into_iter();
        // The `+ 1` sets bytes aside for the JSON around the list.
        let mut remaining_bytes = MAX_REPLY_BYTES - SMALL_RESULT_BYTES * (self.puzzles.len() + 1);
        let results = self.puzzles.iter().map(|puzzle| {
            task.yield_now(Activity::Required);
            let id = puzzle.as_ref().map_or_else(|problem| problem.id.as_ref(), Operation::id);
            let outcome = match puzzle {
                Ok(solve) => solve.reply(outcomes.next().expect("each puzzle has an outcome")),
                Err(problem) => Err(problem.clone()),
            };
            let result = to_result(outcome, id);
            let with_comma = |result: &RawValue| result.get().len() + 1;
            let available = remaining_bytes + SMALL_RESULT_BYTES;
            let result = if with_comma(&result) <= available { result } else { reply_is_full(id) };
            remaining_bytes = available - with_comma(&result);
            result
        });
        Ok(BatchReply { id: self.id.clone(), results: results.collect() })
    }
}

fn parse_puzzle(
    item: &str,
    defaults: &Params<'_>,
    memory: &mut RequestMemory,
) -> Result<SolveRequest, Problem> {
    let mut params = Params::new(PUZZLE_FIELDS).with_defaults(defaults);
    if item.starts_with('{') {
        params.add_object(item)
    } else {
        params.add_json(Field::Board, item)
    }?;
    params.extract_settings()?;
    SolveRequest::parse(&params, memory)
}

fn to_result(outcome: Result<SolveReply, Problem>, id: Option<&Id>) -> Box<RawValue> {
    let failure = |error: Problem| BatchResult::Failure(error.for_http().with_id(id).into());
    to_raw_value(&outcome.map_or_else(failure, BatchResult::Answer))
        .expect("results are plain data")
}

fn reply_is_full(id: Option<&Id>) -> Box<RawValue> {
    let detail = "this result would take the reply over 32 MiB; send a smaller batch";
    to_result(Err(Problem::skipped(Limit::Memory, detail)), id)
}

fn items(puzzles: Source<'_>) -> Result<Vec<&str>, Problem> {
    let array = json::embedded_array(puzzles.as_str());
    let array = array.ok_or_else(|| Problem::invalid(Field::Puzzles, "expected a JSON array"))?;
    let items = Vec::from_iter(json::elements(array).take(MAX_PUZZLES + 1));
    (items.len() <= MAX_PUZZLES).then_some(items).ok_or_else(|| {
        Problem::new(Code::TooLarge, format!("a batch holds at most {MAX_PUZZLES} puzzles"))
            .with_field(Field::Puzzles.name())
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::api::{self, to_json};
    use crate::limits::{Budget, Memory};

    fn parse(
        request: &Value,
        arrived: Instant,
        memory: &mut RequestMemory,
    ) -> Result<BatchRequest, Problem> {
        let parsed = api::parse("", Some(&to_json(request)), arrived, Budget::MAX, memory);
        parsed.map(|(batch, _)| batch)
    }

    fn large_board() -> Value {
        Vec::from_iter((1..1024).chain([0])).into()
    }

    #[test]
    fn parsing_stops_when_the_puzzles_outgrow_the_memory() {
        let memory = Memory::new(32 << 20);
        let refusal = |count| {
            let request = json!({ "board": large_board(), "puzzles": vec![json!({}); count], "timeout_ms": 600_000 });
            parse(&request, Instant::now(), &mut RequestMemory::new(&memory))
                .err()
                .map(|problem| problem.code)
        };
        assert_eq!([10, 500].map(refusal), [None, Some(Code::TooLarge)]);
    }

    #[test]
    fn after_the_deadline_only_short_puzzles_are_read() {
        let request = json!({ "puzzles": [large_board(), "1203"], "timeout_ms": 0 });
        let batch =
            parse(&request, Instant::now() - 2 * PARSE_GRACE, &mut RequestMemory::default());
        let codes = batch
            .unwrap()
            .puzzles
            .into_iter()
            .map(|puzzle| puzzle.err().map(|problem| problem.code));
        assert_eq!(Vec::from_iter(codes), [Some(Code::SearchLimit), None]);
    }
}
