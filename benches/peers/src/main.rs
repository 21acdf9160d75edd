//! Benchmarks the solver library. Some benchmarks compare it with the `slidy` and `pathfinding`
//! crates, on the same boards and in the same run.

mod boards;
mod metrics;
mod peers;
mod proofs;
mod reading;

use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Parser;
use slidesolve::{Algorithm, Options, Solver};
use slidy::solver::{Solver3x3Stm, Solver4x4Stm};

use self::boards::Case;

type BenchResult = Result<(), Box<dyn Error>>;

#[derive(Parser)]
enum Benchmark {
    /// On random 3x3 boards, compare table lookup with slidy, and BFS and A* with pathfinding
    Small,
    /// Time optimal solving of a file of 4x4 boards, and compare with slidy
    Fifteen {
        #[command(flatten)]
        file: boards::File,
        /// Directory that holds the large 4x4 pattern databases
        #[arg(long)]
        tables: Option<PathBuf>,
        /// Skip the comparison with slidy, which needs hours for the hardest boards
        #[arg(long)]
        alone: bool,
    },
    /// Time optimal solving of random boards of 10 to 16 cells
    Rectangles,
    /// Count the boards in a file whose solution is optimal, and proven optimal, within a timeout
    Proofs(proofs::Args),
    /// Like `proofs`, but for generated boards of the given sizes (intended for 18 to 25 cells)
    Shapes(proofs::Shapes),
    /// Measure solution lengths on random 5x5 to 32x32 boards, with one second per board
    Large {
        /// Number of boards of each size
        #[arg(long, default_value_t = 20)]
        count: usize,
    },
    /// Measure solution lengths on a file of boards, with one second per board
    Lengths(boards::File),
    /// Benchmark the multi-tile metric and tile costs
    #[command(subcommand)]
    Metrics(metrics::Benchmark),
    /// Time the board parser on several input formats, and on long invalid input
    Reading,
}

fn main() -> BenchResult {
    match Benchmark::parse() {
        Benchmark::Small => small(),
        Benchmark::Fifteen { file, tables, alone } => fifteen(&file.read()?, tables, alone)?,
        Benchmark::Rectangles => rectangles(),
        Benchmark::Proofs(args) => args.run()?,
        Benchmark::Shapes(args) => args.run()?,
        Benchmark::Large { count } => large(count),
        Benchmark::Lengths(file) => lengths("the file", &file.read()?),
        Benchmark::Metrics(benchmark) => benchmark.run()?,
        Benchmark::Reading => reading::run(),
    }
    Ok(())
}

/// Returns the solution length for each input, and the mean time per input in seconds.
fn timed<T>(inputs: &[T], solve: impl FnMut(&T) -> usize) -> (Vec<usize>, f64) {
    let start = Instant::now();
    let lengths = inputs.iter().map(solve).collect();
    (lengths, start.elapsed().as_secs_f64() / inputs.len() as f64)
}

/// Calls `round`, which times slidesolve and then the other solver, `rounds` times. Asserts that
/// both solvers find the same lengths, and prints their median times.
fn compare(name: &str, rounds: usize, mut round: impl FnMut() -> [(Vec<usize>, f64); 2]) {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..rounds {
        let [(our_lengths, our_time), (their_lengths, their_time)] = round();
        assert_eq!(our_lengths, their_lengths, "the solvers found different solution lengths");
        ours.push(our_time);
        theirs.push(their_time);
    }
    let [ours, theirs] = [ours, theirs].map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    });
    let ratio = theirs / ours;
    println!(
        "{name}: {} versus {} per board, {ratio:.1} times as fast",
        format_seconds(ours),
        format_seconds(theirs)
    );
}

fn format_seconds(seconds: f64) -> String {
    format!("{:.2?}", Duration::from_secs_f64(seconds.max(0.0)))
}

fn exact_solver(solver: &Solver, algorithm: Algorithm) -> impl Fn(&Case) -> usize {
    let options = Options::default().algorithm(algorithm).timeout(Duration::from_secs(600));
    move |case| {
        case.checked_length(
            &solver
                .solve(&case.puzzle, &options)
                .expect("the board should be solved within the timeout"),
        )
    }
}

/// Measures the time to build or load the pattern databases for the goal of `example`. The same
/// boards are solved twice, and the result is the extra time that the first run took. Above 16
/// cells the boards come from random walks, because IDA* might never finish a fully random board.
fn table_setup_seconds(solver: &Solver, example: &Case) -> f64 {
    let (goal, size) = (example.puzzle.goal().clone(), example.puzzle.goal().size());
    let cases: Vec<_> = match (size.cells(), size.rows().min(size.cols())) {
        (..=16, _) => boards::shuffles(goal).take(100).collect(),
        (_, 2) => boards::walks(goal, 160).take(10).collect(),
        _ => boards::walks(goal, 70).take(10).collect(),
    };
    let run_all = || timed(&cases, exact_solver(solver, Algorithm::IdaStar)).1 * cases.len() as f64;
    run_all() - run_all()
}

