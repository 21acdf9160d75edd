//! `--cases` and `--pairs`, which answer for every board in a file of cases.

use super::answers::Answer;
use super::board_command::{BoardCommand, Request, request, submit};
use super::draw::one_line;
use super::failure::Failure;
use super::help::{self, flag_name};
use super::ids::IdDetector;
use super::input::Lines;
use super::pipeline::Jobs;
use crate::api::{Field, Params, Problem};
use crate::puzzle::{BoardError, BoardErrorKind, quote};
use crate::read::cases::{Case, Cases, LineSource};
use crate::read::{self, Alphabet, BoardRole, Declared, ParsedBoards, Source, setting};

#[derive(Clone, Copy, Default, clap::Args)]
#[group(skip)]
#[command(about = None)]
pub(super) struct CaseFlags {
    /// Read every board on standard input, however the boards are spread over lines
    #[arg(long, conflicts_with_all = ["board", "scramble", "lines"], help_heading = help::INPUT)]
    cases: bool,
    /// Like --cases, but each case is a start followed by its goal
    #[arg(long, conflicts_with_all = ["board", "scramble", "lines", "goal"])]
    #[arg(help_heading = help::INPUT)]
    pairs: bool,
}

impl CaseFlags {
    pub fn is_set(self) -> bool {
        self.cases || self.pairs
    }
}

pub(super) fn read_stdin<C: BoardCommand>(
    command: &C,
    jobs: &Jobs<Answer<C>>,
) -> Result<(), Failure> {
    if command.flags().fields.has(Field::Labels) {
        return Err(Failure::bad_input("--labels cannot be used with --cases or --pairs"));
    }
    let in_pairs = command.cases().pairs;
    let flags = command.flags().fields.params()?;
    let declared = flags.declared()?;
    let mut source = StdinSource {
        lines: Lines::of_stdin(Alphabet::Numbers),
        flags: &flags,
        declared,
        ids: IdDetector::default(),
        failure: None,
    };
    let outcome = Cases::open(&mut source, declared)
        .map_err(|error| Problem::bad_board(Field::Board, &error).into())
        .and_then(|cases| submit_all(command, jobs, cases, in_pairs));
    // A failure to read the input is the real cause of any other error.
    source.failure.map_or(outcome, Err)
}

fn submit_all<C: BoardCommand>(
    command: &C,
    jobs: &Jobs<Answer<C>>,
    mut cases: Cases<'_>,
    in_pairs: bool,
) -> Result<(), Failure> {
    let mut found = 0;
    while let Some(first) = cases.next_board() {
        let line = first.line;
        let stop = |message: &str| Failure::bad_input(format!("line {line}: {message}"));
        if cases.count == Some(found) {
            return Err(stop(&format!("the count is {found}, but more cases follow")));
        }
        let mut boards = vec![first];
        boards.extend(in_pairs.then(|| cases.second_of_pair()).flatten());
        match &boards[..] {
            [Case { caption: Some(caption), board: Ok(_), .. }]
                if !in_pairs && caption.is_explicit && caption.role() == Some(BoardRole::Goal) =>
            {
                return Err(stop("this is a goal; use --pairs"));
            }
            [first, second]
                if first.is_goal_of(second).map_err(|error| stop(&error.to_string()))? =>
            {
                boards.reverse()
            }
            _ => {}
        }
        let lacks_goal = in_pairs && boards.len() == 1 && boards[0].board.is_ok();
        submit(
            jobs,
            Some(line),
            if lacks_goal { Err(Problem::required(Field::Goal)) } else { parse(command, &boards) },
        )?;
        found += 1;

        // A line that is not a board may or may not stand for a missing board, so the boards after
        // it cannot be paired reliably.
        let is_no_board = |case: &Case| {
            case.board.as_ref().is_err_and(|error| {
                matches!(error.kind(), BoardErrorKind::NoBoard | BoardErrorKind::AmbiguousText)
            })
        };
        if boards.iter().any(|case| case.stops_reading || (in_pairs && is_no_board(case))) {
            return Err(stop("stopping, because it is unclear where the next case starts"));
        }
    }
    match cases.count {
        Some(_) if found == 1 && cases.count_is_side => Ok(()),
        Some(count) if count != found => Err(Failure::bad_input(format!(
            "the count is {count}, but the input ends after {found}"
        ))),
        _ => Ok(()),
    }
}

/// Builds a request from a start and an optional goal.
fn parse<C: BoardCommand>(command: &C, boards: &[Case]) -> Result<Request<C>, Problem> {
    let mut params = command.flags().fields.params()?;
    for (field, case) in [Field::Board, Field::Goal].into_iter().zip(boards) {
        let ParsedBoards { start, numbering, ignored, .. } =
            case.board.as_ref().map_err(|error| Problem::bad_board(field, error))?;
        params.add_text(field, one_line(&numbering.numbers(start), start.size().cols()))?;
        params.ignored.extend_from_slice(ignored);
    }
    request(command, &params)
}

/// The lines of standard input. They end early at an I/O error or at a setting, which a file of
/// cases may not contain.
struct StdinSource<'a> {
    lines: Lines,
    flags: &'a Params<'a>,
    declared: Declared,
    ids: IdDetector,
    failure: Option<Failure>,
}

impl LineSource for StdinSource<'_> {
    fn next_line(&mut self) -> Option<(usize, Result<String, BoardError>)> {
        if self.failure.is_some() {
            return None;
        }
        let line = self.lines.next().map_err(|error| self.failure = Some(error.into())).ok()??;
        let text = line.text.map_err(|problem| BoardErrorKind::NoBoard.error(problem.detail));
        self.failure =
            setting::find(text.as_deref().unwrap_or_default()).iter().find_map(|setting| {
                // A known path only saves time, so a `Moves:` line can be skipped.
                let field =
                    self.flags.field_set_by(setting).filter(|&field| field != Field::Moves)?;
                let (flag, value, line) = (flag_name(field), quote(&setting.value), line.number);
                Some(Failure::bad_input(format!(
                    "line {line}: give {value} with --{flag}, not among the cases"
                )))
            });
        // One row of a 5x5 can look like an id and a 2x2, so a 2x2 counts as a board only if the
        // size was given.
        let is_board = |text: &str| {
            let boards = read::boards(Source::Text(text), self.declared);
            boards
                .is_ok_and(|boards| boards.start.size().cells() > 4 || self.declared.cols.is_some())
        };
        let text = text.map(|text| self.ids.strip_id(&text, &mut self.lines, is_board).to_owned());
        self.failure.is_none().then_some((line.number, text))
    }

    fn is_ready(&mut self) -> bool {
        matches!(self.lines.peek(), Ok(Some(_)))
    }
}
