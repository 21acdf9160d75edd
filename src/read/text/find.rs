//! Finds one board among the pieces: the longest span that fits one and passes the audit.

use std::ops::Range;

use super::audit::audit;
use super::candidates::{Candidates, candidates};
use super::margin;
use super::piece::{Class, Piece};
use super::rows::Rows;
use crate::puzzle::{BoardError, BoardErrorKind, quote};
use crate::read::grid::{Fit, Known};

pub(super) struct Found {
    pub fit: Fit,
    pub span: Range<usize>,
}

pub(super) fn find(pieces: &[Piece<'_>], known: Known) -> Result<Found, BoardError> {
    let Candidates { spans, likely } = candidates(pieces).ok_or_else(|| no_board(pieces))?;
    let is_only_a_title = matches!(&pieces[likely.clone()], [piece] if piece.is_title_like());
    // What to report if no span will do, the most telling first.
    let (mut near_miss, mut objection, mut fault) = (None, None, None);
    for span in spans {
        let first = &pieces[span.start];
        match fit(pieces, &span, known).map(|fit| (audit(pieces, &span, &fit, known), fit)) {
            // The board may yet be whole without this line.
            Ok((Ok(()), mut fit))
                if fit.board.is_err() && (first.is_title_like() || first.size.is_some()) =>
            {
                fit.board = fit.board.map_err(|error| unless_title(first, error));
                near_miss.get_or_insert(Found { fit, span });
            }
            Ok((Ok(()), fit)) => return Ok(Found { fit, span }),
            Ok((Err(error), fit)) if fit.board.is_ok() => objection = objection.or(Some(error)),
            Err(error) if span == likely && !is_only_a_title => fault = Some(error),
            _ => {}
        }
    }
    near_miss.ok_or_else(|| objection.or(fault).unwrap_or_else(|| no_board(pieces)))
}

fn fit(pieces: &[Piece<'_>], span: &Range<usize>, known: Known) -> Result<Fit, BoardError> {
    let is_left_out = |(at, piece): &(usize, &Piece<'_>)| !span.contains(at) || !piece.may_be_row();
    let stated = pieces.iter().enumerate().filter(is_left_out).filter_map(|(_, piece)| piece.size);
    margin::fit(&Rows::new(&pieces[span.clone()]), known, &Vec::from_iter(stated))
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
