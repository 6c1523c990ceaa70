//! One WebSocket, on a task of its own so that it answers pings however long a prompt lasts.

use futures_util::{SinkExt, StreamExt};
use tictactoe_core::connection::Event;
use tokio::sync::mpsc;
use tokio::task::AbortHandle;
use tokio_tungstenite::tungstenite::Message;

use super::dial::{DialError, Stream, dial};

/// Beyond this many unread messages, a flood backs up in the sender's own TCP window.
const INBOX: usize = 16;

/// Dropping it closes the socket.
pub struct Socket {
    url: String,
    outgoing: mpsc::UnboundedSender<String>,
    events: mpsc::Receiver<Event>,
    task: AbortHandle,
}

impl Socket {
    /// A socket that is open already, so that no event says so.
    pub async fn open(url: String) -> Result<Socket, DialError> {
        let (stream, url) = dial(url).await?;
        let mut socket = Socket::spawn(url, async { Ok(stream) });
        let _opened = socket.next().await;
        Ok(socket)
    }

    /// Another socket to the same place, which opens in the background.
    pub fn redial(url: &str) -> Socket {
        let dialing = dial(url.to_owned());
        Socket::spawn(url.to_owned(), async { Ok(dialing.await?.0) })
    }

    /// Where it leads, after any redirect.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A failure shows as [`Event::Closed`].
    pub fn send(&self, text: String) {
        let _ = self.outgoing.send(text);
    }

    pub async fn next(&mut self) -> Event {
        self.events.recv().await.unwrap_or(Event::Closed)
    }

    fn spawn(
        url: String,
        stream: impl Future<Output = Result<Stream, DialError>> + Send + 'static,
    ) -> Socket {
        let (outgoing, to_send) = mpsc::unbounded_channel();
        let (report, events) = mpsc::channel(INBOX);
        let task = tokio::spawn(async { carry(stream.await.ok()?, to_send, report).await });
        Socket { url, outgoing, events, task: task.abort_handle() }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Carries messages both ways until either end is gone.
async fn carry(
    mut stream: Stream,
    mut to_send: mpsc::UnboundedReceiver<String>,
    report: mpsc::Sender<Event>,
) -> Option<()> {
    report.send(Event::Opened).await.ok()?;
    loop {
        tokio::select! {
            text = to_send.recv() => stream.send(Message::text(text?)).await.ok()?,
            message = stream.next() => {
                if let Message::Text(text) = message?.ok()? {
                    report.send(Event::Received(text.as_str().to_owned())).await.ok()?;
                }
            }
        }
    }
}
