//! The lexer, which turns text into lines of tokens. A token is a slice of its line, so its column
//! can be computed from its address.

use std::borrow::Cow;
use std::ops::Range;

use super::{Alphabet, Result, layout, word};
use crate::puzzle::{BoardError, BoardErrorKind, Remedy};

/// Enough for titles and two of the largest boards, with brackets and a delimiter around every
/// cell.
pub(super) const MAX_TOKENS: usize = 16_384;
/// The limit on the total length of all tokens. Later steps may split words into characters, which
/// take 32 bytes each.
const MAX_TOKEN_BYTES: usize = 128 << 10;
/// A comment may have any length, but only its beginning is checked for a caption or a row.
const MAX_COMMENT_BYTES: usize = 200;
const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// Anything between separators. An empty pair of quotes is an empty word.
    Word,
    /// `,`, `|`, `;` or a tab. Two consecutive delimiters enclose an empty cell, which two spaces
    /// do not.
    Delimiter,
    /// `:`, `=`, `:=` or `<-`, which ends a caption or a declaration.
    Assignment,
    Slash,
    Open,
    Close,
    /// A marker that the parser inserts between lines that it reads together.
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        (self.kind == TokenKind::Word).then_some(self.text)
    }

    /// Whether `next` follows with nothing in between.
    pub fn touches(&self, next: &Self) -> bool {
        self.text.as_bytes().as_ptr_range().end == next.text.as_ptr()
    }
}

