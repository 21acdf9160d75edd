//! `slidesolve solutions`.

use std::io::{self, Write};

use super::board_command::BoardCommand;
use super::cases::CaseFlags;
use super::flags::{BoardFlags, FlagsWithCases};
use crate::api::solutions::{SolutionsReply, SolutionsRequest};

pub(super) type Args = FlagsWithCases<SolutionsRequest>;

impl BoardCommand for Args {
    type Operation = SolutionsRequest;

    fn flags(&self) -> &BoardFlags<SolutionsRequest> {
        &self.flags
    }

    fn cases(&self) -> CaseFlags {
        self.cases
    }

    fn print(&self, reply: &SolutionsReply, out: &mut impl Write) -> io::Result<()> {
        if !reply.solvable {
            return writeln!(out, "unsolvable");
        }
        writeln!(out, "{}", reply.solutions.join(if self.is_stream() { " " } else { "\n" }))
    }

    fn note(&self, reply: &SolutionsReply) -> Option<String> {
        let (listed, count) = (reply.solutions.len(), reply.count);
        ((listed as u64) < count)
            .then(|| format!("listing {listed} of {count} shortest paths; see --limit"))
    }
}
