//! The reader's one rule: a word that is left out must not have been able to change the answer.
//!
//! Finding the board may guess, because every guess ends here.

use std::ops::Range;

use super::code::rearranging;
use super::leftover::{Leftover, could_be_board, could_be_row};
use super::piece::{Class, Piece};
use super::role::{self, Role};
use crate::puzzle::BoardErrorKind::{AmbiguousText, ExtraNumbers};
use crate::puzzle::{BoardError, Remedy, Size, quote};
use crate::read::grid::{Fit, Known};
use crate::read::word;

/// Checks the pieces that are not among the rows in `span`.
pub(super) fn audit(
    pieces: &[Piece<'_>],
    span: &Range<usize>,
    fit: &Fit,
    known: Known,
) -> Result<(), BoardError> {
    let left_out = left_out(pieces, span, fit.size)?;
    let by_line = left_out.chunk_by(|piece, next| piece.shares_line(next));
    let lines: Vec<_> = by_line.map(|pieces| Leftover::new(pieces, fit)).collect();
    object(could_be_board(&lines, fit), "could be another board")?;
    object(could_be_row(&lines, fit), "could be a row of the board")?;
    object(
        rearranging(&left_out, &pieces[span.end - 1], fit.size, known),
        "could give the cells other places",
    )?;
    object(stray_caption(pieces, span), "labels something that is not a whole board")
}

fn object(text: Option<&str>, doubt: &str) -> Result<(), BoardError> {
    let Some(text) = text.map(str::trim).map(quote) else { return Ok(()) };
    Err(AmbiguousText.error(format!("{text} {doubt}; mend it, or else remove it")))
}

/// The pieces that are neither rows nor headers. Bare numbers must be one or the other, and a
/// header only says again what the board shows: its size, its tiles, or that it is one.
fn left_out<'p, 'a>(
    pieces: &'p [Piece<'a>],
    span: &Range<usize>,
    size: Size,
) -> Result<Vec<&'p Piece<'a>>, BoardError> {
    let first_list = pieces.iter().position(|it| it.may_be_row() && it.cells().len() > 1);
    let mut left_out = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let is_above = at < span.start;
        let is_on_top = is_above && first_list.is_none_or(|first| at <= first);
        // One course format has the blank's place in the goal below the number of tiles.
        let has_more_headers = || at + 1 < span.start && pieces[at + 1].class == Class::Plain;
        let is_header = || match piece.words[..] {
            _ if is_above && piece.size == Some(size) => true,
            [word] if is_on_top && size.cols() > 2 => word::number(word).is_some_and(|count| {
                count == 1 || (count == size.cells() as i32 - 1 && !has_more_headers())
            }),
            _ => false,
        };
        // In `3# 1 2`, the number is no header.
        let is_cut_short = || {
            pieces.get(at + 1).is_some_and(|it| {
                it.class == Class::Comment && it.shares_line(piece) && !it.has_prose()
            })
        };
        match piece.class {
            Class::Plain | Class::Cells | Class::Prose if span.contains(&at) => {}
            Class::Plain | Class::Cells if is_on_top && heads_columns(piece, size) => {}
            Class::Plain if !is_header() => return Err(extra_numbers(piece, is_above, size)),
            Class::Plain if !is_cut_short() => {}
            _ => left_out.push(piece),
        }
    }
    Ok(left_out)
}

/// `0 1 2` or `A B C`. A bare `0 1` is as likely a row.
fn heads_columns(piece: &Piece<'_>, size: Size) -> bool {
    let heads = piece.cells();
    heads.len() == size.cols()
        && word::counts_up(heads)
        && (heads.len() > 2 || word::number(heads[0]).is_none() || piece.tokens[0].text == ",")
}

fn extra_numbers(piece: &Piece<'_>, is_above: bool, size: Size) -> BoardError {
    let (text, side) = (quote(piece.text()), if is_above { "above" } else { "below" });
    let error = ExtraNumbers.error(format!(
        "{text} stands {side} a {size} board, and is neither its size nor a row that fits it"
    ));
    let may_count_boards =
        is_above && matches!(piece.words[..], [word] if word::number(word) > Some(1));
    if may_count_boards { error.with_remedy(Remedy::AskForMany) } else { error }
}

/// Whether the `cells` after a caption are a board gone wrong, unlike those of `Final score: 31`.
fn is_botched(cells: &Piece<'_>, caption: &Piece<'_>) -> bool {
    cells.text().bytes().filter(u8::is_ascii_digit).count() > 2
        || caption.text().to_lowercase().contains("goal")
}

/// A caption such as `Goal:` whose board is not the one that was found.
fn stray_caption<'a>(pieces: &[Piece<'a>], span: &Range<usize>) -> Option<&'a str> {
    let own_role = role::heading(pieces, span).and_then(Piece::role);
    // Going up, the cells that were last passed and left out.
    let mut cells: Option<&Piece<'_>> = None;
    for (at, piece) in pieces.iter().enumerate().rev() {
        let is_beside =
            |other: &Piece<'_>| other.shares_line(piece) && other.class != Class::Comment;
        let is_alone =
            ![pieces[..at].last(), pieces.get(at + 1)].into_iter().flatten().any(is_beside);
        let is_label = piece.class != Class::Comment && (piece.ends_in_sign() || is_alone);
        if let Some(role) =
            piece.role().filter(|_| at != span.start && is_label && piece.is_caption())
        {
            let promises_board = cells.is_some() || (role == Role::Start && piece.ends_in_sign());
            if at > span.start
                || cells.is_some_and(|it| is_beside(it) && is_botched(it, piece))
                || (Some(role) != own_role && promises_board)
            {
                return Some(piece.text());
            }
        }
        if at < span.start && piece.may_be_row() && piece.size.is_none() {
            cells = Some(piece);
        }
    }
    None
}
