//! A priority queue of the numbers 0, 1, 2 and so on, which arrive in that order.
//!
//! A search has few priorities at a time, so each has a linked list, and no heap is needed.

use std::mem::replace;

/// The bit of a link that says that its own number waits no longer.
const GONE: u32 = 1 << 31;
/// The rest of the last link in a list.
const END: u32 = GONE - 1;

pub(super) struct Queues {
    /// From the highest priority to the lowest.
    lists: Vec<List>,
    /// For each number, the next in its list.
    links: Vec<u32>,
    takes_newest: bool,
}

struct List {
    priority: u64,
    first: u32,
    last: u32,
}

impl Queues {
    pub fn new(takes_newest: bool, capacity: usize) -> Self {
        Self { lists: Vec::new(), links: Vec::with_capacity(capacity), takes_newest }
    }

    /// Where to [push](Self::push) a number of this priority.
    #[inline(always)]
    pub fn list_for(&mut self, priority: u64) -> usize {
        // Unless it has a weight or is greedy, a search needs only the two lowest.
        if let Some(lowest) = self.lists.last() {
            let at = (self.lists.len() - 1).wrapping_sub(usize::from(priority != lowest.priority));
            if self.lists.get(at).is_some_and(|list| list.priority == priority) {
                return at;
            }
        }
        self.find_or_add(priority)
    }

    #[inline(never)]
    fn find_or_add(&mut self, priority: u64) -> usize {
        self.lists.binary_search_by(|list| priority.cmp(&list.priority)).unwrap_or_else(|at| {
            self.lists.insert(at, List { priority, first: END, last: END });
            at
        })
    }

    /// Adds the next number.
    #[inline(always)]
    pub fn push(&mut self, list: usize) {
        let (number, list) = (self.links.len() as u32, &mut self.lists[list]);
        let mut next = END;
        if list.first == END {
            (list.first, list.last) = (number, number);
        } else if self.takes_newest {
            next = replace(&mut list.first, number);
        } else {
            let link = &mut self.links[replace(&mut list.last, number) as usize];
            *link = *link & GONE | number;
        }
        self.links.push(next);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        loop {
            let list = self.lists.last_mut()?;
            if list.first == END {
                self.lists.pop();
                continue;
            }
            let number = list.first as usize;
            list.first = self.links[number] & !GONE;
            if self.remove(number) {
                return Some(number);
            }
        }
    }

    /// Says whether the number was still waiting.
    #[inline(always)]
    pub fn remove(&mut self, number: usize) -> bool {
        let link = &mut self.links[number];
        replace(link, *link | GONE) & GONE == 0
    }
}
