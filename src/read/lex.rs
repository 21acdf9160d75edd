//! Characters to lines of tokens. Every token is a slice of its line, so it knows its column.

use std::borrow::Cow;
use std::ops::Range;

use super::word;
use crate::puzzle::{BoardError, BoardErrorKind, Remedy};

/// Room for two of the largest boards with every cell bracketed and delimited, and for titles.
const MAX_TOKENS: usize = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Anything between separators. A pair of quotes around nothing is the empty word.
    Word,
    /// `,`, `|`, `;` or a tab. Unlike spaces, two of them have an empty cell in between.
    Delimiter,
    /// `:`, `=` or `<-`, which may end a label.
    Sign,
    Slash,
    Open,
    Close,
    /// Not made here: it stands between lines that are read together.
    LineEnd,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        (self.kind == Kind::Word).then_some(self.text)
    }

    pub fn is_separator(&self) -> bool {
        matches!(self.kind, Kind::Delimiter | Kind::Slash)
    }

    /// Whether `next` follows with nothing in between.
    pub fn touches(&self, next: &Self) -> bool {
        self.text.as_bytes().as_ptr_range().end == next.text.as_ptr()
    }
}

/// A line that holds more than delimiters and box lines.
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub comment: Vec<Token<'a>>,
}

/// Where `part`, which is a slice of `whole`, lies in it.
fn place(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// Where each word stands, if all of them are slices of `line`.
pub(super) fn places(line: &str, words: &[&str]) -> Option<Vec<Range<usize>>> {
    let is_inside = |word: &str| line.as_bytes().as_ptr_range().contains(&word.as_ptr());
    words.iter().map(|word| is_inside(word).then(|| place(line, word))).collect()
}

/// Whether what stands before the word at `index` is unlike all else between the words.
pub(super) fn is_set_apart(line: &str, words: &[&str], index: usize) -> bool {
    let Some(places) = places(line, words) else { return false };
    let between: Vec<_> = places.windows(2).map(|two| &line[two[0].end..two[1].start]).collect();
    between.iter().filter(|&other| *other == between[index - 1]).count() == 1
}

/// The stretch of `whole` from the first of `tokens` to the last.
pub(super) fn stretch(whole: &str, tokens: &[Token<'_>]) -> Range<usize> {
    let [first, last] = [tokens.first(), tokens.last()]
        .map(|token| token.map_or(0..0, |token| place(whole, token.text)));
    first.start..last.end
}

/// Replaces the look-alikes that keyboards, editors and terminals produce with their ASCII forms.
pub(super) fn to_ascii_forms(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let ascii_form = |c: char| match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        '、' => Some(','),
        '×' => Some('x'),
        '−' | '–' | '─' | '━' | '═' => Some('-'),
        '‘' | '’' | '“' | '”' => Some('"'),
        '│' | '┃' | '║' => Some('|'),
        '\u{2500}'..='\u{257f}' => Some('+'),
        '→' | '⇒' => Some(' '),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(ascii_form).collect()
}

pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>, BoardError> {
    // Comments may be any length, so only this much of one is looked at.
    const MAX_COMMENT_TOKENS: usize = MAX_TOKENS / 4;
    let (mut room, mut room_for_comments) = (MAX_TOKENS, MAX_TOKENS);
    let mut lines = Vec::new();
    for text in text.split(['\n', '\r']).filter(|line| !line.is_empty()) {
        let (content, comment) = split_comment(text);
        let is_drawing = is_box_line(content) || is_fence(content);
        let mut tokens = if is_drawing { Vec::new() } else { tokens(content, room + 1) };
        room = room.checked_sub(tokens.len()).ok_or_else(too_much)?;
        if tokens.iter().all(|token| token.kind == Kind::Delimiter || token.text.is_empty()) {
            room += std::mem::take(&mut tokens).len();
        }
        let comment = self::tokens(comment, room_for_comments.min(MAX_COMMENT_TOKENS));
        room_for_comments -= comment.len();
        if !tokens.is_empty() || !comment.is_empty() {
            lines.push(Line { text, tokens, comment });
        }
    }
    Ok(lines)
}

pub(super) fn too_much() -> BoardError {
    let message = "there is too much here for one board: the largest is 32x32, or 1024 cells";
    BoardErrorKind::UnsupportedSize.error(message).with_remedy(Remedy::AskForMany)
}

/// What stands before a comment, and the comment without its `#` or `//`.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let starts_comment = |&(at, sign): &(usize, &str)| match (sign, &line[at + 1..]) {
        ("#", rest) => spreadsheet_error(rest).is_none(),
        // Between rows, `//` is just two slashes.
        (_, rest) => rest.strip_prefix('/').is_some_and(|rest| {
            let mut words = rest.trim_start_matches(' ').split(|c: char| !c.is_alphanumeric());
            words.next().is_some_and(word::is_prose)
        }),
    };
    match line.match_indices(['#', '/']).find(starts_comment) {
        Some((at, _)) => {
            let comment = line[at..].trim_start_matches(['#', '/']);
            (&line[..at], comment.split('#').next().unwrap_or(comment))
        }
        None => (line, ""),
    }
}

