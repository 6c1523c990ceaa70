//! The least that a server can do: no rules, no storage, 300 bytes to both players for each
//! message. A connection's first message names its match, and is answered once both are there.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::{Mutex, Notify};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};

const STATE: Bytes = Bytes::from_static(&[b'.'; 300]);

/// Wakes each of a match's two players. They move in turn, so no wake-up is missed.
type Wakeups = Arc<[Notify; 2]>;
type Waiting = Arc<Mutex<HashMap<Vec<u8>, Wakeups>>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let port: u16 = std::env::args().nth(1).context("usage: floor PORT")?.parse()?;
    rlimit::increase_nofile_limit(u64::MAX)?;
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], port).into())?;
    let listener = socket.listen(4096)?;
    println!("Listening at http://{}/", listener.local_addr()?);
    let waiting = Waiting::default();
    loop {
        tokio::spawn(forward(listener.accept().await?.0, Arc::clone(&waiting)));
    }
}

async fn forward(stream: TcpStream, waiting: Waiting) -> Result<()> {
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(192).write_buffer_size(0);
    let mut ws =
        Box::pin(tokio_tungstenite::accept_async_with_config(stream, Some(config))).await?;
    let name = ws.next().await.context("closed")??.into_data().to_vec();
    let (wakeups, seat) = sit(&mut *waiting.lock().await, name);
    loop {
        tokio::select! {
            () = wakeups[seat].notified() => {}
            message = ws.next() => {
                message.context("closed")??;
                wakeups[1 - seat].notify_one();
            }
        }
        ws.send(Message::Binary(STATE)).await?;
    }
}

fn sit(waiting: &mut HashMap<Vec<u8>, Wakeups>, name: Vec<u8>) -> (Wakeups, usize) {
    match waiting.remove(&name) {
        Some(wakeups) => {
            wakeups.iter().for_each(Notify::notify_one);
            (wakeups, 1)
        }
        None => (Arc::clone(waiting.entry(name).or_default()), 0),
    }
}
