//! The second half of a pattern's index: the permutation that its tiles form, read row by row.
//!
//! A sideways move leaves that alone, and a vertical one carries a tile past at most three
//! others. Tables of those shifts mean that a search never ranks anything.
//!
//! Permutations are numbered so that each *run* of 24 differs only in how the four smallest tiles stand
//! among themselves. A shift takes a whole run to another run and shuffles it in one of a few ways,
//! so the tables are 24 times smaller than with an entry for each, and fit the processor's cache.

use std::array;
use std::sync::OnceLock;

const MAX_TILES: usize = 8;
/// The most tiles that a move can pass, as boards are turned to be at most four wide.
const MAX_SHIFT: usize = 3;
const SMALL_TILES: usize = 4;

pub(super) const RUN: usize = 24;
/// A power of two above the most runs, 8! / 24.
pub(super) const MAX_RUNS: usize = 2048;
/// One for each shift among the small tiles.
pub(super) const SHUFFLES: usize = SMALL_TILES * SMALL_TILES;

pub(super) struct Permutations {
    count: usize,
    /// By run and shift.
    routes: Vec<[Route; Shift::COUNT]>,
    /// Where each shuffle takes each member of a run.
    pub shuffles: [[u8; RUN]; SHUFFLES],
}

/// The run that a shift leads to, and the shuffle that it applies.
#[derive(Clone, Copy, Default)]
pub(super) struct Route(u16);

impl Route {
    pub fn run(self) -> usize {
        usize::from(self.0) / SHUFFLES % MAX_RUNS
    }

    pub fn shuffle(self) -> usize {
        usize::from(self.0) % SHUFFLES
    }
}

impl Permutations {
    pub fn of(tiles: usize) -> &'static Self {
        static PERMUTATIONS: [OnceLock<Permutations>; MAX_TILES + 1] =
            [const { OnceLock::new() }; _];
        PERMUTATIONS[tiles].get_or_init(|| Self::build(tiles))
    }

    fn build(tiles: usize) -> Self {
        let routes_of = |first| {
            let before = unrank(first, tiles);
            let mut routes = [Route::default(); Shift::COUNT];
            for shift in Shift::all(tiles) {
                let (after, (from, to)) = (shift.apply(before), shift.places());
                let is_small = |tile: &&u8| usize::from(**tile) < SMALL_TILES;
                let small_in = |tiles: &[u8]| tiles.iter().filter(is_small).count();
                let shuffle = if is_small(&&before[from]) {
                    small_in(&before[..from]) * SMALL_TILES + small_in(&after[..to])
                } else {
                    0
                };
                let run = usize::from(rank(&after[..tiles])) / RUN;
                routes[shift.index()] = Route((run * SHUFFLES + shuffle) as u16);
            }
            routes
        };
        let shuffles = array::from_fn(|shuffle| {
            let shift = Shift::new(shuffle / SMALL_TILES, shuffle % SMALL_TILES);
            array::from_fn(|member| {
                rank(&shift.apply(unrank(member, SMALL_TILES))[..SMALL_TILES]) as u8
            })
        });
        let count = factorial(tiles);
        Self { count, routes: (0..count).step_by(RUN).map(routes_of).collect(), shuffles }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Where the shift with this index takes each run.
    pub fn routes(&self, shift: usize) -> impl Iterator<Item = Route> {
        self.routes.iter().map(move |routes| routes[shift])
    }

    #[inline]
    pub fn after(&self, permutation: u16, shift: Shift) -> u16 {
        let (run, member) = (usize::from(permutation) / RUN, usize::from(permutation) % RUN);
        let route = self.routes[run][shift.index()];
        (route.run() * RUN) as u16 + u16::from(self.shuffles[route.shuffle()][member])
    }
}

/// Taking the tile in one place of a permutation and putting it in another.
#[derive(Clone, Copy)]
pub(super) struct Shift(u8);

impl Shift {
    pub const COUNT: usize = MAX_TILES * MAX_TILES;

    pub fn new(from: usize, to: usize) -> Self {
        Self((from * MAX_TILES + to) as u8)
    }

    fn all(tiles: usize) -> impl Iterator<Item = Self> {
        let pairs = (0..tiles).flat_map(move |from| (0..tiles).map(move |to| (from, to)));
        pairs.filter(|(from, to)| from.abs_diff(*to) <= MAX_SHIFT).map(|(a, b)| Self::new(a, b))
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn changes_nothing(self) -> bool {
        let (from, to) = self.places();
        from == to
    }

    pub fn reversed(self) -> Self {
        let (from, to) = self.places();
        Self::new(to, from)
    }

    fn apply(self, mut sequence: [u8; MAX_TILES]) -> [u8; MAX_TILES] {
        match self.places() {
            (from, to) if from < to => sequence[from..=to].rotate_left(1),
            (from, to) => sequence[to..=from].rotate_right(1),
        }
        sequence
    }

    fn places(self) -> (usize, usize) {
        (self.index() / MAX_TILES, self.index() % MAX_TILES)
    }
}

/// Tile `t` adds `t!` for each smaller tile that follows it.
pub(super) fn rank(sequence: &[u8]) -> u16 {
    let share = |(place, &tile): (usize, &u8)| {
        sequence[place..].iter().filter(|&&later| later < tile).count() * factorial(tile.into())
    };
    sequence.iter().enumerate().map(share).sum::<usize>() as u16
}

fn unrank(permutation: usize, tiles: usize) -> [u8; MAX_TILES] {
    let mut sequence = [0; MAX_TILES];
    for tile in 0..tiles {
        let followers = permutation / factorial(tile) % (tile + 1);
        sequence[tile] = tile as u8;
        sequence[tile - followers..=tile].rotate_right(1);
    }
    sequence
}

fn factorial(n: usize) -> usize {
    [1, 1, 2, 6, 24, 120, 720, 5040, 40320][n]
}
