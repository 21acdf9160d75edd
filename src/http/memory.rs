//! Counts bodies, batches and replies against the memory ceiling. A small request can ask for
//! megabytes and then leave them unread, so the cap on connections alone would not bound them.

use std::sync::Arc;

use axum::body::Bytes;

use crate::api::{Code, Problem};
use crate::limits::{Lease, Memory, Purpose, Shortage};

/// Anything this small is free, so that ordinary requests go on when the memory is taken.
const FREE_BYTES: usize = 8 << 10;

/// One request's memory.
pub(super) struct Allowance<'a> {
    memory: &'a Arc<Memory>,
    lease: Option<Lease>,
}

impl<'a> Allowance<'a> {
    pub fn new(memory: &'a Arc<Memory>) -> Self {
        Self { memory, lease: None }
    }

    pub fn fit(&mut self, bytes: usize) -> Result<(), Problem> {
        if bytes <= FREE_BYTES {
            return Ok(());
        }
        let lease = self.lease.get_or_insert_with(|| self.memory.lease(Purpose::Requests));
        lease.fit(bytes).map_err(|shortage| match shortage {
            Shortage::ForNow => {
                Problem::new(Code::Overloaded, "the server's memory is taken; try again shortly")
            }
            Shortage::ForGood => {
                Problem::new(Code::TooLarge, "this needs more memory than the server may use")
            }
        })
    }

    /// A reply that counts until it has been sent or dropped.
    pub fn hold(mut self, mut json: Vec<u8>) -> Result<Bytes, Problem> {
        struct Held(Vec<u8>, #[expect(dead_code, reason = "kept for its drop")] Lease);

        impl AsRef<[u8]> for Held {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }

        self.fit(json.len())?;
        match self.lease.filter(|_| json.len() > FREE_BYTES) {
            None => Ok(json.into()),
            Some(mut lease) => {
                json.shrink_to_fit();
                lease.shrink_to(json.len());
                Ok(Bytes::from_owner(Held(json, lease)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsent_reply_holds_its_share_until_it_is_dropped() {
        let memory = Memory::new(400_000);
        let hold = |bytes| Allowance::new(&memory).hold(vec![0; bytes]);
        let unsent = hold(100_000).unwrap();
        assert_eq!(hold(100_000).unwrap_err().code, Code::Overloaded);
        assert_eq!(hold(300_000).unwrap_err().code, Code::TooLarge);
        assert!(hold(FREE_BYTES).is_ok());
        drop(unsent);
        assert!(hold(100_000).is_ok());
    }
}
