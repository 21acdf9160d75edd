//! Where a second board begins: at cells that the first has had already.

use std::collections::HashSet;

use super::piece::{Class, Piece};
use crate::read::lex::{self, Kind};
use crate::read::word;

const MIN_CELLS: usize = 4;

/// Boards one after another, each with the headings above it.
pub(super) fn stacked<'p, 'a>(pieces: &'p [Piece<'a>]) -> Vec<&'p [Piece<'a>]> {
    let counts = |piece: &Piece<'_>| {
        let is_lone_value = piece.tokens.len() == 1 && piece.words.concat().len() == 1;
        piece.class == Class::Plain
            || (piece.class == Class::Cells
                && !is_lone_value
                && !(piece.is_title_like() && piece.cells().len() == 1))
    };
    let counted = || pieces.iter().enumerate().filter(|(_, piece)| counts(piece));
    let words: Vec<_> = counted().flat_map(|(_, piece)| piece.cells()).copied().collect();
    let all_are_runs = word::are_runs(&words, words.len());

    let (mut starts, mut seen, mut last) = (vec![0], HashSet::new(), 0);
    let mut lines = 0;
    for (at, piece) in counted() {
        let cells = cells(piece.cells(), all_are_runs);
        // Three cells are a 2x2 with an empty one, unless they head three columns.
        let is_header = lines == 1 && pieces[last].words == ["0", "1", "2"];
        if seen.len() + usize::from(!is_header) >= MIN_CELLS && mostly_within(&cells, &seen) {
            let is_tail = |it: &&Piece<'_>| it.line_index == pieces[last].line_index;
            let shares_line = piece.line_index == pieces[last].line_index;
            let tail =
                if shares_line { 0 } else { pieces[last + 1..].iter().take_while(is_tail).count() };
            starts.push(last + 1 + tail);
            seen.clear();
            lines = 0;
        }
        seen.extend(cells);
        (last, lines) = (at, lines + 1);
    }
    if starts.len() > 1 && seen.len() < MIN_CELLS - 1 {
        starts.pop();
    }
    starts.push(pieces.len());
    starts.windows(2).map(|pair| &pieces[pair[0]..pair[1]]).collect()
}

/// Two boards side by side: on one line, or on several with a margin down the middle.
pub(super) fn side_by_side<'a>(pieces: &[Piece<'a>]) -> Option<[Vec<Piece<'a>>; 2]> {
    let is_row = |piece: &Piece<'_>| {
        piece.may_be_row() && word::size(&piece.words).is_none() && !piece.has_prose()
    };
    let is_one_line = pieces.iter().filter(|piece| is_row(piece)).count() == 1;
    let [mut left, mut right] = [Vec::new(), Vec::new()];
    for piece in pieces {
        if !is_row(piece) {
            left.push(piece.clone());
            continue;
        }
        let half = piece.words.len() / 2;
        let mut words = (0..piece.tokens.len()).filter(|&at| piece.tokens[at].kind == Kind::Word);
        let middle = words.nth(half).filter(|_| piece.words.len() == 2 * half)?;
        let opens = piece.tokens[..middle].iter().rev().take_while(|it| it.kind == Kind::Open);
        let (first, second) = piece.tokens.split_at(middle - opens.count());
        // Otherwise what sets the halves apart may just be the end of a row.
        let is_one_row = piece
            .tokens
            .iter()
            .all(|it| it.kind == Kind::Word || matches!(it.text, "," | "|" | "\t"));
        if !(is_one_line || is_one_row && lex::is_set_apart(piece.line, &piece.words, half)) {
            return None;
        }
        left.push(Piece::new(piece.class, first, piece.line, piece.line_index));
        right.push(Piece::new(piece.class, second, piece.line, piece.line_index));
    }
    let [first, second] = [&left, &right].map(|side| {
        let words: Vec<_> =
            side.iter().filter(|it| is_row(it)).flat_map(|it| &it.words).copied().collect();
        cells(&words, word::are_runs(&words, words.len()))
    });
    let seen: HashSet<_> = first.iter().copied().collect();
    (seen.len() >= MIN_CELLS.max(first.len().saturating_sub(1)) && mostly_within(&second, &seen))
        .then_some([left, right])
}

/// The words in a form in which equal cells compare equal.
fn cells<'a>(words: &[&'a str], are_runs: bool) -> Vec<&'a str> {
    let is_long_run = |word: &str| word.len() > 4 && word::are_runs(&[word], 1024);
    let are_runs = are_runs || (words.iter().all(|it| it.len() > 2) && word::are_runs(words, 1024));
    let spread = |&word: &&'a str| {
        if are_runs || is_long_run(word) { word::characters(word) } else { vec![word] }
    };
    let key = |word: &'a str| {
        if word::number(word).or(word::hex_digit(word)).is_some() {
            word.trim_start_matches('0')
        } else {
            ""
        }
    };
    words.iter().flat_map(spread).map(key).collect()
}

fn mostly_within(cells: &[&str], seen: &HashSet<&str>) -> bool {
    2 * cells.iter().filter(|cell| seen.contains(*cell)).count() > cells.len()
}
