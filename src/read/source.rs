use std::borrow::Cow;

use super::json;

/// A value in the form in which it arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source<'a> {
    /// Free text, which may happen to be JSON.
    Text(&'a str),
    /// One well-formed JSON value.
    #[cfg_attr(not(any(test, feature = "server")), expect(dead_code))]
    Json(&'a str),
}

impl<'a> Source<'a> {
    /// The value just as it was written.
    pub fn as_str(self) -> &'a str {
        let (Self::Text(written) | Self::Json(written)) = self;
        written
    }

    /// The text, or the contents of the JSON string.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self {
            Self::Text(text) => Some(text.into()),
            Self::Json(value) => json::string(value),
        }
    }
}
