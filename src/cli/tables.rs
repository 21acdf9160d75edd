//! `slidesolve tables`, with the subcommands `cache`, `build` and `verify`.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish};

use super::failure::Failure;
use super::status::style;
use super::table_flags::CacheFlags;
use crate::api::metric::MetricName;
use crate::puzzle::{Goal, Metric, Puzzle, Size};
use crate::solver::Solver;
use crate::tables::Large4x4Tables;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Build the databases for each SIZE and save them in the cache, so that later runs only load
    /// them
    #[command(after_help = "Example:\n  slidesolve tables cache 4x4 5x5")]
    Cache(CacheArgs),
    /// Compute the large 4x4 tables (187 MiB), for use with --tables
    #[command(after_help = "Example:\n  slidesolve tables build tables")]
    Build {
        /// The directory to write them to
        dir: PathBuf,
    },
    /// Check every entry of the large 4x4 tables, by computing them again
    #[command(after_help = "Example:\n  slidesolve tables verify tables")]
    Verify {
        /// The directory that holds them
        dir: PathBuf,
    },
}

#[derive(clap::Args)]
pub(super) struct CacheArgs {
    /// Board sizes of 10 to 25 cells, such as 5x5
    #[arg(required = true, value_name = "SIZE", value_delimiter = ',', value_parser = size_with_databases)]
    sizes: Vec<Size>,
    /// blank-last, blank-first or snail. The first two use the same databases, as does every goal
    /// with its blank in a corner
    #[arg(long, default_value = "blank-last", value_name = "NAME")]
    goal: Goal,
    /// single-tile, or multi-tile for sizes of 10 to 16 cells
    #[arg(long, default_value = "single-tile", value_name = "NAME", value_parser = metric)]
    metric: Metric,
    /// Build the databases for every goal instead. Hard proofs also use those, to search from the
    /// goal to the start. For a 5x5, they take 1.5 GiB
    #[arg(long, conflicts_with = "goal")]
    all: bool,
    #[command(flatten)]
    cache: CacheFlags,
}

impl CacheArgs {
    /// A solved puzzle for each goal whose databases are wanted.
    fn goals(&self, size: Size) -> impl Iterator<Item = Puzzle> {
        let named = self.goal.board(size);
        let blank = named.blank();
        // By symmetry, the top left quarter has every kind of cell.
        let is_in_quarter = |&cell: &usize| {
            let (row, col) = size.row_col(cell);
            2 * row < size.rows() && 2 * col < size.cols()
        };
        let blank_cells =
            if self.all { (0..size.cells()).filter(is_in_quarter).collect() } else { vec![blank] };
        blank_cells.into_iter().map(move |cell| {
            let mut goal = named.clone();
            goal.swap(blank, cell);
            Puzzle::solved(goal).with_metric(self.metric.clone())
        })
    }
}

pub(super) fn size(text: &str) -> Result<Size, String> {
    let sides = text.trim().split_once(['x', 'X']);
    let sides = sides.and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok()));
    let (rows, cols) = sides.ok_or("expected a size such as 4x4")?;
    Size::new(rows, cols).map_err(|error| error.to_string())
}

fn size_with_databases(text: &str) -> Result<Size, String> {
    let size = size(text)?;
    Solver::has_databases_for(size).then_some(size).ok_or("expected 10 to 25 cells".into())
}

fn metric(text: &str) -> Result<Metric, &'static str> {
    text.parse::<MetricName>().map(Metric::from).or(Err("expected single-tile or multi-tile"))
}

pub(super) fn run(command: &Command) -> Result<(), Failure> {
    let report = match command {
        Command::Cache(args) => cache(args)?,
        Command::Build { dir } => {
            let cannot_write =
                |error| Failure::other(format!("cannot write to {}: {error}", dir.display()));
            format!("wrote {}", build(dir).map_err(cannot_write)?.display())
        }
        Command::Verify { dir } => {
            Large4x4Tables::verify(dir, &progress_bar("checking"))?;
            format!("the tables in {} are correct", dir.display())
        }
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn cache(args: &CacheArgs) -> Result<String, Failure> {
    let solver = args.cache.for_command().build()?;
    let cannot_save = |size, cause: &dyn Display| {
        Failure::other(format!("cannot put the {size} tables in the cache: {cause}"))
    };
    for &size in &args.sizes {
        let line = ProgressBar::no_length()
            .with_style(style("{msg}, {elapsed}"))
            .with_message(format!("building the {size} tables"))
            .with_finish(ProgressFinish::AndClear);
        line.enable_steady_tick(Duration::from_millis(100));
        let saved = args.goals(size).try_for_each(|goal| solver.databases.build_and_save(&goal));
        saved.map_err(|error| cannot_save(size, &error))?;
    }
    // A later size may have evicted an earlier one.
    let report = |&size| match args.goals(size).all(|goal| solver.databases.is_saved(&goal)) {
        true => Ok(format!("the {size} tables are in the cache")),
        false => Err(cannot_save(size, &"the tables do not all fit; raise --cache-mb")),
    };
    Ok(args.sizes.iter().map(report).collect::<Result<Vec<_>, _>>()?.join("\n"))
}

fn build(dir: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(dir)?;
    Large4x4Tables::build(&progress_bar("building"))?.save(dir)
}

/// A progress bar on standard error. It is drawn only on a terminal.
fn progress_bar(verb: &'static str) -> impl Fn(u64, u64) {
    let bar = ProgressBar::no_length()
        .with_style(style("{msg} {wide_bar} {percent}% {elapsed}"))
        .with_message(verb)
        .with_finish(ProgressFinish::AndClear);
    move |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    }
}
