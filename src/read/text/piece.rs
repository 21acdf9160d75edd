//! A stretch of one line, and what it may be.

use crate::puzzle::Size;
use crate::read::lex::{self, Kind, Token};
use crate::read::word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Class {
    /// A line of cells and nothing else, or a size. It is never a title.
    Plain,
    /// Cells with a label or an odd word: a row, or a title such as `Level 4`.
    Cells,
    /// Too many words to be a row.
    Prose,
    /// A name before a sign or a bracket, or code after one.
    Label,
    Comment,
    /// No words at all.
    Brackets,
}

impl Class {
    /// The class of tokens that are neither a label nor a comment.
    pub fn of(tokens: &[Token<'_>], is_whole_line: bool) -> Self {
        let words: Vec<_> = tokens.iter().filter_map(Token::word).collect();
        if words.is_empty() {
            return Self::Brackets;
        }
        // A spreadsheet's `#REF!` stands where a number did.
        let is_number = |word: &&str| word::number(word).is_some() || word.starts_with('#');
        let is_cell = |word: &&str| is_number(word) || word::cell(word).is_some();
        let are_cells = words.iter().all(is_cell) && words.iter().any(is_number);
        let is_bare = is_whole_line && tokens.iter().all(|token| token.kind != Kind::Sign);
        if is_bare && (are_cells || word::size(&words).is_some()) {
            return Self::Plain;
        }
        let cells = word::after_prose(&words);
        let prose = cells.iter().filter(|word| word::is_prose(word)).count();
        if cells.is_empty() || prose > 1 || is_date_or_count(&words) {
            Self::Prose
        } else {
            Self::Cells
        }
    }
}

#[derive(Clone, Debug)]
pub(in crate::read) struct Piece<'a> {
    pub class: Class,
    pub tokens: Vec<Token<'a>>,
    pub words: Vec<&'a str>,
    /// The whole line, and its index among the lines.
    pub line: &'a str,
    pub line_index: usize,
    /// A size that it states, should it turn out not to be a row.
    pub size: Option<Size>,
}

impl<'a> Piece<'a> {
    pub fn new(class: Class, tokens: &[Token<'a>], line: &'a str, line_index: usize) -> Self {
        let words: Vec<_> = tokens.iter().filter_map(Token::word).collect();
        let mut piece = Self { class, tokens: tokens.into(), words, line, line_index, size: None };
        piece.size = piece.stated_size();
        piece
    }

    pub fn text(&self) -> &'a str {
        &self.line[lex::stretch(self.line, &self.tokens)]
    }

    pub fn shares_line(&self, other: &Piece<'_>) -> bool {
        self.line_index == other.line_index
    }

    pub fn may_be_row(&self) -> bool {
        matches!(self.class, Class::Plain | Class::Cells)
    }

    pub fn ends_in_sign(&self) -> bool {
        self.tokens.last().is_some_and(|token| token.kind == Kind::Sign)
    }

    pub fn has_brackets(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token.kind, Kind::Open | Kind::Close))
    }

    pub fn has_prose(&self) -> bool {
        self.words.iter().any(|word| word::is_prose(word))
    }

    /// A name and a short number or two, such as `Level 4`.
    pub fn is_title_like(&self) -> bool {
        self.has_prose()
            && self.cells().len() <= 2
            && self.cells().iter().all(|it| it.len() < 4 || word::is_prose(it))
    }

    /// `Case 4:`
    pub fn is_numbered_name(&self) -> bool {
        let is_joined = matches!(&self.tokens[..], [.., number, sign] if number.touches(sign));
        self.has_prose() && self.cells().len() == 1 && is_joined
    }

    /// The words after any that lead in, as in `Start state 8 6 7`.
    pub fn cells(&self) -> &[&'a str] {
        word::after_prose(&self.words)
    }

    /// A size line; or anywhere in a title or code, `3x4`, `[3][4]` or `(3, 4)`.
    fn stated_size(&self) -> Option<Size> {
        let is_spelled_out = self.words.len() == 3 || self.has_prose() && self.cells().len() < 6;
        let crossed = self.words.iter().filter(|word| word::number(word).is_none());
        match self.class {
            Class::Plain => word::size(&self.words),
            Class::Comment => None,
            Class::Label if self.has_brackets() && self.words.len() == 2 => word::size(&self.words),
            _ => crossed
                .filter_map(|&word| word::size(&[word]))
                .chain(self.words.windows(3).filter(|_| is_spelled_out).filter_map(word::size))
                .next(),
        }
    }
}

/// `Saved 2024-10-11` and `Puzzle 9 of 10` are one typo from a row, but much likelier.
fn is_date_or_count(words: &[&str]) -> bool {
    let is_year = |word: &&str| word::number(word).is_some_and(|n| (1900..2100).contains(&n));
    let cells = word::after_prose(words);
    (words.len() > 2 || cells.len() < words.len())
        && cells.len() < 8
        && (cells.iter().any(is_year) || cells.contains(&"of"))
}
