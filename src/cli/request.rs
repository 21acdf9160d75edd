//! Commands that are requests of the API, with flags for fields.

use std::io::{self, Write};

use crate::api::{Field, Fields, Operation, Problem};
use crate::search::Budget;
use crate::solver::Solver;

/// The request fields that every command with a board takes.
#[derive(clap::Args)]
pub(super) struct SharedFlags {
    /// A board, or blank-last, blank-first or snail [default: blank-last]
    #[arg(long)]
    goal: Option<String>,
    /// The height
    #[arg(long)]
    rows: Option<String>,
    /// The width
    #[arg(long)]
    cols: Option<String>,
    /// The number that stands for the blank
    #[arg(long)]
    blank: Option<String>,
    /// How long a search may take [default: 1000]
    #[arg(long)]
    timeout_ms: Option<String>,
}

impl SharedFlags {
    /// The fields of an `O`, from these flags and from the command's `own`.
    pub fn fields<'a, O: Operation>(
        &'a self,
        own: &[(Field, Option<&'a str>)],
    ) -> Result<Fields<'a>, Problem> {
        let shared = [
            (Field::Goal, self.goal.as_deref()),
            (Field::Rows, self.rows.as_deref()),
            (Field::Cols, self.cols.as_deref()),
            (Field::Blank, self.blank.as_deref()),
            (Field::TimeoutMs, self.timeout_ms.as_deref()),
        ];
        let mut fields = Fields::new(O::FIELDS);
        for &(field, value) in shared.iter().chain(own) {
            value.map_or(Ok(()), |value| fields.add_text(field, value))?;
        }
        Ok(fields)
    }
}

pub(super) fn answer<O: Operation>(
    fields: &Fields<'_>,
    solver: &Solver,
) -> Result<O::Reply, Problem> {
    O::parse(fields)?.run(solver, &Budget::new(fields.timeout(Budget::MAX)?))
}

pub(super) fn print_line(line: &[u8]) -> io::Result<()> {
    io::stdout().write_all(&[line, b"\n"].concat())
}
