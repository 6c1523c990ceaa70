//! A server on a free loopback port and a thread of its own.

use std::future::pending;
use std::sync::mpsc;
use std::thread;

use futures_util::{SinkExt, StreamExt};
use relay::{Config, Relay};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

/// A running server, which stops when dropped.
pub struct Server {
    pub port: u16,
    _alive: oneshot::Sender<()>,
}

impl Server {
    pub fn start(serve: impl AsyncFnOnce(TcpListener) + Send + 'static) -> Server {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let (_alive, dropped) = oneshot::channel();
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async {
                tokio::select! {
                    () = serve(TcpListener::from_std(listener).unwrap()) => {}
                    _ = dropped => {}
                }
            });
        });
        Server { port, _alive }
    }

    /// Answers every request with a redirect to `location`.
    pub fn redirect(location: String) -> Server {
        Server::start(async move |listener| {
            let answer = format!("HTTP/1.1 308 Permanent Redirect\r\nLocation: {location}\r\n\r\n");
            while let Ok((mut caller, _)) = listener.accept().await {
                let mut lines = BufReader::new(&mut caller).lines();
                while lines.next_line().await.unwrap().is_some_and(|line| !line.is_empty()) {}
                caller.write_all(answer.as_bytes()).await.unwrap();
            }
        })
    }

    /// A fake relay, which answers each caller's opening with these messages and nothing more.
    pub fn sending(messages: Vec<Value>) -> Server {
        Server::start(async move |listener| {
            while let Ok((stream, _)) = listener.accept().await {
                let mut socket = tokio_tungstenite::accept_async(stream).await.unwrap();
                socket.next().await;
                for message in &messages {
                    socket.send(message.to_string().into()).await.unwrap();
                }
                while let Some(Ok(_)) = socket.next().await {}
            }
        })
    }

    /// A relay, and a function that stops it and waits until it has closed its database.
    pub fn stoppable_relay(config: Config) -> (Server, impl FnOnce()) {
        let (stop, stopping) = oneshot::channel();
        let (stopped, has_stopped) = mpsc::channel();
        let relay = Server::start(async move |listener| {
            let shutdown = async { stopping.await.unwrap_or(()) };
            Relay::open(config).unwrap().serve(listener, shutdown).await.unwrap();
            let _ = stopped.send(());
        });
        (relay, move || {
            stop.send(()).unwrap();
            has_stopped.recv().unwrap();
        })
    }

    pub fn relay() -> Server {
        Server::relay_with(Config::default())
    }

    pub fn relay_with(config: Config) -> Server {
        Server::start(async |listener| {
            Relay::open(config).unwrap().serve(listener, pending()).await.unwrap();
        })
    }
}
