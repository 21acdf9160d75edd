//! Parses moves as people and programs write them, as text or as a JSON array.
//!
//! [`wrappers`] removes what surrounds the moves, such as a code fence. [`parser`] then reads the
//! moves, and refuses any word that its grammar lacks. [`sequence`] checks that they form one list,
//! and [`play`] checks them against a board.

mod labels;
mod parser;
mod play;
mod scan;
mod sequence;
#[cfg(test)]
mod tests;
mod wrappers;

use std::borrow::Cow;
use std::str::FromStr;

use self::labels::LabelIds;
use self::parser::{Parser, RightArrow};
pub(crate) use self::play::MoveReader;
use self::scan::without_any;
use self::sequence::MIXED_NOTATIONS;
use super::entry::Source;
use super::lex;
use crate::puzzle::{Move, ParseError};

/// One move as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrittenMove {
    /// A letter or a word, which describes the blank or the tile as the request says.
    Direction(Move),
    /// Like `Direction`, but written as an arrow.
    Arrow(Move),
    /// The number of the tile to slide.
    Tile(i32),
    /// The direction in which the subject moves, as in `5 left`.
    Slide(Subject, Move),
}

/// What a [`WrittenMove::Slide`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Blank,
    Number(i32),
    /// An id from the [`LabelIds`].
    Label(usize),
}

/// Calls `visit` with each move and its repeat count. Nothing is collected, so a long list takes no
/// memory.
fn read(
    source: Source<'_>,
    labels: &LabelIds<'_>,
    mut visit: impl FnMut(WrittenMove, usize) -> Result<(), String>,
) -> Result<(), String> {
    // `→` is a move in `→ ↓`, and a separator in `R → D`. Only the whole text can tell them apart.
    let may_have_arrow = !source.as_str().is_ascii() || source.as_str().contains('\\');
    let is_separator = may_have_arrow
        && Parser::new(RightArrow::Move, labels, &mut |_, _| Ok(()))
            .parse(source)
            .is_err_and(|message| message == MIXED_NOTATIONS);
    let right_arrow = if is_separator { RightArrow::Separator } else { RightArrow::Move };
    Parser::new(right_arrow, labels, &mut visit).parse(source)
}

/// Refuses an answer that would be invalid for every board without labels.
pub(crate) fn check_answer(source: Source<'_>) -> Result<(), String> {
    if says_unsolvable(source) { Ok(()) } else { read(source, &<_>::default(), |_, _| Ok(())) }
}

fn says_unsolvable(source: Source<'_>) -> bool {
    const SUBJECTS: [&str; 3] = ["the puzzle is ", "this puzzle is ", "there is "];
    const PHRASES: [&str; 6] = [
        "unsolvable",
        "not solvable",
        "impossible",
        "no solution",
        "no solution exists",
        "no solution possible",
    ];
    source.text().is_some_and(|text| {
        let text = normalized(&text);
        let phrase = wrappers::strip(&text).trim_matches(['"', '\'', '*', '.', '!']);
        let phrase = without_any(phrase, &SUBJECTS);
        PHRASES.iter().any(|known| phrase.eq_ignore_ascii_case(known))
    })
}

/// Replaces look-alikes with their ASCII forms, but keeps arrows.
fn normalized(text: &str) -> Cow<'_, str> {
    const EMOJI_SELECTOR: char = '\u{fe0f}';
    if text.is_ascii() {
        return text.into();
    }
    let normal_form = |c| match c {
        '→' | '⇒' => Some(c),
        '。' => Some('.'),
        '—' => Some('-'),
        EMOJI_SELECTOR => None,
        _ => lex::ascii_form(c),
    };
    text.chars().filter_map(normal_form).collect()
}

impl Move {
    /// Parses up to a million moves of the blank. They are letters, words or arrows, with optional
    /// separators and repeat counts, such as `rru`, `R2U`, `1. Right 2. Up` or `→→↑`. To check
    /// moves that name their tiles, use [`Solver::verify_text`](crate::Solver::verify_text).
    ///
    /// # Errors
    /// If any part of the text is not such a move.
    pub fn parse_path(text: &str) -> Result<Vec<Self>, ParseError> {
        use WrittenMove::{Arrow, Direction, Slide};

        let mut path = Vec::new();
        let collect = |written, times| match written {
            Direction(step) | Arrow(step) | Slide(Subject::Blank, step) => {
                path.resize(path.len() + times, step);
                Ok(())
            }
            _ => Err("a move that names its tile can be read only with a board".into()),
        };
        read(Source::Text(text), &<_>::default(), collect).map(|()| path).map_err(ParseError)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match Self::parse_path(text).as_deref() {
            Ok(&[step]) => Ok(step),
            _ => Err(ParseError::expected("one of u, d, l and r, or its word", text)),
        }
    }
}
