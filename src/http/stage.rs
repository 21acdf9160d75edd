//! What a connection is waiting for, and how long it may.

use std::time::{Duration, Instant};

/// How long a connection between requests must be quiet before it may make room for another. A
/// client that has just connected, or has just been answered, is likely about to send.
const QUIET_BETWEEN: Duration = Duration::from_millis(100);
/// The same within a request or a reply, where closing it loses more.
const QUIET_WITHIN: Duration = Duration::from_millis(500);
/// A head, body or reply that has taken this long need not be quiet, or clients that drip a byte at
/// a time could hold every slot.
const SLOW: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Accepted, with nothing received.
    New,
    Head,
    Body,
    /// The request is whole, and it is the client that waits.
    Work,
    /// The client has yet to take a reply.
    Reply,
    Idle,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// For each of: a request's head, its body, and taking a reply.
    pub read: Duration,
    /// Between requests.
    pub idle: Duration,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    stage: Stage,
    since: Instant,
    /// Apart from the stage, because the next request can arrive while a reply is stuck.
    blocked_since: Option<Instant>,
    last_active: Instant,
}

impl Progress {
    pub fn new(now: Instant) -> Self {
        Self { stage: Stage::New, since: now, blocked_since: None, last_active: now }
    }

    /// The stage, and when it began.
    pub fn stage(&self) -> (Stage, Instant) {
        self.blocked_since.map_or((self.stage, self.since), |since| (Stage::Reply, since))
    }

    pub fn enter(&mut self, stage: Stage, now: Instant) {
        (self.stage, self.since, self.last_active) = (stage, now, now);
    }

    pub fn received(&mut self, bytes: &[u8], now: Instant) {
        match self.stage {
            // Some clients end a body with a line end, which starts no request.
            Stage::New | Stage::Idle if bytes.iter().all(|byte| b"\r\n".contains(byte)) => {}
            // The first head's time runs from the accept.
            Stage::New => (self.stage, self.last_active) = (Stage::Head, now),
            Stage::Idle => self.enter(Stage::Head, now),
            _ => self.last_active = now,
        }
    }

    pub fn blocked(&mut self, now: Instant) {
        self.blocked_since.get_or_insert(now);
    }

    pub fn sent(&mut self, now: Instant) {
        self.last_active = now;
    }

    /// All of the reply has gone out. Taking a trickle of it does not reset the clock.
    pub fn flushed(&mut self) {
        if self.blocked_since.take().is_some() {
            self.enter(self.stage, Instant::now());
        }
    }

    pub fn is_overdue(&self, patience: Patience, now: Instant) -> bool {
        match self.stage() {
            (Stage::New | Stage::Head | Stage::Reply, since) => now >= since + patience.read,
            (Stage::Idle, since) => now >= since + patience.idle,
            // These have deadlines of their own, which end in a reply.
            (Stage::Body | Stage::Work, _) => false,
        }
    }

    /// If it may be closed to make room, its place in the line for that. The earliest goes first.
    pub fn rank_if_spare(&self, now: Instant) -> Option<Instant> {
        let (quiet, is_slow) = match self.stage() {
            (Stage::New | Stage::Idle, _) => (QUIET_BETWEEN, false),
            (Stage::Head | Stage::Body | Stage::Reply, since) => {
                (QUIET_WITHIN, now >= since + SLOW)
            }
            (Stage::Work, _) => return None,
        };
        Some(self.last_active + quiet).filter(|&quiet_enough| is_slow || now >= quiet_enough)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATIENCE: Patience =
        Patience { read: Duration::from_secs(30), idle: Duration::from_secs(620) };

    /// Runs `story`, which is told the time by seconds, and gives the second when patience ends.
    fn deadline(story: impl Fn(&mut Progress, &dyn Fn(u64) -> Instant)) -> Option<u64> {
        let start = Instant::now();
        let at = |second| start + Duration::from_secs(second);
        let mut progress = Progress::new(start);
        story(&mut progress, &at);
        (0..2000).find(|&second| progress.is_overdue(PATIENCE, at(second)))
    }

    #[test]
    fn only_the_time_between_requests_is_long() {
        assert_eq!(deadline(|_, _| {}), Some(30));
        assert_eq!(deadline(|it, at| it.received(b"GET", at(20))), Some(30));
        assert_eq!(deadline(|it, at| it.enter(Stage::Work, at(1))), None);

        let after_a_reply = |bytes: &'static [u8]| {
            deadline(move |it, at| {
                it.enter(Stage::Idle, at(1));
                it.received(bytes, at(100));
                it.received(bytes, at(110));
            })
        };
        assert_eq!(after_a_reply(b"\r\n"), Some(621));
        assert_eq!(after_a_reply(b"\r\nG"), Some(130));
    }

    #[test]
    fn a_stuck_reply_is_overdue_whatever_follows_it() {
        let stuck = deadline(|it, at| {
            it.blocked(at(1));
            it.enter(Stage::Work, at(2));
            it.blocked(at(20));
        });
        assert_eq!(stuck, Some(31));
    }

    #[test]
    fn a_steady_upload_is_spare_only_when_slow_and_after_an_idle_connection() {
        let start = Instant::now();
        let at = |millis| start + Duration::from_millis(millis);
        let rank_at = |stage, began, now| {
            let mut progress = Progress::new(start);
            progress.enter(stage, at(began));
            if stage == Stage::Body {
                progress.received(b"1", at(now - 200));
            }
            progress.rank_if_spare(at(now))
        };
        assert_eq!(rank_at(Stage::Body, 0, 900), None);
        assert_eq!(rank_at(Stage::Idle, 4950, 5000), None);
        assert_eq!(rank_at(Stage::Work, 0, 5000), None);
        assert!(rank_at(Stage::Idle, 4900, 5000).unwrap() < rank_at(Stage::Body, 0, 5000).unwrap());
    }
}
