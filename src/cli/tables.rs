//! `tables build` and `tables verify`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::Failure;
use crate::tables::LargeTables;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Compute the tables and write them into DIR
    Build { dir: PathBuf },
    /// Check the tables in DIR, entry by entry
    Verify { dir: PathBuf },
}

pub(super) fn run(command: &Command) -> Result<(), Failure> {
    let report = match command {
        Command::Build { dir } => {
            let cannot_write =
                |error| Failure::other(format!("cannot write to {}: {error}", dir.display()));
            format!("wrote {}", build(dir).map_err(cannot_write)?.display())
        }
        Command::Verify { dir } => {
            LargeTables::verify(dir, &progress_bar("checking"))?;
            format!("the tables in {} are correct", dir.display())
        }
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn build(dir: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(dir)?;
    LargeTables::build(&progress_bar("building"))?.save(dir)
}

/// Draws on standard error, and only if that is a terminal.
fn progress_bar(verb: &'static str) -> impl Fn(u64, u64) {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}");
    let bar = ProgressBar::no_length()
        .with_style(style.expect("the template is valid"))
        .with_message(verb)
        .with_finish(ProgressFinish::AndClear);
    move |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    }
}
