//! Tells the rows of one or two boards from the captions, comments and frames around them.

use crate::puzzle::BoardError;
use crate::puzzle::BoardErrorKind::{AmbiguousText, NoBoard};
use crate::read::grid::too_many_boards;
use crate::read::text::role::{self, Role};
use crate::read::{json, lex};

/// Room for two of the largest boards at one cell a line.
const MAX_LINES: usize = 4200;

/// The lines of each board.
pub(super) struct Page {
    pub start: String,
    pub goal: Option<String>,
    pub is_reversed: bool,
}

#[derive(Default)]
struct Block {
    role: Option<Role>,
    rows: String,
}

pub(super) fn read(text: &str) -> Result<Page, BoardError> {
    // Pieces of a box can be labels too, as in a puzzle of pipes.
    let is_framed = text.contains(['│', '┃', '║']) && text.contains(char::is_alphanumeric);
    let text = if is_framed && has_lid(text) { lex::to_ascii_forms(text) } else { text.into() };
    let text = text.replace(['\u{feff}', '\u{200b}'], "").replace("\r\n", "\n");
    if json::embedded_array(&text).is_some() {
        return Ok(Page { start: text, goal: None, is_reversed: false });
    }

    let mut blocks = vec![Block::default()];
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        (index < MAX_LINES).then_some(()).ok_or_else(lex::too_much)?;
        let (caption, row) = split_caption(line);
        if let Some(role) = caption {
            blocks.push(Block { role, rows: String::new() });
        } else if is_empty(line) {
            blocks.push(Block::default());
        }
        if !is_empty(row) && !is_comment(row) && !is_rule(row) && !lex::is_framing(row) {
            blocks.last_mut().expect("there is one").rows.extend([row, "\n"]);
        }
    }
    pair(join(blocks))
}

/// An empty line parts a start from its goal, but not the rows of a board that is spaced out, nor
/// a caption from its board.
fn join(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.retain(|block| block.role.is_some() || !block.rows.is_empty());
    let is_whole = |block: &Block| block.rows.lines().count() > 1 || block.rows.contains('/');
    let is_spaced_out = !blocks.iter().any(is_whole);
    blocks.dedup_by(|next, block| {
        let goes_on = next.role.is_none() && (is_spaced_out || block.rows.is_empty());
        if goes_on {
            block.rows += &next.rows;
        }
        goes_on
    });
    blocks.retain(|block| !block.rows.is_empty());
    blocks
}

fn pair(mut blocks: Vec<Block>) -> Result<Page, BoardError> {
    let is_reversed = match blocks.iter().map(|block| block.role).collect::<Vec<_>>()[..] {
        [] => return Err(NoBoard.error("there are no cells here")),
        [Some(one), Some(other)] if one == other => {
            return Err(AmbiguousText.error("both boards here have the same caption"));
        }
        [Some(Role::Goal), _] | [_, Some(Role::Start)] => true,
        [_] | [_, _] => false,
        _ => return Err(too_many_boards(blocks.len())),
    };
    if is_reversed {
        blocks.reverse();
    }
    let mut boards = blocks.into_iter().map(|block| block.rows);
    Ok(Page { start: boards.next().expect("there is one"), goal: boards.next(), is_reversed })
}

/// `Goal: a b/c _` has a caption with a role, and `Puzzle 3:` one without.
fn split_caption(line: &str) -> (Option<Option<Role>>, &str) {
    let Some((name, rest)) = line.split_once([':', '=']) else { return (None, line) };
    let words = || name.split([' ', '*', '#']).filter(|word| !word.is_empty());
    let role = words().find_map(role::named);
    let is_name = words().all(|word| word.chars().all(|c| c.is_alphanumeric() || c == '_'));
    let is_known = role.is_some() || words().any(|it| NAMES.contains(&&*it.to_lowercase()));
    let is_title = has_word(name) && rest.trim().is_empty();
    if is_name && (is_known || is_title) { (Some(role), rest) } else { (None, line) }
}

const NAMES: [&str; 4] = ["board", "puzzle", "state", "tiles"];

/// A spreadsheet saves an empty row as its delimiters.
fn is_empty(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || c == ',' || c == ';')
}

/// `# the start` is one, but `# . #` and `#f00 #0f0` are rows.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let rest = line.strip_prefix("//").or(line.strip_prefix('#')).unwrap_or_default();
    let rest = rest.trim_start_matches('#');
    rest.starts_with(' ') && has_word(rest) && !rest.contains('#')
}

/// `+---+---+` or `|:--|--:|`, but not the row `+ - |`.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "+-=|: ".contains(c)) && line.contains("--") && line.contains(['+', '|'])
}

fn has_lid(text: &str) -> bool {
    let is_box = |c| ('\u{2500}'..='\u{257f}').contains(&c);
    text.lines().any(|line| {
        line.trim().starts_with(['┌', '╔', '┏', '╭']) && line.trim().chars().all(is_box)
    })
}

fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}
