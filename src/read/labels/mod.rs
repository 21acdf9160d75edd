//! Parses boards whose cells are labels.
//!
//! Any word can be a label, so unlike the parser for numbers, this parser cannot locate a board
//! within other text. It skips only the lines that [`blocks`] knows are not rows.

pub(super) mod blocks;
mod cells;
#[cfg(test)]
mod tests;

use self::blocks::Block;
use super::grid::too_many_boards;
use super::{Declared, ParsedBoards, Result, Source, caption, entry};
use crate::puzzle::BoardErrorKind::NoBoard;
use crate::puzzle::{BoardError, LabelledBoard, Numbering, Puzzle, Size};

pub(super) const MAX_LABEL_CHARS: usize = 64;
const SPLIT_BY_EMPTY_LINE: &str =
    "an empty line splits the rows, and the parts are not whole boards";

/// Reads a start, and its goal if the text holds that too.
pub(crate) fn labelled_boards(
    source: Source<'_>,
    declared: Declared,
) -> Result<ParsedBoards<LabelledBoard>> {
    let labelled_boards = boards_allowing_wildcards(source, declared)?;
    labelled_boards.start.check_as_start().map(|()| labelled_boards)
}

pub(crate) fn goal(source: Source<'_>, size: Size) -> Result<ParsedBoards<LabelledBoard>> {
    boards_allowing_wildcards(source, Declared::default().with_size(size))?.only_one()
}

impl Puzzle {
    /// Parses a puzzle whose cells are labels. A label is a word or a number, or a single character
    /// if nothing separates the cells. The blank is `_`, `.`, `0` or `null`. Tiles with equal
    /// labels are interchangeable. A `?` in the goal accepts any tile, and also the blank if the
    /// goal has no blank cell.
    ///
    /// The goal may also be the name of a [`Goal`](crate::Goal), which arranges the labels in
    /// sorted order. The start's tiles are numbered from 1 in reading order.
    ///
    /// ```
    /// use slidesolve::{Options, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::parse_labelled("RATE/YOUR/MIND/PLA_", "RATE/YOUR/MIND/PAL_")?;
    /// let solution = Solver::new().solve(&puzzle, &Options::default())?;
    /// assert_eq!(solution.moves().len(), 26);
    ///
    /// let end = puzzle.start().after(solution.moves()).unwrap();
    /// let letters: String = end.tiles().iter().filter_map(|&tile| puzzle.label(tile)).collect();
    /// assert_eq!(letters, "RATEYOURMINDPAL");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If either text is not a valid labelled board, or if the goal needs a tile that the start
    /// lacks.
    pub fn parse_labelled(start: &str, goal: &str) -> Result<Self, BoardError> {
        let start = labelled_boards(Source::Text(start), Declared::default())?.only_one()?.start;
        let goal = match goal.trim().parse() {
            Ok(named) => start.sorted(named),
            Err(_) => self::goal(Source::Text(goal), start.size)?.start,
        };
        Self::labelled(&start, &goal)
    }
}

/// Like [`labelled_boards`], but the first board may contain `?`.
pub(crate) fn boards_allowing_wildcards(
    source: Source<'_>,
    declared: Declared,
) -> Result<ParsedBoards<LabelledBoard>> {
    let mut ignored = Vec::new();
    let blocks = blocks::split(&entry::unquoted(source)?, &mut ignored)?;
    let single =
        |start| ParsedBoards { ignored, ..ParsedBoards::single(start, Numbering::default()) };
    let [first, second] = match &blocks[..] {
        [] => return Err(NoBoard.error("there are no cells here")),
        [only] => return labelled_board(&only.rows, declared).map(single),
        [first, second, ..] => [first, second],
    };
    let read_block = |block: &Block, declared, which: &str| {
        let labelled_board = labelled_board(&block.rows, declared);
        labelled_board.and_then(|board| board.check_as_goal().map(|()| board)).map_err(|error| {
            error.map_message(|message| {
                match first.rows.lines().count() == second.rows.lines().count() {
                    false if second.caption.is_none() => SPLIT_BY_EMPTY_LINE.into(),
                    _ => format!("in the {which} of two blocks of rows, {message}"),
                }
            })
        })
    };
    let first_board = read_block(first, declared, "first")?;
    let second_board = read_block(second, declared.with_size(first_board.size), "second")?;
    if blocks.len() > 2 {
        return Err(too_many_boards(blocks.len()));
    }
    let captions = [first, second].map(|block| block.caption.as_ref());
    let is_goal_first = caption::is_goal_first(
        captions,
        [&first_board, &second_board].map(LabelledBoard::is_named_goal),
    )?;
    Ok(single(first_board).with_second(second_board, is_goal_first))
}

/// The word in each cell of one board, which must have the declared size.
pub(super) fn words(text: &str, declared: Declared) -> Result<Vec<String>> {
    let rows = cells::of_board(text, declared)?;
    size_of_rows(&rows, declared).map(|_| rows.concat())
}

fn size_of_rows(rows: &cells::Rows, declared: Declared) -> Result<Size> {
    match &rows[..] {
        [list] => declared.size_of_list(list.len(), &[]),
        _ => declared.size_of_widths(&Vec::from_iter(rows.iter().map(Vec::len)), "_"),
    }
}

fn labelled_board(text: &str, declared: Declared) -> Result<LabelledBoard> {
    let labelled_board = |rows: cells::Rows| {
        let cells = rows.iter().flatten().map(|word| cells::label_cell(word));
        Ok(LabelledBoard {
            cells: cells.collect::<Result<_>>()?,
            size: size_of_rows(&rows, declared)?,
        })
    };
    let as_written = cells::of_board(text, declared).and_then(labelled_board);
    let lacks_blank =
        !as_written.as_ref().is_ok_and(|labelled_board| labelled_board.check_as_goal().is_ok());
    let with_space = || labelled_board(cells::with_space_as_blank(text)?).ok();
    lacks_blank.then(with_space).flatten().map_or(as_written, Ok)
}
