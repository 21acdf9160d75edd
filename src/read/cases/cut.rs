//! Cuts a stream of cells into boards of one size, and knows when it has lost its place.

use std::collections::VecDeque;

use super::line::Line;
use crate::puzzle::BoardErrorKind::NoBoard;
use crate::puzzle::{Board, BoardError, Numbering, Size, quote};
use crate::read::entry;
use crate::read::grid::{Declared, Grid, Known};
use crate::read::source::Source;
use crate::read::text::role::Role;
use crate::read::word;

type Reading = Result<(Board, Numbering), BoardError>;

/// One board of the file, or why it is none.
#[derive(Debug)]
pub(crate) struct Case {
    /// Where it starts.
    pub line: usize,
    pub board: Reading,
    /// What a label called it.
    pub role: Option<Role>,
    /// Whether a title or the layout shows that it is not the second of a pair.
    pub opens_case: bool,
    /// Whether it is no longer known where the next board starts.
    pub is_last: bool,
}

pub(super) struct Cutter {
    size: Size,
    declared: Declared,
    /// The cells on a line, for as long as each board has been one line or one line a row.
    width: Option<usize>,
    /// The role of the next board, under a header such as `goal,start`.
    next_role: Option<Role>,
    /// Whether a line has held two boards.
    has_pairs: bool,
    open: Open,
    pub cases: VecDeque<Case>,
}

/// The board that is being gathered.
#[derive(Default)]
struct Open {
    line: usize,
    role: Option<Role>,
    opens_case: bool,
    cells: VecDeque<String>,
    /// Its lines, and how many cells each has, unless it starts in the middle of one.
    text: String,
    widths: Vec<usize>,
}

impl Cutter {
    pub fn new(size: Size, declared: Declared, width: Option<usize>) -> Self {
        let declared = Declared { rows: Some(size.rows()), cols: Some(size.cols()), ..declared };
        Self {
            size,
            declared,
            width,
            next_role: None,
            has_pairs: false,
            open: Open::default(),
            cases: VecDeque::new(),
        }
    }

    pub fn push(&mut self, line: &Line) {
        let cells = line.cells(Some(self.size));
        let may_be_whole = cells.len().abs_diff(self.size.cells()) <= 1
            || line.text.contains('#')
            || cells.iter().any(|cell| cell.len() >= self.size.cells());
        let whole = may_be_whole.then(|| line.read(self.declared));
        let is_whole = matches!(whole, Some(Ok(_)));
        let is_usual = Some(cells.len()) == self.width;
        // A board with a cell too few must not borrow one from the next.
        if self.has_all_lines() && (is_usual || line.is_title() || self.would_fail(&cells)) {
            self.close(self.read_lines(), false);
        } else if is_whole || line.is_title() {
            self.finish();
        }

        if self.open.cells.is_empty() {
            self.begin(line, cells.len());
        }
        match whole {
            Some(board) if self.open.cells.is_empty() && (is_whole || is_usual) => {
                self.close(board, false)
            }
            _ if line.is_title() => self.take_title(line),
            _ => self.take_cells(line, &cells),
        }
    }

    /// Notes what the line says of the board that starts on it or below it.
    fn begin(&mut self, line: &Line, cells: usize) {
        let is_pair = cells == 2 * self.size.cells();
        let lacks_goal =
            self.has_pairs && cells == self.size.cells() && line.text.ends_with([',', ';', '\t']);
        self.has_pairs |= is_pair;
        self.open.line = line.number;
        self.open.opens_case |= line.opens_case || is_pair || lacks_goal;
        match line.roles[..] {
            [first, second, ..] if first != second && line.is_title() => {
                self.next_role = Some(first)
            }
            _ => self.open.role = line.roles.first().copied().or(self.open.role),
        }
    }

    /// Ends the open board, whole or not.
    pub fn finish(&mut self) {
        match self.open.cells.len() {
            0 => {}
            _ if self.has_all_lines() => self.close(self.read_lines(), false),
            count => self.close(Err(self.size.check_count(count).expect_err("it is open")), true),
        }
    }

    /// Where each line is a case, skipping one would move the later answers up.
    fn take_title(&mut self, line: &Line) {
        if let Some(fault) = &line.fault {
            self.close(Err(fault.clone()), false);
        } else if line.is_bare_prose && self.width == Some(self.size.cells()) {
            let message = format!("{} is not a board", quote(line.text.trim()));
            self.close(Err(NoBoard.error(message)), false);
        }
    }

    fn take_cells(&mut self, line: &Line, cells: &[&str]) {
        if self.open.cells.is_empty() || !self.open.widths.is_empty() {
            self.open.widths.push(cells.len());
            self.open.text.extend([&*line.text, "\n"]);
        }
        self.open.cells.extend(cells.iter().map(|&cell| cell.into()));
        let (count, needed) = (self.open.cells.len(), self.size.cells());
        if self.has_all_lines() && count != needed {
            // An empty cell may make up the number.
            let board = self.read_lines();
            let is_garbage = self.open.cells.iter().all(|cell| word::number(cell).is_none());
            if board.is_ok() || is_garbage || self.would_fail(&[]) {
                return self.close(board, false);
            }
            // The next line will show whether a cell is astray, or the boards just run on.
            if count <= needed + 1 {
                return;
            }
        }
        while self.open.cells.len() >= needed {
            let fit = self.fit(&[]);
            let mut rest = std::mem::take(&mut self.open.cells);
            rest.drain(..needed);
            let is_usual = self.open.widths.iter().all(|&width| Some(width) == self.width);
            self.width = self.width.filter(|_| rest.is_empty() && is_usual);
            // With one wrong cell, it is still in step. With more, it may hold the next board's.
            match fit {
                Ok(Err(error)) => self.close(Err(error), !rest.is_empty()),
                Ok(board) => self.close(board, false),
                Err(error) => self.close(Err(error), true),
            }
            (self.open.line, self.open.cells) = (line.number, rest);
        }
    }

    /// Whether the open board has as many lines as the others, all but one of them as wide.
    fn has_all_lines(&self) -> bool {
        self.width.is_some_and(|width| {
            let odd = self.open.widths.iter().filter(|&&it| it != width).count();
            self.open.widths.len() * width == self.size.cells() && odd <= 1
        })
    }

    fn would_fail(&self, more: &[&str]) -> bool {
        self.open.cells.len() + more.len() >= self.size.cells()
            && !matches!(self.fit(more), Ok(Ok(_)))
    }

    /// The first cells as a board. The outer error is for more than one wrong cell.
    fn fit(&self, more: &[&str]) -> Result<Reading, BoardError> {
        let cells = self.open.cells.iter().map(String::as_str).chain(more.iter().copied());
        let fit = Grid::flat(cells.take(self.size.cells()).collect())
            .fit(Known::start(self.declared), &[])?;
        Ok(fit.board.map(|board| (board, fit.numbering)))
    }

    fn read_lines(&self) -> Reading {
        entry::board(Source::Text(&self.open.text), self.declared)
    }

    fn close(&mut self, board: Reading, is_last: bool) {
        let Open { line, role, opens_case, .. } = std::mem::take(&mut self.open);
        let role = role.or(self.next_role);
        self.next_role = self.next_role.map(Role::other);
        let size = self.size;
        let give_up = |fault: &str| {
            format!("taking {size} boards, {fault}; the rest is not read, as it may be out of step")
        };
        let board = board.map_err(|error| if is_last { error.reworded(give_up) } else { error });
        self.cases.push_back(Case { line, board, role, opens_case, is_last });
    }
}
