//! Splits a text of labels into blocks of rows. Each block is one board, with an optional caption.

use crate::read::{
    Alphabet, Caption, Result, Title, json, layout, lex, possible_rule_error, record_ignored, word,
};

/// Enough for two of the largest boards, with one cell on each line.
const MAX_LINES: usize = 4200;

#[derive(Default)]
pub(in crate::read) struct Block {
    pub caption: Option<Caption>,
    pub rows: String,
}

/// Returns the blocks that have rows, and adds captions that are not understood to `ignored`.
pub(in crate::read) fn split(text: &str, ignored: &mut Vec<String>) -> Result<Vec<Block>> {
    // Box-drawing characters can be labels too, as in a pipe puzzle.
    let has_box = text.contains(['│', '┃', '║']) && text.contains(['┌', '╔', '┏', '╭']);
    let is_framed = has_box && text.contains(char::is_alphanumeric);
    let text = if is_framed { lex::to_ascii_forms(text) } else { text.into() };
    let text = text.replace(['\u{feff}', '\u{200b}'], "").replace("\r\n", "\n");
    if json::embedded_array(&text).is_some() {
        return Ok(vec![Block { caption: None, rows: text }]);
    }

    let mut blocks = vec![Block::default()];
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        (index < MAX_LINES).then_some(()).ok_or_else(lex::too_large_error)?;
        let is_skipped = Alphabet::Labels.has_no_cells(line) && !line.trim_end().ends_with(':');
        let (caption, row) = if is_skipped { (None, line) } else { split_caption(line)? };
        let is_title = row.trim().is_empty() && !line.starts_with('#');
        if is_title && caption.as_ref().is_some_and(|caption| !caption.only_names_a_board()) {
            record_ignored(ignored, line);
        }
        if caption.is_some() || layout::is_empty(line) {
            blocks.push(Block { caption, rows: String::new() });
        }
        if !Alphabet::Labels.has_no_cells(row) {
            blocks.last_mut().expect("there is a first block").rows.extend([row, "\n"]);
        }
    }
    Ok(join(blocks))
}

/// Merges the blocks that belong to one board. An empty line separates a start from its goal, but
/// not a caption from its board or the rows of a double-spaced board.
fn join(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.retain(|block| block.caption.is_some() || !block.rows.is_empty());
    let is_whole = |block: &Block| block.rows.lines().count() > 1 || block.rows.contains('/');
    let is_double_spaced = !blocks.iter().any(is_whole);
    blocks.dedup_by(|next, block| {
        let has_role = next.caption.as_ref().is_some_and(|caption| caption.role().is_some());
        let continues = !has_role && (is_double_spaced || block.rows.is_empty());
        if continues {
            block.rows += &next.rows;
        }
        continues
    });
    blocks.retain(|block| !block.rows.is_empty());
    blocks
}

/// Splits `Goal: a b/c _` or `Puzzle 3:` into a caption and cells. Refuses `Pinned: a`, which would
/// otherwise be read as a row.
fn split_caption(line: &str) -> Result<(Option<Caption>, &str)> {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || " _*#".contains(c));
    let Some((name, rest)) = line.split_once([':', '=']) else { return Ok((None, line)) };
    let caption = Caption::new(&line[..=name.len()]);
    let is_title =
        word::has_two_letters(name) && rest.chars().next().is_none_or(char::is_whitespace);
    let names_board = caption.has_only_board_words && !name.to_lowercase().contains("row");
    let is_assignment = rest.trim_start().starts_with('[');
    match (caption.role().is_some() || names_board || is_assignment, is_title) {
        _ if !is_name(name) => Ok((None, line)),
        (false, false) => Ok((None, line)),
        (false, true) if !rest.trim().is_empty() => {
            let is_harmless = word::has_digit(rest) && Title::new(line)?.unexplained.is_empty();
            if is_harmless { Ok((Some(caption), "")) } else { Err(possible_rule_error(line)) }
        }
        _ => Title::new(name).map(|_| (Some(caption), rest.strip_prefix(' ').unwrap_or(rest))),
    }
}
