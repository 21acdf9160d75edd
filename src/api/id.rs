//! The `id` of a request, which its reply or error repeats.

use std::sync::Arc;

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::decode::for_each_member;
use super::{Field, Params, Problem};
use crate::read::Source;

/// The limit on an id's JSON. A batch guarantees each result only 1 KiB, and an error in a batch
/// has its id twice.
pub(crate) const MAX_ID_BYTES: usize = 256;

/// The JSON of a string or a number. It is kept as text, so that a number keeps all of its digits.
/// The pointer is thin, which keeps every `Result<_, Problem>` small.
#[derive(Clone, Debug)]
pub(crate) struct Id(Arc<String>);

impl Id {
    fn new(source: Source<'_>) -> Option<Self> {
        let json = match source {
            _ if source.as_str().len() > MAX_ID_BYTES => return None,
            Source::Text(text) => serde_json::to_string(text).ok()?,
            Source::Json(value) => value.into(),
        };
        let is_string_or_number =
            json.starts_with(|c: char| c == '"' || c == '-' || c.is_ascii_digit());
        (is_string_or_number && json.len() <= MAX_ID_BYTES).then(|| Self(json.into()))
    }

    /// The id of a JSON request that is not otherwise parsed.
    pub(super) fn of_object(object: &str) -> Option<Self> {
        let mut id = None;
        let find = |name: &str, value| {
            if name == Field::Id.name() {
                id = Self::new(Source::Json(value));
            }
        };
        for_each_member(object, find).ok().and(id)
    }

    pub(super) fn as_json(&self) -> &str {
        &self.0
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl Params<'_> {
    /// The puzzles of a batch do not inherit its id.
    pub(super) fn id(&self) -> Result<Option<Id>, Problem> {
        let invalid = || {
            let expected = format!("expected a string or a number of at most {MAX_ID_BYTES} bytes");
            Problem::invalid(Field::Id, expected)
        };
        self.explicit_value(Field::Id).map(|source| Id::new(source).ok_or_else(invalid)).transpose()
    }

    /// Adds the request's id to an error.
    pub fn identify(&self, problem: Problem) -> Problem {
        problem.with_id(self.id().ok().flatten().as_ref())
    }
}
