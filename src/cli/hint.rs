//! `slidesolve hint`.

use std::io::{self, Write};

use super::board_command::BoardCommand;
use super::cases::CaseFlags;
use super::flags::{BoardFlags, FlagsWithCases};
use super::solve::unproven_note;
use crate::api::hint::{HintReply, HintRequest};

pub(super) type Args = FlagsWithCases<HintRequest>;

impl BoardCommand for Args {
    type Operation = HintRequest;

    fn flags(&self) -> &BoardFlags<HintRequest> {
        &self.flags
    }

    fn cases(&self) -> CaseFlags {
        self.cases
    }

    fn print(&self, reply: &HintReply, out: &mut impl Write) -> io::Result<()> {
        let choices = reply.choices.iter().map(|choice| {
            let letters = choice.step.letter.to_string().repeat(choice.count.unwrap_or(1));
            let cost = choice.cost.map(|cost| format!("{cost}+")).unwrap_or_default();
            format!("{letters} {cost}{}", choice.length)
        });
        match reply.solution.moves.as_deref() {
            None => writeln!(out, "unsolvable"),
            Some("") => writeln!(out, "solved"),
            Some(_) => writeln!(out, "{}", Vec::from_iter(choices).join(", ")),
        }
    }

    fn note(&self, reply: &HintReply) -> Option<String> {
        unproven_note(&reply.solution)
    }
}
