//! Tokens to rows of cells: where rows end, which words are runs, and which gap is the blank.

use std::ops::Range;

use super::piece::{Class, Piece};
use crate::puzzle::{Cell, Size};
use crate::read::grid::{Grid, Known};
use crate::read::lex::{self, Kind, Line, Token};
use crate::read::word;

/// One row, and the gaps in it that might be an empty cell.
#[derive(Clone, Default)]
pub(super) struct Row<'a> {
    pub words: Vec<&'a str>,
    /// The line on which it starts.
    pub line: &'a str,
    /// Delimiters before the first word.
    leading: usize,
    /// Delimiters after the last word.
    trailing: usize,
    /// The words that follow two tabs, which may only be aligning columns.
    after_tabs: Vec<&'a str>,
}

/// The rows that some tokens spell.
#[derive(Clone)]
pub(in crate::read) struct Rows<'a>(pub(super) Vec<Row<'a>>);

impl<'a> Rows<'a> {
    /// The rows of `pieces`, less their labels and comments.
    pub fn new(pieces: &[Piece<'a>]) -> Self {
        let mut tokens = Vec::with_capacity(32);
        let mut line_index = None;
        for piece in pieces {
            if matches!(piece.class, Class::Label | Class::Comment) {
                line_index = None;
                continue;
            }
            if line_index.replace(piece.line_index) != Some(piece.line_index) {
                tokens.push(Token { kind: Kind::LineEnd, text: piece.line });
            }
            tokens.extend(&piece.tokens);
            if piece.class == Class::Plain {
                line_index = None;
            }
        }
        Self::of_tokens(&tokens)
    }

    /// The rows of lines that have nothing to leave out.
    pub fn of_lines(lines: &[Line<'a>]) -> Self {
        let mut tokens = Vec::with_capacity(32);
        for line in lines {
            tokens.push(Token { kind: Kind::LineEnd, text: line.text });
            tokens.extend(&line.tokens);
        }
        Self::of_tokens(&tokens)
    }

    fn of_tokens(tokens: &[Token<'a>]) -> Self {
        let (ends_row, delimiters) = (row_ending(tokens), delimiters_between_cells(tokens));
        let (mut rows, mut line) = (Vec::new(), "");
        for tokens in tokens.split_inclusive(&ends_row) {
            let inside = tokens.split(&ends_row).next().unwrap_or_default();
            let lead = inside.iter().take_while(|token| token.kind != Kind::Word);
            let own_line = lead.filter(|token| token.kind == Kind::LineEnd).last();
            let row = Row::new(inside, own_line.map_or(line, |end| end.text), &delimiters);
            rows.extend((!row.words.is_empty()).then_some(row));
            line = tokens.iter().rfind(|it| it.kind == Kind::LineEnd).map_or(line, |it| it.text);
        }
        Self(rows)
    }

    /// Each text as one row. A text without words is itself a cell.
    pub fn one_each(texts: &[&'a str]) -> Self {
        let row = |&text| match Row::new(&lex::tokens(text, 3 * Size::MAX_CELLS), "", &[]) {
            row if row.words.is_empty() => Row { words: vec![text], ..row },
            row => row,
        };
        Self(texts.iter().map(row).collect())
    }

    pub fn words(&self) -> Vec<&'a str> {
        let mut words = Vec::with_capacity(self.0.iter().map(|row| row.words.len() + 1).sum());
        self.0.iter().for_each(|row| words.extend(&row.words));
        words
    }

    pub fn grid(&self, known: Known) -> Grid<'a> {
        let spread = self.with_runs_spread();
        let rows = spread.as_ref().unwrap_or(self);
        let mut words = rows.words();
        let mut widths: Vec<_> = rows.0.iter().map(|row| row.words.len()).collect();
        for (row, at) in rows.gaps(known) {
            words.insert(widths[..row].iter().sum::<usize>() + at, "");
            widths[row] += 1;
        }
        let is_flat = widths.len() == 1 || widths.len() == words.len();
        Grid { words, widths: (!is_flat).then_some(widths), has_runs: spread.is_some() }
    }

    /// `123/456/780`, or `123 456 780`, with a word for each character.
    fn with_runs_spread(&self) -> Option<Self> {
        let words = self.words();
        if !word::are_runs(&words, words.len()) {
            return None;
        }
        let spread = |row: &Row<'a>, words: &[&'a str]| Row {
            words: words.iter().flat_map(|word| word::characters(word)).collect(),
            line: row.line,
            ..Row::default()
        };
        match &self.0[..] {
            // Side by side, `12 30` is more likely two stray numbers than two rows.
            [row] if words.len() > 1 => (words.iter().all(|word| word.len() > 2))
                .then(|| Self(words.chunks(1).map(|word| spread(row, word)).collect())),
            // One row may be broken by the blank.
            rows => (rows.iter().filter(|row| row.words.len() > 1).count() <= 1)
                .then(|| Self(rows.iter().map(|row| spread(row, &row.words)).collect())),
        }
    }

    /// Each row that lacks a cell and shows where, and that place.
    fn gaps(&self, known: Known) -> Vec<(usize, usize)> {
        if let [list] = &self.0[..] {
            let lacks_blank = |_: &usize| {
                let cell = |word: &&str| word::cell(word).unwrap_or(Cell::Mark);
                let cells: Vec<_> = list.words.iter().map(cell).collect();
                let numbering = known.numbering(&cells);
                !cells.iter().any(|&cell| numbering.is_blank(cell))
            };
            return Vec::from_iter(list.delimited_gap(&[]).filter(lacks_blank).map(|at| (0, at)));
        }
        let width = self.0.iter().map(|row| row.words.len()).max().unwrap_or(0);
        let full: Vec<_> = self.0.iter().filter(|row| row.words.len() == width).collect();
        let short = self.0.iter().enumerate().filter(|(_, row)| row.words.len() + 1 == width);
        let gap = |row: &Row<'_>| row.delimited_gap(&full).or_else(|| row.aligned_gap(&full));
        // A second one is enough to refuse the board.
        short.take(2).filter_map(|(index, row)| Some((index, gap(row)?))).collect()
    }
}

impl<'a> Row<'a> {
    /// At a row's edge, only the `delimiters` that also stand between cells can mark an empty one.
    fn new(tokens: &[Token<'a>], line: &'a str, delimiters: &[&str]) -> Self {
        let mut row = Self { words: Vec::with_capacity(tokens.len()), line, ..Self::default() };
        let (mut tabs, mut others, mut at_edge) = (0, 0, [0, 0]);
        let edge = |[tabs, others]: [usize; 2]| if others > 0 { others } else { tabs };
        let mut is_closed = false;
        for token in tokens {
            match token.kind {
                Kind::Delimiter => {
                    let is_tab = token.text == "\t";
                    *if is_tab { &mut tabs } else { &mut others } += 1;
                    let counts = !is_closed && delimiters.contains(&token.text);
                    at_edge[usize::from(!is_tab)] += usize::from(counts);
                }
                // What stands outside a row's own brackets separates rows, not cells.
                Kind::Open if row.words.is_empty() => at_edge = [0, 0],
                Kind::Close => is_closed = true,
                Kind::Word => {
                    if row.words.is_empty() {
                        row.leading = edge(at_edge);
                    } else if others > 1 {
                        row.words.extend(std::iter::repeat_n("", others - 1));
                    } else if others == 0 && tabs > 1 {
                        row.after_tabs.push(token.text);
                    }
                    row.words.push(token.text);
                    (tabs, others, at_edge, is_closed) = (0, 0, [0, 0], false);
                }
                _ => {}
            }
        }
        row.trailing = edge(at_edge);
        row
    }

    /// The one place with a delimiter more than the `full` rows have, as a border or as padding.
    fn delimited_gap(&self, full: &[&Self]) -> Option<usize> {
        let leads = full.iter().all(|row| self.leading > row.leading) && self.leading > 0;
        let trails = full.iter().all(|row| self.trailing > row.trailing) && self.trailing > 0;
        match (&self.after_tabs[..], leads, trails) {
            (&[next], false, false) => self.words.iter().position(|word| std::ptr::eq(*word, next)),
            ([], true, false) => Some(0),
            ([], false, true) => Some(self.words.len()),
            _ => None,
        }
    }

    /// The one column of the `full` rows in which this row has spaces. A line that ends before
    /// the last column shows no gap: it looks the same wherever a cell was forgotten.
    fn aligned_gap(&self, full: &[&Self]) -> Option<usize> {
        let mut columns = full.first()?.places()?;
        for row in full {
            for (column, place) in columns.iter_mut().zip(row.places()?) {
                *column = column.start.min(place.start)..column.end.max(place.end);
            }
        }
        let spacing = columns.windows(2).map(|pair| pair[1].start.checked_sub(pair[0].end));
        let spacing = spacing.min()??;
        let places = self.places()?;
        let overlap = |(a, b): (&Range<usize>, &Range<usize>)| a.start < b.end && b.start < a.end;
        let gap = places.iter().zip(&columns).take_while(|&pair| overlap(pair)).count();
        let Range { start, end } = columns[gap];
        let line = self.line.as_bytes();
        let is = |at: Option<usize>, allowed: &[u8]| {
            at.and_then(|at| line.get(at)).is_none_or(|byte| allowed.contains(byte))
        };
        let is_run = columns.iter().all(|column| column.len() == 1) && spacing == 0;
        let is_empty = line.len() > start
            && (start..end).all(|at| is(Some(at), b" "))
            && (is_run || (is(start.checked_sub(1), b" [(|") && is(Some(end), b" ])|")))
            && !self.line.contains('#');
        (is_empty && places[gap..].iter().zip(&columns[gap + 1..]).all(overlap)).then_some(gap)
    }

    fn places(&self) -> Option<Vec<Range<usize>>> {
        lex::places(self.line, &self.words)
    }
}

fn delimiters_between_cells<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let is_inner = |delimiter: &&str| {
        tokens.split(|token| token.kind == Kind::LineEnd).any(|line| {
            let mut rest = line.iter().skip_while(|token| token.kind != Kind::Word);
            rest.any(|token| token.text == *delimiter) && rest.any(|it| it.kind == Kind::Word)
        })
    };
    [",", "|", ";", "\t"].into_iter().filter(is_inner).collect()
}

/// Decides which tokens end a row of this board.
fn row_ending(tokens: &[Token<'_>]) -> impl Fn(&Token<'_>) -> bool + use<> {
    let has_word = |tokens: &&[Token<'_>]| tokens.iter().any(|token| token.kind == Kind::Word);
    let parts = |end| tokens.split(move |token| token.kind == end).filter(has_word).count();
    let brackets_hold_rows = parts(Kind::Close) > 1 && some_bracket_holds_several_words(tokens);
    let semicolons_end_rows = parts(Kind::LineEnd) == 1 && parts(Kind::Slash) == 1;
    move |token| match token.kind {
        Kind::Open | Kind::Close => brackets_hold_rows,
        _ if brackets_hold_rows => false,
        Kind::Delimiter => semicolons_end_rows && token.text == ";",
        Kind::LineEnd | Kind::Slash => true,
        _ => false,
    }
}

/// False for `[1] [2] [3]`, where the brackets only dress up the cells.
fn some_bracket_holds_several_words(tokens: &[Token<'_>]) -> bool {
    tokens.split(|token| token.kind == Kind::Open).skip(1).any(|after_open| {
        let inside = after_open.iter().take_while(|token| token.kind != Kind::Close);
        inside.filter_map(Token::word).nth(1).is_some()
    })
}
