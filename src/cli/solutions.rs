use std::io::{self, Write};

use super::flags::{BoardFlags, Flag};
use super::question::Question;
use crate::api::Field;
use crate::api::solutions::{SolutionsReply, SolutionsRequest};

#[derive(clap::Args)]
#[group(skip)]
#[command(allow_negative_numbers = true)]
pub(super) struct Args {
    #[command(flatten)]
    flags: BoardFlags,
    /// The order of the list, by the blank's moves [default: udlr]
    #[arg(long)]
    order: Option<String>,
    /// How many paths to list [default: 100]
    #[arg(long)]
    limit: Option<String>,
}

impl Question for Args {
    type Operation = SolutionsRequest;

    fn flags(&self) -> &BoardFlags {
        &self.flags
    }

    fn own_flags(&self) -> Vec<Flag<'_>> {
        vec![(Field::Order, self.order.as_deref()), (Field::Limit, self.limit.as_deref())]
    }

    fn print(&self, reply: &SolutionsReply, out: &mut impl Write) -> io::Result<()> {
        if !reply.solvable {
            return writeln!(out, "unsolvable");
        }
        writeln!(out, "{}", reply.solutions.join(if self.flags.lines { " " } else { "\n" }))
    }

    fn remark(&self, reply: &SolutionsReply) -> Option<String> {
        let (listed, count) = (reply.solutions.len(), reply.count);
        ((listed as u64) < count)
            .then(|| format!("listing {listed} of {count} shortest paths; see --limit"))
    }
}
