//! Takes the wrappers off. Each line is cut into pieces: the labels and code, and what they enclose.
//!
//! ```text
//! start = np.array([[8, 6, 7], [2, 5, 4], [3, 0, 1]], dtype=int)  # hardest
//! Label   Label   Cells                               Label Prose Comment
//! ```

use crate::puzzle::Size;
use crate::read::lex::{self, Kind, Line, Token};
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
        let is_joined = matches!(&self.tokens[..], [.., number, sign] if are_joined(number, sign));
        self.has_prose() && self.cells().len() == 1 && is_joined
    }

    /// The words after any that lead in, as in `Start state 8 6 7`.
    pub fn cells(&self) -> &[&'a str] {
        &self.words[self.words.iter().take_while(|word| word::is_prose(word)).count()..]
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

pub(in crate::read) fn pieces<'a>(lines: &[Line<'a>]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::with_capacity(lines.len());
    for (index, line) in lines.iter().enumerate() {
        let piece = |class, tokens| Piece::new(class, tokens, line.text, index);
        let mut rest = &line.tokens[..];
        if let Some(size) = game_id(line) {
            pieces.push(Piece { size: Some(size), ..piece(Class::Plain, &rest[..1]) });
            rest = &rest[2..];
        }
        let is_whole_line = |tokens: &[_]| tokens.len() == line.tokens.len();
        while !rest.is_empty() {
            let (label_start, end) = next_cut(rest, is_whole_line(rest));
            let (content, label) = rest[..end].split_at(label_start);
            if !content.is_empty() {
                let before = &line.tokens[..line.tokens.len() - rest.len()];
                let class = if is_code(before, content) {
                    Class::Label
                } else {
                    classify(content, is_whole_line(content))
                };
                pieces.push(piece(class, content));
            }
            pieces.extend((!label.is_empty()).then(|| piece(Class::Label, label)));
            rest = &rest[end..];
        }
        pieces.extend((!line.comment.is_empty()).then(|| piece(Class::Comment, &line.comment)));
    }
    pieces
}

/// The size in `4x3:1,2,...`, which is how Simon Tatham's Fifteen names a game: width first.
fn game_id(line: &Line<'_>) -> Option<Size> {
    let [size, sign, tile, comma, ..] = &line.tokens[..] else { return None };
    let is_joined = lex::place(line.text, sign.text).end == lex::place(line.text, tile.text).start;
    let is_id = size.text.contains('x') && sign.text == ":" && is_joined && comma.text == ",";
    word::size(&[size.text]).filter(|_| is_id && tile.kind == Kind::Word).map(Size::transposed)
}

/// Where the next label starts and ends. It is empty where a cut needs none, as at the line's end.
fn next_cut(tokens: &[Token<'_>], starts_line: bool) -> (usize, usize) {
    let is_name = |token: &Token<'_>| {
        token.word().is_some_and(|word| {
            word::is_prose(word) || (word::number(word).is_none() && word.len() < 4)
        })
    };
    let (mut first_prose, mut has_cell, mut is_closed) = (None, false, false);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        let name_start = || first_prose.unwrap_or(if has_cell { at - 1 } else { 0 });
        // As in `12: ` and `12) `.
        let numbers_line = starts_line && at == 1 && before.is_some_and(|it| it.kind == Kind::Word);
        let is_spaced = || tokens.get(at + 1).is_none_or(|next| !are_joined(token, next));
        match (token.kind, before) {
            (Kind::Sign, None) => return (0, 1),
            (Kind::Sign, _) if is_closed => return (0, at + 1),
            (Kind::Sign, Some(name)) if first_prose.is_some() || is_name(name) => {
                return (name_start(), at + 1);
            }
            (Kind::Sign, _) if numbers_line && is_spaced() => return (0, at + 1),
            (Kind::Close, _)
                if numbers_line && is_spaced() && token.text == ")" && tokens.len() > 2 =>
            {
                return (0, at + 1);
            }
            (Kind::Open, Some(name)) if is_name(name) && word::cell(name.text).is_none() => {
                return (name_start(), at);
            }
            (Kind::Open, Some(close)) if close.text == "]" && token.text == "{" => return (0, at),
            // As in `[3][3]int`.
            (Kind::Word, Some(close))
                if close.text == "]"
                    && are_joined(close, token)
                    && word::is_run(token.text).eq(&false)
                    && !token.text.starts_with('.') =>
            {
                return (0, at);
            }
            (Kind::Word, _) if is_closed => return (at, at),
            (Kind::Word, _) if word::is_prose(token.text) => {
                first_prose.get_or_insert(if has_cell { at } else { 0 });
            }
            (Kind::Word, _) => has_cell |= word::has_digit(token.text) && !is_name(token),
            _ => {}
        }
        is_closed = token.kind == Kind::Close
            || (is_closed && matches!(token.kind, Kind::Delimiter | Kind::Slash));
    }
    (tokens.len(), tokens.len())
}

/// Whether `content` belongs to the call around a board: `).T`, or the `(3, 3)` of a `reshape`.
fn is_code(before: &[Token<'_>], content: &[Token<'_>]) -> bool {
    let has_digit = content.iter().any(|token| word::has_digit(token.text));
    let is_shape = content.iter().filter_map(Token::word).count() <= 2;
    before
        .iter()
        .rfind(|token| !matches!(token.kind, Kind::Delimiter | Kind::Slash | Kind::Sign))
        .is_some_and(|last| {
            (last.kind == Kind::Close && !has_digit) || (last.text.ends_with("shape") && is_shape)
        })
}

fn are_joined(first: &Token<'_>, second: &Token<'_>) -> bool {
    first.text.as_bytes().as_ptr_range().end == second.text.as_ptr()
}

fn classify(tokens: &[Token<'_>], is_whole_line: bool) -> Class {
    let words: Vec<_> = tokens.iter().filter_map(Token::word).collect();
    let is_cell = |word: &&str| word::cell(word).is_some() || word.starts_with('#');
    let has_number = words.iter().any(|word| word::has_digit(word) || word.starts_with('#'));
    let is_bare = is_whole_line && tokens.iter().all(|token| token.kind != Kind::Sign);
    if words.is_empty() {
        return Class::Brackets;
    }
    if is_bare && ((has_number && words.iter().all(is_cell)) || word::size(&words).is_some()) {
        return Class::Plain;
    }
    let cells = &words[words.iter().take_while(|word| word::is_prose(word)).count()..];
    let prose = cells.iter().filter(|word| word::is_prose(word)).count();
    let is_year = |word: &&str| word::number(word).is_some_and(|n| (1900..2100).contains(&n));
    let is_date_or_count = (words.len() > 2 || cells.len() < words.len())
        && cells.len() < 8
        && (cells.iter().any(is_year) || cells.contains(&"of"));
    if cells.is_empty() || prose > 1 || is_date_or_count { Class::Prose } else { Class::Cells }
}
