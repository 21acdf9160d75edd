//! Finds the board in a text, below any title lines and size line.

use super::grid::{self, Grid};
use super::lex::{self, Token};
use super::rows::Rows;
use super::{Reader, Reading};
use crate::puzzle::numbering::Cell;
use crate::puzzle::{BoardError, Size};

const MAX_TITLE_LINES: usize = 32;

pub(super) fn read(text: &str, reader: &Reader) -> Reading {
    let text = lex::to_ascii_forms(text);
    let tokens = lex::tokens(&text)?;
    let mut rest = &tokens[..];
    let mut reading = read_sized(rest, reader);
    for _ in 0..MAX_TITLE_LINES {
        if reading.is_ok() {
            break;
        }
        let (title, below) = first_line(rest);
        if !is_title(&title, &first_line(below).0) {
            break;
        }
        // Words such as `A B C` may be hex after all, so their fault stays the one to report.
        let is_prose = title.iter().any(|word| !grid::is_compact(word));
        let retry = read_sized(below, reader);
        if retry.as_ref().is_ok_and(|(board, _)| could_extend(&title, board.size())) {
            break;
        }
        if retry.is_ok() || is_prose {
            reading = retry;
        }
        rest = below;
    }
    reading
}

/// Reads the tokens as a board or, failing that, as a size line and a board.
fn read_sized(tokens: &[Token<'_>], reader: &Reader) -> Reading {
    let error = match grid_of(tokens, reader).and_then(|grid| reader.check(&grid)) {
        Ok(reading) => return Ok(reading),
        Err(error) => error,
    };
    let (line, below) = first_line(tokens);
    let (Some(size), false) = (size_line(&line), below.is_empty()) else { return Err(error) };
    match grid_of(below, reader) {
        Ok(grid) if grid.cells.len() == size.cells() && grid.size.is_none_or(|own| own == size) => {
            reader.check(&Grid { size: Some(size), ..grid })
        }
        // Two numbers above rows of two are as likely a row, and then the first fault stands.
        _ if line.len() == first_line(below).0.len() => Err(error),
        Ok(grid) => Err(BoardError::new(format!(
            "the first line gives the size {size}, but what follows is {}",
            grid.size.map_or_else(|| format!("{} cells", grid.cells.len()), |own| own.to_string())
        ))),
        Err(error) => Err(error),
    }
}

fn grid_of(tokens: &[Token<'_>], reader: &Reader) -> Result<Grid, BoardError> {
    if !tokens.iter().any(|token| token.word().is_some()) {
        return Err(BoardError::new("there are no tiles; a board looks like `1 2 3/4 5 6/7 8 0`"));
    }
    let rows = Rows::new(tokens);
    let grid = Grid::from_text(&rows.words(false))?;
    let numbering = reader.numbering(&grid);
    if rows.is_flat() && !grid.cells.iter().any(|&cell| numbering.is_blank(cell)) {
        return Grid::from_text(&rows.words(true));
    }
    Ok(grid)
}

/// The words of the first line that has any, and the tokens of the lines below it.
fn first_line<'t, 'a>(tokens: &'t [Token<'a>]) -> (Vec<&'a str>, &'t [Token<'a>]) {
    let mut taken = 0;
    for line in tokens.split_inclusive(|token| *token == Token::LineEnd) {
        taken += line.len();
        let words: Vec<_> =
            line.iter().filter_map(Token::word).filter(|word| !word.is_empty()).collect();
        if !words.is_empty() {
            return (words, &tokens[taken..]);
        }
    }
    (Vec::new(), &[])
}

/// Reads `3`, `3 4`, `3x4` or `3 x 4`.
fn size_line(words: &[&str]) -> Option<Size> {
    let side = |word: &str| match grid::cell(word)? {
        Cell::Number(number) => usize::try_from(number).ok(),
        Cell::Mark => None,
    };
    let (rows, cols) = match *words {
        [word] => word.split_once(['x', 'X', '*']).unwrap_or((word, word)),
        [rows, cols] | [rows, "x" | "X" | "*", cols] => (rows, cols),
        _ => return None,
    };
    Size::new(side(rows)?, side(cols)?).ok()
}

/// Whether `line` holds all but one of the tiles that one more row would add to a board. Then it is
/// that row, with a typo, and skipping it would solve a smaller board than was meant.
fn could_extend(line: &[&str], size: Size) -> bool {
    let new_tiles = size.cells() as i32..=(size.cells() + size.cols()) as i32;
    let is_new =
        |word: &&&str| matches!(grid::cell(word), Some(Cell::Number(n)) if new_tiles.contains(&n));
    line.iter().filter(is_new).count() + 1 >= size.cols()
}

/// Whether `line` looks more like a title than like a first row with a typo.
fn is_title(line: &[&str], next_line: &[&str]) -> bool {
    let strays: Vec<_> = line.iter().filter(|word| grid::cell(word).is_none()).collect();
    let is_mistyped_row = match (line, next_line) {
        ([word], [next]) if word.len() == next.len() || !word.contains(char::is_alphabetic) => {
            word.contains(|c: char| c.is_ascii_digit()) && grid::is_compact(next)
        }
        _ if line.len() != next_line.len() => false,
        // `6 7 8o` and `6 o` are rows, but `Level 6` is a title.
        _ => {
            let is_word = |stray: &&&str| stray.chars().filter(|c| c.is_alphabetic()).count() > 2;
            let cells = line.len() - strays.len();
            cells > strays.len() || (cells > 0 && !strays.iter().any(is_word))
        }
    };
    !next_line.is_empty() && !strays.is_empty() && !is_mistyped_row && size_line(line).is_none()
}
