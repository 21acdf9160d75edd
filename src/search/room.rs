//! The memory of searches that keep every state.

use super::Run;
use crate::limits::{Lease, Limit, Shortage};

/// Just short of where a hash table would double again.
pub(crate) const MAX_STATES: usize = 3_500_000;
const MAX_BYTES: usize = 256 << 20;

pub(crate) struct Room(Lease);

pub(crate) enum Stop {
    Limit(Limit),
    /// Other searches hold the memory.
    Crowded,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl Room {
    /// Grows to hold so many states in so many bytes.
    #[inline]
    pub fn hold(&mut self, states: usize, bytes: usize) -> Result<(), Stop> {
        if states >= MAX_STATES || bytes > MAX_BYTES {
            return Err(Limit::Memory.into());
        }
        self.0.fit(bytes).map_err(|shortage| match shortage {
            Shortage::ForNow => Stop::Crowded,
            Shortage::ForGood => Limit::Memory.into(),
        })
    }
}

/// Runs a search that can need up to `most` bytes.
pub(crate) fn with_room<T>(
    run: &mut Run<'_>,
    most: usize,
    mut search: impl FnMut(&mut Run<'_>, &mut Room) -> Result<T, Stop>,
) -> Result<T, Limit> {
    let mut room = Room(run.lease());
    loop {
        match search(run, &mut room) {
            Ok(outcome) => return Ok(outcome),
            Err(Stop::Limit(limit)) => return Err(limit),
            // Searches that each held a part and waited for more could wait for ever. So this one
            // gives up its states, and starts over once it has all that it can need.
            Err(Stop::Crowded) => {
                let Room(lease) = &mut room;
                lease.shrink_to(0);
                run.wait_for_memory(lease, most.min(MAX_BYTES).min(lease.most()))?;
            }
        }
    }
}
