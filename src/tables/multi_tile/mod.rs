//! Pattern databases for the multi-tile metric, for boards of up to 16 cells.
//!
//! # Lines instead of boards
//!
//! A shortest path alternates between horizontal and vertical moves. A horizontal move keeps the
//! blank in its row and keeps the reading order of the tiles, so all boards that such a move
//! connects form one *row node*. Likewise, a *column node* consists of the blank's column and the
//! order of the tiles column by column.
//!
//! Each board belongs to one row node and one column node, and is the edge between them. A path of
//! `n` moves visits `n` nodes, and ends in the goal's row node or in its column node.
//!
//! # Colours instead of tiles
//!
//! One move can slide tiles of several patterns, so the distances of patterns cannot be added.
//! Instead, a table gives every tile one of four *colours*, and tiles of one colour are
//! interchangeable. The heuristic is the largest value of several tables with different
//! [colourings](colouring).
//!
//! A table has each node's distance from the goal's row node. Row nodes and column nodes alternate,
//! so every move changes that distance by exactly one. As in the [additive](super::pattern) tables,
//! an entry therefore stores only bit 1 of the distance.
//!
//! | Module | Job |
//! |---|---|
//! | [`graph`] | Numbers the nodes, and computes their neighbours. |
//! | [`colouring`] | Chooses the colours of each table. |
//! | this one | Builds a table. |
//! | [`heuristic`] | Chooses the tables for a goal, and looks boards up through their symmetries. |

mod colouring;
mod graph;
mod heuristic;

use std::sync::Arc;
use std::{fmt, io, mem};

use memmap2::MmapMut;

pub(super) use self::graph::Graph;
use self::graph::GraphNode;
pub(crate) use self::graph::{Axis, Colours};
pub(crate) use self::heuristic::{ColourView, MultiTileHeuristic};
use super::file::TableFile;
use super::pattern::zeroed_pages;
use crate::puzzle::Size;

/// Identifies the tables that lead to one row node. The blank's goal column does not matter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GoalRow {
    pub size: Size,
    /// The blank's goal row, which is in the bottom half of the board.
    pub row: usize,
}

pub(super) struct ColourTable {
    goal_row: GoalRow,
    graph: Arc<Graph>,
    /// The goal's colours in reading order.
    goal: Colours,
    bits: MmapMut,
}

impl ColourTable {
    /// Allocates the table with the `index`-th colouring. `graph` must have the goal's size.
    pub fn empty(goal_row: GoalRow, index: usize, graph: Arc<Graph>) -> io::Result<Self> {
        let (goal, bits) = (colouring::of(goal_row, index), zeroed_pages(graph.entry_count() / 8)?);
        Ok(Self { goal_row, graph, goal, bits })
    }

    pub fn footprint(&self) -> usize {
        self.bits.len()
    }

    /// The additional memory that [`Self::compute`] needs while it runs.
    pub fn working_bytes(&self) -> usize {
        2 * self.footprint()
    }

    /// Fills the table by a breadth-first search from the goal.
    pub fn compute(&mut self) -> io::Result<()> {
        let (graph, goal) = (&*self.graph, self.goal_node());
        // One level has only row nodes and the next only column nodes, so they share `frontier`.
        let [mut frontier, mut visited] =
            [zeroed_pages(self.bits.len())?, zeroed_pages(self.bits.len())?];
        let add = |frontier: &mut [u8], entry: usize| frontier[entry / 8] |= 1 << (entry % 8);
        let (frontier, visited, table) =
            (&mut frontier[..], visited.as_chunks_mut().0, self.bits.as_chunks_mut().0);
        // A failed attempt to load the table may have left entries in it.
        table.fill([0; 8]);
        add(frontier, graph.entry(goal));

        let (mut axis, mut distance, mut has_new_nodes) = (Axis::Row, 0, true);
        while mem::take(&mut has_new_nodes) {
            graph.for_each_group(axis, |group| {
                let word = group.first_entry / 64;
                let seen = u64::from_le_bytes(visited[word]);
                let mut new = u64::from_le_bytes(frontier.as_chunks().0[word]) & !seen;
                if new == 0 {
                    return;
                }
                (visited[word], has_new_nodes) = ((seen | new).to_le_bytes(), true);
                let ones = if distance & 2 == 0 { 0 } else { new };
                table[word] = (u64::from_le_bytes(table[word]) | ones).to_le_bytes();
                while new != 0 {
                    let node = group.node(new.trailing_zeros() as usize);
                    graph.neighbours(node).for_each(|next| add(frontier, graph.entry(next)));
                    new &= new - 1;
                }
            });
            (axis, distance) = (axis.other(), distance + 1);
        }
        Ok(())
    }

    fn goal_node(&self) -> GraphNode {
        GraphNode { axis: Axis::Row, line: self.goal_row.row, colours: self.goal }
    }

    /// The distance of the node at `entry`, given the distance of one of its neighbours.
    #[inline(always)]
    fn distance_from_neighbour(&self, entry: usize, neighbour_distance: u8) -> u8 {
        let farther = neighbour_distance.wrapping_add(1);
        let is_nearer = (self.bits[entry / 8] >> (entry % 8) ^ farther >> 1) & 1;
        farther.wrapping_sub(2 * is_nearer)
    }

    /// The exact distance, which is found by following the table to the goal.
    fn distance(&self, mut node: GraphNode) -> u8 {
        let modulo_4 = |node: GraphNode| {
            let entry = self.graph.entry(node);
            2 * (self.bits[entry / 8] >> (entry % 8) & 1) + node.axis as u8
        };
        let mut distance = 0;
        while node != self.goal_node() {
            let nearer = (modulo_4(node) + 3) % 4;
            let next = self.graph.neighbours(node).find(|&next| modulo_4(next) == nearer);
            (node, distance) =
                (next.expect("a node has a neighbour nearer the goal"), distance + 1);
        }
        distance
    }

    /// The name includes the colouring and the format, so that releases can share a directory.
    pub fn file_name(goal_row: GoalRow, index: usize) -> String {
        let Colours(colours) = colouring::of(goal_row, index);
        format!("{}-row-{}-{colours:08x}-v3.pdb", goal_row.size, goal_row.row)
    }
}

impl TableFile for ColourTable {
    fn version(&self) -> u32 {
        3
    }

    fn description(&self) -> Vec<u8> {
        let GoalRow { size, row } = self.goal_row;
        [[size.rows(), size.cols(), row, 0].map(|count| count as u8), self.goal.0.to_le_bytes()]
            .concat()
    }

    fn tables(&self) -> impl Iterator<Item = &[u8]> {
        [&self.bits[..]].into_iter()
    }

    fn write_tables(
        &mut self,
        mut write: impl FnMut(&mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        write(&mut self.bits)
    }
}

impl fmt::Display for GoalRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, row } = self;
        write!(
            f,
            "the {size} multi-tile databases for goals with the blank in row {row} or a \
             symmetric line"
        )
    }
}
