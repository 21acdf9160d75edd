//! Takes the wrappers off: cuts each line into labels or code, and what those enclose.
//!
//! ```text
//! start = np.array([[8, 6, 7], [2, 5, 4], [3, 0, 1]], dtype=int)  # hardest
//! Label   Label   Cells                               Label Prose Comment
//! ```

use std::ops::Range;

use super::piece::{Class, Piece};
use crate::puzzle::Size;
use crate::read::lex::{Kind, Line, Token};
use crate::read::word;

pub(in crate::read) fn pieces<'a>(lines: &[Line<'a>]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        let piece = |class, tokens| Piece::new(class, tokens, line.text, index);
        let mut done = 0;
        while let (before, rest @ [_, ..]) = line.tokens.split_at(done) {
            if let Some(size) = game_id(rest) {
                pieces.push(Piece { size: Some(size), ..piece(Class::Plain, &rest[..1]) });
                done += 2;
                continue;
            }
            let label = line_number(rest).filter(|_| done == 0).unwrap_or_else(|| next_label(rest));
            let content = &rest[..label.start];
            if is_code(before, content) {
                pieces.push(piece(Class::Label, content));
            } else if !content.is_empty() {
                pieces.push(piece(Class::of(content, content.len() == line.tokens.len()), content));
            }
            done += label.end;
            pieces.extend((!label.is_empty()).then(|| piece(Class::Label, &rest[label])));
        }
        pieces.extend((!line.comment.is_empty()).then(|| piece(Class::Comment, &line.comment)));
    }
    pieces
}

/// The size in `4x3:1,2,...`, which is how Simon Tatham's Fifteen names a game: width first.
fn game_id(tokens: &[Token<'_>]) -> Option<Size> {
    let [size, sign, tile, comma, ..] = tokens else { return None };
    let is_id =
        size.text.contains('x') && sign.text == ":" && sign.touches(tile) && comma.text == ",";
    word::size(&[size.text]).filter(|_| is_id).map(Size::transposed)
}

/// `12: ` or `12) `
fn line_number(tokens: &[Token<'_>]) -> Option<Range<usize>> {
    let [number, mark, rest @ ..] = tokens else { return None };
    let is_mark = mark.kind == Kind::Sign || (mark.text == ")" && !rest.is_empty());
    let is_spaced = rest.first().is_none_or(|next| !mark.touches(next));
    (number.kind == Kind::Word && is_mark && is_spaced).then_some(0..2)
}

/// The next label. It is empty where the line is only to be cut, as at its end.
fn next_label(tokens: &[Token<'_>]) -> Range<usize> {
    let (mut prose_start, mut has_cell, mut is_closed) = (None, false, false);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        let name_start = || prose_start.unwrap_or(if has_cell { at - 1 } else { 0 });
        match (token.kind, before) {
            // The end of a type, as in `[3][3] =`, `[3, 3] {` and `[3][3]int`.
            (Kind::Sign, _) if is_closed || at == 0 => return 0..at + 1,
            (_, Some(close)) if close.text == "]" && continues_type(close, token) => return 0..at,
            // `start =`, `Row 1:`
            (Kind::Sign, Some(name)) if prose_start.is_some() || is_name(name) => {
                return name_start()..at + 1;
            }
            // `np.array(`
            (Kind::Open, Some(name)) if is_name(name) && word::cell(name.text).is_none() => {
                return name_start()..at;
            }
            // Sizes before the board, as in `(3, 3, [`.
            (Kind::Open, Some(comma))
                if token.text != "(" && comma.text == "," && are_sizes(&tokens[..at]) =>
            {
                return 0..at;
            }
            (Kind::Word, _) if is_closed => return at..at,
            (Kind::Word, _) if word::is_prose(token.text) => {
                prose_start.get_or_insert(if has_cell { at } else { 0 });
            }
            (Kind::Word, _) => has_cell |= word::has_digit(token.text) && !is_name(token),
            _ => {}
        }
        is_closed = token.kind == Kind::Close || (is_closed && token.is_separator());
    }
    tokens.len()..tokens.len()
}

fn is_name(token: &Token<'_>) -> bool {
    let is_short_name = |word: &str| word.len() < 4 && word::number(word).is_none();
    token.word().is_some_and(|word| is_short_name(word) || word::is_prose(word))
}

fn are_sizes(tokens: &[Token<'_>]) -> bool {
    let is_side = |token: &Token<'_>| word::size(&[token.text]).is_some();
    matches!(tokens, [open, side, _] | [open, side, _, _, _] if open.text == "(" && is_side(side))
        && tokens.iter().all(|token| token.kind != Kind::Close)
}

fn continues_type(close: &Token<'_>, next: &Token<'_>) -> bool {
    next.text == "{" || (close.touches(next) && next.text.starts_with(char::is_alphabetic))
}

/// Whether `content` belongs to the call around a board: `).T`, or the `(3, 3)` of a `reshape`.
fn is_code(before: &[Token<'_>], content: &[Token<'_>]) -> bool {
    let words = || content.iter().filter_map(Token::word);
    let last = || before.iter().rfind(|token| !token.is_separator() && token.kind != Kind::Sign);
    words().next().is_some()
        && last().is_some_and(|last| match last.kind {
            Kind::Close => !words().any(word::has_digit),
            _ => last.text.ends_with("shape") && words().count() <= 2,
        })
}
