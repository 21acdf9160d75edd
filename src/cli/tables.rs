use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::{Failure, tell};

use crate::solver::Solver;
use crate::tables::TablesError;
use crate::tables::large::Tables;

const VARIABLE: &str = "SLIDESOLVE_TABLES";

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
    #[arg(long, env = VARIABLE, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl TablesFlag {
    pub fn solver(&self) -> Result<Solver, TablesError> {
        self.tables.as_ref().map_or_else(|| Ok(Solver::new()), Solver::with_tables)
    }

    /// The variable may have been set for a server elsewhere, and the tables only save time.
    pub fn solver_or_built_in(&self) -> Result<Solver, TablesError> {
        self.solver().or_else(|error| {
            if self.tables != env::var_os(VARIABLE).map(PathBuf::from) {
                return Err(error);
            }
            tell(&format!("going on without {VARIABLE}: {error}"));
            Ok(Solver::new())
        })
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
    Ok(writeln!(io::stdout(), "{report}")?)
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
