use std::fmt;

/// Why some text, tiles or size do not make a board. Its message names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError {
    message: String,
}

impl BoardError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for BoardError {}

/// A short piece of a user's input, fit for a one-line message.
pub(crate) fn quote(input: &str) -> String {
    const MAX_CHARS: usize = 24;
    let mut chars = input.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let head: String = chars.by_ref().take(MAX_CHARS).collect();
    let rest = if chars.next().is_some() { "..." } else { "" };
    format!("`{head}{rest}`")
}
