//! A connection that does not wait for ever on a client that stops reading.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep, timeout};

const MAX_LINGER: Duration = Duration::from_secs(1);

pub(super) struct ImpatientStream {
    stream: TcpStream,
    patience: Duration,
    /// Runs from a reply's first blocked write to its flush, so reading a trickle does not reset it.
    write_deadline: Option<Pin<Box<Sleep>>>,
}

impl ImpatientStream {
    pub fn new(stream: TcpStream, patience: Duration) -> Self {
        // It fails only on a connection that is already dead, as the first read will show.
        let _ = stream.set_nodelay(true);
        Self { stream, patience, write_deadline: None }
    }

    /// Discards what the client is still sending. Closing with unread input resets the connection,
    /// and the client would never see why its request was refused.
    pub async fn linger(mut self) {
        let _ =
            timeout(MAX_LINGER, tokio::io::copy(&mut self.stream, &mut tokio::io::sink())).await;
    }
}

impl AsyncRead for ImpatientStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buf)
    }
}

impl AsyncWrite for ImpatientStream {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buf: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bufs: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(written) = Pin::new(&mut self.stream).poll_write_vectored(cx, bufs) {
            return Poll::Ready(written);
        }
        let patience = self.patience;
        ready!(
            self.write_deadline.get_or_insert_with(|| Box::pin(sleep(patience))).as_mut().poll(cx)
        );
        // Otherwise the kernel would keep the unsent reply long after the close.
        self.stream.set_zero_linger()?;
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.write_deadline = None;
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
