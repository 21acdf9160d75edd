//! The frontier of the searches that remember every state: lowest priority first.

use std::collections::{BTreeMap, VecDeque};
use std::hash::BuildHasher;

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxBuildHasher;

use super::{Frontier, Node, State, Ties};
use crate::puzzle::Move;

/// Room for an A* on most 3x3 boards.
const FIRST_CAPACITY: usize = 7000;

/// How much the moves so far and the estimate each count.
#[derive(Clone, Copy)]
pub(super) struct Priority {
    pub g: f64,
    pub h: f64,
    pub ties: Ties,
}

pub(super) struct Ranked<S> {
    priority: Priority,
    /// Every node that was let in. The other fields hold indices into this.
    nodes: Vec<Node<S>>,
    /// For each node, that it has been neither expanded nor replaced.
    is_waiting: Vec<bool>,
    waiting: usize,
    /// The latest node of each state.
    seen: HashTable<u32>,
    /// For each priority, its nodes from the oldest to the newest.
    queues: BTreeMap<(u64, u32), VecDeque<u32>>,
    popped: Vec<u32>,
}

impl Priority {
    fn of<S>(self, node: &Node<S>) -> (u64, u32) {
        let priority = self.g * f64::from(node.g) + self.h * f64::from(node.h);
        // Floats that are not negative sort as their bits do.
        (priority.to_bits(), if self.ties == Ties::LowH { node.h } else { 0 })
    }

    /// Depth-first search has none, and so no use for a shorter way to a waiting state.
    fn is_constant(self) -> bool {
        self.g == 0.0 && self.h == 0.0
    }

    /// Whether it never exceeds the length of the shortest path through a node.
    fn is_admissible(self) -> bool {
        self.g == 1.0 && self.h <= 1.0
    }
}

impl<S> Ranked<S> {
    pub fn new(priority: Priority) -> Self {
        Self {
            priority,
            nodes: Vec::new(),
            is_waiting: Vec::new(),
            waiting: 0,
            seen: HashTable::with_capacity(FIRST_CAPACITY),
            queues: BTreeMap::new(),
            popped: Vec::new(),
        }
    }
}

impl<S: State> Frontier<S> for Ranked<S> {
    const UNDOES_MOVES: bool = true;

    #[inline]
    fn push(&mut self, node: Node<S>) -> bool {
        let (index, nodes) = (self.nodes.len() as u32, &mut self.nodes);
        let state_of = |&index: &u32| &nodes[index as usize].state;
        let hash = |state: &S| FxBuildHasher.hash_one(state);
        let is_same = |other: &u32| *state_of(other) == node.state;
        match self.seen.entry(hash(&node.state), is_same, |other| hash(state_of(other))) {
            Entry::Vacant(entry) => {
                entry.insert(index);
                self.waiting += 1;
            }
            Entry::Occupied(mut entry) => {
                let old = *entry.get() as usize;
                if nodes[old].g <= node.g || !self.is_waiting[old] || self.priority.is_constant() {
                    return false;
                }
                self.is_waiting[old] = false;
                *entry.get_mut() = index;
            }
        }
        self.queues.entry(self.priority.of(&node)).or_default().push_back(index);
        self.is_waiting.push(true);
        nodes.push(node);
        true
    }

    #[inline]
    fn pop(&mut self) -> Option<Node<S>> {
        loop {
            let mut lowest = self.queues.first_entry()?;
            let next = match self.priority.ties {
                Ties::First | Ties::LowH => lowest.get_mut().pop_front(),
                Ties::Last => lowest.get_mut().pop_back(),
            };
            match next {
                None => drop(lowest.remove()),
                Some(index) if std::mem::take(&mut self.is_waiting[index as usize]) => {
                    self.waiting -= 1;
                    self.popped.push(index);
                    return Some(self.nodes[index as usize]);
                }
                Some(_replaced) => {}
            }
        }
    }

    fn lower_bound(&self, node: &Node<S>) -> usize {
        if self.priority.is_admissible() { (node.g + node.h) as usize } else { 0 }
    }

    fn path(&self) -> Vec<Move> {
        let node = |number: usize| &self.nodes[self.popped[number] as usize];
        let last = Some(node(self.popped.len() - 1));
        let lineage = std::iter::successors(last, |child| Some(node(child.parent as usize)));
        let mut path: Vec<_> = lineage.map_while(|node| node.step).collect();
        path.reverse();
        path
    }

    fn len(&self) -> usize {
        self.waiting
    }

    fn kept(&self) -> usize {
        self.nodes.len()
    }
}
