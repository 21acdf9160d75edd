//! Code around a board that gives its cells other places than they are written in.

use super::piece::{Class, Piece};
use crate::puzzle::Size;
use crate::read::grid::Known;
use crate::read::word;

const VERBS: [&str; 9] =
    [".t", "transpose", "reverse", "reversed", "flip", "fliplr", "flipud", "rot90", "cbind"];

/// Such code among `pieces` or after the `last_row`, or words that state another shape.
pub(super) fn rearranging<'a>(
    pieces: &[&Piece<'a>],
    last_row: &Piece<'a>,
    size: Size,
    known: Known,
) -> Option<&'a str> {
    let has = |name| pieces.iter().any(|piece| calls(piece, name));
    let is_true = |piece: &Piece<'_>| piece.words.first().is_some_and(|word| word.starts_with('T'));
    let by_row = pieces.windows(2).any(|two| two[0].words.contains(&"byrow") && is_true(two[1]));
    // R's `matrix(c(...))` and a data frame made from a dictionary list their columns.
    let lists_columns =
        (has("matrix") && has("c") && !by_row) || (has("dataframe") && last_row.line.contains('}'));
    let keeps_shape = pieces.iter().any(|piece| is_shape_of(piece, size));

    let is_other_shape = |stated: Size| {
        stated.cells() == size.cells() && stated != size && stated != size.transposed()
    };
    let rearranges = |piece: &&&Piece<'_>| {
        VERBS.iter().any(|verb| calls(piece, verb))
            || (lists_columns && (calls(piece, "matrix") || calls(piece, "dataframe")))
            || (!keeps_shape && calls(piece, "reshape"))
            || (!known.has_size() && piece.size.is_some_and(is_other_shape))
    };
    // MATLAB transposes with an unpaired quote.
    let line = last_row.line;
    let quote = (line.contains("]'") && line.matches('\'').count() == 1).then_some("]'");
    pieces.iter().find(rearranges).map(|piece| piece.text()).or(quote)
}

fn calls(piece: &Piece<'_>, name: &str) -> bool {
    let is_name = |word: &&str| {
        let path = word.len().checked_sub(name.len()).and_then(|at| word.split_at_checked(at));
        path.is_some_and(|(path, end)| {
            end.eq_ignore_ascii_case(name) && (path.is_empty() || path.ends_with('.'))
        })
    };
    matches!(piece.class, Class::Label | Class::Cells)
        && !piece.ends_in_sign()
        && piece.words.iter().any(is_name)
}

/// `(3, 3)`, or `(-1, 3)`, which leaves one side to be worked out.
fn is_shape_of(piece: &Piece<'_>, size: Size) -> bool {
    let fits =
        |word, side: usize| word::number(word).is_some_and(|it| it == -1 || it == side as i32);
    matches!(piece.words[..], [rows, cols] if fits(rows, size.rows()) && fits(cols, size.cols()))
}
