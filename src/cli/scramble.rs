use std::io::{self, Write};

use super::cases::one_line;
use super::failure::Failure;
use super::flags::SharedFlags;
use super::question::write_json;
use crate::api::scramble::ScrambleRequest;
use crate::api::{Field, Operation};
use crate::search::Budget;
use crate::solver::Solver;

#[derive(clap::Args)]
#[group(skip)]
#[command(allow_negative_numbers = true)]
pub(super) struct Args {
    #[command(flatten)]
    shared: SharedFlags,
    /// The exact length of the board's shortest path, for up to 16 cells
    #[arg(long)]
    length: Option<String>,
    /// The same seed gives the same board [default: random]
    #[arg(long)]
    seed: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let own = [(Field::Length, args.length.as_deref()), (Field::Seed, args.seed.as_deref())];
    let params = args.shared.params::<ScrambleRequest>(&own)?;
    let budget = Budget::new(params.timeout(Budget::MAX)?);
    let reply = ScrambleRequest::parse(&params)?.run(&Solver::new(), &budget)?;
    if args.shared.json {
        return Ok(write_json(&reply, &mut io::stdout())?);
    }
    Ok(writeln!(io::stdout(), "{}", one_line(&reply.board, reply.cols))?)
}
