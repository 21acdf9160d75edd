//! The reader's one rule: a word that is left out must not have been able to change the answer.
//!
//! Finding the board may guess, because every guess ends here.

use std::ops::Range;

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
    let mut words = Vec::new();
    for (at, piece) in pieces.iter().enumerate() {
        let is_top = || {
            at < span.start
                && pieces[..at].iter().all(|it| !it.may_be_row() || it.cells().len() < 2)
        };
        match piece.class {
            Class::Plain | Class::Cells | Class::Prose if span.contains(&at) => {}
            Class::Plain | Class::Cells if heads_columns(piece, fit.size) && is_top() => {}
            Class::Plain => {
                let is_size = at < span.start && piece.size == Some(fit.size);
                if !(is_size || (counts_tiles_or_board(piece, fit.size) && is_top())) {
                    return Err(extra_numbers(piece, at < span.start, fit.size));
                }
                // Unless a `#` has cut the line short.
                words.extend(
                    pieces
                        .get(at + 1)
                        .filter(|it| {
                            it.class == Class::Comment
                                && it.line_index == piece.line_index
                                && !it.has_prose()
                        })
                        .map(|_| piece),
                );
            }
            _ => words.push(piece),
        }
    }
    let by_line = words.chunk_by(|a, b| a.line_index == b.line_index);
    let lines: Vec<_> = by_line.map(|pieces| Leftover::new(pieces, fit)).collect();
    let object = |text: Option<&str>, doubt: &str| {
        text.map_or(Ok(()), |text| {
            let text = quote(text.trim());
            Err(AmbiguousText.error(format!("{text} {doubt}; mend it, or else remove it")))
        })
    };
    object(could_be_board(&lines, fit), "could be another board")?;
    object(could_be_row(&lines, fit), "could be a row of the board")?;
    object(
        rearranges(&words, fit.size, known).map(Piece::text),
        "could give the cells other places",
    )?;
    object(names_another_board(pieces, span).map(Piece::text), "names a board, but none follows")
}

/// `0 1 2` or `A B C`. A bare `0 1` is as likely a row.
fn heads_columns(piece: &Piece<'_>, size: Size) -> bool {
    let heads = piece.cells();
    heads.len() == size.cols()
        && word::counts_up(heads)
        && (heads.len() > 2 || word::number(heads[0]).is_none() || piece.tokens[0].text == ",")
}

/// The `8` of an 8-puzzle, or the `1` of a judge's single case.
fn counts_tiles_or_board(piece: &Piece<'_>, size: Size) -> bool {
    let is_count = |number| number == 1 || number == size.cells() as i32 - 1;
    size.cols() > 2 && matches!(piece.words[..], [word] if word::number(word).is_some_and(is_count))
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

/// Code that moves cells about, or words that give the same cells another shape.
fn rearranges<'p, 'a>(pieces: &[&'p Piece<'a>], size: Size, known: Known) -> Option<&'p Piece<'a>> {
    const VERBS: [&str; 9] =
        [".t", "transpose", "reverse", "reversed", "flip", "fliplr", "flipud", "rot90", "sorted"];
    let is_stated = pieces.iter().any(|piece| piece.size == Some(size));
    let fills_rows = pieces.iter().any(|piece| piece.words.contains(&"byrow"));
    pieces.iter().copied().find(|piece| {
        let calls = |name: &str| {
            let is_name = |word: &&str| {
                let word = word.to_ascii_lowercase();
                word.strip_suffix(name).is_some_and(|path| path.is_empty() || path.ends_with('.'))
            };
            matches!(piece.class, Class::Label | Class::Cells) && piece.words.iter().any(is_name)
        };
        let is_other_shape = |stated: Size| {
            stated.cells() == size.cells() && stated != size && stated != size.transposed()
        };
        (!piece.ends_in_sign() && VERBS.into_iter().any(calls))
            || (calls("reshape") && !is_stated)
            // R fills a matrix column by column.
            || ((calls("nrow") || calls("ncol")) && !fills_rows)
            || (piece.size.is_some_and(is_other_shape) && !known.has_size())
    })
}

/// A caption such as `Goal:` whose board is not the one that was found.
fn names_another_board<'p, 'a>(
    pieces: &'p [Piece<'a>],
    span: &Range<usize>,
) -> Option<&'p Piece<'a>> {
    let own_role = role::heading(pieces, span).and_then(Piece::role);
    let is_stray = |&(at, piece): &(usize, &Piece<'_>)| {
        let shares_line = |other: Option<&Piece<'_>>| {
            other.is_some_and(|it| it.line_index == piece.line_index && it.class != Class::Comment)
        };
        let is_alone = !shares_line(pieces[..at].last()) && !shares_line(pieces.get(at + 1));
        let is_label = piece.class != Class::Comment && (piece.ends_in_sign() || is_alone);
        let Some(role) = piece.role().filter(|_| is_label && piece.is_caption()) else {
            return false;
        };
        let Some(between) = pieces.get(at + 1..span.start) else { return at > span.start };
        let cells = between.iter().find(|it| it.may_be_row() && it.size.is_none());
        let is_other_role = Some(role) != own_role;
        shares_line(cells)
            || (is_other_role && (cells.is_some() || (role == Role::Start && piece.ends_in_sign())))
    };
    pieces.iter().enumerate().find(is_stray).map(|(_, piece)| piece)
}
