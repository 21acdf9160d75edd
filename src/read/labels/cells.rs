//! Splits the text of one labelled board into rows of cells. A flat list is one row.
//!
//! Every board has a blank or a `?`. So if a field of a line is such a symbol, as in `A B C _`, the
//! fields are cells. Otherwise they are rows, as in `RATE YOUR MIND PLA_`.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::MAX_LABEL_CHARS;
use crate::puzzle::BoardErrorKind::NotATile;
use crate::puzzle::{LabelCell, Size, quote};
use crate::read::lex::at_most;
use crate::read::text::code;
use crate::read::{Declared, Result, array, json, word};

const DELIMITERS: [char; 6] = [',', '\t', '|', ';', '，', '、'];

/// The word in each cell.
pub(super) type Rows = Vec<Vec<String>>;

pub(super) fn of_board(text: &str, declared: Declared) -> Result<Rows> {
    match json::embedded_array(text) {
        Some(array) => of_array(array, declared),
        None => of_text(text, declared),
    }
}

fn of_array(array: &str, declared: Declared) -> Result<Rows> {
    let elements = |array| at_most(Size::MAX_CELLS, json::elements(array));
    let items = elements(array)?;
    if !items.iter().any(|item| item.starts_with('[')) {
        let words = items.into_iter().map(element).collect::<Result<Vec<_>>>()?;
        return of_fields(&Vec::from_iter(words.iter().map(|word| word.trim())), declared);
    }
    let row = |item| match str::starts_with(item, '[') {
        true => elements(item)?.into_iter().map(|cell| Ok(element(cell)?.trim().into())).collect(),
        false => Err(array::outside_rows(item)),
    };
    at_most(*Size::SIDES.end(), items.into_iter())?.into_iter().map(row).collect()
}

fn of_text(text: &str, declared: Declared) -> Result<Rows> {
    // In code, each row is in brackets and is followed by a comma.
    let is_code = text.trim_start().starts_with(['[', '{', '(']) && text.contains([',', ' ']);
    // Without this check, `f([a` or `b]).T` would be read as a label.
    let is_unbalanced =
        |field: &str| field.matches(['(', '[']).count() != field.matches([')', ']']).count();
    let is_call = |field: &&str| {
        is_unbalanced(field) && field.contains(char::is_alphabetic) && *field != text
    };
    if !is_code && let Some(field) = text.split(',').find(is_call) {
        return Err(code::unknown(field));
    }
    let has_other_separator = text.trim().contains([',', ' ']) && !text.trim().contains('\n');
    let ends_row = |c| match c {
        '[' | ']' | '{' | '}' | '(' | ')' => is_code,
        ';' => has_other_separator,
        _ => c == '/' || c == '\n',
    };
    let rows =
        text.split(ends_row).map(|row| row.trim_matches(|c| c == ' ' || is_code && c == ','));
    match at_most(Size::MAX_CELLS, rows.filter(|row| !row.is_empty()))?[..] {
        [list] => of_fields(&fields(list)?, declared),
        ref rows => of_rows(rows),
    }
}

/// Parses one-character labels in aligned columns, where exactly one cell is a space and is the
/// blank.
pub(super) fn with_space_as_blank(text: &str) -> Option<Rows> {
    let strings = |array| json::elements(array).take(64).map(json::string).collect();
    let strings: Option<Vec<_>> = json::embedded_array(text).and_then(strings);
    let text = strings.map_or(text.into(), |rows| rows.join("\n"));
    let rows = text.split(['\n', '/']).filter(|row| !row.is_empty());
    let rows = rows.map(|row| Vec::from_iter(row.graphemes(true).take(Size::MAX_CELLS + 1)));
    let rows = at_most(*Size::SIDES.end(), rows).ok()?;
    // A column of spaces separates cells, except in a flat list, which has no columns.
    let is_used =
        |&index: &usize| rows.iter().any(|row| row.get(index).is_some_and(|&cell| cell != " "));
    let width = rows.iter().map(Vec::len).max()?;
    let columns = Vec::from_iter((0..width).filter(|index| rows.len() == 1 || is_used(index)));
    let row = |row: &Vec<&str>| {
        columns.iter().map(|&index| Some(row.get(index)?.trim().into())).collect()
    };
    let rows: Rows = rows.iter().map(row).collect::<Option<_>>()?;
    let is_evenly_spaced =
        columns.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
    let is_blank = |word: &&String| label_cell(word) == Ok(LabelCell::Blank);
    let blanks = rows.iter().flatten().filter(is_blank).count();
    let has_syntax = text.contains(DELIMITERS) || text.contains(['_', '.', '0', '[']);
    (is_evenly_spaced && blanks == 1 && !has_syntax).then_some(rows)
}

