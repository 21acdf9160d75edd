//! Files with one request a line: which lines are none, and the numbers that lines may start with.

use super::grid::Declared;
use super::lex::{self, Kind};
use super::source::Source;
use super::text::piece::Class;
use super::text::role::Role;
use super::text::unwrap::pieces;
use super::{entry, word};
use crate::puzzle::Size;

/// Whether the line is empty, a comment, a code fence, or a spreadsheet's empty row or `sep=;`.
pub(crate) fn is_empty(line: &str) -> bool {
    let line = lex::to_ascii_forms(line);
    let (content, comment) = lex::split_comment(&line);
    // `# 1 2 3` is a comment, but `# 1 2 3 4 5 6 7 8` is a board that starts with its blank.
    let is_board = || {
        let board = entry::board(Source::Text(&line), Declared::default());
        board.is_ok_and(|(board, _)| board.size().cells() > 4)
    };
    lex::is_framing(content)
        || content.bytes().all(|byte| b" \t,;\"\x1a".contains(&byte))
            && (comment.is_empty() || !is_board())
}

/// Whether the line is one board with a label such as `Goal:`.
pub(crate) fn is_goal(line: &str) -> bool {
    let is_labelled = || {
        lex::lines(line).is_ok_and(|lines| {
            let pieces = pieces(&lines);
            let next = pieces.iter().find(|piece| piece.class != Class::Label);
            pieces
                .first()
                .is_some_and(|label| label.role() == Some(Role::Goal) && label.is_caption())
                && next.is_some_and(|piece| piece.may_be_row())
        })
    };
    line.trim_start().starts_with(char::is_alphabetic)
        && is_labelled()
        && entry::board(Source::Text(line), Declared::default()).is_ok()
}

/// The number that the line starts with, and what follows its separator.
pub(crate) fn split_number(line: &str) -> Option<(usize, &str)> {
    let line = line.trim_start_matches([' ', '"']);
    let (number, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let rest =
        rest.strip_prefix(". ").or_else(|| rest.strip_prefix([',', ';', '\t', ' ', ':', ')']))?;
    Some((number.parse().ok()?, rest))
}

/// Whether `line` numbers the columns of a data frame, and `next` is its row 0.
pub(crate) fn heads_index(line: &str, next: &str) -> bool {
    let tokens = lex::tokens(line, 2 * Size::MAX_CELLS + 2);
    let heads: Vec<_> =
        tokens.iter().filter_map(|it| it.word()).filter(|it| !it.is_empty()).collect();
    tokens.first().is_some_and(|corner| corner.kind == Kind::Delimiter || corner.text.is_empty())
        && word::counts_up(&heads)
        && split_number(next).is_some_and(|(number, _)| number == 0)
}
