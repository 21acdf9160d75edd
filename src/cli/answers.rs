//! Writes the answers of a command that takes boards, with their notes and failures.

use std::io::{self, Write};

use super::board_command::{BoardCommand, Reply};
use super::failure::{Failure, remedy_as_flags};
use super::output::Output;
use super::status::Status;
use crate::api::batch::BatchFailure;
use crate::api::{Problem, WhichBoard, to_json};

pub(super) struct Answer<C: BoardCommand> {
    /// The request's line, or `None` if the command has a single board.
    pub line: Option<usize>,
    /// Which board was taken as the goal, if the text had two.
    pub goal_position: Option<WhichBoard>,
    pub reply: Result<Reply<C>, Problem>,
}

pub(super) struct AnswerWriter<'a, C> {
    command: &'a C,
    status: &'a Status,
    has_written: bool,
    failed: usize,
    exit_code: u8,
}

impl<'a, C: BoardCommand> AnswerWriter<'a, C> {
    pub fn new(command: &'a C, status: &'a Status) -> Self {
        Self { command, status, has_written: false, failed: 0, exit_code: 0 }
    }

    /// In a stream, a failure prints a line too, so that the output stays aligned with the input.
    pub fn write(&mut self, answer: Answer<C>, out: &mut Output) -> Result<(), Failure> {
        let (command, is_json) = (self.command, self.command.flags().fields.json);
        let note = |out: &mut Output, note: &str| match answer.line {
            Some(line) => out.note(&format!("line {line}: {note}")),
            None => out.note(note),
        };
        if let Some(goal) = answer.goal_position {
            let goal =
                if goal == WhichBoard::First { "first, because of its caption," } else { "second" };
            note(out, &format!("there are two boards: taking the {goal} as the goal"))?;
        }
        match answer.reply {
            Ok(reply) => {
                if let Some(text) = command.note(&reply) {
                    note(out, &text)?;
                }
                self.start_answer(out)?;
                match is_json {
                    true => write_json(&reply, &mut out.answers)?,
                    false => command.print(&reply, &mut out.answers)?,
                }
            }
            Err(problem) if answer.line.is_none() => return Err(problem.into()),
            Err(problem) => {
                let problem = problem.with_remedy_text(remedy_as_flags);
                self.start_answer(out)?;
                match is_json {
                    true => write_json(&BatchFailure::from(problem.clone()), &mut out.answers)?,
                    false => writeln!(out.answers, "error")?,
                }
                note(out, &problem.detail)?;
                self.failed += 1;
                self.exit_code = self.exit_code.max(Failure::from(problem).exit_code);
            }
        }
        if answer.line.is_some() {
            self.status.count_board();
        }
        Ok(())
    }

    /// Ends a stream, and fails if any of its items failed. `items` names them.
    pub fn finish(&self, items: &str) -> Result<(), Failure> {
        let message = Some(format!("{} of the {items} failed", self.failed));
        if self.failed == 0 { Ok(()) } else { Err(Failure { message, exit_code: self.exit_code }) }
    }

    fn start_answer(&mut self, out: &mut Output) -> io::Result<()> {
        let separator = if self.has_written { self.command.separator() } else { "" };
        self.has_written = true;
        out.answers.write_all(separator.as_bytes())
    }
}

pub(super) fn write_json(value: &impl serde::Serialize, out: &mut impl Write) -> io::Result<()> {
    out.write_all(&to_json(value))?;
    writeln!(out)
}
