use std::io::{self, Write};

use super::cases::one_line;
use super::failure::Failure;
use super::flags::FieldFlags;
use super::question::{wind_up, write_json};
use super::setup::CacheFlags;
use crate::api::Operation;
use crate::api::scramble::ScrambleRequest;
use crate::limits::Budget;

#[derive(clap::Args)]
#[group(skip)]
#[command(allow_negative_numbers = true)]
pub(super) struct Args {
    #[command(flatten)]
    fields: FieldFlags<ScrambleRequest>,
    #[command(flatten)]
    cache: CacheFlags,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let (params, solver) = (args.fields.params()?, args.cache.for_command().build()?);
    let budget = Budget::new(params.timeout(Budget::MAX)?);
    let reply = ScrambleRequest::parse(&params)?.run(&solver, &budget)?;
    match args.fields.json {
        true => write_json(&reply, &mut io::stdout()),
        false => writeln!(io::stdout(), "{}", one_line(&reply.board, reply.cols)),
    }?;
    wind_up(&solver, &args.fields);
    Ok(())
}
