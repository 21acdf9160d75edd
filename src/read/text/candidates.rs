//! Where a board's first and last row may be. There are few places, so each can be tried.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::piece::{Class, Piece};
use crate::puzzle::Size;
use crate::read::word;

/// Spans of pieces, each from a first row to a last.
pub(super) struct Candidates {
    /// The longest first.
    pub spans: Vec<Range<usize>>,
    /// What a person would take for the board. Its fault is the one to report if nothing fits.
    pub likely: Range<usize>,
}

/// `None` if no piece could be a row.
pub(super) fn candidates(pieces: &[Piece<'_>]) -> Option<Candidates> {
    let (places, rows): (Vec<_>, Vec<_>) =
        pieces.iter().enumerate().filter(|(_, piece)| piece.may_be_row()).unzip();
    let core = core(&rows)?;
    let likely = likely(&rows, &core);

    // A labelled row and one with a word for the blank may lie outside the core, and two lines of
    // header numbers inside it.
    let starts = (core.start.saturating_sub(2)..=core.start + 2).chain([0, likely.start]);
    let ends = (core.end - 1..=core.end + 2).chain([rows.len(), likely.end]);
    let mut spans: Vec<_> =
        starts.flat_map(|start| ends.clone().map(move |end| start..end)).collect();
    let is_hopeless = rows.get(core.start + 2..core.end - 1).is_some_and(repeats_too_much);
    spans.retain(|span| {
        *span == likely || !(is_hopeless || span.is_empty() || span.end > rows.len())
    });
    spans.sort_by_key(|span| (Reverse(span.len()), span.start));
    spans.dedup();

    let in_pieces = |rows: &Range<usize>| places[rows.start]..places[rows.end - 1] + 1;
    Some(Candidates { spans: spans.iter().map(in_pieces).collect(), likely: in_pieces(&likely) })
}

/// From the first plain line to the last, or else the first row with the most digits.
fn core(rows: &[&Piece<'_>]) -> Option<Range<usize>> {
    let is_plain = |row: &&Piece<'_>| row.class == Class::Plain;
    match (rows.iter().position(is_plain), rows.iter().rposition(is_plain)) {
        (Some(first), Some(last)) => Some(first..last + 1),
        _ => (0..rows.len()).rev().max_by_key(|&at| digits(rows[at])).map(|at| at..at + 1),
    }
}

/// The core with the rows around it that look like its own, and without a size line.
fn likely(rows: &[&Piece<'_>], core: &Range<usize>) -> Range<usize> {
    let is_like = |row: &Piece<'_>, neighbour: &Piece<'_>| {
        let (width, usual) = (row.cells().len(), neighbour.cells().len());
        let is_header = width == 1 && (usual > 1 || row.size.is_some());
        !is_header && width + 1 >= usual && 2 * digits(row) > row.words.len()
    };
    let above =
        rows[..=core.start].windows(2).rev().take_while(|two| is_like(two[0], two[1])).count();
    let below = rows[core.end - 1..].windows(2).take_while(|two| is_like(two[1], two[0])).count();
    let (start, end) = (core.start - above, core.end + below);
    let has_size_line = matches!(rows[start..end], [first, next, ..] if first.size.is_some()
        && (first.words.len() != next.words.len() || first.text().len() < next.text().len()));
    start + usize::from(has_size_line)..end
}

/// Whether more numbers are repeated than an index column and a typo would explain.
fn repeats_too_much(rows: &[&Piece<'_>]) -> bool {
    let words = rows.iter().flat_map(|row| &row.words);
    let numbers: Vec<_> = words.filter_map(|word| word::number(word)).collect();
    let distinct = numbers.iter().collect::<FxHashSet<_>>().len();
    let index = rows.iter().filter(|row| row.words.len() > 2).count().min(*Size::SIDES.end());
    numbers.len() > distinct + index + 2
}

fn digits(piece: &Piece<'_>) -> usize {
    piece.text().bytes().filter(u8::is_ascii_digit).count()
}
