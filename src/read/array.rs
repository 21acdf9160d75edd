//! A board as a JSON array: of cells, or of rows that are arrays or strings.

use std::borrow::Cow;

use super::grid::{Grid, Known};
use super::text::Rows;
use super::{json, lex, word};
use crate::puzzle::BoardErrorKind::{NoBoard, RaggedRows};
use crate::puzzle::{Board, BoardError, Numbering, Size, quote};

/// Why a JSON value that is neither an array nor a string is no board.
pub(super) fn not_an_array(value: &str) -> BoardError {
    if value.starts_with(|c: char| c.is_ascii_digit()) {
        return NoBoard.error(
            "a JSON number loses its leading zero, so it is not read as a board: put it in quotes",
        );
    }
    NoBoard.error(format!("{} is neither an array nor a string", quote(value)))
}

pub(super) fn read(value: &str, known: Known) -> Result<(Board, Numbering), BoardError> {
    let items = elements(value, Size::MAX_CELLS)?;
    let could_be_rows = items.len() <= *Size::SIDES.end();
    let fit = if items.iter().any(|item| item.starts_with('[')) {
        could_be_rows.then_some(()).ok_or_else(lex::too_much)?;
        let rows = items.into_iter().map(row).collect::<Result<Vec<_>, _>>()?;
        Grid::in_rows(&rows.iter().map(|row| borrowed(row)).collect::<Vec<_>>()).fit(known, &[])
    } else {
        let words: Vec<_> = items.iter().copied().map(word).collect();
        if could_be_rows && items.iter().all(|item| item.starts_with('"')) {
            // Strings may each be a cell, as in a column of text, or each a row.
            Rows::one_each(&borrowed(&words)).grid(known).fit(known, &[])
        } else {
            Grid::flat(borrowed(&words)).fit(known, &[])
        }
    }?;
    Ok((fit.board?, fit.numbering))
}

fn elements(array: &str, limit: usize) -> Result<Vec<&str>, BoardError> {
    json::elements(array, limit).ok_or_else(lex::too_much)
}

fn row(item: &str) -> Result<Vec<Cow<'_, str>>, BoardError> {
    if item.starts_with('[') {
        return Ok(elements(item, Size::MAX_CELLS)?.into_iter().map(word).collect());
    }
    if !item.starts_with('"') {
        let item = quote(item);
        let message = format!("{item} stands outside the rows: give only cells, or only rows");
        return Err(RaggedRows.error(message));
    }
    let text = word(item);
    let words = match Rows::one_each(&[&text]).words()[..] {
        [run] if run.len() <= Size::MAX_CELLS && word::is_run(run) => word::characters(run),
        ref words => words.to_vec(),
    };
    Ok(words.into_iter().map(|word| word.to_owned().into()).collect())
}

fn borrowed<'a>(words: &'a [Cow<'_, str>]) -> Vec<&'a str> {
    words.iter().map(AsRef::as_ref).collect()
}

/// A cell as the text reader would have met it.
fn word(item: &str) -> Cow<'_, str> {
    match json::string(item) {
        Some(Cow::Borrowed(text)) if text.is_ascii() => text.trim().into(),
        Some(text) => lex::to_ascii_forms(&text).trim().to_owned().into(),
        None if item.contains(['e', 'E']) => {
            json::whole_number(item).map_or(item.into(), |number| number.to_string().into())
        }
        None => item.into(),
    }
}
