//! Removes the wrappers around an answer: captions, code fences, tags and LaTeX.
//!
//! A wrapper is removed only if it encloses the whole text. The parser therefore refuses a second
//! answer, and any prose outside the wrapper, which could contradict the answer.

use super::scan::{strip_any, strip_prefix_ignore_case, without_any};

const FENCE: &str = "```";
/// The languages that may follow an opening fence. Any other word there could be a move.
const LANGUAGES: [&str; 9] =
    ["text", "txt", "plaintext", "json", "python", "py", "markdown", "bash", "sh"];
const PAIRS: [(&str, &str); 8] = [
    ("<answer>", "</answer>"),
    ("`", "`"),
    ("$", "$"),
    ("*", "*"),
    (r"\(", r"\)"),
    (r"\[", r"\]"),
    (r"\boxed{", "}"),
    (r"\text{", "}"),
];

pub(super) fn strip(text: &str) -> &str {
    let mut text = after_reasoning(text.trim()).unwrap_or(text).trim();
    while let Some(inside) = after_caption(text)
        .or_else(|| without_bold_mark(text))
        .or_else(|| inside_fence(text))
        .or_else(|| inside_pair(text))
    {
        text = inside.trim();
    }
    text
}

/// The text after a `<think>` block, which a language model marks as not being its answer.
fn after_reasoning(text: &str) -> Option<&str> {
    Some(text.strip_prefix("<think>")?.split_once("</think>")?.1).filter(has_text)
}

/// The text after a caption such as `Moves:` or `The final answer is`.
fn after_caption(text: &str) -> Option<&str> {
    let text = without_any(text, &["the final ", "the ", "final "]);
    let text =
        strip_any(text, &["answer", "solution", "moves", "path_to_goal", "path", "scramble"])?;
    strip_any(text, &[":", "**:", "=", " =", " is:", " is ", " are:", " are "]).filter(has_text)
}

/// An answer that was cut off must not count as a path of no moves.
fn has_text(text: &&str) -> bool {
    !text.trim().is_empty()
}

fn without_bold_mark(text: &str) -> Option<&str> {
    text.strip_prefix("**").or_else(|| text.strip_suffix("**")).filter(has_text)
}

fn inside_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(FENCE)?.strip_suffix(FENCE)?;
    let below_language = |language: &&str| {
        strip_prefix_ignore_case(inside, language).filter(|rest| rest.starts_with(['\n', '\r']))
    };
    Some(LANGUAGES.iter().find_map(below_language).unwrap_or(inside))
}

/// The text within one of the [`PAIRS`], which a full stop may follow.
fn inside_pair(text: &str) -> Option<&str> {
    let text = text.strip_suffix('.').unwrap_or(text);
    PAIRS.iter().find_map(|(open, close)| {
        let rest = strip_prefix_ignore_case(text, open)?;
        let (inside, end) = rest.split_at_checked(rest.len().checked_sub(close.len())?)?;
        (end.eq_ignore_ascii_case(close) && (open != close || has_text(&inside))).then_some(inside)
    })
}
