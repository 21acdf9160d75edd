//! Finds one board among the pieces, by trying its first and last row in a few places.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::audit::audit;
use super::margin;
use super::piece::{Class, Piece};
use super::rows::Rows;
use crate::puzzle::{BoardError, BoardErrorKind, Size, quote};
use crate::read::grid::{Fit, Known};
use crate::read::word;

/// The pieces that fit a board, when those around them could not have changed it.
pub(super) struct Found {
    pub fit: Fit,
    pub span: Range<usize>,
}

pub(super) fn find(pieces: &[Piece<'_>], known: Known) -> Result<Found, BoardError> {
    let fit = |span: &Range<usize>| {
        let outside = pieces
            .iter()
            .enumerate()
            .filter(|(at, piece)| !span.contains(at) || !piece.may_be_row());
        let stated: Vec<Size> = outside.filter_map(|(_, piece)| piece.size).collect();
        margin::fit(&Rows::new(&pieces[span.clone()]), known, &stated)
    };
    let rows = Candidates::new(pieces).ok_or_else(|| no_board(pieces))?;
    let (mut near_miss, mut objection, mut fault) = (None, None, None);
    let spans = if rows.is_hopeless(pieces) { vec![rows.span(&rows.likely)] } else { rows.spans() };
    for span in spans {
        let mut fit = match fit(&span) {
            Ok(fit) => fit,
            Err(error) => {
                fault = fault.or((span == rows.span(&rows.likely)).then_some(error));
                continue;
            }
        };
        let first = &pieces[span.start];
        match audit(pieces, &span, &fit, known) {
            // The board may yet be whole without this line.
            Ok(()) if fit.board.is_err() && (first.is_title_like() || first.size.is_some()) => {
                fit.board = fit.board.map_err(|error| unless_title(first, error));
                near_miss = near_miss.or(Some(Found { fit, span }));
            }
            Ok(()) => return Ok(Found { fit, span }),
            Err(error) => objection = objection.or(fit.board.is_ok().then_some(error)),
        }
    }
    let is_title = matches!(&pieces[rows.span(&rows.likely)], [piece] if piece.is_title_like());
    near_miss.ok_or_else(|| {
        objection.or(fault.filter(|_| !is_title)).unwrap_or_else(|| no_board(pieces))
    })
}

/// The pieces that may be rows.
struct Candidates {
    /// Their places among all the pieces. The ranges below count these.
    places: Vec<usize>,
    /// From the first plain line to the last, or else the piece with the most digits.
    core: Range<usize>,
    /// What a person would take for the board. Its fault is the one to report if nothing fits.
    likely: Range<usize>,
}

impl Candidates {
    fn new(pieces: &[Piece<'_>]) -> Option<Self> {
        let places: Vec<_> = (0..pieces.len()).filter(|&at| pieces[at].may_be_row()).collect();
        let rows: Vec<_> = places.iter().map(|&at| &pieces[at]).collect();
        let is_plain = |row: &&Piece<'_>| row.class == Class::Plain;
        let digits = |at: &usize| rows[*at].text().bytes().filter(u8::is_ascii_digit).count();
        let core = match (rows.iter().position(is_plain), rows.iter().rposition(is_plain)) {
            (Some(first), Some(last)) => first..last + 1,
            _ => (0..rows.len()).rev().max_by_key(digits).map(|at| at..at + 1)?,
        };

        let width = |at: usize| rows[at].cells().len();
        let belongs = |at: usize, beside: usize| {
            let is_header = width(at) == 1 && (width(beside) > 1 || rows[at].size.is_some());
            let is_mostly_cells = 2 * digits(&at) > rows[at].words.len();
            !is_header && is_mostly_cells && width(at) + 1 >= width(beside)
        };
        let above = (0..core.start).rev().take_while(|&at| belongs(at, at + 1)).count();
        let below = (core.end..rows.len()).take_while(|&at| belongs(at, at - 1)).count();
        let mut likely = core.start - above..core.end + below;
        if likely.len() > 1 && rows[likely.start].size.is_some() {
            let (header, next) = (rows[likely.start], rows[likely.start + 1]);
            let is_narrow =
                header.words.len() != next.words.len() || header.text().len() < next.text().len();
            likely.start += usize::from(is_narrow);
        }
        Some(Self { places, core, likely })
    }

    fn span(&self, rows: &Range<usize>) -> Range<usize> {
        self.places[rows.start]..self.places[rows.end - 1] + 1
    }

    /// Whether the lines that every span has hold more wrong numbers than a margin could.
    fn is_hopeless(&self, pieces: &[Piece<'_>]) -> bool {
        let inner = self.places.get(self.core.start + 2..self.core.end - 1).unwrap_or_default();
        let rows = || inner.iter().map(|&at| &pieces[at].words);
        let numbers: Vec<_> = rows().flatten().filter_map(|word| word::number(word)).collect();
        let distinct = numbers.iter().collect::<FxHashSet<_>>().len();
        let margin = rows().filter(|words| words.len() > 2).count().min(*Size::SIDES.end());
        numbers.len() > distinct + margin + 2
    }

    /// The spans to try, the longest first. A labelled row and one with a word for the blank may
    /// lie outside the core, and two lines of header numbers inside it.
    fn spans(&self) -> Vec<Range<usize>> {
        let (core, count) = (&self.core, self.places.len());
        let starts = (core.start.saturating_sub(2)..=core.start + 2).chain([0, self.likely.start]);
        let ends = (core.end - 1..=core.end + 2).chain([count, self.likely.end]);
        let mut spans: Vec<_> = starts
            .flat_map(|start| ends.clone().map(move |end| start..end))
            .filter(|rows| !rows.is_empty() && rows.end <= count)
            .collect();
        spans.sort_by_key(|rows| (usize::MAX - rows.len(), rows.start));
        spans.dedup();
        spans.iter().map(|rows| self.span(rows)).collect()
    }
}

fn unless_title(first: &Piece<'_>, error: BoardError) -> BoardError {
    let advise =
        |fault: &str| format!("{fault}; if {} is a title, put # before it", quote(first.text()));
    if first.is_title_like() { error.reworded(advise) } else { error }
}

fn no_board(pieces: &[Piece<'_>]) -> BoardError {
    let text = pieces.iter().find(|piece| piece.class != Class::Comment);
    let place = text.map_or(String::new(), |piece| format!(" in {}", quote(piece.line.trim())));
    BoardErrorKind::NoBoard
        .error(format!("there is no board{place}; one looks like `1 2 3/4 5 6/7 8 0`"))
}
