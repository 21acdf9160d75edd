//! Cuts one board into rows of marks. A flat list is one row.
//!
//! Every board shows a blank or a `?`. So if one stands among some pieces then they are cells,
//! and if not then they are rows, as in `RATE YOUR MIND PLA_`.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::puzzle::BoardErrorKind::{NotATile, RaggedRows};
use crate::puzzle::{BoardError, Mark, Size, quote};
use crate::read::grid::Declared;
use crate::read::{json, lex, word};

const MAX_LABEL_CHARS: usize = 64;
const DELIMITERS: [char; 6] = [',', '\t', '|', ';', '，', '、'];

type Rows = Vec<Vec<Mark>>;

pub(super) fn of_array(array: &str, declared: Declared) -> Result<Rows, BoardError> {
    let items = elements(array)?;
    if !items.iter().any(|item| item.starts_with('[')) {
        let words = items.into_iter().map(word_of).collect::<Result<Vec<_>, _>>()?;
        return of_pieces(&Vec::from_iter(words.iter().map(AsRef::as_ref)), declared);
    }
    let row = |item: &str| match item.starts_with('[') {
        true => elements(item)?.into_iter().map(|cell| mark(&word_of(cell)?)).collect(),
        false => Err(RaggedRows.error(format!("{} stands outside the rows", quote(item)))),
    };
    at_most(*Size::SIDES.end(), items.into_iter())?.into_iter().map(row).collect()
}

pub(super) fn of_text(text: &str, declared: Declared) -> Result<Rows, BoardError> {
    // Code puts each row in brackets, with a comma after them.
    let is_code = text.trim_start().starts_with(['[', '{', '(']) && text.contains([',', ' ']);
    let has_other_separator = text.trim().contains([',', ' ']) && !text.trim().contains('\n');
    let ends_row = |c| match c {
        '[' | ']' | '{' | '}' | '(' | ')' => is_code,
        ';' => has_other_separator,
        _ => c == '/' || c == '\n',
    };
    let rows =
        text.split(ends_row).map(|row| row.trim_matches(|c| c == ' ' || is_code && c == ','));
    match at_most(Size::MAX_CELLS, rows.filter(|row| !row.is_empty()))?[..] {
        [list] => of_pieces(&pieces(list)?, declared),
        ref rows => of_rows(rows),
    }
}

fn of_pieces(pieces: &[&str], declared: Declared) -> Result<Rows, BoardError> {
    // `10 11 12 13` lacks its blank, and is not four rows of two.
    let is_row = |piece: &&str| {
        word::number(piece).is_none()
            || piece.len() == declared.cols.unwrap_or(pieces.len())
            || declared.rows == Some(pieces.len())
    };
    let are_rows = !pieces.iter().any(|it| is_gap(it))
        && pieces.iter().all(|piece| piece.graphemes(true).nth(1).is_some() && is_row(piece));
    if are_rows || pieces.len() == 1 { of_rows(pieces) } else { Ok(vec![marks(pieces)?]) }
}

fn of_rows(rows: &[&str]) -> Result<Rows, BoardError> {
    let mut rows = rows.iter().map(|row| pieces(row)).collect::<Result<Vec<_>, _>>()?;
    if rows.len() > 1 {
        trim_margins(&mut rows);
    }
    if rows.iter().all(|row| row.len() == 1) {
        let words = rows.concat();
        if words.iter().any(|word| is_gap(word)) {
            return Ok(vec![marks(&words)?]);
        }
        let characters = |word: &'_ str| marks(&at_most(Size::MAX_CELLS, word.graphemes(true))?);
        return at_most(*Size::SIDES.end(), words.into_iter())?
            .into_iter()
            .map(characters)
            .collect();
    }
    at_most(*Size::SIDES.end(), rows.iter())?.into_iter().map(|row| marks(row)).collect()
}

/// An empty column at either side is a margin, and not a blank in every row.
fn trim_margins(rows: &mut [Vec<&str>]) {
    let is_empty = |cell: &&&str| cell.is_empty();
    let right = rows.iter().map(|row| row.iter().rev().take_while(is_empty).count()).min();
    rows.iter_mut().for_each(|row| row.truncate(row.len() - right.unwrap_or(0)));
    let left = rows.iter().map(|row| row.iter().take_while(is_empty).count()).min();
    rows.iter_mut().for_each(|row| _ = row.drain(..left.unwrap_or(0)));
}

/// What stands between a row's delimiters or, if it has none, between its spaces.
fn pieces(row: &str) -> Result<Vec<&str>, BoardError> {
    let inside = row.strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row);
    let pieces = match DELIMITERS.into_iter().find(|&delimiter| inside.contains(delimiter)) {
        Some(delimiter) => at_most(Size::MAX_CELLS, inside.split(delimiter).map(str::trim))?,
        None => at_most(Size::MAX_CELLS, inside.split_whitespace())?,
    };
    Ok(pieces.into_iter().map(unquoted).collect())
}

fn unquoted(piece: &str) -> &str {
    const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
    piece.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES)).map_or(piece, str::trim)
}

fn marks(words: &[&str]) -> Result<Vec<Mark>, BoardError> {
    words.iter().map(|word| mark(word)).collect()
}

fn is_gap(word: &str) -> bool {
    matches!(mark(word), Ok(Mark::Blank | Mark::Any))
}

fn mark(word: &str) -> Result<Mark, BoardError> {
    let fault = |fault: &str| Err(NotATile.error(format!("the label {} {fault}", quote(word))));
    match word {
        "" | "_" | "." | "0" | "0.0" | "＿" | "．" | "０" => Ok(Mark::Blank),
        _ if word.eq_ignore_ascii_case("null") => Ok(Mark::Blank),
        "?" | "？" => Ok(Mark::Any),
        _ if word.chars().nth(MAX_LABEL_CHARS).is_some() => {
            fault(&format!("is over {MAX_LABEL_CHARS} characters long"))
        }
        _ if word.contains(char::is_control) => fault("holds a control character"),
        // An accent may be a character of its own, and nobody can see whether it is.
        _ => Ok(Mark::Label(word.nfc().collect())),
    }
}

/// One of an array's values, as it would stand in a text.
fn word_of(item: &str) -> Result<Cow<'_, str>, BoardError> {
    match (json::string(item), json::whole_number(item)) {
        (Some(text), _) => Ok(text.trim().to_owned().into()),
        (_, Some(number)) => Ok(number.to_string().into()),
        _ if item.starts_with(['[', '{']) => {
            Err(NotATile.error(format!("{} is neither a word nor a number", quote(item))))
        }
        _ => Ok(item.into()),
    }
}

fn elements(array: &str) -> Result<Vec<&str>, BoardError> {
    json::elements(array, Size::MAX_CELLS).ok_or_else(lex::too_much)
}

fn at_most<T>(limit: usize, items: impl Iterator<Item = T>) -> Result<Vec<T>, BoardError> {
    let items = Vec::from_iter(items.take(limit + 1));
    if items.len() <= limit { Ok(items) } else { Err(lex::too_much()) }
}
