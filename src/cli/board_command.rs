//! Runs a command that takes a board, either once or for each board of a stream.

use std::io::{self, Write};
use std::sync::Arc;

use super::answers::{Answer, AnswerWriter};
use super::cases::{self, CaseFlags};
use super::failure::{Failure, print_message};
use super::flags::BoardFlags;
use super::ids::IdDetector;
use super::input::{self, Lines};
use super::pipeline::{self, Jobs};
use super::runner::Runner;
use crate::api::{Field, Operation, Params, Problem, RequestMemory};
use crate::limits::{Budget, BudgetOptions, Task};
use crate::puzzle::{BoardErrorKind, quote_line};
use crate::read::{self, Alphabet};
use crate::solver::{CostClass, Solver};

pub(super) type Reply<C> = <<C as BoardCommand>::Operation as Operation>::Reply;
pub(super) type Request<C> = (<C as BoardCommand>::Operation, BudgetOptions);
/// Reads the input, and submits a job for each board.
type InputReader<C> = fn(&C, &Jobs<Answer<C>>) -> Result<(), Failure>;

/// A command that runs an operation on a board.
pub(super) trait BoardCommand: Send + Sync + Sized + 'static {
    type Operation: Operation;

    fn flags(&self) -> &BoardFlags<Self::Operation>;

    fn cases(&self) -> CaseFlags {
        CaseFlags::default()
    }

    /// Whether the input has many boards.
    fn is_stream(&self) -> bool {
        self.flags().lines || self.cases().is_set()
    }

    /// Adapts a request to what the command prints, or refuses a request that it cannot print.
    fn adapt(&self, _request: &mut Self::Operation) -> Result<(), Problem> {
        Ok(())
    }

    /// Writes the reply as plain text. In a stream, that is normally one line.
    fn print(&self, reply: &Reply<Self>, out: &mut impl Write) -> io::Result<()>;

    /// A note for standard error, about something that the printed reply does not show.
    fn note(&self, reply: &Reply<Self>) -> Option<String>;

    /// The text between two answers.
    fn separator(&self) -> &'static str {
        ""
    }
}

pub(super) fn run<C: BoardCommand>(command: C) -> Result<(), Failure> {
    let (read, items) = match command.flags().lines {
        _ if command.cases().is_set() => (cases::read_stdin as InputReader<C>, "cases"),
        true => (read_lines as _, "lines"),
        false => (read_one_board as _, "boards"),
    };
    let command = Arc::new(command);
    let (flags, for_reader) = (command.flags(), Arc::clone(&command));
    // A bad flag is reported once, and before any input is read.
    flags.fields.params()?.check()?;
    let threads = flags.threads.count();
    Runner::with(flags.tables.for_command(threads)?, threads, |runner| {
        let mut writer = AnswerWriter::new(&*command, &runner.status);
        pipeline::run(
            runner,
            move |jobs| read(&for_reader, jobs),
            |answer, out| writer.write(answer, out),
        )?;
        writer.finish(items)
    })
}

/// Starts the search for a request. `line` is its line in a stream.
pub(super) fn submit<C: BoardCommand>(
    jobs: &Jobs<Answer<C>>,
    line: Option<usize>,
    request: Result<Request<C>, Problem>,
) -> Result<(), Failure> {
    let (operation, budget) = match request {
        Ok(request) => request,
        Err(problem) => {
            return jobs.add_result(Answer { line, goal_position: None, reply: Err(problem) });
        }
    };
    let (cost, footprint) = (operation.cost(), operation.footprint());
    let job = move |solver: &Solver, task: &Task<'_>| Answer {
        line,
        goal_position: operation.notation().and_then(|notation| notation.goal_position),
        reply: operation.run_with_id(solver, task),
    };
    match cost.class() {
        CostClass::Instant => jobs.run_now(budget, job),
        CostClass::Short | CostClass::Search => jobs.submit(budget, footprint, job),
    }
}

fn read_one_board<C: BoardCommand>(command: &C, jobs: &Jobs<Answer<C>>) -> Result<(), Failure> {
    let input = match &command.flags().board[..] {
        [] if command.flags().fields.has(Field::Scramble) => String::new(),
        [] => input::read_all()?,
        [dash] if dash == "-" => input::read_all()?,
        words => words.join(" "),
    };
    let request = parse(command, &input)?;
    for line in request.0.notation().iter().flat_map(|notation| &notation.ignored) {
        print_message(&format!("ignoring {}", quote_line(line)));
    }
    submit(jobs, None, Ok(request))
}

fn read_lines<C: BoardCommand>(command: &C, jobs: &Jobs<Answer<C>>) -> Result<(), Failure> {
    let (mut lines, mut id_detector) = match command.flags().fields.has(Field::Labels) {
        // An id could not be distinguished from a label.
        true => (Lines::of_stdin(Alphabet::Labels), IdDetector::Absent),
        false => (Lines::of_stdin(Alphabet::Numbers), IdDetector::default()),
    };
    while let Some(line) = lines.next()? {
        let next =
            if matches!(id_detector, IdDetector::Unknown { .. }) { lines.peek()? } else { None };
        let texts = line.text.as_ref().ok().zip(next.and_then(|next| next.text.as_ref().ok()));
        if texts.is_some_and(|(line, next)| read::lines::is_index_header(line, next)) {
            continue;
        }
        let request = line.text.and_then(|text| {
            if read::lines::is_goal(&text) {
                let error =
                    BoardErrorKind::AmbiguousText.error("this is labelled as a goal; use --pairs");
                return Err(Problem::bad_board(Field::Board, &error));
            }
            let is_valid = |line: &str| parse(command, line).is_ok();
            parse(command, id_detector.strip_id(&text, &mut lines, is_valid))
        });
        submit(jobs, Some(line.number), request)?;
    }
    Ok(())
}

fn parse<C: BoardCommand>(command: &C, input: &str) -> Result<Request<C>, Problem> {
    let mut params = command.flags().fields.params()?;
    let collected =
        params.add_body(input, Some(Field::Board)).and_then(|()| params.extract_settings());
    collected.and_then(|()| request(command, &params)).map_err(|problem| params.identify(problem))
}

pub(super) fn request<C: BoardCommand>(
    command: &C,
    params: &Params<'_>,
) -> Result<Request<C>, Problem> {
    let mut operation = C::Operation::parse(params, &mut RequestMemory::default())?;
    command.adapt(&mut operation)?;
    Ok((operation, params.budget(Budget::MAX)?))
}
