//! API errors, in the format of RFC 9457 problem details.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::stats::Expansion;
use super::{Field, Id, MAX_BODY_BYTES};
use crate::limits::Limit;
use crate::puzzle::{BoardError, BoardErrorKind, Remedy, quote};
use crate::solver::SolveError;

const COMPRESSED: &str = "compressed";

/// The stable name of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    MalformedRequest,
    OriginNotAllowed,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    TooLarge,
    UnsupportedMediaType,
    InvalidBoard,
    InvalidOption,
    InvalidMoves,
    Unsupported,
    SearchLimit,
    Internal,
    Overloaded,
    NotReady,
}

impl Code {
    fn status_and_title(self) -> (u16, &'static str) {
        match self {
            Self::MalformedRequest => (400, "Bad Request"),
            Self::OriginNotAllowed => (403, "Forbidden"),
            Self::NotFound => (404, "Not Found"),
            Self::MethodNotAllowed => (405, "Method Not Allowed"),
            Self::RequestTimeout => (408, "Request Timeout"),
            Self::TooLarge => (413, "Content Too Large"),
            Self::UnsupportedMediaType => (415, "Unsupported Media Type"),
            Self::InvalidBoard
            | Self::InvalidOption
            | Self::InvalidMoves
            | Self::Unsupported
            | Self::SearchLimit => (422, "Unprocessable Content"),
            Self::Internal => (500, "Internal Server Error"),
            Self::Overloaded | Self::NotReady => (503, "Service Unavailable"),
        }
    }

    fn serialize_title<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.status_and_title().1)
    }
}

