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

use super::labels::LabelIds;
use super::scan::{
    is_list_of_floats, not_a_move, split_number, split_word, strip_arrow, strip_direction_name,
    strip_prefix_ignore_case, tile_number, without_any,
};
use super::sequence::{MIXED_NOTATIONS, Sequence, Visitor};
use super::{Subject, WrittenMove, normalized, wrappers};
use crate::puzzle::{Move, quote};
use crate::read::{Source, json};

/// Markdown and LaTeX that has no meaning here.
const MARKUP: [&str; 9] =
    ["**", r"\text{", r"\textbf{", r"\texttt{", r"\mathrm{", r"\to ", r"\,", r"\;", r"\ "];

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
    arrow_style: Option<usize>,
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
            arrow_style: None,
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
        if is_list_of_floats(text) {
            return match text.starts_with('[') {
                true => self.text(&text.replace('.', "")),
                false => {
                    Err("`1. 2.` could be two tiles or a numbered list: remove the full stops"
                        .into())
                }
            };
        }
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
        if rest.starts_with('.') {
            self.sequence.end_subject()?;
        }
        let after = if rest.starts_with(|c: char| c.is_ascii_digit()) {
            Some(self.number(before, rest)?)
        } else if rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.word(before, rest)?
        } else if let Some((step, style, after)) = strip_arrow(rest) {
            Some(self.arrow(step, style, after)?)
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
            // A quote cannot open after a word, because `R'` can mean the reverse of `R`.
            '"' | '\'' if !follows_word && self.open_quote.is_none() => {
                self.open_quote = Some(mark);
            }
            // An ellipsis stands for missing moves, and a fence starts a second answer.
            '.' | '`' if after.starts_with(mark) => return None,
            // A dash separates moves, as in `5-12`, but in `-3` it is a minus sign.
            '-' if !follows_word && after.starts_with(|c: char| c.is_ascii_digit()) => return None,
            '*' | '+' | '•' if self.is_line_start => {}
            // Before the first move, `>` is a Markdown quote only if a word follows.
            '>' if self.sequence.has_moves() || starts_with_word(after.strip_prefix(' ')?) => {}
            '=' if after.starts_with('>') => {}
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
        Ok(after)
    }

    /// Parses a keyword, or a direction as a word or a letter.
    fn word<'t>(&mut self, before: &str, rest: &'t str) -> Result<Option<&'t str>, String> {
        // `rrdd` can be a million letters long, so only its start is tested for a keyword.
        let is_word_start = !before.ends_with(char::is_alphabetic);
        let (word, after) = split_word(if is_word_start { rest } else { "" });
        let is = |keywords: &[&str]| keywords.iter().any(|known| word.eq_ignore_ascii_case(known));
        let after_spaces = after.trim_start_matches(' ');
        if is(&["step", "move"])
            && let Some((number, after)) = item_number(word, after_spaces)
            && self.labels.strip_label(after_spaces).is_none()
        {
            self.sequence.start_item(number).map(|()| Some(after))
        } else if is(&["move", "slide", "push"]) {
            self.sequence.end_subject()?;
            self.sequence.expect_move();
            Ok(self.subject(after_spaces)?.or(Some(after)))
        } else if is(&["tile"]) {
            // The noun may also follow its number, as in `the 5 tile`.
            let follows_subject = self.sequence.has_subject().then_some(after);
            Ok(self.subject(after_spaces)?.or(follows_subject))
        } else if is(&["blank", "empty"]) {
            self.sequence.start_subject(Subject::Blank)?;
            Ok(Some(without_any(after, &[" tile", " space", " cell"])))
        } else if is(&["the", "then", "and"]) {
            Ok(Some(after))
        } else if let Some(after) = strip_prefix_ignore_case(rest, "to the ") {
            Ok(strip_direction_name(after).and(Some(after)))
        } else if self.labels.could_be_label(before, word, after) {
            Err(format!("{} could be a label or a direction: write `Slide {word} up`", quote(word)))
        } else {
            let letter = || Some((Move::from_letter(rest.chars().next()?)?, &rest[1..]));
            let Some((step, after)) = strip_direction_name(rest).or_else(letter) else {
                return Ok(None);
            };
            self.direction(WrittenMove::Direction, step, after).map(Some)
        }
    }

    /// Parses the label or the number that follows a verb or `tile`, if there is one.
    fn subject<'t>(&mut self, rest: &'t str) -> Result<Option<&'t str>, String> {
        let (subject, after) = match (self.labels.strip_label(rest), split_number(rest)) {
            (Some((label, after)), _) => (Subject::Label(label), after),
            (None, Ok((number, after))) => (Subject::Number(number), without_any(after, &[":"])),
            (None, Err(_)) => return Ok(None),
        };
        self.sequence.start_subject(subject).map(|()| Some(after))
    }

    fn arrow<'t>(&mut self, step: Move, style: usize, rest: &'t str) -> Result<&'t str, String> {
        // In `➡ → ⬇`, one style could be a separator.
        if *self.arrow_style.get_or_insert(style) != style {
            return Err(MIXED_NOTATIONS.into());
        } else if self.right_arrow == RightArrow::Move {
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
        // In `Move the blank right, then down`, every direction is the blank's.
        let written = match self.sequence.first() {
            Some(WrittenMove::Slide(Subject::Blank, _)) => WrittenMove::Slide(Subject::Blank, step),
            _ => without_subject(step),
        };
        self.sequence.push(written, times).map(|()| after)
    }
}

fn starts_with_word(text: &str) -> bool {
    text.starts_with(char::is_alphanumeric)
}

/// The number of an item after the word `Step` or `Move`. `Move 2` without punctuation is a tile.
fn item_number<'t>(word: &str, rest: &'t str) -> Option<(i32, &'t str)> {
    let (number, after) = split_number(rest).ok()?;
    let after = without_any(after, &["**"]);
    let before_direction = |after: &&str| strip_direction_name(after.trim_start()).is_some();
    let after_mark =
        after.strip_prefix([':', ')']).or_else(|| after.strip_prefix('.').filter(before_direction));
    Some((number, after_mark.or(word.eq_ignore_ascii_case("step").then_some(after))?))
}
