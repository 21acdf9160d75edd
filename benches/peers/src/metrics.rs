//! Benchmarks of the multi-tile metric and of tile costs.

use std::time::{Duration, Instant};

use slidesolve::{Algorithm, Metric, Options, Solution, Solver, TileCosts};
use slidy::solver::Solver4x4Mtm;
use slidy::solver::solver::Solver as _;

use crate::boards::{self, Case};
use crate::{BenchResult, compare, format_seconds, mean, peers, print_peak_memory, timed};

#[derive(clap::Subcommand)]
pub enum Benchmark {
    /// Time multi-tile proofs of a file of 4x4 boards on one core, and compare with slidy
    Proofs {
        #[command(flatten)]
        file: boards::File,
        /// Skip the comparison with slidy, whose tables take minutes to build
        #[arg(long)]
        alone: bool,
    },
    /// Measure multi-tile lengths on a file of boards, with one second per board
    Lengths(boards::File),
    /// Measure lengths on random boards with one second each, beside the single-tile paths
    Random {
        /// The sides of the square boards
        #[arg(default_values_t = [6, 10])]
        sides: Vec<usize>,
        /// Number of boards of each size
        #[arg(long, default_value_t = 20)]
        count: usize,
        /// Let each tile cost its number, instead of using the multi-tile metric
        #[arg(long)]
        costs: bool,
    },
}

impl Benchmark {
    pub fn run(&self) -> BenchResult {
        match self {
            Self::Proofs { file, alone } => {
                proofs(&file.read_with_lengths_from("multi_tile")?, *alone)
            }
            Self::Lengths(file) => {
                lengths(&file.read_with_lengths_from("multi_tile")?, &Metric::MultiTile)
            }
            Self::Random { sides, count, costs } => {
                let metric = if *costs {
                    Metric::Costs(TileCosts::tile_number())
                } else {
                    Metric::MultiTile
                };
                sides
                    .iter()
                    .for_each(|&side| lengths(&boards::random(side, side, *count), &metric));
            }
        }
        Ok(())
    }
}

fn proofs(cases: &[Case], alone: bool) {
    let options = Options::default().metric(Metric::MultiTile).algorithm(Algorithm::IdaStar);
    let (solver, options) = (Solver::new(), options.timeout(Duration::from_secs(600)));
    let solve = |case: &Case| case.checked_length(&solver.solve(&case.puzzle, &options).unwrap());
    let [(_, cold), (lengths, warm)] = [(); 2].map(|()| timed(cases, solve));
    println!("pattern databases ready in {}", format_seconds((cold - warm) * cases.len() as f64));
    let moves: usize = lengths.iter().sum();
    println!("{} boards, {moves} moves, {} per board", cases.len(), format_seconds(warm));
    print_peak_memory();

    if !alone {
        let (started, slidy) = (Instant::now(), Solver4x4Mtm::new());
        println!("slidy's tables ready in {:.2?}", started.elapsed());
        let for_slidy: Vec<_> = cases.iter().map(|case| peers::to_slidy(&case.puzzle)).collect();
        let by_slidy = |puzzle: &_| slidy.solve(puzzle).unwrap().len_mtm::<usize>();
        compare("idastar, slidy", 3, || [timed(cases, solve), timed(&for_slidy, by_slidy)]);
    }
}

/// Compares the default second in a metric with the single-tile path, counted in that metric.
fn lengths(cases: &[Case], metric: &Metric) {
    let solver = Solver::new();
    let solve = |case: &Case, options: &Options| solver.solve(&case.puzzle, options).unwrap();
    let options = Options::default().metric(metric.clone());
    let solutions = Vec::from_iter(cases.iter().map(|case| solve(case, &options)));
    let lengths =
        Vec::from_iter(cases.iter().zip(&solutions).map(|(case, it)| case.checked_length(it)));
    let bounds = Vec::from_iter(solutions.iter().map(Solution::lower_bound));
    let proven = solutions.iter().filter(|solution| solution.is_optimal()).count();
    let size = cases[0].puzzle.start().size();
    println!(
        "{size}: length {:.2}, lower bound {:.1}, {proven} proven, {lengths:?}",
        mean(&lengths),
        mean(&bounds)
    );

    let single_tile =
        |case: &Case| metric.length(case.puzzle.start(), solve(case, &Options::default()).moves());
    let baseline = mean(&Vec::from_iter(cases.iter().map(single_tile)));
    println!("  {:.3} of the single-tile paths' {baseline:.2}", mean(&lengths) / baseline);
}
