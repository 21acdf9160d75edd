use std::io::{self, Write};

use super::flags::{BoardFlags, Flag};
use super::question::Question;
use crate::api::Field;
use crate::api::verify::{VerifyReply, VerifyRequest};

#[derive(clap::Args)]
#[group(skip)]
#[command(allow_negative_numbers = true)]
pub(super) struct Args {
    #[command(flatten)]
    flags: BoardFlags,
    /// The moves to check, such as rru or "5 6", unless the request holds them
    #[arg(long)]
    moves: Option<String>,
}

impl Question for Args {
    type Operation = VerifyRequest;

    fn flags(&self) -> &BoardFlags {
        &self.flags
    }

    fn own_flags(&self) -> Vec<Flag<'_>> {
        vec![(Field::Moves, self.moves.as_deref())]
    }

    fn print(&self, reply: &VerifyReply, out: &mut impl Write) -> io::Result<()> {
        let length = reply.length;
        match (reply.first_illegal, reply.solved, reply.optimal, reply.shortest) {
            (Some(index), ..) => writeln!(out, "illegal at move {}", index + 1),
            (_, false, ..) => writeln!(out, "unsolved after {length}"),
            (.., Some(true), _) => writeln!(out, "optimal in {length}"),
            (.., Some(shortest)) => writeln!(out, "solved in {length}, shortest {shortest}"),
            (.., None) => writeln!(out, "solved in {length}"),
        }
    }

    fn remark(&self, reply: &VerifyReply) -> Option<String> {
        let direction = reply.solving_direction?.name();
        Some(format!("these moves solve the board with --direction {direction}"))
    }
}
