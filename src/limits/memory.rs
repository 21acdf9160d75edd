//! One account of memory for tables, searches and requests. Whoever is about to allocate much takes
//! a [`Lease`] for it first.

use std::sync::{Arc, Mutex, Weak};

use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::lock;

/// Leases grow in steps of this, so that asking for a little more is as a rule only a comparison.
const STEP: usize = 16 << 10;

/// The percentage that only tables may use, so that proofs come however busy the server is.
const KEPT_FOR_TABLES: usize = 30;

pub(crate) struct Memory {
    capacity: usize,
    leased: Mutex<[usize; Purpose::COUNT]>,
    evictors: Mutex<Vec<Weak<dyn Evict>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Purpose {
    Tables,
    /// Exact searches, which fail without their memory.
    Searches,
    /// Searches that can do with less, and so must not take it from the exact ones.
    Beams,
    /// Bodies, replies and the threads that work on them.
    #[cfg(feature = "server")]
    Requests,
}

impl Purpose {
    /// The most that it may use. Only tables may fill it all, as only they can be evicted.
    fn percentage(self) -> usize {
        match self {
            Self::Tables => 100,
            Self::Searches => 55,
            Self::Beams => 18,
            #[cfg(feature = "server")]
            Self::Requests => 50,
        }
    }
}

/// Holds memory that it could do without.
pub(crate) trait Evict: Send + Sync {
    /// Gives some back, unless all of it is in use.
    fn evict(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortage {
    /// Others hold the memory.
    ForNow,
    /// There is not that much.
    ForGood,
}

/// Some of the memory, which is given back when this is dropped.
pub(crate) struct Lease {
    memory: Arc<Memory>,
    purpose: Purpose,
    bytes: usize,
}

impl Memory {
    pub fn new(capacity: usize) -> Arc<Self> {
        Arc::new(Self { capacity, leased: Mutex::default(), evictors: Mutex::default() })
    }

    /// A lease of no bytes yet.
    pub fn lease(self: &Arc<Self>, purpose: Purpose) -> Lease {
        Lease { memory: Arc::clone(self), purpose, bytes: 0 }
    }

    /// Evictors are asked in the order in which they were added.
    pub fn add_evictor(&self, evictor: Weak<dyn Evict>) {
        lock(&self.evictors).push(evictor);
    }

    #[cfg(any(test, feature = "server"))]
    pub fn leased(&self, purpose: Purpose) -> usize {
        lock(&self.leased)[purpose as usize]
    }

    pub fn unleased(&self) -> usize {
        self.capacity - lock(&self.leased).iter().sum::<usize>()
    }

    fn part(&self, percentage: usize) -> usize {
        self.capacity / 100 * percentage
    }

    /// Takes `bytes` if that leaves `headroom` in the purpose's part, evicting tables if need be.
    fn take(&self, purpose: Purpose, bytes: usize, headroom: usize) -> bool {
        loop {
            let mut leased = lock(&self.leased);
            let total = leased.iter().sum::<usize>() + bytes;
            if purpose != Purpose::Tables {
                let own = leased[purpose as usize] + bytes + headroom;
                let all_work = total - leased[Purpose::Tables as usize];
                if own > self.part(purpose.percentage())
                    || all_work > self.part(100 - KEPT_FOR_TABLES)
                {
                    return false;
                }
            }
            if total <= self.capacity {
                leased[purpose as usize] += bytes;
                return true;
            }
            drop(leased);
            let evictors = lock(&self.evictors).clone();
            if !evictors.iter().filter_map(Weak::upgrade).any(|evictor| evictor.evict()) {
                return false;
            }
        }
    }
}

impl Lease {
    /// The most that it could ever hold.
    pub fn most(&self) -> usize {
        self.memory.part(self.purpose.percentage()) / 9 * 8 / STEP * STEP
    }

    /// Grows to hold `bytes`. It leaves an eighth as much free, so that small leases still fit.
    #[inline]
    pub fn fit(&mut self, bytes: usize) -> Result<(), Shortage> {
        if bytes <= self.bytes { Ok(()) } else { self.grow(bytes, bytes / 8) }
    }

    /// Grows to hold `bytes` that would be nice to have, if it leaves half as much free.
    pub fn fit_if_ample(&mut self, bytes: usize) -> bool {
        self.grow(bytes, bytes / 2).is_ok()
    }

    pub fn shrink_to(&mut self, bytes: usize) {
        if let Some(excess @ 1..) = self.bytes.checked_sub(bytes) {
            lock(&self.memory.leased)[self.purpose as usize] -= excess;
            self.bytes = bytes;
        }
    }

    fn grow(&mut self, bytes: usize, headroom: usize) -> Result<(), Shortage> {
        if bytes <= self.bytes {
            return Ok(());
        }
        if bytes > self.most() {
            return Err(Shortage::ForGood);
        }
        let bytes = bytes.next_multiple_of(STEP);
        if !self.memory.take(self.purpose, bytes - self.bytes, headroom) {
            return Err(Shortage::ForNow);
        }
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;

    #[test]
    fn searches_keep_to_their_share_and_leave_room_for_small_ones() {
        let memory = Memory::new(180 * MIB);
        let [mut large, mut other] = [(); 2].map(|()| memory.lease(Purpose::Searches));
        assert_eq!(large.fit(100 * MIB), Err(Shortage::ForGood));
        assert_eq!(large.fit(large.most()), Ok(()));
        assert_eq!(other.fit(20 * MIB), Err(Shortage::ForNow));
        assert!(memory.lease(Purpose::Beams).fit_if_ample(20 * MIB));
        assert!(!memory.lease(Purpose::Beams).fit_if_ample(24 * MIB));
        assert_eq!(other.fit(8 * MIB), Ok(()));
        assert_eq!(memory.lease(Purpose::Tables).fit(60 * MIB), Ok(()));

        drop(large);
        assert_eq!(memory.leased(Purpose::Searches), 8 * MIB);
        assert_eq!(other.fit(20 * MIB), Ok(()));
    }
}
