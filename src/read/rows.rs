//! Tokens to rows of words: where rows end, and which gap is the blank.

use super::lex::Token;

/// One row, and the gaps in it that might be an empty cell.
#[derive(Default)]
struct Row<'a> {
    words: Vec<&'a str>,
    /// Delimiters before the first word.
    leading: usize,
    /// Delimiters after the last word.
    trailing: usize,
    /// Where two tabs meet, as indices into `words`. They may only be aligning columns.
    tab_gaps: Vec<usize>,
}

/// The rows that some tokens spell.
pub(super) struct Rows<'a>(Vec<Row<'a>>);

impl<'a> Rows<'a> {
    pub fn new(tokens: &[Token<'a>]) -> Self {
        let ends_row = row_ending(tokens);
        Self(tokens.split(ends_row).map(Row::new).filter(|row| !row.words.is_empty()).collect())
    }

    /// Whether this is a single list of cells.
    pub fn is_flat(&self) -> bool {
        self.0.len() == 1
    }

    /// The words of each row. A gap at a row's edge or between tabs becomes the empty word if the
    /// row lacks a cell: in a grid because it is short, in a flat list if `blank_is_missing`.
    pub fn words(&self, blank_is_missing: bool) -> Vec<Vec<&'a str>> {
        let width = self.0.iter().map(|row| row.words.len()).max().unwrap_or(0);
        // Delimiters that the full rows have too are a border or padding.
        let full_rows = || self.0.iter().filter(|row| row.words.len() == width && !self.is_flat());
        let leading = full_rows().map(|row| row.leading).max().unwrap_or(0);
        let trailing = full_rows().map(|row| row.trailing).max().unwrap_or(0);

        let complete = |row: &Row<'a>| {
            let mut words = row.words.clone();
            if blank_is_missing || words.len() + 1 == width {
                match (&row.tab_gaps[..], row.leading > leading, row.trailing > trailing) {
                    (&[gap], false, false) => words.insert(gap, ""),
                    ([], true, false) => words.insert(0, ""),
                    ([], false, true) => words.push(""),
                    _ => {}
                }
            }
            words
        };
        self.0.iter().map(complete).collect()
    }
}

impl<'a> Row<'a> {
    fn new(tokens: &[Token<'a>]) -> Self {
        let mut row = Self { words: Vec::with_capacity(tokens.len()), ..Self::default() };
        let (mut tabs, mut others) = (0, 0);
        for token in tokens {
            match *token {
                Token::Delimiter(b'\t') => tabs += 1,
                Token::Delimiter(_) => others += 1,
                // What stands before a row's own bracket separates rows, not cells.
                Token::Open if row.words.is_empty() => (tabs, others) = (0, 0),
                Token::Word(word) => {
                    if row.words.is_empty() {
                        row.leading = if others > 0 { others } else { tabs };
                    } else if others > 1 {
                        row.words.extend(std::iter::repeat_n("", others - 1));
                    } else if others == 0 && tabs > 1 {
                        row.tab_gaps.push(row.words.len());
                    }
                    row.words.push(word);
                    (tabs, others) = (0, 0);
                }
                _ => {}
            }
        }
        row.trailing = if others > 0 { others } else { tabs };
        row
    }
}

/// Decides which tokens end a row of this board.
fn row_ending(tokens: &[Token<'_>]) -> impl Fn(&Token<'_>) -> bool + use<> {
    let has_word = |tokens: &&[Token<'_>]| tokens.iter().any(|token| token.word().is_some());
    let pieces = |end| tokens.split(move |token| *token == end).filter(has_word).count();
    let brackets_hold_rows = pieces(Token::Close) > 1 && some_bracket_holds_several_words(tokens);
    let semicolons_end_rows = pieces(Token::LineEnd) == 1 && !tokens.contains(&Token::Slash);
    move |token| match token {
        Token::Close => brackets_hold_rows,
        _ if brackets_hold_rows => false,
        Token::Delimiter(b';') => semicolons_end_rows,
        Token::LineEnd | Token::Slash => true,
        _ => false,
    }
}

/// False for `[1] [2] [3]`, where the brackets only dress up the cells.
fn some_bracket_holds_several_words(tokens: &[Token<'_>]) -> bool {
    tokens.split(|token| *token == Token::Open).skip(1).any(|after_open| {
        let inside = after_open.iter().take_while(|token| **token != Token::Close);
        inside.filter_map(Token::word).nth(1).is_some()
    })
}
