//! A program's standard error. It is read as it comes, so that the program never waits to write.

use std::io::{self, Stderr, Write};
use std::time::Duration;

use anstream::StripStream;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;
use tokio::time::timeout;

/// Of each end of a part. Java names an error first, and Python last.
const BYTES_KEPT: usize = 2 * 1024;
/// All that a pipe holds.
const CHUNK_BYTES: usize = 64 * 1024;
/// The stream ends with the program, unless a process that got away still has it.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

pub struct ErrorLog {
    reader: JoinHandle<Vec<Part>>,
    /// Each asks for a new part, and is answered when that has begun.
    cuts: mpsc::Sender<oneshot::Sender<()>>,
}

struct Reader {
    stream: ChildStderr,
    chunk: Vec<u8>,
    earlier: Vec<Part>,
    current: Part,
    /// It leaves out escape sequences, which could command the user's terminal.
    shown_on: Option<StripStream<Stderr>>,
}

/// Some of the stream, without its middle if it is long.
#[derive(Default)]
struct Part {
    bytes: Vec<u8>,
    left_out: usize,
}

impl ErrorLog {
    pub fn follow(stream: ChildStderr, is_shown: bool) -> ErrorLog {
        let (cuts, asked) = mpsc::channel(1);
        let reader = Reader {
            stream,
            chunk: vec![0; CHUNK_BYTES],
            earlier: Vec::new(),
            current: Part::default(),
            shown_on: is_shown.then(|| StripStream::new(io::stderr())),
        };
        ErrorLog { reader: tokio::spawn(reader.run(asked)), cuts }
    }

    pub async fn begin_part(&self) {
        let (done, is_done) = oneshot::channel();
        let _ = self.cuts.send(done).await;
        let _ = is_done.await;
    }

    /// Every part, once the program has ended.
    pub async fn finish(self) -> Vec<String> {
        drop(self.cuts);
        self.reader.await.unwrap_or_default().iter().map(Part::text).collect()
    }
}

impl Reader {
    async fn run(mut self, mut cuts: mpsc::Receiver<oneshot::Sender<()>>) -> Vec<Part> {
        let mut is_open = true;
        loop {
            tokio::select! {
                has_more = self.read(), if is_open => is_open = has_more,
                cut = cuts.recv() => match cut {
                    Some(_done) => self.cut(),
                    None => break,
                },
            }
        }
        let _ = timeout(LONGEST_WAIT, async { while self.read().await {} }).await;
        self.cut();
        self.earlier
    }

    /// Returns whether there may be more.
    async fn read(&mut self) -> bool {
        let count = self.stream.read(&mut self.chunk).await.unwrap_or_default();
        self.keep(count);
        count > 0
    }

    fn cut(&mut self) {
        // The runtime may not yet have noticed what a quick program wrote just before its answer.
        #[cfg(unix)]
        if let Ok(count) = nix::unistd::read(&self.stream, &mut self.chunk) {
            self.keep(count);
        }
        self.earlier.push(std::mem::take(&mut self.current));
    }

    fn keep(&mut self, count: usize) {
        if let Some(screen) = &mut self.shown_on {
            let _ = screen.write_all(&self.chunk[..count]);
        }
        self.current.add(&self.chunk[..count]);
    }
}

impl Part {
    fn add(&mut self, chunk: &[u8]) {
        self.bytes.extend(chunk);
        if self.bytes.len() > 2 * BYTES_KEPT {
            self.left_out += self.bytes.drain(BYTES_KEPT..self.bytes.len() - BYTES_KEPT).len();
        }
    }

    fn text(&self) -> String {
        let mut bytes = self.bytes.clone();
        if self.left_out > 0 {
            let gap = format!("\n  [{} bytes left out]\n  ", self.left_out);
            bytes.splice(BYTES_KEPT..BYTES_KEPT, gap.into_bytes());
        }
        // Java says this of the options that confinement gives it.
        let is_the_programs = |line: &&str| !line.starts_with("Picked up JAVA_TOOL_OPTIONS");
        Vec::from_iter(String::from_utf8_lossy(&bytes).lines().filter(is_the_programs)).join("\n")
    }
}
