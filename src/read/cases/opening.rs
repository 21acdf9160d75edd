//! What the first lines of a file of cases say: how many there are, and of what size.

use std::collections::HashSet;

use super::feed::Ahead;
use super::line::Line;
use crate::puzzle::BoardErrorKind::{ExtraNumbers, TooManyBoards};
use crate::puzzle::{BoardError, Remedy, Size};
use crate::read::grid::{Declared, Grid, Known};
use crate::read::{lines, word};

/// Takes off any titles, and the first number if it counts the cases.
pub(super) fn take_count(ahead: &mut Ahead<'_>, declared: Declared) -> Option<usize> {
    const MAX_DIGITS: usize = 8;
    let first = ahead.peek(1, has_cells).pop()?;
    ahead.lines.retain(|line| !line.is_bare_prose || line.number > first.number);
    let words = first.words();
    let count: usize = words[0].parse().ok().filter(|_| words[0].len() <= MAX_DIGITS)?;
    let is_count = match (words.len(), given_size(declared)) {
        (1, size) => {
            let next = ahead.peek(2, has_cells).into_iter().nth(1);
            match (next.as_ref().map(Line::words).as_deref(), size) {
                (None, _) => words[0].len() < 4,
                (Some([run]), _) if is_run_like(run, words[0], size) => {
                    !are_both_runs(words[0], run)
                }
                (_, Some(size)) => count >= size.cells() || is_cell_too_many(ahead, size, declared),
                (_, None) => true,
            }
        }
        (width, Some(size)) => width > size.cells() && is_cell_too_many(ahead, size, declared),
        (_, None) => false,
    };
    let line = ahead.lines.iter_mut().find(|line| has_cells(line)).filter(|_| is_count)?;
    *line = line.without_first_word();
    Some(count)
}

fn is_run_like(word: &str, first: &str, size: Option<Size>) -> bool {
    let is_column = word.len() == 2 && size.is_some_and(|size| size.cells() > 10);
    // A long one may lack a cell.
    word.len() > 1 && (word.len() == first.len() || first.len() > 6) && !is_column
}

/// Two boards, give or take a typo, or else two rows, which share no tile.
fn are_both_runs(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(word::characters);
    let is_board = first.len() >= 4 && distinct(&first) + 1 >= first.len();
    is_board || distinct(&[&first[..], &second].concat()) == 2 * first.len()
}

/// Where cells may be spread in any way, the first number is a count if the boards start after it.
fn is_cell_too_many(ahead: &mut Ahead<'_>, size: Size, declared: Declared) -> bool {
    // Reading on would hold up the answer to a board that is laid out as usual.
    ahead.peek(2, has_cells);
    let is_alone =
        ahead.lines.iter().find(|line| has_cells(line)).is_some_and(|it| it.words().len() == 1);
    if is_alone && usual_width(ahead, size).is_some() {
        return true;
    }
    let lines = ahead.peek(usize::MAX, has_cells);
    let cells: Vec<_> = lines.iter().flat_map(|line| line.cells(Some(size))).collect();
    let is_board = |cells: &&[&str]| {
        Grid::flat(cells.to_vec())
            .fit(Known::start(declared), &[])
            .is_ok_and(|fit| fit.board.is_ok())
    };
    let [with, without] =
        [0, 1].map(|skipped| cells[skipped..].chunks(size.cells()).filter(is_board).count());
    without > with || (without == with && cells.len() % size.cells() == 1)
}

/// The size of the boards, whose first line is a whole one or one row. `None` if there are none.
pub(super) fn size(ahead: &mut Ahead<'_>, declared: Declared) -> Result<Option<Size>, BoardError> {
    let Some(first) = ahead.peek(1, Line::has_numbers).pop() else {
        return Ok(given_size(declared));
    };
    let whole = |line: &Line| line.size(declared);
    // A 4x4 may start with a row that is a 2x2. For a 9x9, that is too rare to wait and see.
    let is_plain = given_size(declared).or(whole(&first).ok()).is_some_and(|size| size.cells() > 4);
    let lines = if is_plain {
        ahead.peek_ready(2, Line::has_numbers)
    } else {
        ahead.peek(2, Line::has_numbers)
    };
    let second = lines.into_iter().nth(1);

    if second.as_ref().is_some_and(|second| lines::heads_index(&first.text, &second.text)) {
        let message = "the table has a row and a column of index numbers; save it without them";
        return Err(ExtraNumbers.error(message));
    }
    if let Some(size) = given_size(declared) {
        return Ok(Some(size));
    }
    let row = first.cells(None);
    let next_width = second.as_ref().map_or(0, |line| line.cells(None).len());
    // `3 4` above rows of two would be a row itself.
    let fits =
        |size: &Size| next_width == size.cells() || (next_width == size.cols() && next_width > 2);
    if let Some(size) = word::size(&first.words()).filter(fits) {
        ahead.lines.retain(|line| line.number != first.number);
        return Ok(Some(size));
    }
    let holds_run = row.iter().any(|cell| cell.len() > 8);
    let size = if let Some(width) =
        second.as_ref().filter(|_| !holds_run).and_then(|it| shared_width(&row, &it.cells(None)))
    {
        let cols = declared.cols.unwrap_or(width);
        Size::new(declared.rows.unwrap_or(cols), cols)
            .map_err(|it| it.with_remedy(Remedy::GiveSize))
    } else {
        // The first case may be a bad one.
        whole(&first)
            .or_else(|error| {
                let by_second = second.as_ref().and_then(|second| whole(second).ok());
                by_second.or(Known::start(declared).size_of_list(row.len(), &[]).ok()).ok_or(error)
            })
            .map_err(
                |it| if it.kind() == TooManyBoards { it.with_remedy(Remedy::GiveSize) } else { it },
            )
    };
    size.map(Some)
        .map_err(|error| error.reworded(|it| format!("line {} gives no size: {it}", first.number)))
}

/// The width of two lines that are rows of one board, since they have few cells in common.
fn shared_width(first: &[&str], second: &[&str]) -> Option<usize> {
    // An empty cell at its edge makes a row seem short.
    let (narrow, wide) = (first.len().min(second.len()), first.len().max(second.len()));
    let shared = first.len() + second.len() - distinct(&[first, second].concat());
    (wide - narrow <= 1 && 2 * shared < wide).then_some(wide)
}

/// The cells on most of the first lines, if that is a whole board or one row.
pub(super) fn usual_width(ahead: &mut Ahead<'_>, size: Size) -> Option<usize> {
    const SAMPLE: usize = 12;
    let lines = ahead.peek_ready(SAMPLE, Line::has_numbers);
    let is_usual = |&width: &usize| {
        2 * lines.iter().filter(|line| line.cells(Some(size)).len() == width).count() >= lines.len()
    };
    [size.cells(), size.cols()].into_iter().find(is_usual)
}

fn given_size(declared: Declared) -> Option<Size> {
    Size::new(declared.rows?, declared.cols?).ok()
}

fn has_cells(line: &Line) -> bool {
    !line.is_title()
}

fn distinct(cells: &[&str]) -> usize {
    cells.iter().collect::<HashSet<_>>().len()
}
