//! One WebSocket, on a task of its own so that it answers pings however long a prompt lasts.

use futures_util::{SinkExt, StreamExt};
use tictactoe_core::connection::Event;
use tokio::sync::mpsc;
use tokio::task::AbortHandle;
use tokio_tungstenite::tungstenite::Message;

use super::dial::{DialError, Stream, dial};

/// How many unread messages are queued. Beyond that, TCP makes the sender wait.
const INBOX: usize = 16;

/// A handle to the socket's task. Dropping it closes the socket.
pub struct Socket {
    url: String,
    outgoing: mpsc::UnboundedSender<String>,
    events: mpsc::Receiver<Event>,
    task: AbortHandle,
}

impl Socket {
    /// Opens a socket and waits for it. Its [`Event::Opened`] is not reported.
    pub async fn open(url: String) -> Result<Socket, DialError> {
        let (stream, url) = dial(url).await?;
        let mut socket = Socket::spawn(url, async { Ok(stream) });
        let _opened = socket.next().await;
        Ok(socket)
    }

    /// Starts to open a socket in the background. [`Socket::next`] reports how that went.
    pub fn redial(url: &str) -> Socket {
        let dialing = dial(url.to_owned());
        Socket::spawn(url.to_owned(), async { Ok(dialing.await?.0) })
    }

    /// Its URL, after any redirect.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Queues a message. A failure to send it shows as [`Event::Closed`].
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
        let task = tokio::spawn(async { forward(stream.await.ok()?, to_send, report).await });
        Socket { url, outgoing, events, task: task.abort_handle() }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Carries messages both ways until either end is gone.
async fn forward(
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
