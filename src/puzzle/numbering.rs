//! Translates between the caller's tile numbers and a [`Board`]'s, and validates the cells of a
//! board.

use super::BoardErrorKind::{NoBlank, NotATile, RepeatedTile, TwoBlanks};
use super::{Board, BoardError, Remedy, Size};

/// One cell as the caller wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RawCell {
    /// A symbol for the blank that is not a number, such as `x` or `null`.
    BlankSymbol,
    Number(i32),
}

/// How a caller numbers the tiles and the blank. A [`Board`] always numbers its tiles from 1 and
/// its blank 0. The translation keeps the order of the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbering {
    /// The number from which the tiles are counted, 0 or 1. If the blank's number is in the tiles'
    /// range, the tiles skip it.
    base: i32,
    blank: i32,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { base: 1, blank: 0 }
    }
}

impl Numbering {
    /// The numbering that `cells` use, given the blank's number if the caller specified it.
    pub fn of_cells(cells: &[RawCell], blank: Option<i32>) -> Self {
        let holds = |number| cells.contains(&RawCell::Number(number));
        let blank = blank.unwrap_or(if holds(-1) && holds(0) { -1 } else { 0 });
        let has_tile_0 = blank != 0 && holds(0);
        Self { base: if has_tile_0 { 0 } else { 1 }, blank }
    }

    /// The numbering for a request that has no board to infer it from.
    pub fn for_blank(size: Size, blank: Option<i32>) -> Self {
        let blank = blank.unwrap_or(0);
        // A blank of -1, or one that takes a number from among the tiles, implies a tile 0.
        let has_tile_0 = blank == -1 || (1..size.cells() as i32).contains(&blank);
        Self { base: if has_tile_0 { 0 } else { 1 }, blank }
    }

    /// The caller's number for one of a board's tiles.
    pub fn number(self, tile: u16) -> i32 {
        if tile == 0 {
            return self.blank;
        }
        let number = self.base + i32::from(tile) - 1;
        number + i32::from((self.base..=number).contains(&self.blank))
    }

    /// The caller's numbers for a whole board, in reading order.
    pub fn numbers(self, board: &Board) -> Vec<i32> {
        board.tiles().iter().map(|&tile| self.number(tile)).collect()
    }

    /// The board's tile for one of the caller's numbers, or `None` if the number is the blank or is
    /// out of range.
    pub fn tile(self, size: Size, number: i32) -> Option<u16> {
        let past_blank = (self.base..number).contains(&self.blank);
        let index = u16::try_from(number.checked_sub(self.base)? - i32::from(past_blank)).ok()?;
        (number != self.blank && usize::from(index) + 1 < size.cells()).then(|| index + 1)
    }

    /// Whether the blank's number lies between the tiles' numbers. There is then no obvious default
    /// goal.
    pub fn has_inner_blank(self, size: Size) -> bool {
        (self.base + 1..self.base + size.cells() as i32 - 1).contains(&self.blank)
    }

    pub fn is_blank(self, cell: RawCell) -> bool {
        matches!(cell, RawCell::BlankSymbol | RawCell::Number(-1))
            || cell == RawCell::Number(self.blank)
    }

    /// Makes a board, after checking that `cells` hold one blank and each tile once.
    pub fn board(self, size: Size, cells: &[RawCell]) -> Result<Board, BoardError> {
        size.check_count(cells.len())?;
        let mut seen = [false; Size::MAX_CELLS];
        let mut tiles = Vec::with_capacity(cells.len());
        for &cell in cells {
            match self.tile_or_blank(size, cell) {
                Some(tile) if !seen[usize::from(tile)] => {
                    seen[usize::from(tile)] = true;
                    tiles.push(tile);
                }
                _ => return Err(self.diagnose(size, cells, cell)),
            }
        }
        Ok(Board::from_permutation(size, tiles))
    }

    /// Checks that each of `cells` is a different tile or the blank. Any tiles may be missing.
    pub fn check_partial(self, size: Size, cells: &[RawCell]) -> Result<(), BoardError> {
        let mut seen = vec![false; size.cells()];
        cells.iter().try_for_each(|&cell| {
            let tile = self.tile_or_blank(size, cell).map(usize::from);
            let is_repeated = tile.is_some_and(|tile| std::mem::replace(&mut seen[tile], true));
            match (cell, tile) {
                (RawCell::Number(number), None) => {
                    Err(NotATile.error(format!("{number} is not a tile of a {size} board")))
                }
                (RawCell::Number(number), Some(1..)) if is_repeated => {
                    Err(RepeatedTile.error(format!("tile {number} is repeated")))
                }
                _ if is_repeated => Err(TwoBlanks.error("there are two blanks")),
                _ => Ok(()),
            }
        })
    }

    fn tile_or_blank(self, size: Size, cell: RawCell) -> Option<u16> {
        match cell {
            RawCell::Number(number) if !self.is_blank(cell) => self.tile(size, number),
            _ => Some(0),
        }
    }

    /// The tiles that are missing from `cells`, followed by 0 if the blank is missing.
    pub fn missing(self, size: Size, cells: &[RawCell]) -> Vec<u16> {
        let mut present = vec![false; size.cells()];
        for tile in cells.iter().filter_map(|&cell| self.tile_or_blank(size, cell)) {
            present[usize::from(tile)] = true;
        }
        (1..size.cells() as u16).chain([0]).filter(|&tile| !present[usize::from(tile)]).collect()
    }

    /// The error for `cells`, in which `invalid_cell` is repeated or out of range.
    fn diagnose(self, size: Size, cells: &[RawCell], invalid_cell: RawCell) -> BoardError {
        let missing = self.missing(size, cells);
        let missing_text = match missing[0] {
            0 => format!("there is no blank: write it as {} or x", self.blank),
            tile => format!("tile {} is missing", self.number(tile)),
        };
        let last_tile = size.cells() as u16 - 1;
        match invalid_cell {
            RawCell::Number(number) if self.tile(size, number).is_some() => {
                RepeatedTile.error(format!("tile {number} is repeated and {missing_text}"))
            }
            RawCell::Number(number) if !self.is_blank(invalid_cell) && missing == [0] => NoBlank
                .error(format!("{number} is not a tile of a {size} board, and {missing_text}"))
                .with_remedy(Remedy::SetBlank(number)),
            RawCell::Number(number) if !self.is_blank(invalid_cell) => {
                let (first, last) = (self.number(1), self.number(last_tile));
                NotATile.error(format!(
                    "{number} is not a tile of a {size} board ({first} to {last}), and {missing_text}"
                ))
            }
            _ => {
                let error = TwoBlanks.error(format!("there are two blanks and {missing_text}"));
                let zero_may_be_a_tile = self.blank == 0
                    && missing == [last_tile]
                    && cells.iter().filter(|&&cell| cell == RawCell::Number(0)).count() == 1;
                if zero_may_be_a_tile { error.with_remedy(Remedy::CountFromZero) } else { error }
            }
        }
    }
}
