//! Flags that stand for the fields of a request. Their values stay text, so that they are checked
//! exactly as the fields are.

use super::tables::TablesFlag;
use crate::api::{Field, Operation, Params, Problem};

/// A field, and its flag's value if that was given.
pub(super) type Flag<'a> = (Field, Option<&'a str>);

/// The flags of every command that is a request.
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
    /// Print the route's whole reply
    #[arg(long)]
    pub json: bool,
}

impl SharedFlags {
    /// The fields of an `O`, from these flags and from the command's `own`.
    pub fn params<'a, O: Operation>(&'a self, own: &[Flag<'a>]) -> Result<Params<'a>, Problem> {
        let shared = [
            (Field::Goal, self.goal.as_deref()),
            (Field::Rows, self.rows.as_deref()),
            (Field::Cols, self.cols.as_deref()),
            (Field::Blank, self.blank.as_deref()),
            (Field::TimeoutMs, self.timeout_ms.as_deref()),
        ];
        let mut params = Params::new(O::FIELDS);
        for &(field, value) in shared.iter().chain(own) {
            value.map_or(Ok(()), |value| params.add_text(field, value))?;
        }
        Ok(params)
    }
}

/// The flags of every command that asks about a board.
#[derive(clap::Args)]
pub(super) struct BoardFlags {
    /// The board, such as "2 3 4 1 5 x 7 6 8", or a request [default: standard input]
    pub board: Vec<String>,
    /// Take each line of standard input as a board or a request of its own
    #[arg(long, conflicts_with = "board")]
    pub lines: bool,
    #[command(flatten)]
    pub shared: SharedFlags,
    /// Whose movement the letters name: blank or tile [default: blank]
    #[arg(long)]
    pub direction: Option<String>,
    #[command(flatten)]
    pub tables: TablesFlag,
}
