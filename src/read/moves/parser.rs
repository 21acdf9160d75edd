//! The grammar of moves. All moves of one text must have the same form:
//!
//! | Form | Examples |
//! |---|---|
//! | A direction, with an optional count | `r`, `R2`, `right`, `Move right` |
//! | An arrow, with an optional count | `→`, `\rightarrow` |
//! | A tile | `5`, `Slide 5` |
//! | A subject and its direction | `5L`, `Slide tile 5 to the left`, `Move the blank up` |
//!
//! Punctuation, brackets, bullets and the numbers of a list may stand between the moves.

use super::scan::{
    not_a_move, split_number, split_word, strip_arrow, strip_direction_name,
    strip_prefix_ignore_case, tile_number,
};
use super::sequence::{MIXED_NOTATIONS, Sequence, Visitor};
use super::{LabelIds, Subject, WrittenMove, normalized, wrappers};
use crate::puzzle::{Move, quote};
use crate::read::labels::MAX_LABEL_CHARS;
use crate::read::{Source, json};

/// Markdown and LaTeX that has no meaning here.
const MARKUP: [&str; 8] =
    ["**", r"\text{", r"\textbf{", r"\texttt{", r"\mathrm{", r"\,", r"\;", r"\ "];

/// The meaning of `→` in a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RightArrow {
    Move,
    Separator,
}

/// Each method that takes `rest` parses the start of that text, and returns what follows.
pub(super) struct Parser<'a> {
    right_arrow: RightArrow,
    labels: &'a LabelIds<'a>,
    sequence: Sequence<'a>,
    /// Whether the current line has had only punctuation so far.
    is_line_start: bool,
    open_brackets: usize,
    open_quote: Option<char>,
}

impl<'a> Parser<'a> {
    pub fn new(
        right_arrow: RightArrow,
        labels: &'a LabelIds<'a>,
        visit: &'a mut Visitor<'a>,
    ) -> Self {
        let sequence = Sequence::new(visit);
        Self {
            right_arrow,
            labels,
            sequence,
            is_line_start: true,
            open_brackets: 0,
            open_quote: None,
        }
    }

    pub fn parse(mut self, source: Source<'_>) -> Result<(), String> {
        match (source, source.text()) {
            (_, Some(text)) => self.text(&text)?,
            (Source::Json(array), _) if array.starts_with('[') => {
                json::elements(array).try_for_each(|element| self.element(element))?;
            }
            _ => {
                return Err(format!("{} is neither a string nor an array", quote(source.as_str())));
            }
        }
        self.sequence.finish()
    }

    fn element(&mut self, element: &str) -> Result<(), String> {
        match json::string(element) {
            Some(text) if !text.trim().is_empty() => self.text(&text),
            // A tile and its direction, as in `[5, "left"]`.
            None if element.starts_with('[') && element.contains('"') => self.text(element),
            _ => self.sequence.start_subject(Subject::Number(tile_number(element)?)),
        }
    }

    fn text(&mut self, text: &str) -> Result<(), String> {
        let text = normalized(text);
        let text = wrappers::strip(&text);
        let mut rest = text;
        self.is_line_start = true;
        while !rest.is_empty() {
            let before = &text[..text.len() - rest.len()];
            // A syntax error is reported with the whole word in which it occurs.
            let word = || {
                let is_edge = |c: char| c.is_whitespace() || c == ',';
                let start = before.trim_end_matches(|c| !is_edge(c)).len();
                text[start..].split(is_edge).next().unwrap_or_default()
            };
            rest = self.token(before, rest)?.ok_or_else(|| not_a_move(word()))?;
        }
        let is_empty_list = || text.chars().all(|c| "[](){}\"' ".contains(c));
        if self.open_quote.is_some() || (!self.sequence.has_moves() && !is_empty_list()) {
            return Err(not_a_move(text));
        }
        Ok(())
    }

