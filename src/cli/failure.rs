//! A command's error message and exit code.

use std::io::{self, Write};

use super::status;
use crate::api::{Code, Problem};
use crate::puzzle::Remedy;
use crate::tables::TablesError;

pub(super) struct Failure {
    /// `None` if the command exits silently.
    pub message: Option<String>,
    pub exit_code: u8,
}

impl Failure {
    pub fn bad_input(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), exit_code: 2 }
    }

    pub fn other(message: impl Into<String>) -> Self {
        Self { message: Some(message.into()), exit_code: 1 }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        match problem.with_remedy_text(remedy_as_flags) {
            Problem { code: Code::SearchLimit | Code::Internal, detail, .. } => Self::other(detail),
            Problem { detail, .. } => Self::bad_input(detail),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // The reader, such as `head`, has closed the pipe because it has all the output that it
            // needs.
            io::ErrorKind::BrokenPipe => Self { message: None, exit_code: 0 },
            _ => Self::other(error.to_string()),
        }
    }
}

impl From<TablesError> for Failure {
    fn from(error: TablesError) -> Self {
        Self::other(error.to_string())
    }
}

pub(super) fn remedy_as_flags(remedy: Remedy) -> String {
    match remedy {
        Remedy::SetBlank(number) => format!("if {number} is the blank, add --blank {number}"),
        Remedy::CountFromZero => "if 0 is a tile, add --blank -1".into(),
        Remedy::GiveSize => "give --rows and --cols, or write the board in rows".into(),
        Remedy::OneGoal => "remove one board or --goal, or use --cases".into(),
        Remedy::UseBatchInput => "for many puzzles, use --lines, --cases or --pairs".into(),
        Remedy::UseLabels => "for repeated tiles or letters, add --labels".into(),
        Remedy::AllowMoreTime => "raise --timeout-ms to allow more time".into(),
        Remedy::AllowMoreStates => "raise --max-states to search longer".into(),
    }
}

/// Writes a line to standard error. A failure is ignored, because there is nowhere to report it.
pub(super) fn print_message(message: &str) {
    let _hidden = status::hide();
    let _ = writeln!(io::stderr(), "slidesolve: {message}");
}
