//! What the player types, or a script feeds in.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Instant;

use tokio::sync::mpsc;

use super::interrupts::Interrupts;
use super::lines::{self, Line};
use super::quit::Quit;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Terminal,
    Pipe,
    Nobody,
}

pub struct Keyboard {
    /// Each line, with the moment that it was read.
    lines: mpsc::Receiver<(Instant, Line)>,
    /// A pipe's next line, which has been looked at and is waiting for its question.
    held: Option<(Instant, Line)>,
    interrupts: Interrupts,
    source: Source,
    /// Lines read before this were not meant for the current question.
    fresh_from: Instant,
}

impl Keyboard {
    pub fn open() -> io::Result<Keyboard> {
        let (sender, lines) = mpsc::channel(1);
        let source = if io::stdin().is_terminal() { Source::Terminal } else { Source::Pipe };
        let keyboard = Keyboard::reading(source, lines)?;
        // A plain thread, because a read by tokio cannot be cancelled and would hold up the exit.
        thread::Builder::new().name("keyboard".into()).spawn(move || {
            let mut input = io::stdin().lock();
            while let Some(line) = lines::read(&mut input)
                && sender.blocking_send((Instant::now(), line)).is_ok()
            {}
        })?;
        Ok(keyboard)
    }

    /// Hears only signals. A shell would suspend a background job that read its terminal.
    pub fn unattended() -> io::Result<Keyboard> {
        Keyboard::reading(Source::Nobody, mpsc::channel(1).1)
    }

    pub fn is_attended(&self) -> bool {
        self.source != Source::Nobody
    }

    pub fn is_terminal(&self) -> bool {
        self.source == Source::Terminal
    }

    /// Whether nobody could answer a surprise: a script's next line is already here, or there is
    /// no input at all.
    pub fn is_scripted(&self) -> bool {
        match self.source {
            Source::Terminal => false,
            Source::Pipe => self.held.is_some() || !self.lines.is_empty(),
            Source::Nobody => true,
        }
    }

    /// The next answer.
    pub async fn line(&mut self) -> Result<Line, Quit> {
        loop {
            self.hold_next().await?;
            let (read_at, line) = self.held.take().ok_or(Quit)?;
            if line.as_ref().is_ok_and(|text| text.eq_ignore_ascii_case("quit")) {
                return Err(Quit);
            }
            if read_at >= self.fresh_from {
                return Ok(line);
            }
        }
    }

    /// Gives `read` a line that answers no question. If it is a pipe's and `read` does not take it,
    /// it waits its turn.
    pub async fn stray_line<T>(
        &mut self,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Quit> {
        if self.is_terminal() {
            return Ok(self.line().await?.ok().and_then(|text| read(&text)));
        }
        self.hold_next().await?;
        match self.held.as_ref().and_then(|(_, line)| read(line.as_ref().ok()?)) {
            Some(taken) => Ok(self.held.take().map(|_| taken)),
            None => Err(self.interrupted().await),
        }
    }

    pub async fn interrupted(&mut self) -> Quit {
        self.interrupts.next().await;
        Quit
    }

    /// Drops whatever has been typed at a terminal so far.
    pub fn forget_type_ahead(&mut self) {
        if self.is_terminal() {
            // The terminal itself holds a line until Enter is pressed.
            #[cfg(unix)]
            let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
            self.fresh_from = Instant::now();
        }
    }

    fn reading(source: Source, lines: mpsc::Receiver<(Instant, Line)>) -> io::Result<Keyboard> {
        let interrupts = Interrupts::catch()?;
        Ok(Keyboard { lines, held: None, interrupts, source, fresh_from: Instant::now() })
    }

    /// Afterwards a line is held, unless the input has ended.
    async fn hold_next(&mut self) -> Result<(), Quit> {
        if self.held.is_none() {
            self.held = tokio::select! {
                biased;
                () = self.interrupts.next() => return Err(Quit),
                line = self.lines.recv() => line,
            };
        }
        Ok(())
    }
}
