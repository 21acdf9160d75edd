//! Fills a pattern's table by breadth-first search over bitmaps, a whole block at a time.
//!
//! A move takes every permutation of one block to one of another. If it is sideways, that is a plain
//! OR of two bitmaps. If it is vertical, three look-ups shuffle a run of 24 states.

use std::{array, io};

use rayon::prelude::*;

use super::blocks::Blocks;
use super::cells::Cells;
use super::permutations::{MAX_RUNS, Permutations, RUN, Route, SHUFFLES, Shift};
use super::position::Slide;
use super::{Pattern, zeroed_pages};

const RUN_BYTES: usize = RUN / 8;
/// About the most on average, among patterns large enough to matter.
const LINKS_A_TILE: usize = 2;

/// A bitmap as large as the table, and the graph.
pub(super) fn working_bytes(pattern: &Pattern) -> usize {
    (pattern.block_bytes() + 12 + LINKS_A_TILE * pattern.tiles as usize * size_of::<Link>())
        * pattern.blocks as usize
}

/// The moves between the blocks of any pattern of so many tiles.
pub(super) struct Graph {
    links: Vec<Link>,
    /// Where each block's links start, and where the last block's end.
    starts: Vec<u32>,
    even_blocks: usize,
    block_bytes: usize,
    shuffles: Shuffles,
}

impl Graph {
    pub fn new(pattern: &Pattern, blocks: &Blocks, permutations: &Permutations) -> Self {
        let (grid, tiles) = (blocks.grid, pattern.tiles);
        let link = |occupied: Cells, (from, to): (usize, usize)| {
            let (moved, shift) = Slide::new(from, to, blocks.spot(from)).of(occupied);
            Link::new(blocks.number(tiles, moved, blocks.spot(from)), shift.reversed())
        };
        let mut links = Vec::with_capacity(LINKS_A_TILE * (tiles * pattern.blocks) as usize);
        let (mut starts, mut even_blocks) = (vec![0], 0);
        for (occupied, pocket) in blocks.list(tiles) {
            grid.slides(occupied, pocket).for_each(|slide| links.push(link(occupied, slide)));
            starts.push(links.len() as u32);
            even_blocks += usize::from(!grid.is_odd(occupied));
        }
        let (block_bytes, shuffles) = (pattern.block_bytes(), Shuffles::new(permutations));
        Self { links, starts, even_blocks, block_bytes, shuffles }
    }

    /// Sets, in the zeroed `table`, the bit of each state whose distance from the first state of the
    /// `goal` block is 2 or 3 modulo 4. Reports each distance as it is finished.
    pub fn fill(&self, table: &mut [u8], goal: usize, on_level: &dyn Fn(usize)) -> io::Result<()> {
        let &Self { even_blocks, block_bytes, .. } = self;
        // Distances of one parity all lie in the blocks of one parity, so each level reads one half
        // of `seen` and writes the other.
        let mut seen = zeroed_pages(table.len())?;
        let mut statuses = vec![Status::default(); table.len() / block_bytes];
        seen[goal * block_bytes] = 1;
        statuses[goal].has_news = true;

        for distance in 1usize.. {
            let to_odd = (goal >= even_blocks) != (distance % 2 == 1);
            let (first, their_first) = if to_odd { (even_blocks, 0) } else { (0, even_blocks) };
            let (table, _) = halves(table, even_blocks * block_bytes, to_odd);
            let (seen, their_seen) = halves(&mut seen, even_blocks * block_bytes, to_odd);
            let (ours, theirs) = halves(&mut statuses, even_blocks, to_odd);
            let sources = Sources { seen: their_seen, statuses: theirs, first: their_first };

            (seen.par_chunks_mut(block_bytes))
                .zip(table.par_chunks_mut(block_bytes))
                .zip(ours.par_iter_mut().zip(self.starts[first..].par_windows(2)))
                .for_each_init(Scratch::new, |scratch, ((seen, table), (status, ends))| {
                    let links = &self.links[ends[0] as usize..ends[1] as usize];
                    status.has_news = false;
                    if !status.is_full && self.gather(links, &sources, scratch) {
                        *status = keep_new(&scratch.reached, seen, table, distance & 2 != 0);
                    }
                });
            if !ours.iter().any(|status| status.has_news) {
                break;
            }
            on_level(distance);
        }
        Ok(())
    }

