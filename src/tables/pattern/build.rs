//! Fills a pattern's table by breadth-first search over bitmaps, a whole block at a time.
//!
//! A move takes every permutation of one block to one of another. If it is sideways, that is a plain
//! OR of two bitmaps. If it is vertical, three look-ups shuffle a run of 24 states.

use std::{array, io};

use rayon::prelude::*;

use super::blocks::{Blocks, Cells};
use super::permutations::{MAX_RUNS, Permutations, RUN, Route, SHUFFLES, Shift};
use super::{Pattern, slide, zeroed_pages};

const RUN_BYTES: usize = RUN / 8;

/// A bitmap as large as the table, and the links of each block.
pub(super) fn working_bytes(pattern: &Pattern) -> usize {
    pattern.bytes().len() + 128 * pattern.block_count
}

/// Sets, in the zeroed `table`, the bit of each state whose distance is 2 or 3 modulo 4.
/// Reports each distance as it is finished.
pub(super) fn fill(
    table: &mut [u8],
    pattern: &Pattern,
    blocks: &Blocks,
    goal_blank: usize,
    on_level: &dyn Fn(usize),
) -> io::Result<()> {
    let listed = blocks.list(pattern.tiles());
    let even_blocks = listed.partition_point(|&(occupied, _)| !blocks.is_odd(occupied));
    let graph = Graph {
        links: listed.par_iter().map(|&block| links_into(block, blocks)).collect(),
        shuffles: Shuffles::new(pattern.permutations),
        block_bytes: pattern.block_bytes(),
    };

    // Distances of one parity all lie in the blocks of one parity, so each level reads one half of
    // `seen` and writes the other.
    let mut seen = zeroed_pages(table.len())?;
    let mut statuses = vec![Status::default(); listed.len()];
    let goal = blocks.number(pattern.homes, goal_blank);
    seen[goal * graph.block_bytes] = 1;
    statuses[goal].has_news = true;

    for distance in 1usize.. {
        let to_odd = blocks.is_odd(pattern.homes) != (distance % 2 == 1);
        let boundary = even_blocks * graph.block_bytes;
        let (first, their_first) = if to_odd { (even_blocks, 0) } else { (0, even_blocks) };
        let (table, _) = halves(table, boundary, to_odd);
        let (seen, their_seen) = halves(&mut seen, boundary, to_odd);
        let (ours, theirs) = halves(&mut statuses, even_blocks, to_odd);
        let sources = Sources { seen: their_seen, statuses: theirs, first: their_first };

        (seen.par_chunks_mut(graph.block_bytes))
            .zip(table.par_chunks_mut(graph.block_bytes))
            .zip(ours.par_iter_mut().zip(&graph.links[first..]))
            .for_each_init(Scratch::new, |scratch, ((seen, table), (status, links))| {
                status.has_news = false;
                if !status.is_full && graph.gather(links, &sources, scratch) {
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
struct Link {
    source: u16,
    shift: Shift,
}

fn links_into((occupied, pocket): (Cells, Cells), blocks: &Blocks) -> Vec<Link> {
    let link = |(from, to)| {
        let (moved, shift) = slide(occupied, from, to);
        Link { source: blocks.number(moved, from) as u16, shift: shift.reversed() }
    };
    blocks.slides(occupied, pocket).map(link).collect()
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

struct Graph {
    links: Vec<Vec<Link>>,
    shuffles: Shuffles,
    block_bytes: usize,
}

impl Graph {
    /// Collects in `scratch.reached` what `links` lead to. False if none of them has news.
    fn gather(&self, links: &[Link], sources: &Sources<'_>, scratch: &mut Scratch) -> bool {
        let with_news = links.iter().filter_map(|link| {
            let block = usize::from(link.source) - sources.first;
            let bitmap = &sources.seen[block * self.block_bytes..][..self.block_bytes];
            sources.statuses[block].has_news.then_some((link.shift, bitmap))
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
