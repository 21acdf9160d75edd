//! Converts a grid of words into a board, or reports the most likely reason why it is not one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Declared, ParsedBoards, Result, lex, word};
use crate::puzzle::BoardErrorKind::{
    NoBlank, NotATile, RepeatedTile, SizeMismatch, TooManyBoards, UnsupportedSize,
};
use crate::puzzle::{BoardError, RawCell, Remedy, Size, quote};

/// A grid that is a board, or would be one if a single cell or row were corrected. Other text is
/// very unlikely to come that close, so the writer meant these words as the board.
pub(super) struct GridMatch {
    pub size: Size,
    /// Whether the cells were written without separators.
    pub is_compact: bool,
    pub is_flat: bool,
    pub board: Result<ParsedBoards>,
}

/// One word for each cell, in reading order.
pub(super) struct WordGrid<'a> {
    pub words: Vec<&'a str>,
    /// The length of each row, or `None` for a flat list.
    pub widths: Option<Vec<usize>>,
    pub is_compact: bool,
}

impl<'a> WordGrid<'a> {
    pub fn flat(words: Vec<&'a str>) -> Self {
        Self { words, widths: None, is_compact: false }
    }

    /// Fails unless the words are a board or are one correction away from a board. A flat list may
    /// have one of the `stated` sizes.
    pub fn check(&self, declared: Declared, stated: &[Size]) -> Result<GridMatch> {
        if self.is_compact && self.words.len() > word::MAX_COMPACT_CELLS {
            return Err(UnsupportedSize.error(format!(
                "this is {} cells without separators, but that format allows at most 16 cells",
                self.words.len()
            )));
        }
        if self.words.len() > Size::MAX_CELLS {
            return Err(lex::too_large_error());
        }
        let (cells, others) = self.cells();
        let numbering = declared.numbering(&cells);
        let blanks = cells.iter().filter(|&&cell| numbering.is_blank(cell)).count();
        let word_error = word_error(&others, blanks, cells.len());
        let name_the_blank = |error: BoardError| match others.first() {
            Some(blank) => error
                .map_message(|message| format!("with {} as the blank, {message}", quote(blank))),
            None => error,
        };
        let size = match &self.widths {
            Some(widths) => declared.size_of_widths(widths, "0 or x"),
            None => declared.size_of_list(cells.len(), stated),
        };
        let size = size.map_err(|error| word_error.clone().unwrap_or(name_the_blank(error)))?;
        let board = match word_error {
            Some(error) => Err(error),
            None => numbering.board(size, &cells).map_err(name_the_blank),
        };
        let board = match board {
            Err(error) if let Some(cause) = self.row_error(size, &cells, &error) => Err(cause),
            Err(error) if numbering.missing(size, &cells).len() > 1 => return Err(error),
            board => board.map(|board| ParsedBoards::single(board, numbering)),
        };
        let is_flat = self.widths.is_none();
        Ok(GridMatch { size, is_compact: self.is_compact, is_flat, board })
    }

    /// The cells, and the words that are neither numbers nor blank symbols. Those words count as
    /// blanks.
    pub fn cells(&self) -> (Vec<RawCell>, Vec<&'a str>) {
        // `e` is a blank symbol, and means 14 only if another hex letter is present. A real hex
        // board always has such a letter, because its tile 10 is `a`.
        let is_hex_letter = |word: &&str| word::hex_digit(word).is_some_and(|n| n > 9 && n != 14);
        let is_hex = (11..=word::MAX_COMPACT_CELLS).contains(&self.words.len())
            && self.words.iter().all(|word| word.len() < 2 || !word::has_digit(word))
            && self.words.iter().any(is_hex_letter)
            // Twelve words without a 9 are more likely a 3x3 with the row names `A B C`.
            && (self.words.len() != 12 || self.words.contains(&"9"));

        let mut others = Vec::new();
        let cell = |&word| {
            let hex = if is_hex { word::hex_digit(word).map(RawCell::Number) } else { None };
            hex.or_else(|| word::cell(word)).unwrap_or_else(|| {
                others.push(word);
                RawCell::BlankSymbol
            })
        };
        (self.words.iter().map(cell).collect(), others)
    }

    /// A more helpful error than `error`, which is about a single cell, if a repeated row or a
    /// missing row or column explains it.
    fn row_error(&self, size: Size, cells: &[RawCell], error: &BoardError) -> Option<BoardError> {
        self.widths.as_ref()?;
        let number = |cell: &RawCell| {
            if let RawCell::Number(number @ 0..) = *cell { number as usize } else { 0 }
        };
        let numbers = Vec::from_iter(cells.iter().map(number));
        let repeats = numbers.len() - FxHashSet::from_iter(&numbers).len();
        let (rows, cols) = (size.rows(), size.cols());
        if repeats > 0 {
            let mut seen = FxHashMap::default();
            let mut rows = numbers.chunks(cols).zip(1..).filter(|_| repeats == cols);
            let (first, again) =
                rows.find_map(|(row, index)| Some((seen.insert(row, index)?, index)))?;
            return Some(RepeatedTile.error(format!("row {first} is repeated as row {again}")));
        }
        let highest = *numbers.iter().max()?;
        let too_high = numbers.iter().filter(|&&number| number >= size.cells()).count();
        let (part, whole) = match rows == cols + 1 && highest < rows * rows {
            true => ("column", Size::new(rows, rows).ok()?),
            false => ("row", Size::new(rows + 1, cols).ok()?),
        };
        // A single number that is too high is more likely a typo, unless the complete board would
        // be square.
        let is_likely = too_high > usize::from(whole.rows() != whole.cols());
        (is_likely && highest < whole.cells()).then(|| match error.kind() {
            NoBlank if highest == size.cells() => error
                .clone()
                .map_message(|message| format!("either a {part} is missing, or {message}")),
            _ => SizeMismatch.error(format!(
                "a {part} seems to be missing: the grid is {size}, but tile {highest} needs {whole}"
            )),
        })
    }
}

/// The error for the non-numeric words in `others`, or `None` if they can be read as the blank, as
/// in `1 2 3 ?`.
fn word_error(others: &[&str], blanks: usize, cells: usize) -> Option<BoardError> {
    let wrong = others.iter().min_by_key(|word| word::is_placeholder(word))?;
    let is_symbol = !wrong.contains(|c: char| c.is_alphanumeric() || c == '?' || c == '#');
    let is_blank = match others {
        [_] => blanks == 1 || (blanks == 2 && is_symbol),
        [first, second] => {
            blanks == 2 && first == second && (is_symbol || word::is_placeholder(first))
        }
        _ => false,
    };
    let advice = "use whole numbers, and 0 or x for the blank";
    (!is_blank || cells < 3 || word::has_digit(wrong))
        .then(|| NotATile.error(format!("{} is not a tile: {advice}", quote(wrong))))
}

/// Fails if the cells look like three or more boards: most of them occur equally often, and at
/// least three times.
pub(super) fn check_not_many(cells: &[&str]) -> Result<()> {
    let mut counts = FxHashMap::<&str, usize>::default();
    cells.iter().for_each(|cell| *counts.entry(cell).or_default() += 1);
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort_unstable();
    let mut equal = counts.chunk_by(|a, b| a == b);
    let most =
        equal.find(|group| group[0] > 2 && group.len() > 2 && 2 * group.len() > counts.len());
    most.map_or(Ok(()), |most| Err(too_many_boards(most[0])))
}

pub(super) fn too_many_boards(count: usize) -> BoardError {
    TooManyBoards.error(format!("there are {count} boards here")).with_remedy(Remedy::UseBatchInput)
}
