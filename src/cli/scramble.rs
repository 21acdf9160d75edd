use super::Failure;
use super::request::{SharedFlags, answer, print_line};
use crate::api::scramble::Scramble;
use crate::api::{Field, to_json};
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
    /// Print the whole reply of /scramble
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let own = [(Field::Length, args.length.as_deref()), (Field::Seed, args.seed.as_deref())];
    let reply = answer::<Scramble>(&args.shared.fields::<Scramble>(&own)?, &Solver::new())?;
    if args.json {
        return Ok(print_line(&to_json(&reply))?);
    }
    // One line with slashes, which `solve` and `solve --lines` both read back.
    let row = |tiles: &[i32]| tiles.iter().map(i32::to_string).collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = reply.board.chunks(reply.cols).map(row).collect();
    Ok(print_line(rows.join("/").as_bytes())?)
}