    /// Returns `None` if the grammar has no such token.
    fn token<'t>(&mut self, before: &str, rest: &'t str) -> Result<Option<&'t str>, String> {
        let after = if rest.starts_with(|c: char| c.is_ascii_digit()) {
            Some(self.number(before, rest)?)
        } else if rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.word(before, rest)?
        } else if let Some((step, after)) = strip_arrow(rest) {
            Some(self.arrow(step, after)?)
        } else {
            return Ok(self.punctuation(before, rest));
        };
        self.is_line_start = false;
        Ok(after)
    }

    fn punctuation<'t>(&mut self, before: &str, rest: &'t str) -> Option<&'t str> {
        if let Some(after) = MARKUP.iter().find_map(|markup| rest.strip_prefix(markup)) {
            return Some(after);
        }
        let mark = rest.chars().next()?;
        let after = &rest[mark.len_utf8()..];
        let follows_word = before.ends_with(char::is_alphanumeric);
        match mark {
            '\n' | '\r' => self.is_line_start = true,
            '(' | '[' => self.open_brackets += 1,
            ')' | ']' => self.open_brackets = self.open_brackets.saturating_sub(1),
            '"' | '\'' if self.open_quote == Some(mark) => self.open_quote = None,
            // A quote cannot open after a word, because `R'` is the reverse of `R` in some notations.
            '"' | '\'' if !follows_word && self.open_quote.is_none() => {
                self.open_quote = Some(mark);
            }
            // An ellipsis stands for missing moves, and a fence starts a second answer.
            '.' | '`' if after.starts_with(mark) => return None,
            // A dash separates moves, as in `5-12`, but in `-3` it is a minus sign.
            '-' if !follows_word && after.starts_with(|c: char| c.is_ascii_digit()) => return None,
            '*' | '+' | '•' if self.is_line_start => {}
            // Before the first move, `>` could be a move to the right.
            '>' if self.sequence.has_moves() => {}
            ',' | ';' | '|' | '/' | '-' | '.' | '!' | '{' | '}' | '`' | '$' => {}
            _ => return mark.is_whitespace().then_some(after),
        }
        Some(after)
    }

    /// Parses a tile, or the number of a list's item.
    fn number<'t>(&mut self, before: &str, rest: &'t str) -> Result<&'t str, String> {
        let (number, after) = split_number(rest)?;
        let may_start_item = self.is_line_start || self.sequence.is_numbered();
        let is_item_number = match after.chars().next() {
            Some(':') => true,
            // A full stop may also end the only move of an item, or the last move of all.
            Some('.') if self.is_line_start && self.sequence.is_numbered() => true,
            Some('.') => !self.sequence.awaits_move() && after.contains(|c| !".!\"')]".contains(c)),
            Some(')') if self.open_brackets == 0 => true,
            // As in `(1) Right`, but not in `(1) (2)`.
            Some(')' | ']') if may_start_item && before.ends_with(['(', '[']) => {
                let next = after[1..].trim_start_matches(' ');
                next.starts_with(|c: char| !"([,;-\r\n".contains(c))
            }
            _ => false,
        };
        if is_item_number {
            self.sequence.start_item(number)?;
            return Ok(after.strip_prefix(':').unwrap_or(after));
        }
        self.sequence.start_subject(Subject::Number(number))?;
        if after.starts_with('.') {
            self.sequence.end_subject()?;
        }
        Ok(after)
    }

    /// Parses a keyword, or a direction as a word or a letter.
    fn word<'t>(&mut self, before: &str, rest: &'t str) -> Result<Option<&'t str>, String> {
        // `rrdd` can be a million letters long, so only its start is tested for a keyword.
        let is_word_start = !before.ends_with(char::is_alphabetic);
        let (word, after) = split_word(if is_word_start { rest } else { "" });
        let is = |keywords: &[&str]| keywords.iter().any(|known| word.eq_ignore_ascii_case(known));
        if is(&["step"]) {
            let Ok((number, after)) = split_number(after.trim_start()) else { return Ok(None) };
            self.sequence.start_item(number)?;
            Ok(Some(after.strip_prefix(':').unwrap_or(after)))
        } else if is(&["move", "slide", "push"]) {
            self.after_verb(after).map(Some)
        } else if is(&["tile"]) && after.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            Ok(Some(after))
        } else if is(&["blank"]) {
            self.sequence.start_subject(Subject::Blank)?;
            let after_noun = |noun| strip_prefix_ignore_case(after, noun);
            Ok(after_noun(" tile").or_else(|| after_noun(" space")).or(Some(after)))
        } else if is(&["the", "then", "and"]) {
            Ok(Some(after))
        } else if let Some(after) = strip_prefix_ignore_case(rest, "to the ") {
            Ok(strip_direction_name(after).and(Some(after)))
        } else {
            let letter = || Some((Move::from_letter(rest.chars().next()?)?, &rest[1..]));
            let Some((step, after)) = strip_direction_name(rest).or_else(letter) else {
                return Ok(None);
            };
            self.direction(WrittenMove::Direction, step, after).map(Some)
        }
    }

    /// Parses the label after a verb, if there is one. A label can be any text, such as `R` or
    /// `turn left`, so it is recognized only between a verb and the name of a direction.
    fn after_verb<'t>(&mut self, rest: &'t str) -> Result<&'t str, String> {
        self.sequence.end_subject()?;
        let text = rest.trim_start_matches(' ');
        // `Move 2:` is the number of an item.
        if let Ok((number, after)) = split_number(text)
            && let Some(after) = after.strip_prefix(':')
            && self.label_before_direction(text).is_none()
        {
            return self.sequence.start_item(number).map(|()| after);
        }
        self.sequence.expect_move();
        let after_noun = || self.label_before_direction(strip_prefix_ignore_case(text, "tile ")?);
        match self.label_before_direction(text).or_else(after_noun) {
            Some((label, after)) => {
                self.sequence.start_subject(Subject::Label(label)).map(|()| after)
            }
            None => Ok(rest),
        }
    }

    fn label_before_direction<'t>(&self, rest: &'t str) -> Option<(usize, &'t str)> {
        let longest = if self.labels.is_empty() { 0 } else { MAX_LABEL_CHARS };
        let ends = rest.char_indices().take(longest + 1).filter(|&(_, c)| c == ' ');
        let label_up_to = |(end, _): (usize, char)| {
            strip_direction_name(&rest[end + 1..])?;
            Some((*self.labels.get(&rest[..end])?, &rest[end..]))
        };
        ends.filter_map(label_up_to).last()
    }

    fn arrow<'t>(&mut self, step: Move, rest: &'t str) -> Result<&'t str, String> {
        if self.right_arrow == RightArrow::Move {
            return self.direction(WrittenMove::Arrow, step, rest);
        }
        let next = rest.trim_start();
        let is_between_moves = self.sequence.has_moves()
            && !self.sequence.awaits_move()
            && !next.is_empty()
            && strip_arrow(next).is_none();
        if step == Move::Right && is_between_moves { Ok(rest) } else { Err(MIXED_NOTATIONS.into()) }
    }

    /// Completes a move. `rest` follows its direction, and may start with a repeat count.
    fn direction<'t>(
        &mut self,
        without_subject: fn(Move) -> WrittenMove,
        step: Move,
        rest: &'t str,
    ) -> Result<&'t str, String> {
        // In `5L6U`, the 6 is the next tile.
        if let Some(subject) = self.sequence.take_subject() {
            return self.sequence.push(WrittenMove::Slide(subject, step), 1).map(|()| rest);
        }
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let times = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        if times == 0 {
            return Err("a move has a repeat count of 0".into());
        }
        self.sequence.push(without_subject(step), times).map(|()| after)
    }
}
