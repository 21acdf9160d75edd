//! The time, the memory and the cores that work may use. Nothing here knows of puzzles.

mod budget;
mod cores;
mod memory;

use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "server")]
pub(crate) use self::budget::Turn;
pub(crate) use self::budget::{Aim, Budget};
pub(crate) use self::cores::Cores;
pub(crate) use self::memory::{Evict, Lease, Memory, Purpose, Shortage};

/// What stopped a search before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// The deadline came.
    Time,
    /// The caller cancelled it.
    Cancelled,
    /// There was no room for more states.
    Memory,
}

impl Limit {
    /// What became of the search, as the end of a sentence about it.
    pub(crate) fn outcome(self) -> &'static str {
        match self {
            Self::Time => "ran out of time",
            Self::Cancelled => "was cancelled",
            Self::Memory => "ran out of memory",
        }
    }
}

/// For data that is whole between any two statements, so that a panic elsewhere cannot spoil it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
