//! Characters to tokens.

use std::borrow::Cow;

use super::too_many_cells;
use crate::puzzle::BoardError;

/// Room for the largest board with every cell bracketed and delimited, and for titles above it.
const MAX_TOKENS: usize = 16_384;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// Anything between separators. A pair of quotes around nothing is the empty word.
    Word(&'a str),
    /// `,`, `|`, `;` or a tab. Unlike spaces, two of them have an empty cell in between.
    Delimiter(u8),
    Slash,
    Open,
    Close,
    LineEnd,
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        match *self {
            Self::Word(word) => Some(word),
            _ => None,
        }
    }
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
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    text.chars().filter_map(ascii_form).collect()
}

/// The tokens of `text` without comments and box lines. Every line ends in [`Token::LineEnd`] and
/// holds a word or a bracket.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, BoardError> {
    let mut tokens = Vec::with_capacity(32);
    for line in text.split(['\n', '\r']) {
        let line = line.split_once('#').map_or(line, |(content, _comment)| content);
        if is_box_line(line) {
            continue;
        }
        let start = tokens.len();
        push_line(line, &mut tokens)?;
        if tokens[start..]
            .iter()
            .all(|token| matches!(token, Token::Delimiter(_) | Token::Word("")))
        {
            tokens.truncate(start);
        } else {
            tokens.push(Token::LineEnd);
        }
    }
    Ok(tokens)
}

fn is_box_line(line: &str) -> bool {
    // A lone underscore is the blank.
    line.bytes().all(|byte| b"+-=_|: \t".contains(&byte)) && line.trim() != "_"
}

fn push_line<'a>(line: &'a str, tokens: &mut Vec<Token<'a>>) -> Result<(), BoardError> {
    let bytes = line.as_bytes();
    // A dash right after a cell separates; anywhere else it is a minus sign.
    let is_dash = |at| bytes.get(at) == Some(&b'-');
    let mut in_quotes = false;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        let token = match byte {
            b',' | b'|' | b';' | b'\t' => Token::Delimiter(byte),
            b'/' => Token::Slash,
            b'[' | b'(' | b'{' => Token::Open,
            b']' | b')' | b'}' => Token::Close,
            b'"' | b'\'' => {
                in_quotes = !in_quotes;
                at += usize::from(!in_quotes && is_dash(at));
                if !(in_quotes && line[at..].trim_start_matches(' ').starts_with(char::from(byte)))
                {
                    continue;
                }
                Token::Word("")
            }
            _ if ends_word(byte) && byte != b'-' => continue,
            _ => {
                let start = at - 1;
                at += bytes[at..].iter().take_while(|&&byte| !ends_word(byte)).count();
                let word = &line[start..at];
                at += usize::from(word != "-" && is_dash(at));
                Token::Word(word)
            }
        };
        if tokens.len() >= MAX_TOKENS {
            return Err(too_many_cells());
        }
        tokens.push(token);
    }
    Ok(())
}

fn ends_word(byte: u8) -> bool {
    const END_OF_DOS_FILE: u8 = 0x1a;
    matches!(
        byte,
        b' ' | b'\t'
            | b'\x0b'
            | b'\x0c'
            | END_OF_DOS_FILE
            | b','
            | b'|'
            | b';'
            | b'/'
            | b'-'
            | b'['
            | b']'
            | b'('
            | b')'
            | b'{'
            | b'}'
            | b'"'
            | b'\''
            | b'`'
    )
}
