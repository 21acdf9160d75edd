//! The accept loop. `axum::serve` times nothing out and its shutdown waits for ever on a stalled
//! client, so connections are driven from here.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::stream::ImpatientStream;
use super::{App, Config, router};
use crate::solver::Solver;

const BACKLOG: u32 = 4096;
const MAX_HEAD_BYTES: usize = 64 << 10;
/// How long requests in flight may go on after a signal to stop.
const GRACE: Duration = Duration::from_secs(5);
/// How long cancelled searches then have to send what they found.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// The pause after a failed accept, which at the file-descriptor limit would otherwise spin.
const ACCEPT_BACKOFF: Duration = Duration::from_millis(100);

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Windows this would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves until `stop` completes, then drains for a bounded time.
pub(crate) async fn serve(
    listener: TcpListener,
    config: Config,
    solver: Solver,
    stop: impl Future<Output = ()>,
) {
    let app = App::new(config, solver);
    let connections = Connections {
        router: router::router(&app),
        patience: app.config.read_timeout,
        tasks: TaskTracker::new(),
        closing: CancellationToken::new(),
    };
    tokio::select! {
        () = connections.accept_from(listener, app.config.max_connections) => {}
        () = stop => {}
    }

    tracing::info!(connections = connections.tasks.len(), "stopping");
    connections.closing.cancel();
    connections.tasks.close();
    if timeout(GRACE, connections.tasks.wait()).await.is_err() {
        app.pool.cancel_all();
        if timeout(LAST_WORDS, connections.tasks.wait()).await.is_err() {
            tracing::warn!(connections = connections.tasks.len(), "dropping stalled connections");
        }
    }
}

struct Connections {
    router: Router,
    patience: Duration,
    tasks: TaskTracker,
    closing: CancellationToken,
}

impl Connections {
    /// Never returns. Clients beyond the cap wait in the kernel's backlog, where they cost nothing.
    async fn accept_from(&self, listener: TcpListener, max_connections: usize) {
        let slots = Arc::new(Semaphore::new(max_connections));
        while let Ok(slot) = Arc::clone(&slots).acquire_owned().await {
            match listener.accept().await {
                Ok((stream, _peer)) => {
                    let connection = self.drive(stream);
                    self.tasks.spawn(async move {
                        connection.await;
                        drop(slot);
                    });
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    sleep(ACCEPT_BACKOFF).await;
                }
            }
        }
    }

    fn drive(&self, stream: TcpStream) -> impl Future<Output = ()> + use<> {
        let service = TowerToHyperService::new(self.router.clone());
        // A token of its own spares busy connections a shared lock.
        let closing = self.closing.child_token();
        let mut stream = ImpatientStream::new(stream, self.patience);
        let mut http = http1::Builder::new();
        // The head's timer also runs between requests, so it closes idle connections too.
        http.timer(TokioTimer::new())
            .header_read_timeout(self.patience)
            .max_buf_size(MAX_HEAD_BYTES);

        async move {
            let outcome = {
                let mut connection =
                    pin!(http.serve_connection(TokioIo::new(&mut stream), service));
                tokio::select! {
                    biased;
                    outcome = &mut connection => outcome,
                    () = closing.cancelled() => {
                        connection.as_mut().graceful_shutdown();
                        connection.await
                    }
                }
            };
            match outcome {
                Err(error) if !error.is_parse() => tracing::debug!(%error, "connection dropped"),
                _ => stream.linger().await,
            }
        }
    }
}
