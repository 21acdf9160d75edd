//! Whether the lines that are left out could be more of the board, or another one, with a typo.

use std::collections::HashSet;
use std::ops::Range;

use super::piece::{Class, Piece};
use crate::read::grid::Fit;
use crate::read::word;

/// What is left out of one line.
pub(super) struct Leftover<'a> {
    line: &'a str,
    /// The words that may be cells, with runs spread out.
    cells: Vec<&'a str>,
    /// A sentence is more than one typo away from a row.
    is_prose: bool,
    /// A comment may hold whole boards. It is in doubt only if its `#` could be the typo.
    is_comment: bool,
}

impl<'a> Leftover<'a> {
    pub fn new(pieces: &[&Piece<'a>], fit: &Fit) -> Self {
        let is_comment = pieces.iter().all(|piece| piece.class == Class::Comment);
        let has_cells = pieces.iter().any(|piece| piece.class == Class::Cells);
        let words = pieces.iter().flat_map(|piece| match piece.class {
            Class::Comment if is_comment && piece.has_prose() => &[],
            // A number names something in `Case 4:` and in `b[3][3] =`, but not in `Start 6: 7 8`.
            Class::Label if piece.has_brackets() || !word::has_digit(piece.text()) => &[],
            Class::Label if !has_cells && piece.is_numbered_name() => &[],
            _ => piece.cells(),
        });
        let mut cells: Vec<_> = words.copied().filter(|word| !word::is_prose(word)).collect();
        let is_long = cells.iter().all(|cell| cell.len() > 2)
            && cells.concat().len() + 1 >= fit.size.cells().min(9);
        if ((fit.has_runs && !fit.is_flat) || is_long)
            && cells.len() <= word::MAX_RUN_CELLS / 2
            && fit.size.cells() <= word::MAX_RUN_CELLS
            && word::are_runs(&cells, fit.size.cells() + fit.size.cols())
        {
            cells = cells.into_iter().flat_map(word::characters).collect();
        }
        let is_prose = |it: &&Piece<'_>| it.class == Class::Prose && word::has_digit(it.text());
        Self { line: pieces[0].line, cells, is_prose: pieces.iter().any(is_prose), is_comment }
    }

    fn tiles(&self) -> impl Iterator<Item = i32> {
        self.cells.iter().filter_map(|cell| word::number(cell).or_else(|| word::hex_digit(cell)))
    }

    /// Whether it holds 1, 2, 3 and so on, each once.
    fn is_board(&self) -> bool {
        let mut tiles: Vec<_> = self.tiles().filter(|&tile| tile > 0).collect();
        tiles.sort_unstable();
        self.cells.len() >= 4 && tiles.len() >= 3 && tiles.iter().zip(1..).all(|(&it, n)| it == n)
    }

    /// Whether it has `width` cells, which are not all names, and no number above `highest`.
    fn is_shaped_like_row(&self, width: usize, highest: i32) -> bool {
        let is_name = |cell: &&str| {
            cell.starts_with(char::is_alphabetic)
                && word::cell(cell).is_none()
                && !word::is_placeholder(cell)
        };
        let numbers = || self.cells.iter().filter_map(|cell| word::number(cell));
        self.cells.len() == width
            && !(self.is_prose || self.is_comment)
            && (numbers().next().is_some() || !self.cells.iter().any(is_name))
            && numbers().all(|number| number <= highest)
    }
}

/// A line that is a board of any size, or one of some lines that hold most of this board's tiles.
pub(super) fn could_be_board<'a>(lines: &[Leftover<'a>], fit: &Fit) -> Option<&'a str> {
    let lines: Vec<_> = lines.iter().filter(|line| !line.is_comment).collect();
    let tiles = numbers(fit, 1..fit.size.cells());
    // Two titles may well hold a 1 and a 2, which is most of a 2x2.
    let cells =
        |line: &&Leftover<'_>| line.cells.len() + usize::from(line.line.contains([',', '|']));
    let is_enough = tiles.len() > 3 || lines.iter().map(cells).sum::<usize>() >= 3;
    let board = lines.iter().find(|line| line.is_board()).map(|line| line.line);
    board.or_else(|| resembling(&lines, &tiles, tiles.len() / 3).filter(|_| is_enough))
}

/// A line with the tiles that one more row would bring, or one that is shaped like a row.
pub(super) fn could_be_row<'a>(lines: &[Leftover<'a>], fit: &Fit) -> Option<&'a str> {
    let cells = fit.size.cells();
    // A flat list may itself be one of two rows.
    let widths = [Some(fit.size.cols()), fit.is_flat.then_some(cells)];
    widths.into_iter().flatten().find_map(|width| {
        let wide: Vec<_> = lines.iter().filter(|line| line.cells.len() + 2 >= width).collect();
        let tiles = numbers(fit, cells..cells + width);
        let highest = (cells + wide.len() * width) as i32;
        wide.iter().find_map(|&line| {
            let is_shaped = line.is_shaped_like_row(width, highest);
            resembling(&[line], &tiles, 1).or(is_shaped.then_some(line.line))
        })
    })
}

fn numbers(fit: &Fit, tiles: Range<usize>) -> Vec<i32> {
    tiles.map(|tile| fit.numbering.number(tile as u16)).collect()
}

/// One of `lines`, if between them they lack at most `slack` of `tiles`; or if they have all of
/// their digits, as when a separator is mistyped.
fn resembling<'a>(lines: &[&Leftover<'a>], tiles: &[i32], slack: usize) -> Option<&'a str> {
    let wanted: HashSet<_> = tiles.iter().copied().collect();
    let held = |line: &Leftover<'_>| {
        let held: HashSet<_> = line.tiles().filter(|tile| wanted.contains(tile)).collect();
        if line.is_prose && held.len() < tiles.len().max(3) { HashSet::new() } else { held }
    };
    let all_held: HashSet<_> = lines.iter().flat_map(|line| held(line)).collect();

    let found = digits(lines.iter().flat_map(|it| &it.cells));
    let needed = digits(tiles.iter().map(i32::to_string));
    let extra: Option<usize> = found.iter().zip(needed).map(|(a, b)| a.checked_sub(b)).sum();

    let line = lines.iter().rev().max_by_key(|line| (held(line).len(), line.cells.len()))?;
    (all_held.len() + slack >= tiles.len() || extra.is_some_and(|extra| extra <= 1))
        .then_some(line.line)
}

/// How often each digit from 1 to 9 stands in the words. Zeros may be padding.
fn digits(words: impl Iterator<Item = impl AsRef<str>>) -> [usize; 9] {
    let mut counts = [0; 9];
    for word in words {
        for digit in word.as_ref().bytes().filter(|byte| (b'1'..=b'9').contains(byte)) {
            counts[usize::from(digit - b'1')] += 1;
        }
    }
    counts
}
