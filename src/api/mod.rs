//! Requests, replies and errors, shared by HTTP and the command line. Nothing here knows of axum.
//!
//! However a request is sent, it first becomes [`Params`]. Each [`Operation`] parses itself from
//! those, so it is checked in one way, and then runs against a solver.

pub(crate) mod batch;
mod body;
mod check;
mod decode;
mod field;
pub(crate) mod hint;
mod notation;
mod params;
mod problem;
pub(crate) mod scramble;
pub(crate) mod solutions;
pub(crate) mod solve;
mod titles;
pub(crate) mod verify;

use std::time::Duration;

use serde::Serialize;

pub(crate) use self::decode::{MAX_BODY_BYTES, decode};
pub(crate) use self::field::Field;
#[cfg(test)]
pub(crate) use self::notation::Direction;
pub(crate) use self::notation::Place;
pub(crate) use self::params::Params;
pub(crate) use self::problem::{Code, Problem};
use crate::search::Budget;
use crate::solver::{Effort, Solver};

/// A validated request of one kind.
pub(crate) trait Operation: Sized + Send + 'static {
    /// The fields that it takes. Any other is an error.
    const FIELDS: &'static [Field];
    /// The field that a body fills when it is neither an object nor a form. Without one, the
    /// body may be empty.
    const BARE_BODY: Option<Field> = Some(Field::Board);
    /// A longer request may take a millisecond to parse, which is too long for an async thread.
    const MAX_INLINE_BYTES: usize = 2 << 10;

    type Reply: Serialize;

    fn parse(params: &Params<'_>) -> Result<Self, Problem>;

    fn effort(&self) -> Effort;

    /// Roughly the bytes that it holds, if those can be many more than its request had.
    fn footprint(&self) -> usize {
        0
    }

    /// Which board was taken for the goal, if the text held two.
    fn goal_place(&self) -> Option<Place> {
        None
    }

    fn run(&self, solver: &Solver, budget: &Budget) -> Result<Self::Reply, Problem>;
}

/// Reads an operation, and the time that it asks for, from a query string and a body.
pub(crate) fn parse<O: Operation>(
    query: &str,
    body: Option<&[u8]>,
    max_timeout: Duration,
) -> Result<(O, Duration), Problem> {
    let body = body.map(decode).transpose()?;
    let mut params = Params::new(O::FIELDS);
    params.add_form(query)?;
    if let Some(body) = &body {
        params.add_body(body, O::BARE_BODY)?;
    }
    params.lift_titles()?;
    Ok((O::parse(&params)?, params.timeout(max_timeout)?))
}

/// Writes a reply or a problem.
pub(crate) fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::with_capacity(512);
    serde_json::to_writer(&mut json, value).expect("replies are plain data");
    json
}