    /// Collects in `scratch.reached` what `links` lead to. False if none of them has news.
    fn gather(&self, links: &[Link], sources: &Sources<'_>, scratch: &mut Scratch) -> bool {
        let with_news = links.iter().filter_map(|link| {
            let block = link.source() - sources.first;
            let bitmap = &sources.seen[block * self.block_bytes..][..self.block_bytes];
            sources.statuses[block].has_news.then_some((link.shift(), bitmap))
        });
        if with_news.clone().next().is_none() {
            return false;
        }
        let Scratch { runs, reached } = scratch;
        runs[..self.block_bytes / RUN_BYTES].fill(0);
        for (shift, bitmap) in with_news.clone().filter(|(shift, _)| !shift.changes_nothing()) {
            self.shuffles.apply(shift, bitmap, runs);
        }
        reached.resize(self.block_bytes, 0);
        for (bytes, run) in reached.as_chunks_mut::<RUN_BYTES>().0.iter_mut().zip(runs.iter()) {
            bytes.copy_from_slice(&run.to_le_bytes()[..RUN_BYTES]);
        }
        for (_, bitmap) in with_news.filter(|(shift, _)| shift.changes_nothing()) {
            reached.iter_mut().zip(bitmap).for_each(|(byte, source)| *byte |= source);
        }
        true
    }
}

/// The half to write, and the other one.
fn halves<T>(all: &mut [T], boundary: usize, second: bool) -> (&mut [T], &[T]) {
    let (even, odd) = all.split_at_mut(boundary);
    if second { (odd, even) } else { (even, odd) }
}

/// Marks the `reached` states as seen, and gives those that were not before their `bit`.
/// Returns whether there were any, and whether every state is now seen.
fn keep_new(reached: &[u8], seen: &mut [u8], table: &mut [u8], bit: bool) -> Status {
    let ink = if bit { u8::MAX } else { 0 };
    let (mut any_new, mut all_seen) = (0, u8::MAX);
    for ((&reached, seen), entry) in reached.iter().zip(seen).zip(table) {
        let new = reached & !*seen;
        *seen |= new;
        *entry |= new & ink;
        any_new |= new;
        all_seen &= *seen;
    }
    Status { has_news: any_new != 0, is_full: all_seen == u8::MAX }
}

#[derive(Clone, Copy, Default)]
struct Status {
    /// Whether the block's latest level found a state in it.
    has_news: bool,
    is_full: bool,
}

/// A move from another block, and what it does to the permutation.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    fn new(source: u32, shift: Shift) -> Self {
        Self(source * Shift::COUNT as u32 + shift.index() as u32)
    }

    fn source(self) -> usize {
        self.0 as usize / Shift::COUNT
    }

    fn shift(self) -> Shift {
        Shift::from_index(self.0 as usize)
    }
}

/// The half of the blocks that a level reads.
struct Sources<'a> {
    seen: &'a [u8],
    statuses: &'a [Status],
    first: usize,
}

struct Scratch {
    runs: Box<[u32; MAX_RUNS]>,
    reached: Vec<u8>,
}

impl Scratch {
    fn new() -> Self {
        Self { runs: Box::new([0; _]), reached: Vec::new() }
    }
}

/// What each shift does to a whole bitmap.
struct Shuffles {
    /// By shift and run.
    routes: [Vec<Route>; Shift::COUNT],
    /// By shuffle, the image of each value of each of a run's bytes.
    images: Box<[[[u32; 256]; RUN_BYTES]; SHUFFLES]>,
}

impl Shuffles {
    fn new(permutations: &Permutations) -> Self {
        let image = |targets: &[u8], byte: usize| {
            targets.iter().enumerate().map(|(bit, target)| (byte as u32 >> bit & 1) << target).sum()
        };
        let images = permutations.shuffles.map(|targets| {
            array::from_fn(|part| array::from_fn(|byte| image(&targets[8 * part..][..8], byte)))
        });
        Self {
            routes: array::from_fn(|shift| permutations.routes(shift).collect()),
            images: Box::new(images),
        }
    }

    fn apply(&self, shift: Shift, bitmap: &[u8], runs: &mut [u32; MAX_RUNS]) {
        for ([a, b, c], route) in bitmap.as_chunks().0.iter().zip(&self.routes[shift.index()]) {
            let [low, middle, high] = &self.images[route.shuffle()];
            runs[route.run()] |=
                low[usize::from(*a)] | middle[usize::from(*b)] | high[usize::from(*c)];
        }
    }
}