fn small() {
    let (solver, slidy) = (Solver::new(), Solver3x3Stm::new());
    let cases = boards::random(3, 3, 200_000);
    let for_slidy: Vec<_> = cases.iter().map(|case| peers::to_slidy(&case.puzzle)).collect();
    timed(&cases, exact_solver(&solver, Algorithm::Table));
    compare("table, slidy", 9, || {
        [
            timed(&cases, exact_solver(&solver, Algorithm::Table)),
            timed(&for_slidy, peers::length_by_slidy!(slidy)),
        ]
    });
    let few = &cases[..100];
    compare("bfs, pathfinding", 5, || {
        [
            timed(few, exact_solver(&solver, Algorithm::Bfs)),
            timed(few, |case| peers::bfs(&case.puzzle)),
        ]
    });
    let some = &cases[..2000];
    compare("astar, pathfinding", 9, || {
        let theirs = |case: &Case| peers::astar(&case.puzzle);
        [timed(some, exact_solver(&solver, Algorithm::AStar)), timed(some, theirs)]
    });
}

fn fifteen(cases: &[Case], tables: Option<PathBuf>, alone: bool) -> BenchResult {
    let start = Instant::now();
    let solver = tables.map_or_else(|| Ok(Solver::new()), Solver::with_tables)?;
    let ready = start.elapsed().as_secs_f64() + table_setup_seconds(&solver, &cases[0]);
    println!("pattern databases ready in {}", format_seconds(ready));

    let solve = exact_solver(&solver, Algorithm::IdaStar);
    let mut slowest = Duration::ZERO;
    let (lengths, mean) = timed(cases, |case| {
        let start = Instant::now();
        let length = solve(case);
        slowest = slowest.max(start.elapsed());
        length
    });
    let (moves, total) = (lengths.iter().sum::<usize>(), format_seconds(mean * cases.len() as f64));
    println!("{} boards, {moves} moves, {total} in total, slowest {slowest:.2?}", cases.len());
    print_peak_memory();

    if !alone {
        let slidy = Solver4x4Stm::new();
        let for_slidy: Vec<_> = cases.iter().map(|case| peers::to_slidy(&case.puzzle)).collect();
        compare("idastar, slidy", 3, || {
            [timed(cases, &solve), timed(&for_slidy, peers::length_by_slidy!(slidy))]
        });
    }
    Ok(())
}

fn rectangles() {
    let solver = Solver::new();
    let shapes = [(2, 5), (2, 6), (2, 7), (2, 8), (3, 4), (3, 5), (4, 4)];
    for (rows, cols) in shapes {
        let cases = boards::random(rows, cols, 500);
        let tables = table_setup_seconds(&solver, &cases[0]);
        let (_, mean) = timed(&cases, exact_solver(&solver, Algorithm::IdaStar));
        println!(
            "{rows}x{cols}: {} per board, pattern databases ready in {}",
            format_seconds(mean),
            format_seconds(tables)
        );
    }
    for (rows, cols) in shapes.into_iter().flat_map(|(rows, cols)| [(rows, cols), (cols, rows)]) {
        for blank in 0..rows * cols {
            timed(
                &boards::random_with_blank_at(rows, cols, blank, 20),
                exact_solver(&solver, Algorithm::IdaStar),
            );
        }
    }
    print!("after every shape and goal, ");
    print_peak_memory();
}

fn large(count: usize) {
    let solver = Solver::new();
    let reduction = Options::default().algorithm(Algorithm::Reduction);
    for side in [5, 6, 10, 20, 32] {
        let cases = boards::random(side, side, count);
        lengths(&format!("{side}x{side}"), &cases);
        let (paths, time) = timed(&cases, |case| {
            case.checked_length(&solver.solve(&case.puzzle, &reduction).unwrap())
        });
        let (length, time_per_move) = (mean(&paths), format_seconds(time / mean(&paths)));
        println!(
            "  reduction: {length:.0} moves in {}, {time_per_move} per move",
            format_seconds(time)
        );
    }
    print_peak_memory();
}

fn lengths(name: &str, cases: &[Case]) {
    let solver = Solver::new();
    let (mut bounds, mut slowest) = (Vec::new(), Duration::ZERO);
    let (paths, _) = timed(cases, |case| {
        let start = Instant::now();
        let solution = solver
            .solve(&case.puzzle, &Options::default())
            .expect("`auto` always finds a solution");
        slowest = slowest.max(start.elapsed());
        bounds.push(solution.lower_bound());
        case.checked_length(&solution)
    });
    let (length, bound) = (mean(&paths), mean(&bounds));
    println!("{name}: {length:.1} moves, lower bound {bound:.1}, slowest {slowest:.1?}");
}

fn mean(numbers: &[usize]) -> f64 {
    numbers.iter().sum::<usize>() as f64 / numbers.len() as f64
}

fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("peak resident memory: {}", peak.unwrap_or("unknown").trim());
}
