//! JSON to rows of words, and the bounded JSON helpers that requests are read with too.
//!
//! Values stay as slices of the input until they are needed, so that a huge or deeply nested one
//! costs neither memory nor stack.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::grid::{self, Grid};
use super::rows::Rows;
use super::{lex, too_many_cells};
use crate::puzzle::{BoardError, Size, quote};

/// The JSON array or string that `text` consists of, if it is one.
pub(crate) fn embedded(text: &str) -> Option<&str> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let value = text.starts_with(['[', '"']).then(|| serde_json::from_str::<&RawValue>(text));
    Some(value?.ok()?.get())
}

/// The contents of `value`, if it is a string.
pub(crate) fn string(value: &str) -> Option<Cow<'_, str>> {
    let inside = value.strip_prefix('"')?.strip_suffix('"')?;
    if inside.contains('\\') {
        serde_json::from_str(value).map(Cow::Owned).ok()
    } else {
        Some(inside.into())
    }
}

/// `value` as a whole number, however it is spelled: `30`, `30.0` or `3e1`.
pub(crate) fn whole_number(value: &str) -> Option<i64> {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    value.parse().ok().or_else(|| {
        let number: f64 = value.parse().ok()?;
        (number.fract() == 0.0 && number.abs() < EXACT_BELOW).then_some(number as i64)
    })
}

/// Hands each element of the well-formed `array` to `visit`, until it fails.
pub(crate) fn for_each_element<'a, E>(
    array: &'a str,
    visit: impl FnMut(&'a str) -> Result<(), E>,
) -> Result<(), E> {
    struct Elements<'r, F, E>(F, &'r mut Result<(), E>);

    impl<'a, F: FnMut(&'a str) -> Result<(), E>, E> Visitor<'a> for Elements<'_, F, E> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array")
        }

        fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> Result<(), A::Error> {
            while let Some(element) = array.next_element::<&RawValue>()? {
                *self.1 = (self.0)(element.get());
                if self.1.is_err() {
                    return Err(A::Error::custom("stopped"));
                }
            }
            Ok(())
        }
    }

    let mut outcome = Ok(());
    let parsed =
        serde_json::Deserializer::from_str(array).deserialize_seq(Elements(visit, &mut outcome));
    debug_assert!(parsed.is_ok() || outcome.is_err(), "not a well-formed array");
    outcome
}

/// The elements of the well-formed `array`, or `None` if there are more than `limit`.
pub(crate) fn elements(array: &str, limit: usize) -> Option<Vec<&str>> {
    let mut elements = Vec::with_capacity(16);
    let within_limit = for_each_element(array, |element| {
        elements.push(element);
        if elements.len() <= limit { Ok(()) } else { Err(()) }
    });
    within_limit.ok().map(|()| elements)
}

/// Reads a value that is not a string.
pub(super) fn grid(value: &str) -> Result<Grid, BoardError> {
    if value.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(BoardError::new(
            "a JSON number loses its leading zero, so it is not read as a board: put it in quotes",
        ));
    }
    if !value.starts_with('[') {
        return Err(BoardError::new(format!("{} is neither an array nor a string", quote(value))));
    }
    let items = elements(value, Size::MAX_CELLS).ok_or_else(too_many_cells)?;
    if items.iter().any(|item| item.starts_with('[')) {
        if items.len() > *Size::SIDES.end() {
            return Err(too_many_cells());
        }
        return Grid::in_rows(&items.into_iter().map(row).collect::<Result<Vec<_>, _>>()?);
    }
    let words: Vec<_> = items.iter().copied().map(word).collect();
    if !items.iter().all(|item| item.starts_with('"')) || words.len() > *Size::SIDES.end() {
        return Grid::flat(&words);
    }
    // Strings may each be a cell, as in a column of text, or each a row.
    let rows = words.iter().map(|text| words_of_row(text)).collect::<Result<Vec<_>, _>>()?;
    Grid::from_text(&rows)
}

fn row(item: &str) -> Result<Vec<Cow<'_, str>>, BoardError> {
    if item.starts_with('[') {
        let cells = elements(item, Size::MAX_CELLS).ok_or_else(too_many_cells)?;
        return Ok(cells.into_iter().map(word).collect());
    }
    if !item.starts_with('"') {
        return Err(BoardError::new(format!(
            "{} stands outside the rows: give only cells, or only rows",
            quote(item)
        )));
    }
    let text = word(item);
    let words = match &words_of_row(&text)?[..] {
        [run] if run.len() <= Size::MAX_CELLS && grid::is_compact(run) => grid::characters(run),
        words => words.to_vec(),
    };
    Ok(words.into_iter().map(|word| word.to_owned().into()).collect())
}

fn words_of_row(text: &str) -> Result<Vec<&str>, BoardError> {
    let words = Rows::new(&lex::tokens(text)?).words(false).concat();
    Ok(if words.is_empty() { vec![text] } else { words })
}

/// A cell as the text reader would have met it.
fn word(item: &str) -> Cow<'_, str> {
    match string(item) {
        Some(Cow::Borrowed(text)) if text.is_ascii() => text.trim().into(),
        Some(text) => lex::to_ascii_forms(&text).trim().to_owned().into(),
        None if item.contains(['e', 'E']) => {
            whole_number(item).map_or(item.into(), |number| number.to_string().into())
        }
        None => item.into(),
    }
}
