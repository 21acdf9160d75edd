//! Reads free text by one rule: every word is used, or could not have changed the answer, or is
//! named in a refusal.
//!
//! | Step | Does |
//! |---|---|
//! | [`unwrap`] | cuts labels and code away from the [`piece`]s that may be cells |
//! | [`find`] | tries a few [`candidates`] until their [`rows`], less a [`margin`], fit a board |
//! | [`audit`] | objects if a [`leftover`], a label or some [`code`] could have changed the puzzle |
//! | [`split`] | if that fails, cuts the text into several boards, which [`role`] puts in order |

mod audit;
mod candidates;
mod code;
mod find;
mod leftover;
mod margin;
pub(super) mod piece;
pub(super) mod role;
mod rows;
mod split;
pub(super) mod unwrap;

use self::find::{Found, find};
use self::piece::Piece;
pub(super) use self::rows::Rows;
use super::grid::{Known, too_many_boards};
use super::lex::{self, Kind, Line, Token};
use super::word;
use crate::puzzle::{Board, BoardError, Numbering};

/// What a text holds: one board, or a start and its goal.
#[derive(Debug)]
pub(crate) struct Boards {
    pub start: Board,
    pub goal: Option<Board>,
    pub numbering: Numbering,
    /// Whether the goal was written first.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub is_reversed: bool,
}

impl From<(Board, Numbering)> for Boards {
    fn from((start, numbering): (Board, Numbering)) -> Self {
        Self { start, goal: None, numbering, is_reversed: false }
    }
}

/// A word that is no number, and that no text holds.
const STAND_IN: &str = "\u{1}";

pub(super) fn read(text: &str, known: Known) -> Result<Boards, BoardError> {
    let text = lex::to_ascii_forms(text);
    read_as_is(&text, known).or_else(|error| {
        // These are the blank only if they make no sense as a comment or a separator.
        let known = known.requiring(STAND_IN);
        let as_blank = |sign| {
            let is_once_a_board = (1..=2).contains(&text.matches(sign).count());
            is_once_a_board.then(|| read_as_is(&text.replace(sign, STAND_IN), known).ok())?
        };
        ['#', '-'].into_iter().find_map(as_blank).ok_or(error)
    })
}

fn read_as_is(text: &str, known: Known) -> Result<Boards, BoardError> {
    let lines = lex::lines(text)?;
    if let Some(board) = bare(&lines, known) {
        return Ok(board.into());
    }
    let pieces = unwrap::pieces(&lines);
    let found = find(&pieces, known);
    let is_near = found.is_ok();
    let error = match found.and_then(|Found { fit, .. }| Ok((fit.board?, fit.numbering))) {
        Ok(board) => return Ok(board.into()),
        Err(error) => error,
    };
    match several(&pieces, known) {
        Some(Ok(boards)) => Ok(boards),
        Some(Err(error)) if !is_near => Err(error),
        _ => Err(error),
    }
}

/// A valid board that uses every word needs no search and no audit.
fn bare(lines: &[Line<'_>], known: Known) -> Option<(Board, Numbering)> {
    let is_cells = |token: &Token<'_>| token.kind != Kind::Sign && !word::is_prose(token.text);
    // Outside the brackets, a word may be code, which must not pass for the blank.
    let is_code = |two: &[Token<'_>]| {
        matches!((two[0].kind, two[1].kind), (Kind::Word, Kind::Open) | (Kind::Close, Kind::Word))
    };
    let is_bare = |line: &Line<'_>| {
        line.comment.is_empty()
            && line.tokens.iter().all(is_cells)
            && !line.tokens.windows(2).any(is_code)
    };
    let rows = lines.iter().all(is_bare).then(|| Rows::of_lines(lines))?;
    let fit = rows.grid(known).fit(known, &[]).ok()?;
    Some((fit.board.ok()?, fit.numbering))
}

/// `None` if the pieces do not look like more than one board.
fn several(pieces: &[Piece<'_>], known: Known) -> Option<Result<Boards, BoardError>> {
    let beside = split::side_by_side(pieces).map(|[left, right]| pair([&left, &right], known));
    match (&beside, &split::stacked(pieces)[..]) {
        (Some(Ok(_)), _) | (_, [_]) => beside,
        (_, &[first, second]) => Some(pair([first, second], known)),
        (_, parts) => {
            let boards = parts.iter().filter(|part| find(part, known).is_ok()).take(2).count();
            (boards == 2).then(|| Err(too_many_boards(parts.len())))
        }
    }
}

fn pair(parts: [&[Piece<'_>]; 2], known: Known) -> Result<Boards, BoardError> {
    let read = |index: usize, known| {
        let found = find(parts[index], known).and_then(|Found { fit, span }| {
            Ok((fit.board?, fit.numbering, role::heading(parts[index], &span)))
        });
        let which = ["first", "second"][index];
        found.map_err(|error| {
            error.reworded(|fault| format!("in the {which} of two boards, {fault}"))
        })
    };
    let (first, numbering, first_heading) = read(0, known)?;
    let (second, _, second_heading) = read(1, Known::goal(first.size(), numbering))?;
    let is_reversed = role::are_reversed([first_heading, second_heading])?;
    let (start, goal) = if is_reversed { (second, first) } else { (first, second) };
    Ok(Boards { start, goal: Some(goal), numbering, is_reversed })
}
