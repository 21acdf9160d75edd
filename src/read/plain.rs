//! A shortcut for the commonest texts: a valid board of digits and `x`, with nothing around it.

use super::grid::Known;
use crate::puzzle::{Board, Cell, Numbering, Size};

/// `None` leaves the text to the whole reader, which would agree where this answers.
pub(super) fn read(text: &str, known: Known) -> Option<(Board, Numbering)> {
    let (cells, rows) = one_run(text.trim_ascii()).or_else(|| separated(text))?;
    let size = if rows <= 1 || rows == cells.len() {
        known.size_of_list(cells.len(), &[])
    } else {
        known.size_of_rows(rows, cells.len() / rows)
    };
    let numbering = known.numbering(&cells);
    Some((numbering.board(size.ok()?, &cells).ok()?, numbering))
}

/// `234150768`
fn one_run(text: &str) -> Option<(Vec<Cell>, usize)> {
    if text.len() > 10 || text.starts_with("0x") || !text.bytes().all(is_cell_byte) {
        return None;
    }
    let cell =
        |byte: u8| if byte == b'x' { Cell::Mark } else { Cell::Number((byte - b'0').into()) };
    Some((text.bytes().map(cell).collect(), 1))
}

/// The cells, and the number of rows, which are equally long.
fn separated(text: &str) -> Option<(Vec<Cell>, usize)> {
    let mut cells = Vec::with_capacity(16);
    let (mut rows, mut width, mut last) = (0, 0, b'\n');
    let mut is_delimited = true;
    for byte in text.bytes().chain([b'\n']) {
        let count = cells.len();
        match byte {
            b'0'..=b'9' if is_cell_byte(last) => match cells.last_mut() {
                Some(Cell::Number(number @ ..1000)) => {
                    *number = 10 * *number + i32::from(byte - b'0')
                }
                _ => return None,
            },
            b'0'..=b'9' => cells.push(Cell::Number((byte - b'0').into())),
            b'x' if !is_cell_byte(last) => cells.push(Cell::Mark),
            b' ' => {}
            // A second delimiter would have an empty cell before it.
            b',' | b'\t' if !is_delimited => is_delimited = true,
            b'\n' | b'\r' | b'/' if count == rows * width => {}
            b'\n' | b'\r' | b'/' if rows == 0 => (rows, width) = (1, count),
            b'\n' | b'\r' | b'/' if count == (rows + 1) * width => rows += 1,
            _ => return None,
        }
        if cells.len() > Size::MAX_CELLS {
            return None;
        }
        is_delimited &= !is_cell_byte(byte);
        last = byte;
    }
    Some((cells, rows))
}

fn is_cell_byte(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'x'
}
