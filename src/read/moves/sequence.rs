//! Assembles the parser's tokens into moves, and checks that the moves form one list: they have one
//! notation, and any numbered items are complete and in order.

use std::mem::discriminant;

use super::{Subject, WrittenMove};

/// Ten times the longest path that the solver itself returns.
const MAX_MOVES: usize = 1_000_000;

/// In `R 2`, for example, the 2 could be a repeat count or a tile.
pub(super) const MIXED_NOTATIONS: &str = "notations are mixed: write every move as a direction \
    (`R`, or `R2` to repeat it), as an arrow of one style, as a tile (`5`), or as a tile and its \
    direction (`5L`)";

pub(super) type Visitor<'a> = dyn FnMut(WrittenMove, usize) -> Result<(), String> + 'a;

pub(super) struct Sequence<'a> {
    visit: &'a mut Visitor<'a>,
    first: Option<WrittenMove>,
    count: usize,
    /// A tile or the blank, which a direction may still follow.
    subject: Option<Subject>,
    /// The number of the current item, in a numbered list.
    item: Option<i32>,
    awaits_move: bool,
}

impl<'a> Sequence<'a> {
    pub fn new(visit: &'a mut Visitor<'a>) -> Self {
        Self { visit, first: None, count: 0, subject: None, item: None, awaits_move: false }
    }

    pub fn has_moves(&self) -> bool {
        self.count > 0 || self.subject.is_some()
    }

    pub fn first(&self) -> Option<WrittenMove> {
        self.first
    }

    pub fn has_subject(&self) -> bool {
        self.subject.is_some()
    }

    pub fn is_numbered(&self) -> bool {
        self.item.is_some()
    }

    /// Whether a verb or the number of an item still lacks its move.
    pub fn awaits_move(&self) -> bool {
        self.awaits_move
    }

    pub fn expect_move(&mut self) {
        self.awaits_move = true;
    }

    /// The items must count up from 0 or 1, because other numbers are probably tiles. Markdown also
    /// allows every item to have the number 1.
    pub fn start_item(&mut self, number: i32) -> Result<(), String> {
        self.end_subject()?;
        match self.item.replace(number) {
            None if self.count > 0 || number > 1 => {
                Err(format!("{number} is written as the number of an item, but starts no list"))
            }
            Some(previous) if self.awaits_move => {
                Err(format!("item {previous} of the list has no move"))
            }
            Some(previous) if number - 1 != previous && (previous, number) != (1, 1) => {
                Err(format!("item {number} of the list follows item {previous}"))
            }
            _ => {
                self.expect_move();
                Ok(())
            }
        }
    }

    pub fn start_subject(&mut self, subject: Subject) -> Result<(), String> {
        self.end_subject()?;
        (self.subject, self.awaits_move) = (Some(subject), false);
        Ok(())
    }

    pub fn take_subject(&mut self) -> Option<Subject> {
        self.subject.take()
    }

    /// Completes a move that has a subject but no direction.
    pub fn end_subject(&mut self) -> Result<(), String> {
        match self.subject.take() {
            None => Ok(()),
            Some(Subject::Number(number)) => self.push(WrittenMove::Tile(number), 1),
            Some(_) => Err("a move of the blank needs a direction".into()),
        }
    }

    pub fn push(&mut self, written: WrittenMove, times: usize) -> Result<(), String> {
        if discriminant(self.first.get_or_insert(written)) != discriminant(&written) {
            return Err(MIXED_NOTATIONS.into());
        }
        (self.count, self.awaits_move) = (self.count.saturating_add(times), false);
        check_move_count(self.count)?;
        (self.visit)(written, times)
    }

    pub fn finish(mut self) -> Result<(), String> {
        self.end_subject()?;
        if self.awaits_move { Err("the last move is missing".into()) } else { Ok(()) }
    }
}

pub(super) fn check_move_count(count: usize) -> Result<(), String> {
    if count > MAX_MOVES { Err(format!("there are more than {MAX_MOVES} moves")) } else { Ok(()) }
}
