//! Words to cells.

use super::{json, too_many_cells};
use crate::puzzle::Cell;
use crate::puzzle::{BoardError, Size, quote};

/// One hex digit a tile cannot spell more.
const MAX_COMPACT_CELLS: usize = 16;

/// Cells in reading order, not yet checked against each other.
pub(super) struct Grid {
    pub cells: Vec<Cell>,
    /// `None` for a flat list.
    pub size: Option<Size>,
}

impl Grid {
    /// From a flat list with one word a cell.
    pub fn flat(words: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        Ok(Self { cells: cells(words.iter().map(AsRef::as_ref))?, size: None })
    }

    /// From rows with one word a cell.
    pub fn in_rows(rows: &[Vec<impl AsRef<str>>]) -> Result<Self, BoardError> {
        let cells = cells(rows.iter().flatten().map(AsRef::as_ref))?;
        let width = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            return Err(BoardError::new(format!(
                "the rows are ragged: row 1 has {width} cells but row {} has {}; \
                 make them equally long, and write the blank as 0 or x",
                odd + 1,
                rows[odd].len()
            )));
        }
        Ok(Self { cells, size: Some(Size::new(rows.len(), width)?) })
    }

    /// From the rows of a text, where a word may be a run of one-character cells, and where a
    /// single row or column is a flat list.
    pub fn from_text(rows: &[Vec<&str>]) -> Result<Self, BoardError> {
        let is_column = rows.iter().all(|row| row.len() == 1);
        match rows {
            [list] => Self::from_list(list, false),
            _ if is_column => Self::from_list(&rows.concat(), true),
            _ => Self::in_rows(rows),
        }
    }

    /// From words that are each a cell, or else each a row of one-character cells.
    fn from_list(words: &[&str], one_word_a_line: bool) -> Result<Self, BoardError> {
        let is_own_cell = |word: &&str| match cell(word) {
            Some(Cell::Number(number)) => number <= words.len() as i32 && words.len() > 1,
            Some(Cell::Mark) => true,
            None => word.len() == 1,
        };
        // Side by side, `12 30` is more likely two stray numbers than two rows.
        let could_be_rows = words.len() <= MAX_COMPACT_CELLS / 2
            && words.iter().all(|word| is_compact(word) && (one_word_a_line || word.len() > 2));
        if !could_be_rows || words.iter().all(is_own_cell) {
            return Self::flat(words);
        }
        let words: Vec<_> = words.iter().map(|word| without_hex_prefix(word)).collect();
        let count: usize = words.iter().map(|word| word.len()).sum();
        if count > MAX_COMPACT_CELLS {
            return Err(BoardError::new(format!(
                "without separators this is {count} cells, but one board written so has at most 16 cells"
            )));
        }
        let rows: Vec<_> = words.into_iter().map(characters).collect();
        if let [list] = &rows[..] { Self::flat(list) } else { Self::in_rows(&rows) }
    }
}

/// Splits a word for which [`is_compact`] holds.
pub(super) fn characters(word: &str) -> Vec<&str> {
    (0..word.len()).map(|at| &word[at..=at]).collect()
}

/// Whether each of the word's characters could be a cell.
pub(super) fn is_compact(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit() || b"xX_*.".contains(&byte))
}

fn without_hex_prefix(word: &str) -> &str {
    match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
        // Otherwise these may be the tile 0 and then the blank.
        Some(digits) if digits.contains('0') || digits.len() == MAX_COMPACT_CELLS => digits,
        _ => word,
    }
}

fn cells<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Result<Vec<Cell>, BoardError> {
    let count = words.clone().count();
    if count > Size::MAX_CELLS {
        return Err(too_many_cells());
    }
    // `e` is 14 only among other hex letters, and a hex board always has an `a`, ten.
    let is_hex = (11..=MAX_COMPACT_CELLS).contains(&count)
        && words.clone().all(|word| word.len() <= 1)
        && words.clone().any(|word| hex_digit(word).is_some_and(|digit| digit > 9 && digit != 14));

    let mut cells = Vec::with_capacity(count);
    for word in words {
        let hex = if is_hex { hex_digit(word).map(Cell::Number) } else { None };
        cells.push(hex.or_else(|| cell(word)).ok_or_else(|| {
            BoardError::new(format!(
                "{} is not a tile: use whole numbers from 1 to 1023, and 0 or x for the blank",
                quote(word)
            ))
        })?);
    }
    Ok(cells)
}

fn hex_digit(word: &str) -> Option<i32> {
    i32::from_str_radix(word, 16).ok()
}

/// Reads a blank, or a whole number in decimal: `3`, `03`, `3.0` or `3E+00`.
pub(super) fn cell(word: &str) -> Option<Cell> {
    if let Ok(number) = word.parse() {
        return Some(Cell::Number(number));
    }
    if matches!(word, "" | "x" | "X" | "_" | "*" | "." | "e" | "E")
        || word.eq_ignore_ascii_case("null")
    {
        return Some(Cell::Mark);
    }
    // Without a point or a plus sign, `1e2` would be three cells of a compact board.
    let number = word.contains(['.', '+']).then(|| json::whole_number(word))??;
    number.try_into().ok().map(Cell::Number)
}
