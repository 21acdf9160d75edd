//! One algorithm a file, and the [`Run`] that they all work on. Nothing here chooses between them.

mod algorithm;
pub(crate) mod beam;
pub(crate) mod bfs;
pub(crate) mod idastar;
pub(crate) mod matching;
mod onward;
pub(crate) mod reduction;
mod region;
mod run;
mod solution;
mod state_memory;
pub(crate) mod textbook;
mod usage;

pub use self::algorithm::Algorithm;
pub(crate) use self::run::{Resources, Run};
pub use self::solution::Solution;
#[cfg(feature = "server")]
pub(crate) use self::state_memory::MAX_STATES;
pub(crate) use self::state_memory::{StateMemory, Stop, with_state_memory};
pub use self::textbook::{Expansion, Heuristic, Stats, Ties};
pub(crate) use self::usage::Usage;

/// Moves the items that pass to the front, in order, and returns them. Unlike `Vec::retain` it does
/// not branch on the answer, which in a search is as good as random.
#[inline]
fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(&T) -> bool) -> &[T] {
    let mut kept = 0;
    for at in 0..items.len() {
        let item = items[at];
        items[kept] = item;
        kept += usize::from(keep(&item));
    }
    &items[..kept]
}
