//! One line of a file of cases.

use crate::puzzle::{Board, BoardError, Numbering, Size};
use crate::read::grid::Declared;
use crate::read::source::Source;
use crate::read::text::Rows;
use crate::read::text::piece::{Class, Piece};
use crate::read::text::role::Role;
use crate::read::text::unwrap::pieces;
use crate::read::{entry, lex, word};

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// Empty for a title.
    words: Vec<String>,
    /// What its labels call the boards on it or below it.
    pub roles: Vec<Role>,
    /// Whether it says that a case begins: `Case 2:`.
    pub opens_case: bool,
    /// Whether it is a title that neither numbers nor introduces a case, and so may be a bad one.
    pub is_bare_prose: bool,
    /// Why it could not be read at all.
    pub fault: Option<BoardError>,
}

impl Line {
    /// `None` if it has no words.
    pub fn new(number: usize, text: &str) -> Result<Option<Self>, BoardError> {
        let text = lex::to_ascii_forms(text);
        let mut pieces = pieces(&lex::lines(&text)?);
        pieces.retain(|piece| piece.class != Class::Comment);
        // Unlike a box line or a closing bracket, these are what is written for a lacking board.
        let is_dash = matches!(text.trim(), "-" | "[]");
        if pieces.iter().all(|piece| piece.words.is_empty()) && !is_dash {
            return Ok(None);
        }
        let roles: Vec<_> =
            pieces.iter().filter(|piece| piece.is_caption()).flat_map(Piece::roles).collect();
        let first_word = pieces.first().and_then(|piece| piece.words.first());
        let opens_case = first_word.is_some_and(|word| {
            ["case", "test", "pair"].iter().any(|it| it.eq_ignore_ascii_case(word))
        });
        let is_labelled = pieces.iter().any(|piece| piece.class == Class::Label);
        let is_bare_prose = roles.is_empty()
            && !opens_case
            && !pieces.iter().any(Piece::may_be_row)
            && (is_dash || pieces.iter().any(|it| it.class == Class::Prose));

        let is_named = is_labelled || pieces.iter().any(Piece::has_prose);
        pieces.retain(|piece| piece.class != Class::Prose);
        let mut words = word::after_prose(&Rows::new(&pieces).words()).to_vec();
        // `Case 1`, `Level: 12`
        let is_numbered = is_named && roles.is_empty() && matches!(words[..], [it] if it.len() < 3);
        if is_numbered || word::names_columns(&words) {
            words.clear();
        }
        let words = words.into_iter().map(String::from).collect();
        Ok(Some(Self {
            number,
            text: text.to_string(),
            words,
            roles,
            opens_case,
            is_bare_prose,
            fault: None,
        }))
    }

    pub fn unreadable(number: usize, fault: BoardError) -> Self {
        Self { number, fault: Some(fault), ..Self::default() }
    }

    pub fn without_first_word(&self) -> Self {
        let words = self.words[1..].to_vec();
        Self { text: words.join(" "), words, ..self.clone() }
    }

    pub fn read(&self, declared: Declared) -> Result<(Board, Numbering), BoardError> {
        entry::board(Source::Text(&self.text), declared)
    }

    pub fn is_title(&self) -> bool {
        self.words.is_empty()
    }

    pub fn has_numbers(&self) -> bool {
        self.words.iter().any(|word| word::has_digit(word) && !word.starts_with('#'))
    }

    pub fn words(&self) -> Vec<&str> {
        self.words.iter().map(String::as_str).collect()
    }

    /// The size of the board, or of the start and the goal, that it holds.
    pub fn size(&self, declared: Declared) -> Result<Size, BoardError> {
        entry::boards(Source::Text(&self.text), declared).map(|boards| boards.start.size())
    }

    /// Its words with any runs spread out, on a board of `size` if that is known.
    pub fn cells(&self, size: Option<Size>) -> Vec<&str> {
        let words = self.words();
        let are_runs = match (size, &words[..]) {
            (_, []) => false,
            (Some(size), _) if size.cells() > word::MAX_RUN_CELLS => false,
            (Some(size), [run]) if run.len() == 2 => size.cols() == 2 && size.cells() <= 10,
            (Some(size), _) => word::are_runs(&words, size.cells()) && words[0].len() > 2,
            (None, [_]) => word::are_runs(&words, 0),
            (None, _) => word::are_runs(&words, 0) && words.len() <= 4 && words[0].len() > 2,
        };
        if are_runs { words.into_iter().flat_map(word::characters).collect() } else { words }
    }
}
