//! Words to cells, and cells to a board.

use rustc_hash::FxHashMap;

use super::{lex, word};
use crate::puzzle::BoardErrorKind::{
    NoBlank, NoBoard, NotATile, NotSquare, RaggedRows, SizeMismatch, TooManyBoards, UnsupportedSize,
};
use crate::puzzle::{Board, BoardError, Cell, Numbering, Remedy, Size, quote};

/// What the caller said about a board besides its cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declared {
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub blank: Option<i32>,
}

/// All that is known of a board before its cells are read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub declared: Declared,
    /// A goal has the numbering of its start.
    numbering: Option<Numbering>,
    /// A word that must be among the cells.
    required: Option<&'static str>,
}

impl Known {
    pub fn start(declared: Declared) -> Self {
        Self { declared, numbering: None, required: None }
    }

    pub fn goal(size: Size, numbering: Numbering) -> Self {
        let blank = Some(numbering.number(0));
        let declared = Declared { rows: Some(size.rows()), cols: Some(size.cols()), blank };
        Self { declared, numbering: Some(numbering), required: None }
    }

    pub fn requiring(self, word: &'static str) -> Self {
        Self { required: Some(word), ..self }
    }

    pub fn has_size(self) -> bool {
        self.declared.rows.or(self.declared.cols).is_some()
    }

    pub fn numbering(self, cells: &[Cell]) -> Numbering {
        self.numbering.unwrap_or_else(|| Numbering::of_cells(cells, self.declared.blank))
    }

    /// The size of a board that is written in rows.
    pub fn size_of_rows(self, rows: usize, cols: usize) -> Result<Size, BoardError> {
        let written = Size::new(rows, cols)?;
        let wanted = (self.declared.rows.unwrap_or(rows), self.declared.cols.unwrap_or(cols));
        if wanted != (rows, cols) {
            let (rows, cols) = wanted;
            let message = format!("it is written as {written}, but should be {rows}x{cols}");
            return Err(SizeMismatch.error(message));
        }
        Ok(written)
    }

    /// The same, from the length of each row. `blank` is how to write one that was left out.
    pub fn size_of_widths(self, widths: &[usize], blank: &str) -> Result<Size, BoardError> {
        let width = widths.first().copied().unwrap_or(0);
        match widths.iter().position(|&other| other != width) {
            Some(odd) => Err(RaggedRows.error(format!(
                "the rows are ragged: row 1 has {width} cells but row {} has {}; \
                 make them equally long, and write the blank as {blank}",
                odd + 1,
                widths[odd]
            ))),
            None => self.size_of_rows(widths.len(), width),
        }
    }

    /// The size of a flat list, which may be one that the text has `stated`.
    pub fn size_of_list(self, cells: usize, stated: &[Size]) -> Result<Size, BoardError> {
        let unfilled = |what| Err(SizeMismatch.error(format!("{cells} cells do not fill {what}")));
        let stated = stated.iter().find(|size| size.cells() == cells);
        match (self.declared.rows, self.declared.cols, stated) {
            (Some(rows), Some(cols), _) => Size::new(rows, cols)?.check_count(cells),
            (Some(rows), ..) if cells.is_multiple_of(rows) => Size::new(rows, cells / rows),
            (_, Some(cols), _) if cells.is_multiple_of(cols) => Size::new(cells / cols, cols),
            (Some(rows), ..) => unfilled(format!("{rows} rows")),
            (_, Some(cols), _) => unfilled(format!("{cols} columns")),
            (.., Some(&size)) => Ok(size),
            _ if cells < 4 => {
                Err(NoBoard.error(format!("a board has at least 4 cells, but this has {cells}")))
            }
            _ if cells.isqrt().pow(2) == cells => Size::new(cells.isqrt(), cells.isqrt()),
            _ => Err(NotSquare
                .error(format!("{cells} cells do not make a square, so one is missing or the board has another shape"))
                .with_remedy(Remedy::GiveSize)),
        }
    }
}

/// Words that make a board, or would but for one cell. That is so unlikely to happen by chance
/// that they must be what was meant, right or wrong.
pub(super) struct Fit {
    pub size: Size,
    pub numbering: Numbering,
    /// Whether the cells were written in runs.
    pub has_runs: bool,
    pub is_flat: bool,
    pub board: Result<Board, BoardError>,
}

/// One word a cell, in reading order, not yet checked against each other.
pub(super) struct Grid<'a> {
    pub words: Vec<&'a str>,
    /// The length of each row, or `None` for a flat list.
    pub widths: Option<Vec<usize>>,
    pub has_runs: bool,
}

impl<'a> Grid<'a> {
    pub fn flat(words: Vec<&'a str>) -> Self {
        Self { words, widths: None, has_runs: false }
    }

