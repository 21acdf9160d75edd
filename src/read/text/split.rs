//! Where a second board begins: at cells that the first has had already.

use std::collections::HashSet;

use super::piece::{Class, Piece};
use crate::puzzle::Size;
use crate::read::lex::{self, Kind};
use crate::read::word;

const MIN_CELLS: usize = 4;

/// Boards one after another, each with the headings above it.
pub(super) fn stacked<'p, 'a>(pieces: &'p [Piece<'a>]) -> Vec<&'p [Piece<'a>]> {
    let rows = || pieces.iter().enumerate().filter(|(_, piece)| is_likely_row(piece));
    let words: Vec<_> = rows().flat_map(|(_, piece)| piece.cells()).copied().collect();
    let are_runs = word::are_runs(&words, words.len());

    let (mut starts, mut seen, mut last) = (vec![0], HashSet::new(), 0);
    for (at, row) in rows() {
        let cells = cells(row.cells(), are_runs);
        // Three cells are a 2x2 with an empty one, unless they head three columns.
        let is_board = seen.len() + usize::from(pieces[last].words != ["0", "1", "2"]) >= MIN_CELLS;
        if is_board && mostly_within(&cells, &seen) {
            let is_tail = |it: &&Piece<'_>| it.shares_line(&pieces[last]) && !it.shares_line(row);
            starts.push(last + 1 + pieces[last + 1..].iter().take_while(is_tail).count());
            seen.clear();
        }
        seen.extend(cells);
        last = at;
    }
    if starts.len() > 1 && seen.len() + 1 < MIN_CELLS {
        starts.pop();
    }
    starts.push(pieces.len());
    starts.windows(2).map(|two| &pieces[two[0]..two[1]]).collect()
}

/// Not the number in `Level 1` or `Level: 1`.
fn is_likely_row(piece: &Piece<'_>) -> bool {
    let is_lone_digit = matches!(piece.tokens[..], [token] if token.text.len() == 1);
    let is_title = piece.is_title_like() && piece.cells().len() == 1;
    piece.class == Class::Plain || (piece.class == Class::Cells && !is_lone_digit && !is_title)
}

/// Two boards side by side: on one line, or on several with a margin down the middle.
pub(super) fn side_by_side<'a>(pieces: &[Piece<'a>]) -> Option<[Vec<Piece<'a>>; 2]> {
    let is_row =
        |it: &Piece<'_>| it.may_be_row() && word::size(&it.words).is_none() && !it.has_prose();
    let is_one_line = pieces.iter().filter(|piece| is_row(piece)).count() == 1;
    let [mut left, mut right] = [Vec::new(), Vec::new()];
    for piece in pieces {
        if is_row(piece) {
            let [first, second] =
                halves(piece).filter(|_| is_one_line || has_middle_margin(piece))?;
            left.push(first);
            right.push(second);
        } else {
            left.push(piece.clone());
        }
    }
    let [first, second] = [&left, &right].map(|side| {
        let words = side.iter().filter(|it| is_row(it)).flat_map(|it| &it.words);
        let words: Vec<_> = words.copied().collect();
        cells(&words, word::are_runs(&words, words.len()))
    });
    let seen: HashSet<_> = first.iter().copied().collect();
    let is_one_board = seen.len() >= MIN_CELLS && seen.len() + 1 >= first.len();
    (is_one_board && 2 * second.len() > first.len() && mostly_within(&second, &seen))
        .then_some([left, right])
}

fn halves<'a>(piece: &Piece<'a>) -> Option<[Piece<'a>; 2]> {
    let mut words = (0..piece.tokens.len()).filter(|&at| piece.tokens[at].kind == Kind::Word);
    let middle =
        words.nth(piece.words.len() / 2).filter(|_| piece.words.len().is_multiple_of(2))?;
    let opens = piece.tokens[..middle].iter().rev().take_while(|it| it.kind == Kind::Open).count();
    let halves: [_; 2] = piece.tokens.split_at(middle - opens).into();
    Some(halves.map(|half| Piece::new(piece.class, half, piece.line, piece.line_index)))
}

/// Whether the halves are set apart, and not just by the end of a row.
fn has_middle_margin(piece: &Piece<'_>) -> bool {
    piece.tokens.iter().all(|it| it.kind == Kind::Word || matches!(it.text, "," | "|" | "\t"))
        && lex::is_set_apart(piece.line, &piece.words, piece.words.len() / 2)
}

/// The words in a form in which equal cells compare equal.
fn cells<'a>(words: &[&'a str], are_runs: bool) -> Vec<&'a str> {
    let is_long_run = |word: &str| word.len() > 4 && word::are_runs(&[word], Size::MAX_CELLS);
    let are_runs =
        are_runs || (words.iter().all(|it| it.len() > 2) && word::are_runs(words, Size::MAX_CELLS));
    let spread = |&word: &&'a str| {
        if are_runs || is_long_run(word) { word::characters(word) } else { vec![word] }
    };
    let key = |word: &'a str| {
        if word::tile(word).is_some() { word.trim_start_matches('0') } else { "" }
    };
    words.iter().flat_map(spread).map(key).collect()
}

fn mostly_within(cells: &[&str], seen: &HashSet<&str>) -> bool {
    2 * cells.iter().filter(|cell| seen.contains(*cell)).count() > cells.len()
}
