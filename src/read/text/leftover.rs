//! Whether the lines that are left out could be more of the board, or another one, with a typo.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::piece::{Class, Piece};
use crate::read::grid::Fit;
use crate::read::word;

/// How close a line is to being nothing but cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// Cells, after any label.
    List,
    /// Cells of one character, or one long number.
    Run,
    /// A list with a word or a label inside it, which may be its one typo.
    Mixed,
    /// A sentence is more than one typo away from a row.
    Prose,
    /// A comment may hold whole boards. It is in doubt only if its `#` could be the typo.
    Comment,
}

/// What is left out of one line.
pub(super) struct Leftover<'a> {
    line: &'a str,
    /// The words that may be cells, with runs spread out.
    cells: Vec<&'a str>,
    /// How many words after the first cell are none.
    prose: usize,
    form: Form,
}

impl<'a> Leftover<'a> {
    pub fn new(pieces: &[&Piece<'a>], fit: &Fit) -> Self {
        let count = |class| pieces.iter().filter(|piece| piece.class == class).count();
        let is_comment = count(Class::Comment) == pieces.len();
        let words = pieces.iter().flat_map(|piece| match piece.class {
            Class::Comment if is_comment && piece.has_prose() => &[],
            // A number names something in `b[3][3] =` and `Case 4:`, but not in `Start 6: 7 8`.
            Class::Label if piece.has_brackets() || !word::has_digit(piece.text()) => &[],
            Class::Label if count(Class::Cells) == 0 && piece.is_numbered_name() => &[],
            _ if word::names_columns(piece.cells()) => &[],
            _ => piece.cells(),
        });
        let (prose, mut cells): (Vec<_>, Vec<_>) =
            words.partition(|word| word::is_prose(word) && !word::has_digit(word));
        let are_runs = may_be_runs(&cells, fit);
        if are_runs {
            cells = cells.into_iter().flat_map(word::characters).collect();
        }
        let is_prose = |it: &&Piece<'_>| it.class == Class::Prose && word::has_digit(it.text());
        let form = if is_comment {
            Form::Comment
        } else if pieces.iter().any(is_prose) {
            Form::Prose
        } else if !prose.is_empty() || count(Class::Cells) > 1 {
            Form::Mixed
        } else if are_runs {
            Form::Run
        } else {
            Form::List
        };
        Self { line: pieces[0].line, cells, prose: prose.len(), form }
    }

    fn tiles(&self) -> impl Iterator<Item = i32> {
        self.cells.iter().filter_map(|cell| word::tile(cell))
    }

    /// Whether it holds 1, 2, 3 and so on, each once.
    fn is_board(&self) -> bool {
        let mut tiles: Vec<_> = self.tiles().filter(|&tile| tile > 0).collect();
        tiles.sort_unstable();
        self.cells.len() >= 4 && tiles.len() >= 3 && tiles.iter().zip(1..).all(|(&it, n)| it == n)
    }

    /// `6 seven eight`
    fn is_worded_row(&self, tiles: &[i32]) -> bool {
        self.cells.len() + self.prose == tiles.len()
            && self.cells.first().is_some_and(|first| self.line.trim_start().starts_with(first))
            && self
                .cells
                .iter()
                .all(|cell| word::number(cell).is_some_and(|it| tiles.contains(&it)))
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
            && (numbers().next().is_some() || !self.cells.iter().any(is_name))
            && numbers().all(|number| number <= highest)
    }
}

/// Whether the words are runs that are about as long as a row of runs, or as a whole board.
fn may_be_runs(words: &[&str], fit: &Fit) -> bool {
    let (cells, length) = (fit.size.cells(), words.iter().map(|word| word.len()).sum::<usize>());
    let is_row = fit.has_runs && !fit.is_flat;
    let is_board = words.iter().all(|word| word.len() > 2) && length + 1 >= cells.min(9);
    let is_time = |word: &&str| {
        word.split_once(':').is_some_and(|(hours, minutes)| {
            word::number(hours).is_some_and(|it| it < 24) && minutes.len() == 2
        })
    };
    (is_row || is_board)
        && !words.iter().any(is_time)
        && cells <= word::MAX_RUN_CELLS
        && words.len() <= word::MAX_RUN_CELLS / 2
        && word::are_runs(words, cells + fit.size.cols())
}

/// A line that is a board of any size, or one of some lines that hold most of this board's tiles.
pub(super) fn could_be_board<'a>(lines: &[Leftover<'a>], fit: &Fit) -> Option<&'a str> {
    let lines: Vec<_> = lines.iter().filter(|line| line.form != Form::Comment).collect();
    let tiles = numbers(fit, 1..fit.size.cells());
    // Titles may well hold a 1 and a 2, which is most of a 2x2. Its empty cell leaves a comma.
    let cells = |line: &&Leftover<'_>| {
        line.cells.len() + usize::from(line.form == Form::List && line.line.contains([',', '|']))
    };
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
        let wide: Vec<_> =
            lines.iter().filter(|line| line.cells.len() + 2 >= width.max(3)).collect();
        let tiles = numbers(fit, cells..cells + width);
        let highest = (cells + wide.len() * width) as i32;
        wide.iter().find_map(|&line| {
            let is_shaped = || line.is_shaped_like_row(width, highest);
            match line.form {
                Form::List if is_shaped() => Some(line.line),
                // Any short number has the shape of a run.
                Form::Run if wide.len() > 1 && width > 2 && is_shaped() => Some(line.line),
                Form::Prose if line.is_worded_row(&tiles) => Some(line.line),
                Form::Comment if line.cells.len() > width + 1 && line.line.starts_with('#') => None,
                _ => resembling(&[line], &tiles, 1),
            }
        })
    })
}

fn numbers(fit: &Fit, tiles: Range<usize>) -> Vec<i32> {
    tiles.map(|tile| fit.numbering.number(tile as u16)).collect()
}

/// One of `lines`, if between them they lack at most `slack` of `tiles`; or if they have all of
/// their digits, as when a separator is mistyped.
fn resembling<'a>(lines: &[&Leftover<'a>], tiles: &[i32], slack: usize) -> Option<&'a str> {
    let cells = || lines.iter().flat_map(|line| &line.cells);
    if cells().map(|cell| cell.len()).sum::<usize>() + slack < tiles.len() {
        return None;
    }
    let wanted: FxHashSet<_> = tiles.iter().copied().collect();
    let held = |line: &Leftover<'_>| {
        let held: FxHashSet<_> = line.tiles().filter(|tile| wanted.contains(tile)).collect();
        let is_chance = line.form == Form::Prose && held.len() < tiles.len().max(3);
        if is_chance { FxHashSet::default() } else { held }
    };
    let all_held: FxHashSet<_> = lines.iter().flat_map(|line| held(line)).collect();

    let (found, needed) = (digits(cells()), digits(tiles.iter().map(i32::to_string)));
    let extra: Option<usize> = found.iter().zip(needed).map(|(a, b)| a.checked_sub(b)).sum();

    let is_close = all_held.len() + slack >= tiles.len() || extra.is_some_and(|extra| extra <= 1);
    let line = lines.iter().rev().max_by_key(|line| (held(line).len(), line.cells.len()))?;
    is_close.then_some(line.line)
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
