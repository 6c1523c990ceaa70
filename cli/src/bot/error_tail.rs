//! The end of a bot's standard error. It is read as it comes, so that a bot never waits to write.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

const BYTES_KEPT: usize = 32 * 1024;
/// The stream ends with the bot, unless a process that got away still has it.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

pub struct ErrorTail {
    reader: JoinHandle<VecDeque<u8>>,
    stop: oneshot::Sender<()>,
}

impl ErrorTail {
    pub fn follow(mut stream: ChildStderr) -> ErrorTail {
        let (stop, stopped) = oneshot::channel();
        let reader = tokio::spawn(async move {
            let mut tail = VecDeque::new();
            let mut chunk = Vec::with_capacity(BYTES_KEPT);
            let read = async {
                while stream.read_buf(&mut chunk).await.is_ok_and(|count| count > 0) {
                    tail.extend(&chunk);
                    tail.drain(..tail.len().saturating_sub(BYTES_KEPT));
                    chunk.clear();
                }
            };
            tokio::select! {
                () = read => {}
                () = async { let _ = stopped.await; tokio::time::sleep(LONGEST_WAIT).await } => {}
            }
            tail
        });
        ErrorTail { reader, stop }
    }

    /// The text, once the bot has ended.
    pub async fn finish(self) -> String {
        drop(self.stop);
        String::from_utf8_lossy(self.reader.await.unwrap_or_default().make_contiguous()).into()
    }
}
