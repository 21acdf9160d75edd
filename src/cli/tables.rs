use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Failure;
use super::request::print_line;
use crate::solver::Solver;
use crate::tables::TablesError;
use crate::tables::large::Tables;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Compute the tables and write them into DIR
    Build { dir: PathBuf },
    /// Check the tables in DIR, entry by entry
    Verify { dir: PathBuf },
}

#[derive(clap::Args)]
pub(super) struct TablesFlag {
    /// Use the large 4x4 tables that `slidesolve tables build DIR` made
    #[arg(long, env = "SLIDESOLVE_TABLES", value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl TablesFlag {
    pub fn solver(&self) -> Result<Solver, TablesError> {
        self.tables.as_ref().map_or_else(|| Ok(Solver::new()), Solver::with_tables)
    }
}

pub(super) fn run(command: &Command) -> Result<(), Failure> {
    let report = match command {
        Command::Build { dir } => {
            let cannot_write =
                |error| Failure::other(format!("cannot write to {}: {error}", dir.display()));
            format!("wrote {}", build(dir).map_err(cannot_write)?.display())
        }
        Command::Verify { dir } => {
            Tables::verify(dir, &progress_bar("checking"))?;
            format!("the tables in {} are correct", dir.display())
        }
    };
    Ok(print_line(report.as_bytes())?)
}

fn build(dir: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(dir)?;
    Tables::build(&progress_bar("building"))?.save(dir)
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