/// The length of what follows the `#` in a spreadsheet's `#DIV/0!`, `#NAME?`, `#N/A` or `####,`.
fn spreadsheet_error(rest: &str) -> Option<usize> {
    const MAX_CHARS: usize = 16;
    let is_part = |c: &char| c.is_uppercase() || "#/0_¡¿".contains(*c);
    let length = rest.chars().take(MAX_CHARS).take_while(is_part).map(char::len_utf8).sum();
    let (name, after) = rest.split_at(length);
    if name.contains(char::is_uppercase) && after.starts_with(['!', '?']) {
        return Some(length + 1);
    }
    let is_named = matches!(name, "N/A" | "N/B" | "N/D" | "NV");
    let is_delimited = name.bytes().all(|byte| byte == b'#') && after.starts_with([',', ';']);
    (is_named || is_delimited).then_some(length)
}

fn is_box_line(line: &str) -> bool {
    // One or two underscores are the blank.
    line.bytes().all(|byte| b"+-=_|: \t".contains(&byte)) && !matches!(line.trim(), "_" | "__")
}

/// A code fence, or the `sep=;` with which a spreadsheet names its delimiter.
pub(super) fn is_framing(line: &str) -> bool {
    is_fence(line) || line.strip_prefix("sep=").is_some_and(|it| it.len() == 1)
}

/// The opening or closing line of a Markdown code block.
fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```").or_else(|| line.trim().strip_prefix("~~~"));
    language.is_some_and(|language| !word::has_digit(language) || word::is_prose(language))
        && !line.trim().contains([' ', ','])
}

/// The first `limit` tokens of a line that has no comment.
pub(super) fn tokens(line: &str, limit: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(line.len().min(24));
    let mut in_quotes = false;
    let mut rest = line;
    while let (Some(&byte), true) = (rest.as_bytes().first(), tokens.len() < limit) {
        let (kind, length) = match (byte, rest.as_bytes().get(1)) {
            (b'-' | b'=', _) if let Some(length) = arrow(rest) => (None, length),
            (b'<', Some(b'-')) => (Some(Kind::Sign), 2),
            (b':' | b'=', _) => (Some(Kind::Sign), 1),
            (b',' | b'|' | b';' | b'\t', _) => (Some(Kind::Delimiter), 1),
            (b'/', _) => (Some(Kind::Slash), 1),
            (b'[' | b'(' | b'{', _) => (Some(Kind::Open), 1),
            (b']' | b')' | b'}', _) => (Some(Kind::Close), 1),
            (b'"' | b'\'', _) => {
                in_quotes = !in_quotes;
                if in_quotes && rest[1..].trim_start_matches(' ').starts_with(char::from(byte)) {
                    tokens.push(Token { kind: Kind::Word, text: &rest[..0] });
                }
                (None, 1)
            }
            _ if is_space(byte) => (None, 1),
            _ => (Some(Kind::Word), word_length(rest)),
        };
        let (text, after) = rest.split_at(length);
        tokens.extend(kind.map(|kind| Token { kind, text }));
        // A dash right after a cell separates; anywhere else it is a minus sign.
        let ends_cell =
            (kind == Some(Kind::Word) && text != "-") || (matches!(text, "\"" | "'") && !in_quotes);
        rest = match after.strip_prefix('-') {
            Some(next) if ends_cell && arrow(after).is_none() => next,
            _ => after,
        };
    }
    tokens
}

/// The length of the `->` or `==>` that `text` starts with.
fn arrow(text: &str) -> Option<usize> {
    ["->", "-->", "--->", "=>", "==>"]
        .iter()
        .find(|arrow| text.starts_with(**arrow))
        .map(|it| it.len())
}

fn word_length(text: &str) -> usize {
    if let Some(name) = text.strip_prefix('#').and_then(spreadsheet_error) {
        return 1 + name;
    }
    let ends_word = |byte: u8| is_space(byte) || b"\t,|;/-:=[](){}\"'".contains(&byte);
    let end_from = |at: usize| at + text.bytes().skip(at).take_while(|&b| !ends_word(b)).count();
    let mut end = end_from(text.bytes().take_while(|&byte| byte == b'-').count());
    // `blank-first`, `n/a` and `12:30` are one word each, unlike `a-b`, `9abc/def0` and `4x3:1`.
    let is_language = !word::is_run(&text[..end]) && !word::has_digit(&text[..end]);
    let is_hour = text[..end].bytes().all(|byte| byte.is_ascii_digit());
    let joins = |end: usize| match text.as_bytes()[end..] {
        [b'-', next, ..] => is_language && next.is_ascii_alphabetic(),
        [b'/', next, ..] => is_language && next.is_ascii_alphabetic() && end == 1,
        [b':', next, ..] => is_hour && next.is_ascii_digit(),
        _ => false,
    };
    while joins(end) {
        end = end_from(end + 1);
    }
    end
}

fn is_space(byte: u8) -> bool {
    const END_OF_DOS_FILE: u8 = 0x1a;
    matches!(byte, b' ' | b'\x0b' | b'\x0c' | END_OF_DOS_FILE | b'`' | b'&')
}
