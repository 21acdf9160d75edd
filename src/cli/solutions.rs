use std::io::{self, Write};

use super::flags::BoardFlags;
use super::question::Question;
use crate::api::solutions::{SolutionsReply, SolutionsRequest};

pub(super) type Args = BoardFlags<SolutionsRequest>;

impl Question for Args {
    type Operation = SolutionsRequest;

    fn flags(&self) -> &Self {
        self
    }

    fn print(&self, reply: &SolutionsReply, out: &mut impl Write) -> io::Result<()> {
        if !reply.solvable {
            return writeln!(out, "unsolvable");
        }
        writeln!(out, "{}", reply.solutions.join(if self.lines { " " } else { "\n" }))
    }

    fn remark(&self, reply: &SolutionsReply) -> Option<String> {
        let (listed, count) = (reply.solutions.len(), reply.count);
        ((listed as u64) < count)
            .then(|| format!("listing {listed} of {count} shortest paths; see --limit"))
    }
}
