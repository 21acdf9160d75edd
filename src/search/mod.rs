//! The search algorithms, and the [`Run`] on which they all work. The planner in `solver` chooses
//! between them.

mod algorithm;
pub(crate) mod beam;
pub(crate) mod bfs;
pub(crate) mod idastar;
pub(crate) mod matching;
pub(crate) mod reduction;
mod region;
mod run;
mod solution;
mod state_memory;
mod successors;
pub(crate) mod textbook;
mod totals;

pub use self::algorithm::Algorithm;
pub(crate) use self::run::{HelperPermit, Resources, Run};
pub use self::solution::Solution;
pub(crate) use self::state_memory::{Interruption, MAX_STATES, StateMemory, with_state_memory};
pub use self::textbook::{Child, Expansion, Heuristic, Stats, Ties};
pub(crate) use self::totals::Totals;

/// Moves the items for which `keep` is true to the front, in order, and returns them. Unlike
/// `Vec::retain`, it does not branch on `keep`, whose result the CPU cannot predict in a search.
#[inline]
fn retain_branchless<T: Copy>(items: &mut [T], mut keep: impl FnMut(&T) -> bool) -> &[T] {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(keep(&item));
    }
    &items[..kept]
}
