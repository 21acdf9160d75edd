//! Parses a numbered goal in which `?` stands for any of the tiles that the goal does not mention.
//!
//! The parser for numbers locates a board by its tiles, and most of those may be missing here. The
//! parser for [`labels`] therefore splits the text into cells.

use super::labels::{self, blocks};
use super::{
    Declared, ParsedBoards, Result, Source, WordGrid, caption, entry, lex, record_ignored, word,
};
use crate::puzzle::BoardErrorKind::NotATile;
use crate::puzzle::{Board, BoardError, Numbering, Puzzle, RawCell, Size, quote};

/// Whether the text has a `?` that could be a cell, because it does not end a word of prose.
pub(super) fn has_wildcard(text: &str) -> bool {
    let ends_in_prose = |before: &str| {
        word::is_prose(before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default())
    };
    text.rsplit(['?', '？']).skip(1).any(|before| !ends_in_prose(before))
}

impl Puzzle {
    /// Pairs a start with a goal that is parsed from text. A `?` in the goal accepts any tile, and
    /// also the blank if the goal has no blank cell. The tiles keep their numbers.
    ///
    /// ```
    /// use slidesolve::{Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::parse_goal("4 1 3/7 2 5/0 8 6".parse()?, "1 2 3/? ? ?/? ? ?")?;
    /// let solution = Solver::new().solve(&puzzle, &Options::default())?;
    /// let end = puzzle.start().after(solution.moves()).unwrap();
    /// assert_eq!(end.to_string(), "1 2 3/4 0 5/7 8 6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is not a board of the start's size.
    pub fn parse_goal(start: Board, goal: &str) -> Result<Self, BoardError> {
        let goal = entry::goal(Source::Text(goal), start.size(), Numbering::default())?;
        Ok(Self::new(start, goal.start)?.with_wildcards(&goal.wildcards))
    }
}

/// Returns `None` unless the text is one board with a wildcard.
pub(super) fn read(
    source: Source<'_>,
    size: Size,
    numbering: Numbering,
) -> Option<Result<ParsedBoards>> {
    let ([goal], ignored) = split(source)?;
    let goal = has_wildcard(&goal.rows).then(|| read_rows(&goal.rows, size, numbering))?;
    Some(goal.map(|goal| ParsedBoards { ignored, ..goal }))
}

/// Returns `None` unless the text is a start, and a goal with a wildcard.
pub(super) fn read_pair(source: Source<'_>, declared: Declared) -> Option<Result<ParsedBoards>> {
    let ([first, second], mut ignored) = split(source)?;
    let captions = [&first, &second].map(|block| block.caption.as_ref());
    let is_goal_first = caption::is_goal_first(captions, [false; 2]).ok()?;
    let (start, goal) = if is_goal_first { (second, first) } else { (first, second) };
    let start = entry::board(Source::Text(&start.rows), declared).ok()?;
    start.ignored.iter().for_each(|line| record_ignored(&mut ignored, line));
    let read_goal = || read_rows(&goal.rows, start.start.size(), start.numbering);
    let goal = has_wildcard(&goal.rows).then(read_goal)?;
    Some(goal.map(|ParsedBoards { start: goal, wildcards, .. }| ParsedBoards {
        goal: Some(goal),
        wildcards,
        is_goal_first,
        ignored,
        ..start
    }))
}

/// Splits a text into `N` blocks of rows, and also returns the lines that it skipped.
fn split<const N: usize>(source: Source<'_>) -> Option<([blocks::Block; N], Vec<String>)> {
    let text = source.has_wildcard().then(|| entry::unquoted(source))?.ok()?;
    let mut ignored = Vec::new();
    Some((blocks::split(&text, &mut ignored).ok()?.try_into().ok()?, ignored))
}

fn read_rows(rows: &str, size: Size, numbering: Numbering) -> Result<ParsedBoards> {
    let words = labels::words(&lex::to_ascii_forms(rows), Declared::of_goal(size, numbering))?;
    let grid = WordGrid::flat(words.iter().map(String::as_str).collect());
    let (mut cells, others) = grid.cells();
    if let Some(word) = others.into_iter().find(|&word| word != "?") {
        let advice = "use whole numbers, 0 or x for the blank, and `?` for any tile";
        return Err(NotATile.error(format!("{} is not a tile: {advice}", quote(word))));
    }
    let wildcards = Vec::from_iter((0..words.len()).filter(|&cell| words[cell] == "?"));
    let given = cells.iter().zip(&words).filter(|(_, word)| *word != "?").map(|(&cell, _)| cell);
    let given = Vec::from_iter(given);
    numbering.check_partial(size, &given)?;
    for (&cell, tile) in wildcards.iter().zip(numbering.missing(size, &given)) {
        cells[cell] = RawCell::Number(numbering.number(tile));
    }
    Ok(ParsedBoards {
        wildcards,
        ..ParsedBoards::single(numbering.board(size, &cells)?, numbering)
    })
}
