//! Limits how often requests have a heavy set built, so that a stream of odd shapes cannot keep the
//! solver building.

use std::time::{Duration, Instant};

/// In the long run, one build in this time.
const INTERVAL: Duration = Duration::from_secs(60);

/// Whether whoever asks for tables will wait for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    /// They are for later requests, which may never come.
    Passing,
    /// The request spends its own time on the build.
    Waiting,
}

#[derive(Default)]
pub(super) struct Ration {
    /// When the builds so far will have been made up for.
    even_at: Option<Instant>,
}

impl Ration {
    /// Counts a build, unless too many have come in a row.
    pub fn take(&mut self, demand: Demand, now: Instant) -> bool {
        let in_a_row = match demand {
            Demand::Passing => 4,
            Demand::Waiting => 24,
        };
        let even_at = self.even_at.map_or(now, |at| at.max(now)) + INTERVAL;
        let is_allowed = even_at <= now + in_a_row * INTERVAL;
        if is_allowed {
            self.even_at = Some(even_at);
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_gets_a_few_builds_and_then_one_an_interval() {
        let (mut ration, start) = (Ration::default(), Instant::now());
        let mut builds = |demand, after: u32| {
            (0..100).filter(|_| ration.take(demand, start + after * INTERVAL)).count()
        };
        assert_eq!(builds(Demand::Passing, 0), 4);
        assert_eq!(builds(Demand::Passing, 1), 1);
        assert_eq!(builds(Demand::Waiting, 1), 20);
        assert_eq!(builds(Demand::Waiting, 3), 2);
        assert_eq!(builds(Demand::Passing, 1000), 4);
    }
}
