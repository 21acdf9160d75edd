//! Files of many boards, however those are spread over lines. Only the open board is held.

mod cut;
mod feed;
mod line;
mod opening;
#[cfg(test)]
mod tests;

pub(crate) use self::cut::Case;
use self::cut::Cutter;
use self::feed::Ahead;
pub(crate) use self::feed::Feed;
use super::grid::Declared;
use crate::puzzle::{BoardError, BoardErrorKind};

/// The boards of a file, each as soon as its last line has come.
pub(crate) struct Cases<'f> {
    /// The number that stood before the first board.
    pub count: Option<usize>,
    ahead: Ahead<'f>,
    /// `None` once there is nothing more to cut.
    cutter: Option<Cutter>,
}

impl<'f> Cases<'f> {
    /// Reads as far as it takes to know the count and the size.
    pub fn open(feed: &'f mut dyn Feed, declared: Declared) -> Result<Self, BoardError> {
        let mut ahead = Ahead::new(feed);
        let count = opening::take_count(&mut ahead, declared);
        let size = opening::size(&mut ahead, declared)?;
        if size.is_none()
            && count.is_none()
            && let Some(line) = ahead.lines.front()
        {
            let no_board = || BoardErrorKind::NoBoard.error("there is no board");
            return Err(line.fault.clone().unwrap_or_else(no_board));
        }
        let cutter =
            size.map(|size| Cutter::new(size, declared, opening::usual_width(&mut ahead, size)));
        Ok(Self { count, ahead, cutter })
    }
}

impl Iterator for Cases<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let cutter = self.cutter.as_mut()?;
        while cutter.cases.is_empty() {
            let Some(line) = self.ahead.next() else {
                cutter.finish();
                break;
            };
            cutter.push(&line);
        }
        let case = cutter.cases.pop_front();
        if case.as_ref().is_none_or(|case| case.is_last) {
            self.cutter = None;
        }
        case
    }
}
