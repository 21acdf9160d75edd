//! The command line: parses the arguments, and runs one command.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod answers;
mod arguments;
mod board_command;
mod cases;
mod draw;
mod failure;
mod flags;
mod healthcheck;
mod help;
mod hint;
mod ids;
mod input;
mod logging;
mod memory;
mod output;
mod path_format;
mod pipeline;
mod runner;
mod scramble;
mod serve;
mod signals;
mod solutions;
mod solve;
mod stats;
mod status;
mod table_flags;
mod tables;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::failure::{Failure, print_message};

/// Solves sliding-tile puzzles. Without a command, slidesolve runs `serve` with the flags below.
#[derive(Parser)]
#[command(name = "slidesolve", version, args_conflicts_with_subcommands = true)]
#[command(
    max_term_width = 100,
    after_help = "Examples:
  slidesolve --port 8080
  slidesolve solve '2 3 4 1 5 x 7 6 8'"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API and the playground
    #[command(after_help = "Example:\n  slidesolve serve --port 9000 --preload 4x4,5x5")]
    Serve(serve::Args),
    /// Print the moves that solve a board, or `unsolvable`
    #[command(after_help = "Examples:
  slidesolve solve '2 3 4 1 5 x 7 6 8'
  slidesolve solve 283104765 --goal snail --algorithm astar --stats")]
    Solve(solve::Args),
    /// Print each legal move and the length that remains after it, best first
    #[command(after_help = "Example:\n  slidesolve hint 123456708")]
    Hint(hint::Args),
    /// Check whether a sequence of moves is legal, solves a board, and is shortest
    #[command(after_help = "Examples:
  slidesolve verify 123405786 --moves 'Right, Down.'
  slidesolve verify 123405786 --moves LR2D --review")]
    Verify(verify::Args),
    /// Print the shortest paths (the first 100 by default) of a board of up to 25 cells
    #[command(after_help = "Example:\n  slidesolve solutions 234150768 --limit 2")]
    Solutions(solutions::Args),
    /// Print a random board, or a set of them
    #[command(after_help = "Example:\n  slidesolve scramble --length 20 --count 3 --seed 7")]
    Scramble(scramble::Args),
    /// Build pattern databases in advance, or check them
    #[command(subcommand, arg_required_else_help = false)]
    #[command(after_help = "Example:\n  slidesolve tables cache 4x4 5x5")]
    Tables(tables::Command),
    /// Request /healthz from a running server, and exit with 0 if it answers with 200
    #[command(after_help = "Example:\n  slidesolve healthcheck --port 8080")]
    Healthcheck(serve::Address),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        // The server handles signals itself, to shut down gracefully.
        if !matches!(self, Self::Serve(_)) {
            signals::exit_even_as_process_1()?;
        }
        match self {
            Self::Serve(args) => serve::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Hint(args) => board_command::run(args),
            Self::Verify(args) => board_command::run(args),
            Self::Solutions(args) => board_command::run(args),
            Self::Scramble(args) => scramble::run(&args),
            Self::Tables(command) => tables::run(&command),
            Self::Healthcheck(address) => healthcheck::run(&address),
        }
    }
}

/// Runs the `slidesolve` command with this process's arguments.
pub fn main() -> ExitCode {
    let outcome = match arguments::parse::<Cli>() {
        Ok(cli) => cli.command.unwrap_or(Command::Serve(cli.serve)).run(),
        Err(error) if error.use_stderr() => Err(Failure::bad_input(arguments::one_line(&error))),
        Err(help) => help.print().map_err(Failure::from),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure { message, exit_code }) => {
            if let Some(message) = message {
                print_message(&message);
            }
            ExitCode::from(exit_code)
        }
    }
}