/// The length of the first of the `patterns` that `tokens` start with. Each character of a pattern
/// matches one token:
///
/// | Character | Token |
/// |---|---|
/// | `n` | a number |
/// | `a` | any other word |
/// | `w` | any word |
/// | `(`, `)` | any opening or closing bracket |
/// | `,` | a delimiter |
/// | `:` | a colon |
/// | `=` | any other assignment token |
pub(super) fn match_patterns(tokens: &[Token<'_>], patterns: &[&str]) -> Option<usize> {
    patterns.iter().find(|pattern| starts_with(tokens, pattern)).map(|pattern| pattern.len())
}

pub(super) fn starts_with(tokens: &[Token<'_>], pattern: &str) -> bool {
    let matches = |(symbol, token): (u8, &Token<'_>)| match (symbol, token.kind) {
        (b'w', TokenKind::Word) | (b',', TokenKind::Delimiter) => true,
        (b'(', TokenKind::Open) | (b')', TokenKind::Close) => true,
        (b'n' | b'a', TokenKind::Word) => word::number(token.text).is_some() == (symbol == b'n'),
        (b':' | b'=', TokenKind::Assignment) => (token.text == ":") == (symbol == b':'),
        _ => false,
    };
    tokens.len() >= pattern.len() && pattern.bytes().zip(tokens).all(matches)
}

/// A line that holds tokens or a comment.
pub(super) struct TokenLine<'a> {
    /// The line as the user wrote it.
    pub source: &'a str,
    /// The line after [`to_ascii_forms`], up to its comment.
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub comment: &'a str,
}

/// The position of `part` in `whole`, if it is a slice of `whole`.
pub(super) fn position(whole: &str, part: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    (start + part.len() <= whole.len()).then_some(start..start + part.len())
}

/// The range of `whole` from the first of `tokens` to the last.
pub(super) fn span(whole: &str, tokens: &[Token<'_>]) -> Range<usize> {
    let [first, last] = [tokens.first(), tokens.last()]
        .map(|token| token.and_then(|token| position(whole, token.text)).unwrap_or_default());
    first.start..last.end
}

/// Whether the separator before the word at `index` differs from all other separators between the
/// words, as the comma does in `7,1 2 3 0`.
pub(super) fn has_distinct_separator(line: &str, words: &[&str], index: usize) -> bool {
    let between =
        |two: &[&str]| line.get(position(line, two[0])?.end..position(line, two[1])?.start);
    let separators: Vec<_> = words.windows(2).map(between).collect();
    separators.iter().filter(|&other| *other == separators[index - 1]).count() == 1
}

/// Replaces the look-alikes that keyboards, editors and terminals produce with their ASCII forms.
pub(super) fn to_ascii_forms(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().filter_map(ascii_form).collect() }
}

/// Returns `None` for an invisible character.
pub(super) fn ascii_form(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        _ if LINE_ENDS.contains(&c) => Some('\n'),
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        '、' => Some(','),
        '×' => Some('x'),
        '−' | '–' | '─' | '━' | '═' => Some('-'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('+'),
        '→' | '⇒' => Some(' '),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// Tokenizes `ascii`, which is `source` after [`to_ascii_forms`]. Drops borders and empty lines.
pub(super) fn lines<'a>(source: &'a str, ascii: &'a str) -> Result<Vec<TokenLine<'a>>> {
    let (mut lines, mut tokens_left, mut bytes_left) = (Vec::new(), MAX_TOKENS, MAX_TOKEN_BYTES);
    for (source, line) in source.split(LINE_ENDS).zip(ascii.split(LINE_ENDS)) {
        let (text, comment) = layout::split_comment(line);
        // The spaces before a comment must not be taken as a gap for the blank.
        let text = if text.len() < line.len() { text.trim_end_matches(' ') } else { text };
        let limit = if Alphabet::Numbers.has_no_cells(text) { 0 } else { tokens_left + 1 };
        let mut tokens = tokens(text, limit);
        let left = tokens_left.checked_sub(tokens.len()).ok_or_else(too_large_error)?;
        match tokens.iter().all(|token| token.kind == TokenKind::Delimiter || token.text.is_empty())
        {
            true => tokens.clear(),
            false => tokens_left = left,
        }
        let bytes = tokens.iter().map(|token| token.text.len()).sum();
        bytes_left = bytes_left.checked_sub(bytes).ok_or_else(too_large_error)?;
        // Comments do not count towards the token limit, so comment-only lines need a limit of
        // their own.
        if !tokens.is_empty() || (!comment.is_empty() && lines.len() < MAX_TOKENS) {
            let comment = &comment[..comment.floor_char_boundary(MAX_COMMENT_BYTES)];
            lines.push(TokenLine { source, text, tokens, comment });
        }
    }
    Ok(lines)
}

/// Collects `items`, or fails if there are more than `limit`.
pub(super) fn at_most<T>(limit: usize, items: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let items = Vec::from_iter(items.take(limit + 1));
    if items.len() <= limit { Ok(items) } else { Err(too_large_error()) }
}

pub(super) fn too_large_error() -> BoardError {
    let message = "the input is too large for one board: the largest is 32x32, or 1024 cells";
    BoardErrorKind::UnsupportedSize.error(message).with_remedy(Remedy::UseBatchInput)
}

/// The first `limit` tokens of a line that has no comment.
pub(super) fn tokens(line: &str, limit: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(line.len().min(24));
    let (mut rest, mut in_quotes) = (line, false);
    while let (Some(&byte), true) = (rest.as_bytes().first(), tokens.len() < limit) {
        let follows_value = line[..line.len() - rest.len()].ends_with([']', ')', '.']);
        let (kind, length) = match (byte, rest.as_bytes().get(1)) {
            (b'-' | b'=', _) if let Some(length) = arrow_len(rest) => (None, length),
            (b'=', Some(b'=')) => (None, rest.bytes().take_while(|&byte| byte == b'=').count()),
            (b'<', Some(b'-')) | (b':', Some(b'=')) => (Some(TokenKind::Assignment), 2),
            (b':' | b'=', _) => (Some(TokenKind::Assignment), 1),
            (b',' | b'|' | b';' | b'\t', _) => (Some(TokenKind::Delimiter), 1),
            (b'/', _) => (Some(TokenKind::Slash), 1),
            (b'[' | b'(' | b'{', _) => (Some(TokenKind::Open), 1),
            (b']' | b')' | b'}', _) => (Some(TokenKind::Close), 1),
            // In MATLAB, a quote after a bracket is the transpose operator.
            (b'\'', _) if !in_quotes && follows_value => (Some(TokenKind::Word), 1),
            (b'"' | b'\'', _) => {
                in_quotes = !in_quotes;
                if in_quotes && rest[1..].trim_start_matches(' ').starts_with(char::from(byte)) {
                    tokens.push(Token { kind: TokenKind::Word, text: &rest[..0] });
                }
                (None, 1)
            }
            _ if is_skipped(byte) => (None, 1),
            _ => (Some(TokenKind::Word), word_length(rest)),
        };
        let (text, after) = rest.split_at(length);
        tokens.extend(kind.map(|kind| Token { kind, text }));
        // A dash directly after a cell is a separator, as in `2-3-4`. Anywhere else it is a minus
        // sign.
        let ends_cell = (kind == Some(TokenKind::Word) && text != "-")
            || (matches!(text, "\"" | "'") && !in_quotes);
        rest = match after.strip_prefix('-') {
            Some(next) if ends_cell && !next.starts_with('[') && arrow_len(after).is_none() => next,
            _ => after,
        };
    }
    tokens
}

/// The length of the `->` or `==>` that `text` starts with.
fn arrow_len(text: &str) -> Option<usize> {
    let dashes = text.bytes().take(3).take_while(|byte| b"-=".contains(byte)).count();
    text[dashes..].starts_with('>').then_some(dashes + 1)
}

fn word_length(text: &str) -> usize {
    if let Some(name) = text.strip_prefix('#').and_then(layout::spreadsheet_error) {
        return 1 + name;
    }
    let ends_word = |byte: u8| is_skipped(byte) || b"\t,|;/-:=[](){}\"'".contains(&byte);
    let end_from =
        |index: usize| index + text.bytes().skip(index).take_while(|&b| !ends_word(b)).count();
    let mut end = end_from(text.bytes().take_while(|&byte| byte == b'-').count());
    // `blank-first`, `n/a`, `std::array` and `12:30` are single words. The game id `4x3:1` is not,
    // and neither is `a-b`, whose `a` could be a hex tile.
    let is_name = !word::is_compact(&text[..end]) && !word::has_digit(&text[..end]);
    let is_hour = text[..end].bytes().all(|byte| byte.is_ascii_digit());
    loop {
        end = match text.as_bytes()[end..] {
            [b'-', next, ..] if is_name && next.is_ascii_alphabetic() => end_from(end + 1),
            [b'/', b'a' | b'A', ..] if is_name && end == 1 => end_from(2),
            [b':', b':', next, ..] if next.is_ascii_alphabetic() => end_from(end + 2),
            [b':', next, ..] if is_hour && next.is_ascii_digit() => end_from(end + 1),
            _ => return end,
        };
    }
}

/// Whether a byte separates words like a space. A backtick surrounds code in Markdown, and `&`
/// separates cells in LaTeX. A tab is a delimiter instead, like a comma.
fn is_skipped(byte: u8) -> bool {
    const END_OF_DOS_FILE: u8 = 0x1a;
    matches!(byte, b' ' | b'\x0b' | b'\x0c' | END_OF_DOS_FILE | b'`' | b'&')
}
