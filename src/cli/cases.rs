//! `solve --cases` and `solve --pairs`.

use super::draw::one_line;
use super::failure::Failure;
use super::flags::flag_name;
use super::input::Lines;
use super::question::{Answers, Question, Request, request};
use crate::api::{Field, Params, Problem};
use crate::puzzle::{BoardError, BoardErrorKind, quote};
use crate::read::cases::{Case, Cases, Feed};
use crate::read::{Role, setting};

pub(super) fn run<Q: Question>(question: &Q, in_pairs: bool) -> Result<(), Failure> {
    let mut answers = Answers::new(question)?;
    let flags = question.flags().fields.params()?;
    let mut feed = Input { lines: Lines::of_stdin(), flags: &flags, failure: None };
    let outcome = Cases::open(&mut feed, flags.declared()?)
        .map_err(|error| Problem::bad_board(Field::Board, &error).into())
        .and_then(|cases| answer_all(question, &mut answers, cases, in_pairs));
    // If the input broke off, that is the cause of whatever else went wrong.
    feed.failure.map_or(outcome, Err)
}

fn answer_all<Q: Question>(
    question: &Q,
    answers: &mut Answers<'_, Q>,
    cases: Cases<'_>,
    in_pairs: bool,
) -> Result<(), Failure> {
    let (count, mut cases, mut found) = (cases.count, cases.peekable(), 0);
    while let Some(first) = cases.next() {
        let line = first.line;
        let stop = |fault: &str| Failure::bad_input(format!("line {line}: {fault}"));
        if count == Some(found) {
            return Err(stop(&format!("the count is {found}, but more cases follow")));
        }
        let mut boards = vec![first];
        boards.extend(in_pairs.then(|| cases.next_if(|case| !case.opens_case)).flatten());
        match boards.iter().map(|case| case.role).collect::<Vec<_>>()[..] {
            [Some(Role::Goal)] if !in_pairs => return Err(stop("this is a goal; use --pairs")),
            [Some(one), Some(other)] if one == other => {
                return Err(stop("both boards of this pair have the same label"));
            }
            [Some(Role::Goal), _] | [_, Some(Role::Start)] => boards.reverse(),
            _ => {}
        }
        let is_half = in_pairs && boards.len() == 1 && boards[0].board.is_ok();
        answers.give(
            line,
            if is_half { Err(Problem::required(Field::Goal)) } else { parse(question, &boards) },
        )?;
        found += 1;

        // A line that is no board at all may or may not have taken the place of one.
        let is_no_board =
            |case: &Case| case.board.as_ref().is_err_and(|it| it.kind() == BoardErrorKind::NoBoard);
        if boards.iter().any(|case| case.is_last) {
            return answers.finish("cases");
        } else if in_pairs && boards.iter().any(is_no_board) {
            return Err(stop("the rest is not read, as the pairs may be out of step"));
        }
    }
    match count {
        Some(count) if count != found && found == 1 => Err(Failure::bad_input(format!(
            "the count is {count}, but there is one case; if {count} is its size, use plain solve"
        ))),
        Some(count) if count != found => Err(Failure::bad_input(format!(
            "the count is {count}, but the input ends after {found}"
        ))),
        _ => answers.finish("cases"),
    }
}

/// A start, and perhaps its goal.
fn parse<Q: Question>(question: &Q, boards: &[Case]) -> Result<Request<Q>, Problem> {
    let mut params = question.flags().fields.params()?;
    for (field, case) in [Field::Board, Field::Goal].into_iter().zip(boards) {
        let (board, numbering) =
            case.board.as_ref().map_err(|error| Problem::bad_board(field, error))?;
        params.add_text(field, one_line(&numbering.numbers(board), board.size().cols()))?;
    }
    request::<Q>(&params)
}

/// Standard input, up to an error or a title that is a field.
struct Input<'a> {
    lines: Lines,
    flags: &'a Params<'a>,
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
            // A path only saves time, so a case can do without it.
            let field = self.flags.field_set_by(setting).filter(|&field| field != Field::Moves);
            self.failure = self.failure.take().or(field.map(|field| {
                let (flag, value) = (flag_name(field), quote(setting.value));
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
