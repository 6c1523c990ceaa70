//! Answers a program that calls with a plain socket, as a student's first client does.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::timeout;

const METHODS: [&str; 7] = ["GET ", "HEAD ", "POST ", "PUT ", "DELETE ", "OPTIONS ", "PATCH "];
const ANSWER: &[u8] = b"HTTP/1.1 400 Bad Request\r\nconnection: close\r\n\r\n\
    This host speaks WebSocket at /ws, not plain text on a socket.\n\
    docs/protocol.md describes it, and docs/bots.md an easier way to write a player.\n";
/// Closing with input unread would reset the connection, and could lose the answer.
const LINGER: Duration = Duration::from_secs(1);

pub struct RawCallers {
    notices: mpsc::Sender<()>,
    has_seen_browser: AtomicBool,
}

impl RawCallers {
    pub fn new(notices: mpsc::Sender<()>) -> RawCallers {
        RawCallers { notices, has_seen_browser: AtomicBool::new(false) }
    }

    /// Returns the stream if it begins as HTTP does `within` this time, and otherwise answers it.
    pub async fn screen(&self, mut stream: TcpStream, within: Duration) -> Option<TcpStream> {
        let mut start = [0; 7];
        let is_worth_a_notice = match timeout(within, stream.peek(&mut start)).await {
            Ok(Ok(0) | Err(_)) => return None,
            Ok(Ok(count)) if could_be_http(&start[..count]) => {
                self.has_seen_browser.fetch_or(&start != b"GET /ws", Ordering::Relaxed);
                return Some(stream);
            }
            Ok(Ok(_)) => true,
            // A browser opens spare connections, and may never use them.
            Err(_) => !self.has_seen_browser.load(Ordering::Relaxed),
        };
        if is_worth_a_notice {
            let _ = self.notices.try_send(());
        }
        stream.write_all(ANSWER).await.and(stream.shutdown().await).ok()?;
        let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
        None
    }
}

fn could_be_http(start: &[u8]) -> bool {
    METHODS.iter().any(|method| method.bytes().zip(start).all(|(wanted, &got)| wanted == got))
}
