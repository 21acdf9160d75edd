//! Labels that call a board the start or the goal.

use std::ops::Range;

use super::piece::{Class, Piece};
use crate::puzzle::{BoardError, BoardErrorKind, quote};
use crate::read::word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
}

impl Role {
    #[cfg(feature = "server")]
    pub fn other(self) -> Self {
        if self == Self::Start { Self::Goal } else { Self::Start }
    }
}

/// How the words for each role begin.
const STEMS: [(Role, &[&str]); 2] = [
    (Role::Start, &["start", "init", "begin", "src", "current", "scrambl"]),
    (
        Role::Goal,
        &[
            "goal", "target", "final", "end", "dest", "dst", "finish", "desired", "tgt",
            "solution", "solved",
        ],
    ),
];

/// The role that a word or an identifier names: `Goal`, `start_state`, `myTarget`.
pub(in crate::read) fn named(word: &str) -> Option<Role> {
    if !word::is_prose(word) {
        return None;
    }
    let begins_part = |at: usize| {
        let before = word[..at].chars().next_back();
        let is_hump = word[at..].starts_with(char::is_uppercase);
        before.is_none_or(|before| !before.is_alphabetic() || (is_hump && before.is_lowercase()))
    };
    word.char_indices().filter(|&(at, _)| begins_part(at)).find_map(|(at, _)| {
        let begins_with = |stem: &&str| {
            word.get(at..at + stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
        };
        STEMS.iter().find(|(_, stems)| stems.iter().any(begins_with)).map(|&(role, _)| role)
    })
}

/// Whether `name` is one for a start or a goal.
#[cfg(feature = "server")]
pub(crate) fn names_a_board(name: &str) -> bool {
    named(name).is_some() || ["state", "puzzle", "tiles"].contains(&name)
}

impl Piece<'_> {
    /// The first role that it mentions.
    pub fn role(&self) -> Option<Role> {
        self.roles().next()
    }

    pub fn roles(&self) -> impl Iterator<Item = Role> {
        let is_declaration = self.class == Class::Label && !self.text().ends_with(':');
        self.words.iter().enumerate().filter_map(move |(at, &word)| match word {
            // In Java, it belongs to the type.
            "final" if is_declaration && at + 1 < self.words.len() => None,
            "to" | "To" if self.ends_in_sign() && self.words.len() == 1 => Some(Role::Goal),
            _ => named(word),
        })
    }

    /// Whether it names a board, as `Goal state` does, and is no sentence or title like `Final exam`.
    pub fn is_caption(&self) -> bool {
        const MAX_LABEL_WORDS: usize = 4;
        const NOUNS: [&str; 9] =
            ["the", "state", "board", "position", "config", "puzzle", "grid", "matrix", "node"];
        let is_noun = |word: &str| NOUNS.iter().any(|noun| word.to_lowercase().starts_with(noun));
        let mut prose = self.words.iter().filter(|word| word::is_prose(word));
        if self.class == Class::Label {
            prose.count() <= MAX_LABEL_WORDS
        } else {
            prose.all(|word| named(word).is_some() || is_noun(word))
        }
    }
}

/// The last piece with a role that stands above the board at `span`, or on its lines.
pub(super) fn heading<'p, 'a>(
    pieces: &'p [Piece<'a>],
    span: &Range<usize>,
) -> Option<&'p Piece<'a>> {
    let last_line = pieces[span.end - 1].line_index;
    pieces.iter().rfind(|piece| piece.line_index <= last_line && piece.role().is_some())
}

/// Whether the headings of two boards put the goal first.
pub(super) fn are_reversed(headings: [Option<&Piece<'_>>; 2]) -> Result<bool, BoardError> {
    // A caption decides by itself. A sentence does only if the other heading agrees.
    let vote = |heading: Option<&Piece<'_>>, usual| {
        heading.map_or(0, |piece| {
            let weight = if piece.is_caption() { 2 } else { 1 };
            if piece.role() == Some(usual) { -weight } else { weight }
        })
    };
    let votes = [vote(headings[0], Role::Start), vote(headings[1], Role::Goal)];
    match votes[0] + votes[1] {
        2.. => Ok(true),
        sum if sum < 0 || votes == [0, 0] => Ok(false),
        _ => {
            let texts: Vec<_> = headings.iter().flatten().map(|it| quote(it.text())).collect();
            Err(BoardErrorKind::AmbiguousText.error(format!(
                "it is unclear from {} which board is the goal; label them `Start:` and `Goal:`",
                texts.join(" and ")
            )))
        }
    }
}
