//! Recognizes a puzzle's labels within moves. A label can be any text, such as `R` or `turn left`,
//! so it is recognized only between a verb and the name of a direction.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::normalized;
use super::scan::{split_word, strip_direction_name, without_any};
use crate::read::labels::MAX_LABEL_CHARS;

/// An id for each distinct label.
#[derive(Default)]
pub(super) struct LabelIds<'a>(FxHashMap<Cow<'a, str>, usize>);

impl<'a> LabelIds<'a> {
    pub fn new(labels: &'a [String]) -> Self {
        Self(labels.iter().map(|label| normalized(label)).zip(0..).collect())
    }

    pub fn get(&self, label: &str) -> Option<usize> {
        self.0.get(&normalized(label)).copied()
    }

    /// Removes the longest label that the name of a direction follows. `text` follows a verb.
    pub fn strip_label<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let longest = if self.0.is_empty() { 0 } else { MAX_LABEL_CHARS };
        [text, without_any(text, &["the tile ", "the ", "tile "])].into_iter().find_map(|text| {
            let ends = text.char_indices().take(longest + 1).filter(|&(_, c)| c == ' ');
            let label_up_to = |(end, _): (usize, char)| {
                let (label, rest) = text.split_at(end);
                strip_direction_name(without_any(rest, &[" to the ", " "]))?;
                let without_markup = || self.get(label.trim_matches(['*', '"', '\'', '`', ' ']));
                Some((self.get(label).or_else(without_markup)?, rest))
            };
            ends.filter_map(label_up_to).last()
        })
    }

    /// Whether a single letter, such as `D`, stands where a label would: after a verb, or before
    /// the name of a direction. `before` and `after` are the texts around it.
    pub fn could_be_label(&self, before: &str, word: &str, after: &str) -> bool {
        if word.len() != 1 || self.0.is_empty() {
            return false;
        }
        let is_markup = |c: char| !c.is_alphanumeric() && c != '\n';
        let previous =
            before.trim_end_matches(is_markup).rsplit(|c: char| !c.is_alphabetic()).next();
        let follows_verb = ["move", "slide", "push", "the"]
            .iter()
            .any(|verb| previous.is_some_and(|previous| previous.eq_ignore_ascii_case(verb)));
        let (next, _) = split_word(without_any(after.trim_start_matches(is_markup), &["to the "]));
        let is_label =
            [word.to_uppercase(), word.to_lowercase()].iter().any(|it| self.get(it).is_some());
        is_label && (follows_verb || strip_direction_name(next).is_some())
    }
}
