//! Takes connections, and drops a client that goes silent. `axum::serve` would wait for it for ever.

use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tower_http::timeout::TimeoutBody;

use super::seats::Connection;
use crate::shutdown::Shutdown;

/// Jobs inherit the limit, and some tools walk through every number below it.
const MOST_OPEN_FILES: u64 = 65_536;

/// Until the shutdown, and then until the open requests are answered.
pub async fn serve(mut listener: TcpListener, router: Router, patience: Duration, shutdown: Shutdown) {
    allow_more_files();
    let mut open = JoinSet::new();
    loop {
        let (stream, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            Some(_) = open.join_next() => continue,
            () = shutdown.begun() => break,
        };
        stream.set_nodelay(true).ok();
        // For a client that stops reading, or vanishes while it waits.
        SockRef::from(&stream).set_tcp_user_timeout(Some(patience)).ok();
        SockRef::from(&stream).set_tcp_keepalive(&TcpKeepalive::new().with_time(patience)).ok();
        let (router, shutdown) = (TowerToHyperService::new(router.clone()), shutdown.clone());
        let seat = Connection::default();
        let answer = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            request.extensions_mut().insert(seat.clone());
            router.call(request.map(|body| TimeoutBody::new(patience, body)))
        });
        open.spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(patience);
            let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(stream), answer));
            tokio::select! {
                _ = &mut connection => return,
                () = shutdown.begun() => connection.as_mut().graceful_shutdown(),
            }
            connection.await.ok();
        });
    }
    drop(listener);
    while open.join_next().await.is_some() {}
}

/// Each connection is a file, and the usual soft limit of 1,024 is enough for only a few busy tokens.
fn allow_more_files() {
    let limit = getrlimit(Resource::Nofile);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(MOST_OPEN_FILES);
    setrlimit(Resource::Nofile, Rlimit { current: limit.current.map(|now| now.max(wanted)), ..limit }).ok();
}
