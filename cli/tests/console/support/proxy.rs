//! A reverse proxy, which can add a sub-path or TLS, and fail like a network.

use std::io;

use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio_rustls::TlsAcceptor;

use super::Server;

pub struct Proxy {
    server: Server,
    /// The port that it forwards to, or `None` while it is cut.
    backend: watch::Sender<Option<u16>>,
}

impl Proxy {
    pub fn to(backend: u16) -> Proxy {
        Proxy::start(backend, "", None)
    }

    /// Serves the backend under `folder` and nowhere else.
    pub fn start(backend: u16, folder: &'static str, tls: Option<TlsAcceptor>) -> Proxy {
        let (backend, route) = watch::channel(Some(backend));
        let server = Server::start(async move |listener| {
            while let Ok((client, _)) = listener.accept().await {
                let route = route.clone();
                let tls = tls.clone();
                tokio::spawn(async move {
                    match tls {
                        Some(tls) => forward(tls.accept(client).await?, folder, route).await,
                        None => forward(client, folder, route).await,
                    }
                });
            }
        });
        Proxy { server, backend }
    }

    pub fn port(&self) -> u16 {
        self.server.port
    }

    /// Drops every connection, and each new one.
    pub fn cut(&self) {
        self.backend.send_replace(None);
    }

    pub fn route_to(&self, backend: u16) {
        self.backend.send_replace(Some(backend));
    }
}

async fn forward(
    client: impl AsyncRead + AsyncWrite + Unpin,
    folder: &str,
    mut route: watch::Receiver<Option<u16>>,
) -> io::Result<()> {
    let Some(port) = *route.borrow_and_update() else { return Ok(()) };
    let mut client = BufReader::new(client);
    let mut request = String::new();
    client.read_line(&mut request).await?;
    let Some(rest) = request.strip_prefix(&format!("GET {folder}/")) else {
        return client.write_all(b"HTTP/1.1 404 Not Found\r\n\r\n").await;
    };
    let mut backend = TcpStream::connect(("127.0.0.1", port)).await?;
    backend.write_all(format!("GET /{rest}").as_bytes()).await?;
    tokio::select! {
        biased;
        _ = route.changed() => Ok(()),
        copied = tokio::io::copy_bidirectional(&mut client, &mut backend) => copied.map(drop),
    }
}