/// An error, as RFC 9457 problem details.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
pub(crate) struct Problem {
    /// The name of the HTTP status.
    // The title is stored as the one-byte code, to keep every `Result<_, Problem>` small.
    #[serde(serialize_with = "Code::serialize_title")]
    #[cfg_attr(test, schema(value_type = String))]
    title: Code,
    /// The HTTP status.
    pub status: u16,
    /// A description of the cause and, if there is one, the remedy. It is meant for people, and its
    /// wording may change.
    pub detail: Box<str>,
    pub code: Code,
    /// The field that caused the error, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false, value_type = Option<String>))]
    field: Option<Box<str>>,
    /// A stable name for the cause. With `invalid_board` it names the mistake, such as
    /// `repeated_tile` or `not_square`. With `search_limit` it is `states`, `time` or `memory`.
    /// With `unsupported_media_type` it is `compressed` if the body is compressed. Later releases
    /// may add names.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    cause: Option<&'static str>,
    /// With `search_limit`, except from `/scramble`: no path is shorter than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    lower_bound: Option<u64>,
    /// With `search_limit` from `/scramble` with a `length`: the greatest distance reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    farthest: Option<u16>,
    /// With `search_limit`: the number of states that were expanded before the search stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    explored: Option<u64>,
    /// With `search_limit`, if `trace` was requested: up to 100 of the first expansions.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false, value_type = Option<Vec<Expansion>>))]
    trace: Option<Box<[Expansion]>>,
    /// The request's `id`, if it has a valid one and the request could be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    pub id: Option<Id>,
    /// The HTTP API and the command line each word the remedy differently, and append it to
    /// `detail`.
    #[serde(skip)]
    remedy: Option<Remedy>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<Box<str>>) -> Self {
        Self {
            title: code,
            status: code.status_and_title().0,
            detail: detail.into(),
            code,
            field: None,
            cause: None,
            lower_bound: None,
            farthest: None,
            explored: None,
            trace: None,
            id: None,
            remedy: None,
        }
    }

    pub fn internal() -> Self {
        Self::new(Code::Internal, "this is a bug in slidesolve; the server's log has the details")
    }

    pub fn not_found(path: &str) -> Self {
        Self::new(Code::NotFound, format!("there is nothing at {}; see /docs", quote(path)))
    }

    pub fn body_too_large() -> Self {
        Self::new(Code::TooLarge, format!("the request is over {} MiB", MAX_BODY_BYTES >> 20))
    }

    pub fn compressed(coding: &str) -> Self {
        let detail = format!("the request is compressed with {coding}; send it uncompressed");
        Self::new(Code::UnsupportedMediaType, detail).with_cause(COMPRESSED)
    }

    pub fn is_compressed(&self) -> bool {
        self.cause == Some(COMPRESSED)
    }

    /// The error for bytes that are not text. `garbled` is the result of decoding them anyway.
    pub fn not_text(garbled: &str) -> Self {
        const GZIP_SIGNATURE: &str = "\x1f\u{fffd}";
        if garbled.starts_with(GZIP_SIGNATURE) {
            return Self::compressed("gzip");
        }
        let detail =
            "the text is neither UTF-8 nor UTF-16 with a byte-order mark; save it as UTF-8";
        Self::new(Code::MalformedRequest, detail)
    }

    /// The error for an invalid value of a field.
    pub fn invalid(field: Field, cause: impl Display) -> Self {
        let code = match field {
            Field::Board | Field::Goal => Code::InvalidBoard,
            Field::Moves | Field::Scramble => Code::InvalidMoves,
            _ => Code::InvalidOption,
        };
        Self::new(code, format!("{}: {cause}", field.name())).with_field(field.name())
    }

    pub fn required(field: Field) -> Self {
        let cause =
            matches!(field, Field::Board | Field::Goal).then(|| BoardErrorKind::NoBoard.into());
        Self { cause, ..Self::invalid(field, "a value is required") }
    }

    pub fn bad_board(field: Field, error: &BoardError) -> Self {
        Self {
            remedy: error.remedy(),
            ..Self::invalid(field, error).with_cause(error.kind().into())
        }
    }

    pub fn with_cause(self, cause: &'static str) -> Self {
        Self { cause: Some(cause), ..self }
    }

    pub fn with_id(self, id: Option<&Id>) -> Self {
        Self { id: id.cloned(), ..self }
    }

    pub fn without_lower_bound(self) -> Self {
        Self { lower_bound: None, ..self }
    }

    pub fn with_trace(self, trace: Vec<Expansion>) -> Self {
        Self { trace: Some(trace.into()), ..self }
    }

    /// Appends the remedy to the detail, in the words of `describe`.
    pub fn with_remedy_text(mut self, describe: fn(Remedy) -> String) -> Self {
        if let Some(remedy) = self.remedy.take() {
            self.detail = format!("{}; {}", self.detail, describe(remedy)).into();
        }
        self
    }

    /// Appends the remedy in terms of routes and fields.
    pub fn for_http(self) -> Self {
        self.with_remedy_text(|remedy| match remedy {
            Remedy::SetBlank(number) => {
                format!("if {number} is the blank, send \"blank\": {number}")
            }
            Remedy::CountFromZero => "if 0 is a tile, send \"blank\": -1".into(),
            Remedy::GiveSize => "give `rows` or `cols`, or write the board in rows".into(),
            Remedy::OneGoal => "remove one board, or the `goal` field".into(),
            Remedy::UseBatchInput => "for many puzzles, use /solve/batch".into(),
            Remedy::UseLabels => "for repeated tiles or letters, send \"labels\": true".into(),
            Remedy::AllowMoreTime => "raise `timeout_ms` to allow more time".into(),
            Remedy::AllowMoreStates => "raise `max_states` to search longer".into(),
        })
    }

    pub fn unsupported(field: Field, cause: impl Display) -> Self {
        Self::new(Code::Unsupported, format!("{}: {cause}", field.name())).with_field(field.name())
    }

    /// Converts a solver's error. `field_to_report` is used for an error that has no field of its
    /// own, such as a board that is too large.
    pub fn from_solve_error(error: &SolveError, field_to_report: Field) -> Self {
        match *error {
            SolveError::SearchLimit { lower_bound, explored, limit, farthest, .. } => {
                // A client sees a cancelled search only at shutdown, after it has closed its
                // sending side, or after Ctrl-C. The documented cause for those is a timeout.
                let cause = if limit == Limit::Cancelled { Limit::Time } else { limit };
                Self {
                    cause: Some(cause.into()),
                    lower_bound: Some(lower_bound as u64),
                    farthest: farthest.map(|moves| moves as u16),
                    explored: Some(explored),
                    remedy: match limit {
                        Limit::Time => Some(Remedy::AllowMoreTime),
                        Limit::States => Some(Remedy::AllowMoreStates),
                        _ => None,
                    },
                    ..Self::new(Code::SearchLimit, error.to_string())
                }
            }
            SolveError::InvalidPath { .. } => Self::invalid(Field::Moves, error),
            SolveError::NoSuchBoard { .. } => Self::invalid(Field::Length, error),
            SolveError::OrderUnsupported { .. } => Self::unsupported(Field::Order, error),
            SolveError::PathUnsupported => Self::unsupported(Field::Moves, error),
            SolveError::OptionUnsupported { option, .. } => {
                Self::new(Code::Unsupported, error.to_string()).with_field(option)
            }
            SolveError::MetricUnsupported { field, .. } => {
                Self::new(Code::Unsupported, error.to_string()).with_field(field)
            }
            SolveError::Unsolvable
            | SolveError::ManyGoals
            | SolveError::TooLarge { .. }
            | SolveError::NotASearch => Self::unsupported(field_to_report, error),
        }
    }

    /// The error for a puzzle that a batch did not search, because the batch had reached `limit`.
    pub fn skipped(limit: Limit, detail: &str) -> Self {
        let problem = Self::new(Code::SearchLimit, detail).with_cause(limit.into());
        Self { lower_bound: Some(0), explored: Some(0), ..problem }
    }

    /// Like [`Self::from_solve_error`], but an unsolvable puzzle is not an error and gives `None`.
    pub fn unless_unsolvable<T>(
        outcome: Result<T, SolveError>,
        field_to_report: Field,
    ) -> Result<Option<T>, Self> {
        match outcome {
            Ok(answer) => Ok(Some(answer)),
            Err(SolveError::Unsolvable) => Ok(None),
            Err(error) => Err(Self::from_solve_error(&error, field_to_report)),
        }
    }

    /// Sets the field that caused the error. The name is truncated, because an unknown field's name
    /// comes from the request and can have any length.
    pub fn with_field(self, field: &str) -> Self {
        const MAX_CHARS: usize = 64;
        Self { field: Some(field.chars().take(MAX_CHARS).collect()), ..self }
    }
}
