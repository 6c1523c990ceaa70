//! A server on a free loopback port and a thread of its own.

use std::future::pending;
use std::thread;

use relay::{Config, Relay};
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

    pub fn relay() -> Server {
        Server::relay_with(Config::default())
    }

    pub fn relay_with(config: Config) -> Server {
        Server::start(async |listener| {
            Relay::open(config).unwrap().serve(listener, pending()).await.unwrap();
        })
    }
}