fn of_fields(fields: &[&str], declared: Declared) -> Result<Rows> {
    // `10 11 12 13` is a flat list without a blank, and not four rows of two digits.
    let is_row = |field: &&str| {
        word::number(field).is_none()
            || field.len() == declared.cols.unwrap_or(fields.len())
            || declared.rows == Some(fields.len())
    };
    let are_rows = !fields.iter().any(|field| is_blank_or_wildcard(field))
        && fields.iter().all(|field| field.graphemes(true).nth(1).is_some() && is_row(field));
    if are_rows || fields.len() == 1 { of_rows(fields) } else { Ok(vec![owned(fields)]) }
}

fn of_rows(rows: &[&str]) -> Result<Rows> {
    let mut rows = rows.iter().map(|row| fields(row)).collect::<Result<Vec<_>, _>>()?;
    if rows.len() > 1 {
        trim_margins(&mut rows);
    }
    if rows.iter().all(|row| row.len() == 1) {
        let words = rows.concat();
        if words.iter().any(|word| is_blank_or_wildcard(word)) {
            return Ok(vec![owned(&words)]);
        }
        let graphemes = |word| at_most(Size::MAX_CELLS, str::graphemes(word, true));
        let words = at_most(*Size::SIDES.end(), words.into_iter())?;
        rows = words.into_iter().map(graphemes).collect::<Result<_>>()?;
    }
    at_most(*Size::SIDES.end(), rows.iter().map(|row| owned(row)))
}

/// Removes empty columns at either side. They are margins, and not a blank in every row.
fn trim_margins(rows: &mut [Vec<&str>]) {
    let is_empty = |cell: &&&str| cell.is_empty();
    let right = rows.iter().map(|row| row.iter().rev().take_while(is_empty).count()).min();
    rows.iter_mut().for_each(|row| row.truncate(row.len() - right.unwrap_or(0)));
    let left = rows.iter().map(|row| row.iter().take_while(is_empty).count()).min();
    rows.iter_mut().for_each(|row| _ = row.drain(..left.unwrap_or(0)));
}

/// Splits a row at its delimiters or, if it has none, at its spaces.
fn fields(row: &str) -> Result<Vec<&str>> {
    let inside = row.strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row);
    let fields = match DELIMITERS.into_iter().find(|&delimiter| inside.contains(delimiter)) {
        Some(delimiter) => at_most(Size::MAX_CELLS, inside.split(delimiter).map(str::trim))?,
        None => at_most(Size::MAX_CELLS, inside.split_whitespace())?,
    };
    Ok(fields.into_iter().map(unquoted).collect())
}

fn unquoted(field: &str) -> &str {
    const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
    field.strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)).map_or(field, str::trim)
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}

fn is_blank_or_wildcard(word: &str) -> bool {
    matches!(label_cell(word), Ok(LabelCell::Blank | LabelCell::Wildcard))
}

pub(super) fn label_cell(word: &str) -> Result<LabelCell> {
    let invalid =
        |invalid: &str| Err(NotATile.error(format!("the label {} {invalid}", quote(word))));
    match word {
        "" | "_" | "." | "0" | "0.0" | "＿" | "．" | "０" => Ok(LabelCell::Blank),
        _ if word.eq_ignore_ascii_case("null") => Ok(LabelCell::Blank),
        "?" | "？" => Ok(LabelCell::Wildcard),
        _ if word.chars().nth(MAX_LABEL_CHARS).is_some() => {
            invalid(&format!("is over {MAX_LABEL_CHARS} characters long"))
        }
        _ if word.contains(char::is_control) => invalid("holds a control character"),
        // An accented letter has two encodings that look the same, so labels are normalized.
        _ => Ok(LabelCell::Label(word.nfc().collect())),
    }
}

fn element(item: &str) -> Result<Cow<'_, str>> {
    let error = || NotATile.error(format!("{} is neither a word nor a number", quote(item)));
    if item.starts_with(['[', '{']) { Err(error()) } else { Ok(json::word(item)) }
}
