//! The lines of a file of cases, with a bounded look ahead.

use std::collections::VecDeque;

use super::line::Line;
use crate::puzzle::{BoardError, Size};
use crate::read::lex;

/// A longer line is taken in parts, to stay within what the lexer holds.
const MAX_PART_BYTES: usize = 8 << 10;
/// Enough for a count and a column of cells.
const MAX_LINES_AHEAD: usize = Size::MAX_CELLS + 1;

const MAX_BYTES_AHEAD: usize = 64 << 10;

/// Where the lines come from.
pub(crate) trait Feed {
    /// The next line's number and its text.
    fn next_line(&mut self) -> Option<(usize, Result<String, BoardError>)>;

    /// Whether the next line has arrived. Its writer may be waiting for an answer first.
    fn is_ready(&mut self) -> bool;
}

pub(super) struct Ahead<'f> {
    feed: &'f mut dyn Feed,
    pub lines: VecDeque<Line>,
}

impl<'f> Ahead<'f> {
    pub fn new(feed: &'f mut dyn Feed) -> Self {
        Self { feed, lines: VecDeque::new() }
    }

    pub fn next(&mut self) -> Option<Line> {
        while self.lines.is_empty() {
            self.fill()?;
        }
        self.lines.pop_front()
    }

    /// The first `count` of the coming lines that are `wanted`, or as many as there are.
    pub fn peek(&mut self, count: usize, wanted: fn(&Line) -> bool) -> Vec<Line> {
        self.look(count, wanted, true)
    }

    /// Like [`Self::peek`], but only of the lines that have arrived.
    pub fn peek_ready(&mut self, count: usize, wanted: fn(&Line) -> bool) -> Vec<Line> {
        self.look(count, wanted, false)
    }

    fn look(&mut self, count: usize, wanted: fn(&Line) -> bool, may_wait: bool) -> Vec<Line> {
        let (mut found, mut bytes) = (Vec::new(), 0);
        for at in 0..MAX_LINES_AHEAD {
            while at == self.lines.len()
                && (may_wait || self.feed.is_ready())
                && self.fill().is_some()
            {}
            let Some(line) = self.lines.get(at) else { break };
            found.extend(wanted(line).then(|| line.clone()));
            bytes += line.text.len();
            if found.len() == count || bytes > MAX_BYTES_AHEAD {
                break;
            }
        }
        found
    }

    fn fill(&mut self) -> Option<()> {
        let (number, text) = self.feed.next_line()?;
        let unreadable = |fault| Some(Line::unreadable(number, fault));
        match text {
            Ok(text) => {
                let line = |part| Line::new(number, part).unwrap_or_else(unreadable);
                self.lines.extend(parts(&text).filter_map(line));
            }
            Err(fault) => self.lines.extend(unreadable(fault)),
        }
        Some(())
    }
}

/// The line, or its cells in parts that are cut between words.
fn parts(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = if line.len() > MAX_PART_BYTES { lex::split_comment(line).0 } else { line };
    std::iter::from_fn(move || {
        let ends_word = |pair: &[u8]| pair[0].is_ascii_digit() && b" ,;\t".contains(&pair[1]);
        let beyond = rest.as_bytes().get(MAX_PART_BYTES..).unwrap_or_default();
        let cut = beyond.windows(2).position(ends_word).map(|at| MAX_PART_BYTES + at + 1);
        let (part, after) = rest.split_at(cut.unwrap_or(rest.len()));
        rest = after;
        (!part.is_empty()).then_some(part)
    })
}
