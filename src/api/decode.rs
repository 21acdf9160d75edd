//! Decodes bytes into text, and JSON objects and forms into names and values.

use std::borrow::Cow;
use std::fmt;

use percent_encoding::percent_decode_str;
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Code, Problem};
use crate::read::json;

/// The size limit of a request.
pub(crate) const MAX_BODY_BYTES: usize = 2 << 20;

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    let (text, _, is_broken) = encoding_rs::UTF_8.decode(bytes);
    if is_broken || text.contains('\0') { Err(Problem::not_text(&text)) } else { Ok(text) }
}

/// The names and values of a query string or a form.
pub(super) fn form_pairs(
    form: &str,
) -> impl Iterator<Item = Result<(Cow<'_, str>, Cow<'_, str>), Problem>> {
    form.split('&').filter(|pair| !pair.is_empty()).map(|pair| {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        Ok((unescape(name)?, unescape(value)?))
    })
}

fn unescape(text: &str) -> Result<Cow<'_, str>, Problem> {
    if !text.contains(['+', '%']) {
        return Ok(text.into());
    }
    match percent_decode_str(&text.replace('+', " ")).decode_utf8() {
        Ok(text) => Ok(text.into_owned().into()),
        Err(_) => Err(malformed("a percent-encoded value is not UTF-8")),
    }
}

/// Calls `visit` with each member of a JSON object. Unlike parsing into a map, this exposes
/// repeated names and stores nothing.
pub(super) fn for_each_member<'a>(
    object: &'a str,
    visit: impl FnMut(&str, &'a str),
) -> Result<(), Problem> {
    struct Members<F>(F);

    impl<'a, F: FnMut(&str, &'a str)> Visitor<'a> for Members<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<Self::Value, A::Error> {
            while let Some((name, value)) = object.next_entry::<&RawValue, &RawValue>()? {
                let name = json::string(name.get()).unwrap_or(name.get().into());
                (self.0)(&name, value.get());
            }
            Ok(())
        }
    }

    let mut parser = serde_json::Deserializer::from_str(object);
    let parsed = parser.deserialize_map(Members(visit));
    parsed
        .and_then(|()| parser.end())
        .map_err(|error| malformed(format!("the request is not valid JSON: {error}")))
}

fn malformed(detail: impl Into<Box<str>>) -> Problem {
    Problem::new(Code::MalformedRequest, detail)
}
