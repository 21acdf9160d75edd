//! What may stand beside the cells of a row: labels, an index, a line number or a size.

use super::rows::{Row, Rows};
use crate::puzzle::BoardErrorKind::ExtraNumbers;
use crate::puzzle::{BoardError, Size, quote};
use crate::read::grid::{Fit, Known};
use crate::read::{lex, word};

/// Reads the rows as they are or, if they are far from a board, without a margin.
pub(super) fn fit(rows: &Rows<'_>, known: Known, stated: &[Size]) -> Result<Fit, BoardError> {
    let fit = |rows: &Rows<'_>| rows.grid(known).fit(known, stated);
    fit(rows).or_else(|error| {
        let mut trimmed = [without_labels, without_index, without_spacers]
            .into_iter()
            .filter_map(|trim| trim(rows));
        match trimmed.find_map(|rows| fit(&rows).ok()) {
            Some(fit) => Ok(fit),
            None => {
                after_size(rows, known).or_else(|| after_number(rows, fit)).unwrap_or(Err(error))
            }
        }
    })
}

/// Takes so many words off the front of each row, unless that is none at all, or a whole row.
fn trim<'a>(rows: &Rows<'a>, count: impl Fn(usize, &Row<'a>) -> usize) -> Option<Rows<'a>> {
    let counts = || rows.0.iter().enumerate().map(|(index, row)| (count(index, row), row));
    if counts().all(|(count, _)| count == 0) || counts().any(|(n, row)| n >= row.words.len()) {
        return None;
    }
    let trimmed = |(count, row): (usize, &Row<'a>)| {
        let mut row = row.clone();
        row.words.drain(..count);
        row
    };
    Some(Rows(counts().map(trimmed).collect()))
}

fn after<'a>(rows: &Rows<'a>, words: usize) -> Option<Rows<'a>> {
    trim(rows, |index, _| if index == 0 { words } else { 0 })
}

/// `Start state 8 6 7`
fn without_labels<'a>(rows: &Rows<'a>) -> Option<Rows<'a>> {
    let is_markup = |word: &str| word.len() > 1 && word.bytes().all(|byte| b"*>.".contains(&byte));
    let is_label = |word: &&&str| word::is_prose(word) || is_markup(word);
    trim(rows, |_, row| row.words.iter().take_while(is_label).count())
}

/// The first column of a data frame, of a list with bullets, or of rows named `r1`, `r2`.
fn without_index<'a>(rows: &Rows<'a>) -> Option<Rows<'a>> {
    let rows = &without_labels(rows).unwrap_or_else(|| rows.clone());
    let index: Vec<_> = rows.0.iter().map(|row| row.words[0]).collect();
    let is_name = |word: &&str| word::tile(word).is_none();
    let is_name = |word: &&str| is_name(word) && word.len() < 3;
    (word::counts_up(&index) || index.iter().all(is_name)).then(|| trim(rows, |_, _| 1))?
}

/// A spreadsheet's empty columns.
fn without_spacers<'a>(rows: &Rows<'a>) -> Option<Rows<'a>> {
    let is_empty = |at: usize| rows.0.iter().all(|row| row.words.get(at) == Some(&""));
    let spacers: Vec<_> = (0..rows.0.first()?.words.len()).map(is_empty).collect();
    (rows.0.len() > 1 && spacers.contains(&true)).then(|| {
        let mut rows = rows.clone();
        for row in &mut rows.0 {
            let mut is_spacer = spacers.iter();
            row.words.retain(|_| is_spacer.next() != Some(&true));
        }
        rows
    })
}

/// `3,3,041853276` and `3x4 1 2 ...`. Of two bare numbers, some programs put the width first.
fn after_size(rows: &Rows<'_>, known: Known) -> Option<Result<Fit, BoardError>> {
    let [list] = &rows.0[..] else { return None };
    let lead = list.words.get(..if word::number(list.words[0]).is_some() { 2 } else { 1 })?;
    let size = word::size(lead)?;
    let fit = after(rows, lead.len())?.grid(known).fit(known, &[size]).ok()?;
    if fit.size == size && (lead.len() == 1 || size.rows() == size.cols()) {
        return Some(Ok(fit));
    }
    (fit.size.cells() == size.cells()).then(|| {
        Err(ExtraNumbers.error(format!(
            "{} could be the size, with the height or the width first; \
             put it on a line of its own, height first",
            quote(&lead.join(" "))
        )))
    })
}

/// `12. 8 6 7 ...`. A number that is neither set apart nor too high could be a tile typed twice.
fn after_number(
    rows: &Rows<'_>,
    fit: impl Fn(&Rows<'_>) -> Result<Fit, BoardError>,
) -> Option<Result<Fit, BoardError>> {
    let first = rows.0.first()?;
    let number = usize::try_from(word::number(first.words[0])?).ok()?;
    let rest = after(rows, 1)?;
    let is_no_run = |fit: &Fit| {
        let is_one_long_run = rest.0[0].words.len() == 1 && fit.size.cells() >= 9;
        !fit.has_runs || (is_one_long_run && first.words[0].len() + 2 < fit.size.cells())
    };
    let fit = fit(&rest).ok().filter(is_no_run)?;
    let has_point = |index: usize| first.words[index].ends_with('.');
    let is_set_apart = (has_point(0) && !has_point(1))
        || (lex::is_set_apart(first.line, &first.words, 1)
            && (first.words.len() > 3 || rows.0.len() == 1));
    let is_too_high = (fit.size.cells() + 1..100_000).contains(&number) && fit.is_flat;
    if is_set_apart || is_too_high {
        return Some(Ok(fit));
    }
    (fit.board.is_ok() && number < fit.size.cells() && rows.0.len() == 1).then(|| {
        Err(ExtraNumbers.error(format!(
            "there is a number too many for a {} board: the first, {number}, stands twice; \
             if it is a line number or the size, remove it or put `:` and a space after it",
            fit.size
        )))
    })
}
