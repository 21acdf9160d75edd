//! Detects the format of a request body from its text. The content type is ignored.

use super::{Code, Field, Params, Problem};
use crate::read::Caption;

impl<'a> Params<'a> {
    /// Adds a JSON object or a form. Any other body is the value of `default_field`.
    pub fn add_body(&mut self, body: &'a str, default_field: Option<Field>) -> Result<(), Problem> {
        let malformed = |detail: &str| Err(Problem::new(Code::MalformedRequest, detail));
        let trimmed = body.trim();
        let is_given = |field| self.get(field).is_some();
        let missing = default_field.filter(|&field| !is_given(field) && !is_given(Field::Scramble));
        match default_field {
            Some(field) if trimmed.is_empty() && missing.is_some() => {
                malformed(&format!("the input is empty, but `{}` is required", field.name()))
            }
            _ if trimmed.is_empty() => Ok(()),
            _ if let Some(object) = object(trimmed) => self.add_object(object),
            _ if self.is_form(trimmed, missing) => self.add_form(trimmed),
            Some(field) if contains_request_object(trimmed, field) => {
                malformed("a JSON request starts with `{`: remove the text before it")
            }
            // The body is not trimmed, because a space at either end can mark an empty cell.
            Some(field) => self.add_text(field, body),
            None => malformed("the body is neither a JSON object nor a form"),
        }
    }

    /// Whether the body is a form, such as `board=1203&goal=snail`. While the board is still
    /// `missing`, the body could instead be code such as `start=[1, 2, 0, 3]`, or a board below the
    /// title `rows=2`.
    fn is_form(&self, body: &str, missing: Option<Field>) -> bool {
        let Some((name, value)) = body.split_once('=') else { return false };
        if name.is_empty() || !name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_') {
            return false;
        }
        let Some(default_field) = missing.map(Field::name) else { return true };
        let is_one_line = !body.contains(['\n', '\r']);
        let names_a_board =
            |caption: Caption| caption.role().is_some() || caption.has_only_board_words;
        let is_misspelt_field = || {
            value.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')
                && !names_a_board(Caption::new(name))
        };
        body.split('&').any(|pair| pair.split('=').next() == Some(default_field))
            || (is_one_line && (body.contains('&') || is_misspelt_field()))
            || (is_one_line && self.field_named(name).is_ok() && !value.contains('='))
    }
}

/// The JSON object that `body` consists of, apart from leading comments and a code fence.
fn object(body: &str) -> Option<&str> {
    let is_wrapping = |line: &str| ["#", "//", "```"].iter().any(|start| line.starts_with(start));
    let mut object = body;
    while let Some((_, below)) = object.split_once('\n').filter(|(line, _)| is_wrapping(line)) {
        object = below.trim_start();
    }
    // `{{1, 2}, {3, 0}}` and `{x, 1, 2, 3}` are boards in C syntax.
    let inside = object.strip_prefix('{')?.trim_start();
    let is_board = inside.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '{')
        || (inside.contains(',') && !inside.contains(':'));
    (!is_board).then(|| object.strip_suffix("```").unwrap_or(object))
}

/// Whether a request object follows other text. If the body were parsed as a board, the object's
/// other fields might be skipped as titles.
fn contains_request_object(body: &str, field: Field) -> bool {
    body.split_once('{')
        .is_some_and(|(_, object)| object.contains(&format!("\"{}\"", field.name())))
}
