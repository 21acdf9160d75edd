//! The graph of row nodes and column nodes, in which tiles are known only by their colours. The
//! graph depends only on the board's size, so all tables of that size share it.

use std::array;

use indexmap::IndexMap;

use crate::puzzle::Size;

pub(super) const COLOUR_COUNT: usize = 4;
/// A [`Colours`] value is split into a suffix of up to this many tiles and a prefix of the rest.
const SUFFIX_TILES: usize = 8;
const MAX_PREFIX_TILES: usize = 7;
/// There is one move for each of the two axes and each of up to 16 cells.
const MAX_MOVES: usize = 32;

/// The kind of line along which the blank moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Row,
    Column,
}

/// The colours of up to 15 tiles, with two bits for each. The first tile has the lowest bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colours(pub(super) u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GraphNode {
    pub axis: Axis,
    /// The blank's row or column.
    pub line: usize,
    /// The tiles row by row for a row node, and column by column for a column node.
    pub colours: Colours,
}

/// A node's entry is `line_start + prefix_starts[prefix] + suffix_ranks[suffix]`. A suffix is
/// ranked among the suffixes that have as many tiles of each colour, because those are the ones
/// that can follow the same prefix.
pub(in crate::tables) struct Graph {
    size: Size,
    prefix_starts: Box<[u32; 1 << (2 * MAX_PREFIX_TILES)]>,
    suffix_ranks: Box<[u16; 1 << (2 * SUFFIX_TILES)]>,
    /// Each possible prefix, with the index of its suffixes in `suffix_lists`.
    prefixes: Vec<(u16, u16)>,
    suffix_lists: Vec<Vec<u16>>,
    entries_per_line: usize,
    /// A move permutes the tiles. For each move and each byte of a [`Colours`] value, this has the
    /// bits that the byte's four tiles set in the result.
    permutations: Box<[[[u32; 256]; 4]; MAX_MOVES]>,
}

/// Up to 64 nodes whose entries are consecutive, starting at a multiple of 64.
pub(super) struct Group<'a> {
    pub first_entry: usize,
    /// A node with the group's line and prefix, and without a suffix.
    base: GraphNode,
    suffixes: &'a [u16],
}

impl Axis {
    pub fn other(self) -> Self {
        if self == Self::Row { Self::Column } else { Self::Row }
    }

    /// The number of such lines on a board, and the number of cells in each.
    pub fn lines_and_length(self, size: Size) -> (usize, usize) {
        if self == Self::Row { (size.rows(), size.cols()) } else { (size.cols(), size.rows()) }
    }

    /// The line of a cell, and the cell's position within that line.
    pub fn line_and_position(self, size: Size, cell: usize) -> (usize, usize) {
        let (row, col) = size.row_col(cell);
        if self == Self::Row { (row, col) } else { (col, row) }
    }
}

impl Colours {
    pub const NONE: Self = Self(0);

    pub(super) fn new(colours: impl DoubleEndedIterator<Item = usize>) -> Self {
        Self(colours.rfold(0, |later, colour| later << 2 | colour as u32))
    }

    pub(super) fn of_tile(self, index: usize) -> usize {
        (self.0 >> (2 * index) & 3) as usize
    }

    /// How many of the first `tiles` tiles have each colour.
    fn counts(self, tiles: usize) -> [u8; COLOUR_COUNT] {
        let mut counts = [0; COLOUR_COUNT];
        (0..tiles).for_each(|index| counts[self.of_tile(index)] += 1);
        counts
    }
}

/// How many tiles have each colour. The counts are as equal as possible.
pub(super) fn colour_counts(size: Size) -> [usize; COLOUR_COUNT] {
    array::from_fn(|colour| (size.cells() - 1 - colour).div_ceil(COLOUR_COUNT))
}

impl Graph {
    /// An upper bound on a graph's memory.
    pub const MAX_BYTES: usize = 1 << 19;

