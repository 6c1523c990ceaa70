//! Connections to the server.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

pub type Socket = WebSocketStream<TcpStream>;

/// The server's port, and the match that connects to it.
#[derive(Clone, Copy)]
pub struct Endpoint {
    pub port: u16,
    /// The match's number, which picks the loopback address that it connects from.
    pub number: u32,
}

impl Endpoint {
    pub async fn connect(self) -> Result<TcpStream> {
        let socket = TcpSocket::new_v4()?;
        // With 18,000 connections from one address, the kernel is slow to find a free port.
        if cfg!(target_os = "linux") {
            socket.bind(SocketAddr::from(([127, 0, 1, 1 + (self.number % 64) as u8], 0)))?;
        }
        let stream = socket.connect((Ipv4Addr::LOCALHOST, self.port).into()).await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    pub async fn dial(self, path: &str) -> Result<Socket> {
        let url = format!("ws://127.0.0.1:{}{path}", self.port);
        let config = Some(WebSocketConfig::default().read_buffer_size(1024));
        Ok(tokio_tungstenite::client_async_with_config(url, self.connect().await?, config).await?.0)
    }
}
