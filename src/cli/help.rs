//! The headings of `--help`, and the help for the flags that are generated from request fields.

use crate::api::{Field, FieldType, Operation};

pub(super) const INPUT: &str = "Input";
pub(super) const OUTPUT: &str = "Output";
pub(super) const SEARCH: &str = "Search";
pub(super) const NETWORK: &str = "Network";
pub(super) const LIMITS: &str = "Limits";
pub(super) const TABLES: &str = "Pattern databases";

/// Summaries for the fields that behave differently on the command line.
const SUMMARIES: &[(Field, &str)] = &[
    (
        Field::TimeoutMs,
        "The time limit for each board, in milliseconds. If it is given, it includes the time to \
         build tables.",
    ),
    (
        Field::MaxStates,
        "Limit the search of each board to this many expanded states, which makes the output \
         reproducible. There is then no time limit, unless `timeout_ms` is given.",
    ),
    (Field::Steps, "Add each move's tile and cells to the output. Needs --json."),
    (
        Field::Count,
        "Make this many different boards, or all of them if fewer exist. Range: 1 to 1000000.",
    ),
    (Field::Path, "Print the moves that lead from the goal to each board, instead of the board."),
    (Field::Id, "A text of up to 256 bytes, which --json repeats."),
];

pub(super) fn flag_name(field: Field) -> String {
    field.name().replace('_', "-")
}

/// The field's description, in which other fields are named as flags.
pub(super) fn of_field<O: Operation>(field: Field) -> String {
    let as_flag = |text: String, &other: &Field| {
        text.replace(&format!("`{}`", other.name()), &format!("--{}", flag_name(other)))
    };
    let description = field.description(&[SUMMARIES, O::FIELD_SUMMARIES].concat());
    O::FIELDS.iter().fold(description, as_flag).replace('`', "")
}

pub(super) fn heading<O: Operation>(field: Field) -> &'static str {
    use Field::*;

    match field {
        _ if O::REQUIRED.contains(&field) => INPUT,
        Board | Scramble | Puzzles | Goal | Rows | Cols | Blank | Labels | Metric | Costs
        | Direction => "Puzzle",
        Length | Seed | Count | Solvable | Sampling => "Scramble",
        Algorithm | Order | Heuristic | Weight | Ties | Moves | TimeoutMs | MaxStates => SEARCH,
        Steps | Stats | Trace | Review | Limit | Path | Id => OUTPUT,
    }
}

pub(super) fn value_name(field: Field) -> String {
    match field.field_type() {
        FieldType::Number { .. } | FieldType::Count | FieldType::Real { .. } => "N".into(),
        FieldType::Millis => "MS".into(),
        FieldType::OneOf(_) => "NAME".into(),
        FieldType::Switch { .. } => "BOOL".into(),
        FieldType::Moves => "MOVES".into(),
        _ => field.name().to_uppercase(),
    }
}
