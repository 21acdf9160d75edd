//! Formats boards for the terminal.

use std::io::{self, Write};

use crate::api::solve::SolveReply;

/// The cells of one of a reply's boards, in the request's own numbers or labels.
pub(super) fn words(reply: &SolveReply, board: &[i32]) -> Vec<String> {
    board.iter().map(|&number| word(reply, number)).collect()
}

pub(super) fn word(reply: &SolveReply, number: i32) -> String {
    match &reply.labels {
        Some(labels) => labels[number as usize].as_deref().unwrap_or("_").into(),
        None => number.to_string(),
    }
}

/// Formats cells on one line with `/` between the rows, which the board reader accepts.
pub(super) fn one_line<T: ToString>(cells: &[T], cols: usize) -> String {
    let words = Vec::from_iter(cells.iter().map(T::to_string));
    let between = if words.iter().any(|word| word.contains(' ')) { "," } else { " " };
    Vec::from_iter(words.chunks(cols).map(|row| row.join(between))).join("/")
}

/// Writes one row on each line, in aligned columns.
pub(super) fn draw(cells: &[String], cols: usize, out: &mut impl Write) -> io::Result<()> {
    let width = cells.iter().map(|word| word.chars().count()).max().unwrap_or(0);
    cells.iter().enumerate().try_for_each(|(index, word)| {
        write!(out, "{word:>width$}{}", if (index + 1) % cols == 0 { '\n' } else { ' ' })
    })
}
