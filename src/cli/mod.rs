//! The command line.

mod healthcheck;
mod logging;
mod request;
mod scramble;
mod serve;
mod solve;
mod tables;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::api::{Code, Problem};
use crate::tables::TablesError;

/// Solves sliding-tile puzzles. With no command, it serves them over HTTP.
#[derive(Parser)]
#[command(name = "slidesolve", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API
    Serve(serve::Args),
    /// Print the moves that solve a board, or `unsolvable`
    Solve(solve::Args),
    /// Print a random solvable board
    Scramble(scramble::Args),
    /// Build or check the large 4x4 tables
    #[command(subcommand, arg_required_else_help = false)]
    Tables(tables::Command),
    /// Ask the local server's /healthz, and exit 0 if it is well
    Healthcheck(serve::Address),
}

/// Runs the `slidesolve` command with this process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse_from(env::args_os().map(shield_leading_blank)) {
        Ok(cli) => match cli.command.unwrap_or(Command::Serve(cli.serve)) {
            Command::Serve(args) => serve::run(args),
            Command::Solve(args) => solve::run(&args),
            Command::Scramble(args) => scramble::run(&args),
            Command::Tables(command) => tables::run(&command),
            Command::Healthcheck(address) => healthcheck::run(&address),
        },
        Err(error) if error.use_stderr() => Err(Failure::bad_input(one_line(&error))),
        Err(help) => help.print().map_err(Failure::from),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure { message, exit_code }) => {
            tell(&message);
            ExitCode::from(exit_code)
        }
    }
}

/// Keeps clap from taking a board that starts with the blank `-1` for a flag.
fn shield_leading_blank(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with("-1") && text.parse::<i64>().is_err() => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

/// clap's error and its tip on one line, without the usage that follows.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let is_boilerplate = |line: &str| line.starts_with("Usage:") || line.starts_with("For more");
    let lines = text.lines().take_while(|line| !is_boilerplate(line)).map(str::trim);
    let line = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("; ");
    line.trim_start_matches("error: ").replace(":; ", ": ")
}

/// Writes a line to standard error. If that is closed, there is no one left to tell.
fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "slidesolve: {message}");
}

/// Why a command ends without success.
struct Failure {
    message: String,
    exit_code: u8,
}

impl Failure {
    fn bad_input(message: impl Into<String>) -> Self {
        Self { message: message.into(), exit_code: 2 }
    }

    fn other(message: impl Into<String>) -> Self {
        Self { message: message.into(), exit_code: 1 }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        match problem.code {
            Code::SearchLimit | Code::Internal => Self::other(problem.detail),
            _ => Self::bad_input(problem.detail),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::other(error.to_string())
    }
}

impl From<TablesError> for Failure {
    fn from(error: TablesError) -> Self {
        Self::other(error.to_string())
    }
}
