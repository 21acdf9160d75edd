//! `solve --cases` and `solve --pairs`.

use super::failure::Failure;
use super::input::Lines;
use super::question::{Answers, Question, Request, fields, request};
use crate::api::{Field, Fields, Problem};
use crate::puzzle::{BoardError, BoardErrorKind, quote};
use crate::read::cases::{Case, Cases, Feed};
use crate::read::{Role, setting};

pub(super) fn run<Q: Question>(question: &Q, in_pairs: bool) -> Result<(), Failure> {
    let mut answers = Answers::new(question)?;
    let flags = fields(question)?;
    let mut feed = Input { lines: Lines::of_stdin(), flags: &flags, failure: None };
    let outcome = Cases::open(&mut feed, flags.hints()?)
        .map_err(|error| Problem::bad_board(Field::Board, &error).into())
        .and_then(|cases| answer_all(question, &mut answers, cases, in_pairs));
    // If the input broke off, that is the cause of whatever else went wrong.
    feed.failure.map_or(outcome, Err)
}

fn answer_all<Q: Question>(
    question: &Q,
    answers: &mut Answers<'_, Q>,
    mut cases: Cases<'_>,
    in_pairs: bool,
) -> Result<(), Failure> {
    let (mut found, mut is_cut_short) = (0, false);
    while let Some(first) = cases.next() {
        let line = first.line;
        if cases.count == Some(found) {
            return Err(Failure::bad_input(format!(
                "line {line}: the count is {found}, but more cases follow"
            )));
        }
        let second = if in_pairs { cases.next() } else { None };
        is_cut_short = first.is_last || second.as_ref().is_some_and(|case| case.is_last);
        let request = match (first.role, second) {
            (Some(Role::Goal), None) if !in_pairs => {
                return Err(Failure::bad_input(format!(
                    "line {line}: this board is labelled as a goal; use --pairs"
                )));
            }
            (_, None) if in_pairs && first.board.is_ok() => Err(Problem::required(Field::Goal)),
            (_, None) => parse(question, &first, None),
            (role, Some(second)) => match (role, second.role) {
                (Some(one), Some(other)) if one == other => {
                    return Err(Failure::bad_input(format!(
                        "line {line}: both boards of this pair have the same label"
                    )));
                }
                (Some(Role::Goal), _) | (_, Some(Role::Start)) => {
                    parse(question, &second, Some(&first))
                }
                _ => parse(question, &first, Some(&second)),
            },
        };
        answers.give(line, request)?;
        found += 1;
    }
    match cases.count {
        Some(count) if count != found && !is_cut_short => Err(Failure::bad_input(format!(
            "the count is {count}, but the input ends after {found} of them"
        ))),
        _ => answers.finish("cases"),
    }
}

fn parse<Q: Question>(
    question: &Q,
    start: &Case,
    goal: Option<&Case>,
) -> Result<Request<Q>, Problem> {
    let mut fields = fields(question)?;
    for (field, case) in [(Field::Board, start)].into_iter().chain(goal.map(|it| (Field::Goal, it)))
    {
        let (board, numbering) =
            case.board.as_ref().map_err(|error| Problem::bad_board(field, error))?;
        fields.add_text(field, one_line(&numbering.numbers(board), board.size().cols()))?;
    }
    request::<Q>(&fields)
}

/// Cells with slashes between their rows, which every reader takes.
pub(super) fn one_line(cells: &[i32], cols: usize) -> String {
    let row = |cells: &[i32]| Vec::from_iter(cells.iter().map(i32::to_string)).join(" ");
    Vec::from_iter(cells.chunks(cols).map(row)).join("/")
}

/// Standard input, up to an error or a title that is a field.
struct Input<'a> {
    lines: Lines,
    flags: &'a Fields<'a>,
    failure: Option<Failure>,
}

impl Feed for Input<'_> {
    fn next_line(&mut self) -> Option<(usize, Result<String, BoardError>)> {
        if self.failure.is_some() {
            return None;
        }
        let line = self.lines.next().map_err(|error| self.failure = Some(error.into())).ok()??;
        let text = line.text.map_err(|problem| BoardErrorKind::NoBoard.error(problem.detail));
        setting::lift(text.as_deref().unwrap_or_default(), |setting| {
            self.failure = self.failure.take().or(self.flags.field_set_by(setting).map(|field| {
                let (flag, value) = (field.name().replace('_', "-"), quote(setting.value));
                Failure::bad_input(format!(
                    "line {}: give {value} with --{flag}, not among the cases",
                    line.number
                ))
            }));
            false
        });
        self.failure.is_none().then_some((line.number, text))
    }

    fn is_ready(&mut self) -> bool {
        matches!(self.lines.peek(), Ok(Some(_)))
    }
}
