//! Titles that may be fields of the request: `Goal: snail`, `rows=3 cols=4`, `direction,tile`.

use super::lex::{self, Kind, Line, Token};
use super::text::role::{self, Role};
use super::word;
use crate::puzzle::{Goal, names};

/// A name and a value, as they were written.
#[derive(Debug)]
pub(crate) struct Setting<'a> {
    /// In lower case, with `_` between its words.
    pub name: String,
    pub value: &'a str,
    /// Whether a sign stands between the two. Without one they may be any two words.
    #[cfg_attr(not(feature = "server"), expect(dead_code))]
    pub has_sign: bool,
}

impl Setting<'_> {
    #[cfg(feature = "server")]
    pub fn is_number(&self) -> bool {
        word::number(self.value).is_some()
    }

    /// Whether the value is language, and not a board with a word for its blank.
    #[cfg(feature = "server")]
    pub fn is_prose(&self) -> bool {
        let words: Vec<_> = self.value.split([' ', ',']).collect();
        let prose = words.iter().filter(|word| word::is_prose(word)).count();
        word::is_prose(words[0]) || prose > usize::from(word::has_digit(self.value))
    }
}

/// No field or goal is spelled in hex digits and `x` alone.
pub(crate) fn may_be_in(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte.to_ascii_lowercase(), b'g'..=b'w' | b'y' | b'z' | 128..))
}

/// Offers each setting in `text` to `take`. Returns the text without those that it took, if any.
pub(crate) fn lift(text: &str, mut take: impl FnMut(&Setting<'_>) -> bool) -> Option<String> {
    if !may_be_in(text) {
        return None;
    }
    let text = lex::to_ascii_forms(text);
    // A text that cannot be lexed is left for the reader to refuse.
    let lines = lex::lines(&text).unwrap_or_default();
    let mut rest: Option<String> = None;
    for (index, line) in lines.iter().enumerate() {
        for (setting, tokens) in settings(&text, line, lines.get(index + 1)) {
            if take(&setting) {
                let place = lex::stretch(&text, &tokens);
                let rest = rest.get_or_insert_with(|| text.to_string());
                rest.replace_range(place.clone(), &" ".repeat(place.len()));
            }
        }
    }
    rest
}

/// The settings that start on `line`, each with its first and last token.
fn settings<'a>(
    text: &'a str,
    line: &Line<'a>,
    next_line: Option<&Line<'a>>,
) -> Vec<(Setting<'a>, [Token<'a>; 2])> {
    let setting = |name: &[Token<'a>], value: &[Token<'a>], has_sign| {
        let value = trim(value);
        let ends = [*name.first()?, *value.last()?];
        let words: Vec<_> = name.iter().map(|it| it.text.trim_matches(['-', '*'])).collect();
        let name = words.join("_").replace('-', "_").to_lowercase();
        let setting = Setting { name, value: &text[lex::stretch(text, value)], has_sign };
        value.iter().all(|token| token.kind != Kind::Open).then_some((setting, ends))
    };
    let parts: Vec<_> = line.tokens.split(|token| token.kind == Kind::Sign).collect();
    if let Some(goal) = named_goal(line) {
        return vec![goal];
    }
    if let [part] = parts[..] {
        let words: Vec<_> = part.iter().filter(|it| it.kind == Kind::Word).copied().collect();
        return Vec::from_iter(
            (words.len() == 2).then(|| setting(&words[..1], &words[1..], false)).flatten(),
        );
    }
    let lone_word = next_line
        .map(|next| trim(&next.tokens))
        .filter(|tokens| matches!(tokens, [token] if word::is_prose(token.text)));
    let mut settings = Vec::new();
    for (index, pair) in parts.windows(2).enumerate() {
        let is_name =
            |token: &&Token<'_>| token.word().is_some_and(|word| word::cell(word).is_none());
        // Between two signs, the last word is the next name and the rest is this value.
        let most_words = if index == 0 { usize::MAX } else { 1 };
        let name = pair[0].iter().rev().take_while(is_name).take(most_words).count();
        let is_last = index + 2 == parts.len();
        let value = match pair[1] {
            value if is_last && trim(value).is_empty() => lone_word.unwrap_or_default(),
            value => &value[..value.len().saturating_sub(usize::from(!is_last))],
        };
        settings.extend(setting(&pair[0][pair[0].len() - name..], value, true));
    }
    settings
}

/// A line of words that says what the goal is, in whatever way: `Solve to the snail goal`.
fn named_goal<'a>(line: &Line<'a>) -> Option<(Setting<'a>, [Token<'a>; 2])> {
    let words: Vec<_> = line.tokens.iter().filter_map(Token::word).collect();
    let spelled = words.iter().map(|word| word.trim_matches(['.', '*']).to_lowercase());
    let spelled = Vec::from_iter(spelled).join("-").replace('_', "-");
    // `spiral` is no name of ours, but it is a goal, and so is refused.
    let mut names = names::<Goal>().into_iter().chain(["spiral"]);
    let value = names.find(|name| spelled.contains(name))?;
    let says_goal = spelled == value || words.iter().any(|it| role::named(it) == Some(Role::Goal));
    let signs = line.tokens.iter().filter(|token| token.kind == Kind::Sign).count();
    let is_all = signs <= 1 && !words.iter().any(|word| word::has_digit(word));
    let ends = [*line.tokens.first()?, *line.tokens.last()?];
    (says_goal && is_all).then(|| (Setting { name: "goal".into(), value, has_sign: true }, ends))
}

/// From the first word to the last.
fn trim<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_word = |token: &Token<'_>| token.kind == Kind::Word && token.text != "**";
    let is_edge = |token: &Token<'_>| is_word(token) || token.kind == Kind::Open;
    match (tokens.iter().position(is_edge), tokens.iter().rposition(is_edge)) {
        (Some(first), Some(last)) => &tokens[first..=last],
        _ => &[],
    }
}
