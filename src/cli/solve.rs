use std::io::{self, Write};

use super::draw::{draw, words};
use super::failure::{Failure, tell};
use super::flags::BoardFlags;
use super::question::{self, Question};
use super::{cases, study};
use crate::api::Field;
use crate::api::solve::{SolveReply, SolveRequest};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    #[command(flatten)]
    flags: BoardFlags<SolveRequest>,
    /// Solve every board of standard input, however they are spread over lines
    #[arg(long, conflicts_with_all = ["board", "lines", "labels"])]
    cases: bool,
    /// Like --cases, where each case is a start and then its goal
    #[arg(long, conflicts_with_all = ["board", "lines", "goal", "labels"])]
    pairs: bool,
    /// What to print for each case
    #[arg(long, default_value = "moves", ignore_case = true, conflicts_with = "json")]
    print: Print,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Print {
    Moves,
    Length,
    Boards,
}

pub(super) fn run(mut args: Args) -> Result<(), Failure> {
    let fields = &mut args.flags.fields;
    if fields.has(Field::Steps) && !fields.json {
        tell("--steps shows only with --json; to see each move, use --print boards");
    }
    if args.print == Print::Boards {
        fields.switch_on(Field::Steps);
    }
    if args.cases || args.pairs { cases::run(&args, args.pairs) } else { question::run(&args) }
}

impl Question for Args {
    type Operation = SolveRequest;

    fn flags(&self) -> &BoardFlags<SolveRequest> {
        &self.flags
    }

    fn print(&self, reply: &SolveReply, out: &mut impl Write) -> io::Result<()> {
        self.print_path(reply, out)?;
        study::print(reply, out)
    }

    fn remark(&self, reply: &SolveReply) -> Option<String> {
        unproven(reply)
    }

    fn separator(&self) -> &'static str {
        if self.print == Print::Boards { "\n" } else { "" }
    }
}

impl Args {
    fn print_path(&self, reply: &SolveReply, out: &mut impl Write) -> io::Result<()> {
        match (&reply.moves, self.print) {
            (None, _) => writeln!(out, "unsolvable"),
            (Some(moves), Print::Moves) => writeln!(out, "{moves}"),
            (Some(moves), Print::Length) => writeln!(out, "{}", moves.len()),
            (Some(_), Print::Boards) => {
                let mut cells = words(reply, &reply.board);
                draw(&cells, reply.cols, out)?;
                reply.steps.iter().flatten().try_for_each(|step| {
                    cells.swap(step.from, step.to);
                    writeln!(out)?;
                    draw(&cells, reply.cols, out)
                })
            }
        }
    }
}

pub(super) fn unproven(reply: &SolveReply) -> Option<String> {
    let bound = reply.lower_bound.filter(|_| !reply.optimal)?;
    Some(format!("this path is not proven shortest; none is under {bound} moves"))
}
