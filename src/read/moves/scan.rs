//! Splits one number, word or arrow from the start of a text.

use crate::puzzle::{Move, quote};
use crate::read::json;

/// The arrows of each style, in the order of [`Move::ALL`].
const ARROWS: [[&str; 4]; 5] = [
    ["↑", "↓", "←", "→"],
    ["⬆", "⬇", "⬅", "➡"],
    ["⇑", "⇓", "⇐", "⇒"],
    ["🡑", "🡓", "⟵", "⟶"],
    [r"\uparrow", r"\downarrow", r"\leftarrow", r"\rightarrow"],
];

pub(super) fn strip_prefix_ignore_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Removes the first of `prefixes` that the text starts with.
pub(super) fn strip_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| strip_prefix_ignore_case(text, prefix))
}

/// Like [`strip_any`], but the prefix is optional.
pub(super) fn without_any<'a>(text: &'a str, prefixes: &[&str]) -> &'a str {
    strip_any(text, prefixes).unwrap_or(text)
}

/// Returns the arrow's direction, the index of its style, and the text after it.
pub(super) fn strip_arrow(text: &str) -> Option<(Move, usize, &str)> {
    let mut arrows = ARROWS.as_flattened().iter().enumerate();
    let (index, rest) =
        arrows.find_map(|(index, arrow)| Some((index, text.strip_prefix(arrow)?)))?;
    Some((Move::ALL[index % 4], index / 4, rest))
}

/// Removes a word such as `up`, `Left` or `downwards`.
pub(super) fn strip_direction_name(text: &str) -> Option<(Move, &str)> {
    Move::ALL.into_iter().find_map(|step| {
        let rest = strip_prefix_ignore_case(text, step.name())?;
        Some((step, without_any(rest, &["wards", "ward"])))
    })
}

pub(super) fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

/// Whether every number ends in a full stop, as when NumPy prints `[5. 6.]`.
pub(super) fn is_list_of_floats(text: &str) -> bool {
    let is_float = |word: &str| word.strip_suffix('.').is_some_and(|it| it.parse::<u16>().is_ok());
    let words = || text.split([' ', ',', '\n', '\r', '[', ']']).filter(|word| !word.is_empty());
    words().nth(1).is_some() && words().all(is_float)
}

/// Splits off a whole number, which numeric libraries may write as `5.0` or `5.0e+00`.
pub(super) fn split_number(text: &str) -> Result<(i32, &str), String> {
    let after_digits = |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit());
    let mut rest = after_digits(text);
    for marker in [".", "e+"] {
        let digits = strip_prefix_ignore_case(rest, marker);
        let digits = digits.filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()));
        rest = digits.map_or(rest, after_digits);
    }
    Ok((tile_number(&text[..text.len() - rest.len()])?, rest))
}

pub(super) fn tile_number(word: &str) -> Result<i32, String> {
    let number = json::whole_number(word).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| not_a_move(word))
}

pub(super) fn not_a_move(word: &str) -> String {
    format!(
        "{} is not a move: give only the moves, as u, d, l and r, their names, arrows or tiles",
        quote(word)
    )
}
