//! Finds the board in a text, below any title lines and size line.

use super::grid::{self, Grid};
use super::lex::{self, Token};
use super::rows::Rows;
use super::{Reader, Reading, too_many_cells};
use crate::puzzle::Cell;
use crate::puzzle::{Board, BoardError, Numbering, Size};

const MAX_TITLE_LINES: usize = 32;

pub(super) fn read(text: &str, reader: &Reader) -> Reading {
    read_plain(text, reader).map_or_else(|| read_any(text, reader), Ok)
}

/// A shortcut for the commonest form, a valid board of digits, `x` and spaces alone.
fn read_plain(text: &str, reader: &Reader) -> Option<(Board, Numbering)> {
    if !text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'x' | b' ')) {
        return None;
    }
    let mut words = Vec::with_capacity(16);
    words.extend(text.split_ascii_whitespace().take(Size::MAX_CELLS + 1));
    reader.check(&Grid::from_text(&[words]).ok()?).ok()
}

fn read_any(text: &str, reader: &Reader) -> Reading {
    let text = lex::to_ascii_forms(text);
    let tokens = lex::tokens(&text)?;
    let titles = titles(&tokens);
    let below = |count: usize| count.checked_sub(1).map_or(&tokens[..], |last| titles[last].below);
    let read_below = |count: usize| {
        let reading = read_sized(below(count), reader);
        let is_part_of_board = |title: &Title<'_, '_>| match &reading {
            Ok((board, _)) => could_extend(title, board.size()),
            Err(_) => is_mostly_tiles(&title.words),
        };
        match count.checked_sub(1).filter(|&last| is_part_of_board(&titles[last])) {
            // Keeping the line makes the error name the word that is wrong in it.
            Some(last) => read_sized(below(last), reader),
            None => reading,
        }
    };

    // Lines such as `A B C` below the last line of prose may be titles, or rows of a hex board.
    let is_prose = |title: &Title<'_, '_>| {
        title.words.iter().any(|word| is_stray(word) && !grid::is_compact(word))
    };
    let prose = titles.iter().rposition(is_prose).map_or(0, |last| last + 1);
    read_below(prose).or_else(|error| {
        if prose == titles.len() { Err(error) } else { read_below(titles.len()).map_err(|_| error) }
    })
}

/// A line that may be skipped.
struct Title<'t, 'a> {
    words: Vec<&'a str>,
    below: &'t [Token<'a>],
}

/// The leading lines that are not all cells, are not a size or a whole board, and are not the last.
fn titles<'t, 'a>(mut tokens: &'t [Token<'a>]) -> Vec<Title<'t, 'a>> {
    let next = || {
        let (words, below) = first_line(tokens);
        tokens = below;
        let is_title = !below.is_empty()
            && words.iter().any(|word| is_stray(word))
            && size_line(&words).is_none()
            && !holds_a_board(&words);
        is_title.then_some(Title { words, below })
    };
    std::iter::from_fn(next).take(MAX_TITLE_LINES).collect()
}

fn is_stray(word: &str) -> bool {
    grid::cell(word).is_none()
}

/// True of `Start: 23415x768`. Skipping that would solve whichever board comes below it.
fn holds_a_board(line: &[&str]) -> bool {
    let has_digit = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    let is_tiles = |word: &&str| !is_stray(word) || (grid::is_compact(word) && has_digit(word));
    let Ok(Grid { cells, .. }) =
        Grid::from_text(&[line.iter().copied().filter(is_tiles).collect()])
    else {
        return false;
    };
    let count = cells.len() as i32;
    let is_too_high = |cell: &Cell| matches!(cell, Cell::Number(number) if *number > count);
    count >= 4
        && !cells.iter().any(is_too_high)
        && (1..count - 1).all(|tile| cells.contains(&Cell::Number(tile)))
}

/// Whether the line is, but for one word or character, the tiles that one more row would add to the
/// board below. Then it is that row, with a typo or a label, and not to be skipped.
fn could_extend(title: &Title<'_, '_>, size: Size) -> bool {
    let tiles: Vec<_> = match (&title.words[..], &first_line(title.below).0[..]) {
        ([.., run], [next]) if run.len() == next.len() && run.len() > 1 => {
            run.chars().map(|c| c.to_digit(16).map(|tile| tile as usize)).collect()
        }
        (words, _) => words.iter().map(|word| number(word)).collect(),
    };
    let new_tiles = size.cells()..=size.cells() + tiles.len();
    let new = tiles.iter().flatten().filter(|tile| new_tiles.contains(tile)).count();
    new + 1 >= size.cols().max(tiles.len())
}

fn is_mostly_tiles(line: &[&str]) -> bool {
    match line {
        [word] => 2 * word.bytes().filter(u8::is_ascii_digit).count() > word.len(),
        _ => 2 * line.iter().filter(|word| !is_stray(word)).count() > line.len(),
    }
}

fn number(word: &str) -> Option<usize> {
    match grid::cell(word)? {
        Cell::Number(number) => number.try_into().ok(),
        Cell::Mark => None,
    }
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
        // A line as wide as the next is as likely a row, and then the first fault stands.
        _ if first_width(tokens) == first_width(below) => Err(error),
        Ok(grid) => Err(BoardError::new(format!(
            "the first line gives the size {size}, but what follows is {}",
            grid.size.map_or_else(|| format!("{} cells", grid.cells.len()), |own| own.to_string())
        ))),
        Err(error) => Err(error),
    }
}

fn grid_of(tokens: &[Token<'_>], reader: &Reader) -> Result<Grid, BoardError> {
    let words = tokens.iter().filter_map(Token::word).count();
    if words > Size::MAX_CELLS {
        return Err(too_many_cells());
    }
    if words == 0 {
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

/// The cells in the first line, counting the empty ones of a CSV row.
fn first_width(tokens: &[Token<'_>]) -> usize {
    let (words, below) = first_line(tokens);
    let line = &tokens[..tokens.len() - below.len()];
    words.len().max(1 + line.iter().filter(|token| matches!(token, Token::Delimiter(_))).count())
}

/// Reads `3`, `3 4`, `3x4` or `3 x 4`.
fn size_line(words: &[&str]) -> Option<Size> {
    let (rows, cols) = match *words {
        [word] => word.split_once(['x', 'X', '*']).unwrap_or((word, word)),
        [rows, cols] | [rows, "x" | "X" | "*", cols] => (rows, cols),
        _ => return None,
    };
    Size::new(number(rows)?, number(cols)?).ok()
}

#[cfg(test)]
mod tests {
    use super::super::Hints;
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_the_whole_reader() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..20_000 {
            let mut words: Vec<_> = (1..rng.usize(4..=10)).map(|tile| tile.to_string()).collect();
            words.push(rng.choice(["0", "x", "0x", "00", "2x2", "3"]).unwrap().into());
            rng.shuffle(&mut words);
            let gaps = rng.choice([[" ", " ", "  "], ["", "", ""], ["", "", " "]]).unwrap();
            let text: String = words.iter().flat_map(|word| [word, gaps[rng.usize(..3)]]).collect();
            let hints = Hints { rows: rng.bool().then_some(2), ..Hints::default() };
            let reader = Reader { hints, numbering: None };
            if let Some((board, _)) = read_plain(&text, &reader) {
                assert_eq!(read_any(&text, &reader).unwrap().0, board, "{text:?}");
                taken += 1;
            }
        }
        assert!(taken > 1000, "{taken}");
    }
}
