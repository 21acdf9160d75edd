//! A cap on the memory of big batches and big replies. A small request can ask for megabytes and
//! then leave them unread, so the cap on connections alone would not bound them usefully.

use std::sync::Arc;

use axum::body::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::{Code, Problem};

const MAX_BYTES: usize = 256 << 20;
/// Anything this small is free, so that ordinary requests go on when the cap is reached.
const FREE_BYTES: usize = 64 << 10;

pub(super) struct Memory(Arc<Semaphore>);

/// Gives its bytes back when it is dropped.
pub(super) type Reservation = Option<OwnedSemaphorePermit>;

impl Memory {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(MAX_BYTES)))
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Problem> {
        if bytes <= FREE_BYTES {
            return Ok(None);
        }
        let permits =
            Arc::clone(&self.0).try_acquire_many_owned(bytes.try_into().unwrap_or(u32::MAX));
        permits.map(Some).map_err(|_| {
            Problem::new(
                Code::Overloaded,
                "too many large requests are under way; try again shortly",
            )
        })
    }

    /// A reply that counts against the cap until it has been sent or dropped.
    pub fn hold(&self, mut json: Vec<u8>) -> Result<Bytes, Problem> {
        struct Held(Vec<u8>, #[expect(dead_code, reason = "kept for its drop")] Reservation);

        impl AsRef<[u8]> for Held {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }

        match self.reserve(json.len())? {
            None => Ok(json.into()),
            reservation => {
                json.shrink_to_fit();
                Ok(Bytes::from_owner(Held(json, reservation)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsent_reply_holds_its_share_until_it_is_dropped() {
        let memory = Memory::new();
        let _batches = memory.reserve(MAX_BYTES - 150_000).unwrap();
        let unsent = memory.hold(vec![0; 100_000]).unwrap();
        assert_eq!(memory.hold(vec![0; 100_000]).unwrap_err().code, Code::Overloaded);
        assert!(memory.hold(vec![0; FREE_BYTES]).is_ok());
        drop(unsent);
        assert!(memory.hold(vec![0; 100_000]).is_ok());
    }
}
