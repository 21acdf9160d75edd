//! Reads a board from free text. The reader accepts only what it knows to be harmless, and refuses
//! anything else by quoting it.
//!
//! | Step | Module | Result |
//! |---|---|---|
//! | 1 | [`lex`] | lines of tokens |
//! | 2 | [`segment`] | titles, and cells apart from any [`prefix`] and known [`code`] |
//! | 3 | [`locate`] | the segments whose [`rows`], without any [`margin`], make a grid and a board |
//! | 4 | [`skipped`] | a check that the other segments can be skipped |
//! | 5 | [`pair`] | if there is no single board, steps 3 and 4 for a start and for its goal |

pub(super) mod code;
mod locate;
mod margin;
mod pair;
mod prefix;
mod rows;
pub(super) mod segment;
mod skipped;

pub(super) use self::rows::Rows;
use self::segment::Segment;
use super::caption::Caption;
use super::context::Context;
use super::entry::Boards;
use super::title::may_state_a_rule;
use super::{Result, grid, lex, word};

/// Replaces a word that is tried as the blank. It is not a number, and no text holds it.
const STAND_IN: &str = "\u{1}";

pub(super) fn read(source: &str, context: Context) -> Result<Boards> {
    let text = lex::to_ascii_forms(source);
    read_ascii(source, &text, context).or_else(|error| {
        // These are the blank only if they make no sense as a comment, a separator or a caption.
        let rows = text.lines().take(64).filter(|line| word::has_digit(line));
        let word = rows.flat_map(|row| row.split([' ', ',', '\t'])).filter(could_be_blank).last();
        let as_blank = |blank| {
            let is_once_per_board = (1..=2).contains(&text.matches(blank).count());
            let replaced = is_once_per_board.then(|| text.replace(blank, STAND_IN))?;
            read_ascii(source, &replaced, Context { required: Some(STAND_IN), ..context }).ok()
        };
        ["#", "-"].into_iter().chain(word).find_map(as_blank).ok_or(error)
    })
}

/// `void` or `FREE`, but not `Position` or `board`.
fn could_be_blank(word: &&str) -> bool {
    let has_one_case = word.chars().all(char::is_lowercase) || word.chars().all(char::is_uppercase);
    has_one_case && word::is_prose(word) && !Caption::new(word).is_known
}

fn read_ascii(source: &str, text: &str, context: Context) -> Result<Boards> {
    let lines = lex::lines(source, text)?;
    let segments = segment::parse(&lines)?;
    read_segments(&segments, context).map_err(|error| {
        // If the text is valid without its only unknown caption and those cells, they are the cause.
        let is_unknown = |it: Caption| !it.is_known && it.role().is_none();
        let captions = segments.iter().filter(|it| matches!(it.kind, segment::Kind::Caption(_)));
        let captions =
            captions.filter(|it| it.text().ends_with(':') && it.caption().is_some_and(is_unknown));
        let [caption] = Vec::from_iter(captions)[..] else { return error };
        let rest = Vec::from_iter(segments.iter().filter(|it| !it.shares_line(caption)).cloned());
        if read_segments(&rest, context).is_ok() {
            may_state_a_rule(caption.line.text)
        } else {
            error
        }
    })
}

fn read_segments(segments: &[Segment<'_>], context: Context) -> Result<Boards> {
    locate::board(segments, context).map(|(boards, _)| boards).or_else(|error| {
        grid::check_not_many(&pair::cells(segments).concat())?;
        pair::read(segments, context).unwrap_or(Err(error))
    })
}
