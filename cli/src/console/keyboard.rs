//! What the player types, or a script feeds in.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Instant;

use tokio::sync::mpsc;

use super::interrupts::Interrupts;
use super::lines::{self, InputLine};
use super::quit::Quit;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Terminal,
    Pipe,
    Nobody,
}

/// Standard input, line by line, together with the signals that mean `quit`.
pub struct Keyboard {
    /// Each line, with the moment that it was read.
    lines: mpsc::Receiver<(Instant, InputLine)>,
    /// The next line, if it has been looked at but not used.
    held: Option<(Instant, InputLine)>,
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

    /// A keyboard that never reads input, and only catches signals. A shell would suspend a
    /// background job that read its terminal.
    pub fn unattended() -> io::Result<Keyboard> {
        Keyboard::reading(Source::Nobody, mpsc::channel(1).1)
    }

    pub fn is_attended(&self) -> bool {
        self.source != Source::Nobody
    }

    pub fn is_terminal(&self) -> bool {
        self.source == Source::Terminal
    }

    /// Whether an unexpected question must not be asked: a script's next line is already waiting
    /// and would be taken as the answer, or there is no input at all.
    pub fn is_scripted(&self) -> bool {
        match self.source {
            Source::Terminal => false,
            Source::Pipe => self.held.is_some() || !self.lines.is_empty(),
            Source::Nobody => true,
        }
    }

    /// Reads the next line. `quit`, a signal and the end of input give [`Quit`].
    pub async fn line(&mut self) -> Result<InputLine, Quit> {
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

    /// Passes `read` a line that arrives while no question is open. If `read` does not accept it, a
    /// terminal's line gives `None`, and a pipe's is kept for the next question.
    pub async fn unprompted_line<T>(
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
            let _ = nix::sys::termios::tcflush(io::stdin(), nix::sys::termios::FlushArg::TCIFLUSH);
            self.fresh_from = Instant::now();
        }
    }

    fn reading(
        source: Source,
        lines: mpsc::Receiver<(Instant, InputLine)>,
    ) -> io::Result<Keyboard> {
        let interrupts = Interrupts::catch()?;
        Ok(Keyboard { lines, held: None, interrupts, source, fresh_from: Instant::now() })
    }

    /// Waits until a line is in `held`, or the input has ended.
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
