//! Lends the cores that no search is using to a long proof, until another search starts.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) struct Cores {
    count: usize,
    /// Searches under way, and loans. There may be more searches than cores.
    wanted: AtomicUsize,
}

/// Counts as one core's work until it is dropped.
pub(crate) struct Claim<'a>(&'a Cores);

impl Cores {
    pub fn new(count: usize) -> Self {
        Self { count, wanted: 0.into() }
    }

    /// A search's own core, which it never has to ask for.
    pub fn claim(&self) -> Claim<'_> {
        self.wanted.fetch_add(1, Relaxed);
        Claim(self)
    }

    /// A further core, if one is idle.
    pub fn borrow(&self) -> Option<Claim<'_>> {
        let one_more = |wanted| (wanted < self.count).then_some(wanted + 1);
        self.wanted.try_update(Relaxed, Relaxed, one_more).ok().map(|_| Claim(self))
    }
}

impl Claim<'_> {
    /// Whether a borrowed core must be given back.
    pub fn is_recalled(&self) -> bool {
        self.0.wanted.load(Relaxed) > self.0.count
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.wanted.fetch_sub(1, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_idle_cores_are_lent_and_a_new_search_recalls_them() {
        let cores = Cores::new(3);
        let _search = cores.claim();
        let [Some(first), Some(second), None] = [(); 3].map(|()| cores.borrow()) else {
            panic!("two of the three are idle");
        };
        assert!(!first.is_recalled());
        let newcomer = cores.claim();
        assert!(first.is_recalled());
        drop(first);
        assert!(!second.is_recalled() && cores.borrow().is_none());
        drop(newcomer);
        assert!(cores.borrow().is_some());
    }
}
