//! One algorithm a file, and the [`Budget`] that they all poll. Nothing here chooses between them.
//!
//! Every search takes a puzzle that is known to be solvable.

pub(crate) mod beam;
pub(crate) mod bfs;
mod budget;
pub(crate) mod idastar;
pub(crate) mod reduction;
mod region;

pub(crate) use budget::{Budget, OutOfBudget, Progress};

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
