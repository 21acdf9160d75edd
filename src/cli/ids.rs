//! Recognizes input in which each line begins with an id, in any order.
//!
//! One line cannot show this, because `5 1 2 3 4 5 6 7 8 0` may have a tile that was typed twice.
//! Two such lines together can.

use super::input::Lines;
use crate::read::lines::split_id;

/// After so many lines without a sign of ids, the input has none.
const MAX_LINES_TRIED: usize = 16;

/// What the lines so far have shown.
pub(super) enum Ids {
    Unknown { lines_tried: usize, previous_had_id: bool },
    Absent,
    Present,
}

impl Default for Ids {
    fn default() -> Self {
        Self::Unknown { lines_tried: 0, previous_had_id: false }
    }
}

impl Ids {
    /// Gives the line without its id, if the input has ids. `following` holds the lines after it.
    pub fn remove<'a>(
        &mut self,
        line: &'a str,
        following: &mut Lines,
        is_valid: impl Fn(&str) -> bool,
    ) -> &'a str {
        if let Self::Unknown { lines_tried, previous_had_id } = *self {
            // If reading ahead fails, the caller meets the same error with the next line.
            let next = following.peek().ok().flatten().and_then(|next| next.text.as_deref().ok());
            let id = split_id(line).filter(|(_, rest)| is_valid(rest)).map(|(id, _)| id);
            *self = match id {
                Some(id) if previous_had_id || confirms(id, next, &is_valid) => Self::Present,
                None if lines_tried >= MAX_LINES_TRIED || is_valid(line) => Self::Absent,
                _ => Self::Unknown { lines_tried: lines_tried + 1, previous_had_id: id.is_some() },
            };
        }
        // The whole line is not tried first, because its id could stand in for a missing tile.
        matches!(self, Self::Present)
            .then(|| split_id(line))
            .flatten()
            .map_or(line, |(_, rest)| rest)
    }
}

/// Whether the `next` line has an id too. Lines numbered from 0 or 1 need less evidence.
fn confirms(id: &str, next: Option<&str>, is_valid: impl Fn(&str) -> bool) -> bool {
    let Some(next) = next else { return matches!(id, "0" | "1") };
    let counts_up = |next_id| matches!((id, next_id), ("0", "1") | ("1", "2"));
    split_id(next).is_some_and(|(next_id, rest)| counts_up(next_id) || is_valid(rest))
}
