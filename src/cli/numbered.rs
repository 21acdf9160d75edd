//! Lines that start with 1, 2, 3 or with 0, 1, 2.

use super::input::Line;
use crate::read::lines::split_number;

/// What the lines so far have shown.
#[derive(Clone, Copy)]
pub(super) enum Numbers {
    /// None has been read, though so many have been tried.
    Unknown {
        tried: usize,
    },
    Absent,
    Present {
        last: usize,
    },
}

impl Numbers {
    /// Parses a line, without its number if it has one. The `next` line helps to decide.
    pub fn parse<T, E>(
        &mut self,
        line: &str,
        next: Option<&Line>,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, E> {
        let numbered = split_number(line);
        // Read whole, its number could stand in for a missing tile.
        if let (Self::Present { last }, Some((number, rest))) = (*self, numbered)
            && number.checked_sub(last) == Some(1)
        {
            *self = Self::Present { last: number };
            return parse(rest);
        }
        let whole = parse(line);
        let next_number = next.and_then(|next| Some(split_number(next.text.as_ref().ok()?)?.0));
        let fits = |&(number, _): &(usize, &str)| match *self {
            Self::Unknown { tried } => {
                number <= tried + 1 && (next.is_none() || next_number == Some(number + 1))
            }
            Self::Absent => false,
            Self::Present { last } => number > last,
        };
        if whole.is_err()
            && let Some((number, rest)) = numbered.filter(fits)
            && let Ok(parsed) = parse(rest)
        {
            *self = Self::Present { last: number };
            return Ok(parsed);
        }
        if let Self::Unknown { tried } = *self {
            *self = if whole.is_ok() { Self::Absent } else { Self::Unknown { tried: tried + 1 } };
        }
        whole
    }
}
