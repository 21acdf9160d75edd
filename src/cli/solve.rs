//! `slidesolve solve`.

use std::io::{self, Write};

use super::board_command::{self, BoardCommand};
use super::cases::CaseFlags;
use super::draw::{draw, word, words};
use super::failure::Failure;
use super::flags::BoardFlags;
use super::path_format::PathFormat;
use super::{help, stats};
use crate::api::solve::{SolveReply, SolveRequest};
use crate::api::{Field, Problem};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    #[command(flatten)]
    flags: BoardFlags<SolveRequest>,
    #[command(flatten)]
    cases: CaseFlags,
    /// What to print for each board. The first four write rrul, R2UL, 4 1 2 and Slide 4 down
    #[arg(long, default_value = "moves", ignore_case = true, conflicts_with = "json")]
    #[arg(value_name = "WHAT", help_heading = help::OUTPUT)]
    print: Print,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Print {
    Moves,
    Runs,
    Tiles,
    Words,
    Length,
    Boards,
}

pub(super) fn run(mut args: Args) -> Result<(), Failure> {
    let fields = &mut args.flags.fields;
    if fields.has(Field::Steps) && !fields.json {
        return Err(Failure::bad_input(
            "--steps needs --json; to see each move, use --print boards",
        ));
    }
    if !matches!(args.print, Print::Moves | Print::Length) {
        fields.switch_on(Field::Steps);
    }
    board_command::run(args)
}

impl BoardCommand for Args {
    type Operation = SolveRequest;

    fn flags(&self) -> &BoardFlags<SolveRequest> {
        &self.flags
    }

    fn cases(&self) -> CaseFlags {
        self.cases
    }

    fn adapt(&self, request: &mut SolveRequest) -> Result<(), Problem> {
        if self.print == Print::Tiles && request.puzzle.has_numbers_as_labels() {
            let cause = "a tile's number could be mistaken for a label; use --print words";
            return Err(Problem::unsupported(Field::Labels, cause));
        }
        Ok(())
    }

    fn print(&self, reply: &SolveReply, out: &mut impl Write) -> io::Result<()> {
        self.print_path(reply, out)?;
        stats::print(reply, out)
    }

    fn note(&self, reply: &SolveReply) -> Option<String> {
        unproven_note(reply)
    }

    fn separator(&self) -> &'static str {
        if self.print == Print::Boards { "\n" } else { "" }
    }
}

impl Args {
    fn print_path(&self, reply: &SolveReply, out: &mut impl Write) -> io::Result<()> {
        let steps = reply.steps.as_deref().unwrap_or_default();
        let formatted = |format: PathFormat| {
            format.format(steps, &reply.metric, |tile| word(reply, tile), self.is_stream())
        };
        match (&reply.moves, self.print) {
            (None, _) => writeln!(out, "unsolvable"),
            (Some(moves), Print::Moves) => writeln!(out, "{moves}"),
            (Some(_), Print::Runs) => writeln!(out, "{}", formatted(PathFormat::Runs)),
            (Some(_), Print::Tiles) => writeln!(out, "{}", formatted(PathFormat::Tiles)),
            (Some(_), Print::Words) => writeln!(out, "{}", formatted(PathFormat::Words)),
            (Some(_), Print::Length) => writeln!(out, "{}", reply.length.unwrap_or_default()),
            (Some(_), Print::Boards) => {
                let mut cells = words(reply, &reply.board);
                draw(&cells, reply.cols, out)?;
                steps.iter().try_for_each(|step| {
                    cells.swap(step.from, step.to);
                    writeln!(out)?;
                    draw(&cells, reply.cols, out)
                })
            }
        }
    }
}

/// Says if a path is not proven shortest, and which limit stopped its search.
pub(super) fn unproven_note(reply: &SolveReply) -> Option<String> {
    let cause = reply.stopped_by.map(|limit| format!("the search {}", limit.description()));
    let Some(bound) = reply.lower_bound.filter(|_| !reply.optimal) else { return cause };
    let cause = cause.map(|cause| format!(", because {cause}")).unwrap_or_default();
    let unit = if reply.metric.has_costs() { "" } else { " moves" };
    Some(format!("this path is not proven shortest{cause}; the lower bound is {bound}{unit}"))
}
