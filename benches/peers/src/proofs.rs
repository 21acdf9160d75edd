//! The `proofs` and `shapes` benchmarks, which measure how many solutions are proven optimal within
//! a timeout, and how long each board takes.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use slidesolve::{Algorithm, Goal, Options, Size, SolveError, Solver};

use crate::boards::{self, Case};
use crate::{BenchResult, format_seconds, mean, print_peak_memory, table_setup_seconds};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: boards::File,
    /// Solve only the boards with these ids
    #[arg(long, value_delimiter = ',')]
    ids: Vec<String>,
    /// Solve only the boards whose published optimal length is at most this value
    #[arg(long)]
    max_length: Option<usize>,
    #[command(flatten)]
    solver_args: SolverArgs,
}

#[derive(clap::Args)]
pub struct Shapes {
    /// Board sizes, such as 4x5
    #[arg(required = true)]
    sizes: Vec<String>,
    /// Number of boards of each size
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// Generate each board by a random walk of this many moves from the goal, instead of shuffling
    #[arg(long)]
    walk: Option<usize>,
    /// Name of the goal layout
    #[arg(long, default_value_t = Goal::BlankLast)]
    goal: Goal,
    #[command(flatten)]
    solver_args: SolverArgs,
}

#[derive(clap::Args)]
struct SolverArgs {
    /// Timeout for each board, in seconds
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,
    /// Number of solver threads
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Search algorithm
    #[arg(long, default_value_t = Algorithm::Auto)]
    algorithm: Algorithm,
    /// Directory in which to cache pattern databases, so that a second run measures loading them
    #[arg(long)]
    cache: Option<PathBuf>,
    /// Stop each proof after its iteration for this many moves below the published length
    #[arg(long, value_name = "MOVES")]
    stop_below: Option<usize>,
    /// Start solving without waiting for the pattern databases to be built or loaded
    #[arg(long)]
    cold: bool,
}

impl Args {
    pub fn run(&self) -> BenchResult {
        let mut cases = self.file.read()?;
        cases.retain(|case| self.ids.is_empty() || self.ids.contains(&case.id));
        cases.retain(|case| self.max_length.is_none() || case.published_length <= self.max_length);
        self.solver_args.measure(&cases)
    }
}

impl Shapes {
    pub fn run(&self) -> BenchResult {
        self.sizes.iter().try_for_each(|size| {
            let (rows, cols) = size.split_once('x').ok_or("expected a size such as 4x5")?;
            let goal = self.goal.board(Size::new(rows.parse()?, cols.parse()?)?);
            self.solver_args.measure(&match self.walk {
                Some(moves) => Vec::from_iter(boards::walks(goal, moves).take(self.count)),
                None => Vec::from_iter(boards::shuffles(goal).take(self.count)),
            })
        })
    }
}

impl SolverArgs {
    fn with_early_stop(&self, options: Options, case: &Case) -> Options {
        let Some((length, moves)) = case.published_length.zip(self.stop_below) else {
            return options;
        };
        let is_done = Arc::new(AtomicBool::new(false));
        options.cancelled_by(Arc::clone(&is_done)).on_progress(move |progress| {
            is_done.store(progress.lower_bound() + moves > length, Relaxed);
        })
    }

    fn measure(&self, cases: &[Case]) -> BenchResult {
        let first = cases.first().ok_or("no boards were selected")?;
        let builder = Solver::builder().threads(self.threads);
        let solver = self.cache.iter().fold(builder, |builder, dir| builder.cache(dir)).build()?;
        if !self.cold {
            println!(
                "{} pattern databases ready in {}",
                first.puzzle.goal().size(),
                format_seconds(table_setup_seconds(&solver, first))
            );
        }
        let time = Duration::from_secs_f64(self.seconds);
        let options = Options::default().algorithm(self.algorithm).timeout(time);
        let (mut lengths, mut bounds, mut shortest, mut proven) = (Vec::new(), Vec::new(), 0, 0);
        let started = Instant::now();
        for case in cases {
            let (options, start) = (self.with_early_stop(options.clone(), case), Instant::now());
            let (length, bound, explored) = match solver.solve(&case.puzzle, &options) {
                Ok(solution) => (
                    Some(case.checked_length(&solution)),
                    solution.lower_bound(),
                    solution.explored(),
                ),
                Err(SolveError::SearchLimit { lower_bound, explored, .. }) => {
                    (None, lower_bound, explored)
                }
                Err(error) => return Err(error.into()),
            };
            assert!(case.published_length.is_none_or(|published| bound <= published));
            let moves = length.map_or("no".into(), |length| length.to_string());
            println!(
                "  {}: {moves} moves, lower bound {bound}, {explored} states, {:.2?}",
                case.id,
                start.elapsed()
            );
            shortest += usize::from(length == case.published_length.or(Some(bound)));
            proven += usize::from(length == Some(bound));
            lengths.extend(length);
            bounds.push(bound);
        }
        println!(
            "{} boards in {:.2?}: {shortest} shortest, {proven} proven, {:.2} moves, lower bound {:.1}",
            cases.len(),
            started.elapsed(),
            mean(&lengths),
            mean(&bounds),
        );
        print_peak_memory();
        Ok(())
    }
}
