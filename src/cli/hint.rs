use std::io::{self, Write};

use super::flags::BoardFlags;
use super::question::Question;
use super::solve::unproven;
use crate::api::hint::{HintReply, HintRequest};

pub(super) type Args = BoardFlags<HintRequest>;

impl Question for Args {
    type Operation = HintRequest;

    fn flags(&self) -> &Self {
        self
    }

    fn print(&self, reply: &HintReply, out: &mut impl Write) -> io::Result<()> {
        let choices = reply.choices.iter().map(|it| format!("{} {}", it.step.letter, it.length));
        match reply.solution.moves.as_deref() {
            None => writeln!(out, "unsolvable"),
            Some("") => writeln!(out, "solved"),
            Some(_) => writeln!(out, "{}", Vec::from_iter(choices).join(", ")),
        }
    }

    fn remark(&self, reply: &HintReply) -> Option<String> {
        unproven(&reply.solution)
    }
}