    pub fn in_rows(rows: &[Vec<&'a str>]) -> Self {
        Self { widths: Some(rows.iter().map(Vec::len).collect()), ..Self::flat(rows.concat()) }
    }

    pub fn fit(&self, known: Known, stated: &[Size]) -> Result<Fit, BoardError> {
        self.fit_one(known, stated).map_err(|error| self.many_boards().unwrap_or(error))
    }

    fn fit_one(&self, known: Known, stated: &[Size]) -> Result<Fit, BoardError> {
        if self.has_runs && self.words.len() > word::MAX_RUN_CELLS {
            return Err(UnsupportedSize.error(format!(
                "without separators this is {} cells, but one board written so has at most 16 cells",
                self.words.len()
            )));
        }
        if self.words.len() > Size::MAX_CELLS {
            return Err(lex::too_much());
        }
        if let Some(word) = known.required.filter(|word| !self.words.contains(word)) {
            return Err(NoBlank.error(format!("{} is not among the cells", quote(word))));
        }
        let (cells, strays) = self.cells();
        let numbering = known.numbering(&cells);
        let blanks = cells.iter().filter(|&&cell| numbering.is_blank(cell)).count();
        // A label before the first cell must not make up for a blank that was left out.
        let is_label = self.words.first().is_some_and(|first| word::may_be_label(first));
        let stray_is_blank = blanks == 1
            && cells.len() > 2
            && !is_label
            && !strays.iter().any(|it| word::has_digit(it));
        let wrong_word = strays.iter().min_by_key(|stray| word::is_placeholder(stray));
        let wrong_word = wrong_word.filter(|_| !stray_is_blank).map(|word| not_a_tile(word));
        let name_the_blank = |error: BoardError| match strays[..] {
            [stray] => {
                error.reworded(|fault| format!("with {} as the blank, {fault}", quote(stray)))
            }
            _ => error,
        };

        let size = self.size(known, stated);
        let size = size.map_err(|error| wrong_word.clone().unwrap_or(name_the_blank(error)))?;
        let board = match wrong_word {
            Some(error) => Err(error),
            None => numbering.board(size, &cells).map_err(name_the_blank),
        };
        match board {
            Err(error) if numbering.missing(size, &cells).len() > 1 => Err(error),
            board => Ok(Fit {
                size,
                numbering,
                has_runs: self.has_runs,
                is_flat: self.widths.is_none(),
                board,
            }),
        }
    }

    /// The cells, and the words that are none. Each of those counts as a blank.
    fn cells(&self) -> (Vec<Cell>, Vec<&'a str>) {
        // `e` is 14 only among other hex letters, and a hex board always has an `a`, ten.
        let is_hex_letter = |word: &&str| word::hex_digit(word).is_some_and(|n| n > 9 && n != 14);
        let is_hex = (11..=word::MAX_RUN_CELLS).contains(&self.words.len())
            && self.words.iter().all(|word| word.len() < 2 || !word::has_digit(word))
            && self.words.iter().any(is_hex_letter)
            // Otherwise the letters are the `A B C` beside a 3x3.
            && (self.words.len() != 12 || self.words.contains(&"9"));

        let mut strays = Vec::new();
        let cell = |&word| {
            let hex = if is_hex { word::hex_digit(word).map(Cell::Number) } else { None };
            hex.or_else(|| word::cell(word)).unwrap_or_else(|| {
                strays.push(word);
                Cell::Mark
            })
        };
        (self.words.iter().map(cell).collect(), strays)
    }

    fn size(&self, known: Known, stated: &[Size]) -> Result<Size, BoardError> {
        match &self.widths {
            Some(widths) => known.size_of_widths(widths, "0 or x"),
            None => known.size_of_list(self.words.len(), stated),
        }
    }

    /// The true cause, if every tile stands equally often.
    fn many_boards(&self) -> Option<BoardError> {
        let mut times = FxHashMap::<i32, usize>::default();
        for tile in self.words.iter().filter_map(|word| word::number(word)) {
            *times.entry(tile).or_default() += 1;
        }
        times.retain(|&tile, _| tile > 0);
        let count = *times.get(&1)?;
        (count > 1 && times.len() > 2 && times.values().all(|&other| other == count))
            .then(|| too_many_boards(count))
    }
}

pub(super) fn too_many_boards(count: usize) -> BoardError {
    TooManyBoards.error(format!("there are {count} boards here")).with_remedy(Remedy::AskForMany)
}

fn not_a_tile(word: &str) -> BoardError {
    let word = quote(word);
    NotATile.error(format!("{word} is not a tile: use whole numbers, and 0 or x for the blank"))
}