    /// The board must have 9 to 16 cells.
    pub fn new(size: Size) -> Self {
        let (mut prefix_starts, mut suffix_ranks) = (Box::new([0; _]), Box::new([0; _]));
        let mut suffix_lists = IndexMap::<_, Vec<u16>>::new();
        for suffix in 0..=u16::MAX {
            let list = suffix_lists.entry(Colours(suffix.into()).counts(SUFFIX_TILES)).or_default();
            suffix_ranks[usize::from(suffix)] = list.len() as u16;
            list.push(suffix);
        }
        let (prefix_tiles, totals) = (size.cells() - 1 - SUFFIX_TILES, colour_counts(size));
        let (mut prefixes, mut entries_per_line) = (Vec::new(), 0);
        for prefix in 0..1 << (2 * prefix_tiles) {
            let used = Colours(prefix).counts(prefix_tiles);
            // If the prefix has too many tiles of a colour, the count wraps and matches no list.
            let needed = array::from_fn(|colour| (totals[colour] as u8).wrapping_sub(used[colour]));
            if let Some((list_index, _, suffixes)) = suffix_lists.get_full(&needed) {
                prefixes.push((prefix as u16, list_index as u16));
                prefix_starts[prefix as usize] = entries_per_line as u32;
                entries_per_line += suffixes.len().next_multiple_of(64);
            }
        }
        let (suffix_lists, permutations) =
            (suffix_lists.into_values().collect(), permutations(size));
        Self {
            size,
            prefix_starts,
            suffix_ranks,
            prefixes,
            suffix_lists,
            entries_per_line,
            permutations,
        }
    }

    pub(super) fn entry_count(&self) -> usize {
        (self.size.rows() + self.size.cols()) * self.entries_per_line
    }

    #[inline(always)]
    pub(super) fn entry(&self, GraphNode { axis, line, colours }: GraphNode) -> usize {
        let prefix = (colours.0 >> (2 * SUFFIX_TILES)) as usize % self.prefix_starts.len();
        self.line_start(axis, line)
            + self.prefix_starts[prefix] as usize
            + usize::from(self.suffix_ranks[usize::from(colours.0 as u16)])
    }

    #[inline(always)]
    fn line_start(&self, axis: Axis, line: usize) -> usize {
        (axis as usize * self.size.rows() + line) * self.entries_per_line
    }

    /// The node that follows if the blank moves to `position` in its line.
    #[inline(always)]
    pub(super) fn neighbour(&self, node: GraphNode, position: usize) -> GraphNode {
        let by_byte = &self.permutations[move_index(self.size, node.axis, node.line, position)];
        let bytes = node.colours.0.to_le_bytes();
        let colours =
            (0..4).fold(0, |bits, index| bits | by_byte[index][usize::from(bytes[index])]);
        GraphNode { axis: node.axis.other(), line: position, colours: Colours(colours) }
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, node: GraphNode) -> impl Iterator<Item = GraphNode> {
        let (_, length) = node.axis.lines_and_length(self.size);
        (0..length).map(move |position| self.neighbour(node, position))
    }

    /// Visits all row nodes, or all column nodes.
    #[inline(always)]
    pub(super) fn for_each_group(&self, axis: Axis, mut visit: impl FnMut(Group<'_>)) {
        for line in 0..axis.lines_and_length(self.size).0 {
            for &(prefix, list_index) in &self.prefixes {
                let colours = Colours(u32::from(prefix) << (2 * SUFFIX_TILES));
                let start =
                    self.line_start(axis, line) + self.prefix_starts[usize::from(prefix)] as usize;
                let groups = self.suffix_lists[usize::from(list_index)].chunks(64);
                for (first_entry, suffixes) in (start..).step_by(64).zip(groups) {
                    visit(Group { first_entry, base: GraphNode { axis, line, colours }, suffixes });
                }
            }
        }
    }
}

impl Group<'_> {
    #[inline(always)]
    pub fn node(&self, index: usize) -> GraphNode {
        let colours = Colours(self.base.colours.0 | u32::from(self.suffixes[index]));
        GraphNode { colours, ..self.base }
    }
}

#[inline(always)]
fn move_index(size: Size, axis: Axis, line: usize, position: usize) -> usize {
    (2 * (line * axis.lines_and_length(size).1 + position) + axis as usize) % MAX_MOVES
}

/// A move inserts the blank among the tiles, transposes the board, and removes the blank again.
fn permutations(size: Size) -> Box<[[[u32; 256]; 4]; MAX_MOVES]> {
    let mut permutations = Box::new([[[0; 256]; 4]; MAX_MOVES]);
    for axis in [Axis::Row, Axis::Column] {
        let (lines, length) = axis.lines_and_length(size);
        let transposed = |cell: usize| cell % length * lines + cell / length;
        for blank in 0..size.cells() {
            let by_byte = &mut permutations[move_index(size, axis, blank / length, blank % length)];
            for (index, cell) in (0..size.cells()).filter(|&cell| cell != blank).enumerate() {
                let new_index =
                    transposed(cell) - usize::from(transposed(cell) > transposed(blank));
                for (byte, bits) in (0..).zip(&mut by_byte[index / 4]) {
                    *bits |= (Colours(byte).of_tile(index % 4) as u32) << (2 * new_index);
                }
            }
        }
    }
    permutations
}
