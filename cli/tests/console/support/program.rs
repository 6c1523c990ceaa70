//! A running `tictactoe`.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use super::DEADLINE;

/// Keeps the seats that tests take out of the home folder.
const SEATS: &str = env!("CARGO_TARGET_TMPDIR");
const BINARY: &str = env!("CARGO_BIN_EXE_tictactoe");

/// A child process with its input and output. It is killed when dropped.
pub struct Program {
    child: Child,
    input: Option<Box<dyn Write>>,
    chunks: Receiver<Vec<u8>>,
    output: Vec<u8>,
    /// How much of the output [`Program::expect`] has passed.
    seen: usize,
}

impl Program {
    pub fn command(args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args.split_whitespace()).stdin(Stdio::piped());
        command.env("XDG_STATE_HOME", SEATS);
        command
    }

    pub fn start(args: &str) -> Program {
        Program::spawn(Program::command(args))
    }

    /// Runs on pipes, with standard output and standard error in one.
    pub fn spawn(mut command: Command) -> Program {
        let (output, writer) = io::pipe().unwrap();
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        Program::piped(command, output)
    }

    /// Runs with nobody reading standard output. The output is standard error alone.
    pub fn unread(args: &str) -> Program {
        let (reader, unread) = io::pipe().unwrap();
        drop(reader);
        let (errors, writer) = io::pipe().unwrap();
        let mut command = Program::command(args);
        command.stdout(unread).stderr(writer);
        Program::piped(command, errors)
    }

    /// Runs in a pseudo-terminal, with only these variables set besides `TERM`.
    #[cfg(unix)]
    pub fn in_terminal(args: &str, variables: &[(&str, &str)]) -> Program {
        use std::fs::File;
        use std::os::fd::AsFd;

        let (terminal, far_end) = pty_process::blocking::open().unwrap();
        let command = pty_process::blocking::Command::new(BINARY).args(args.split_whitespace());
        let command = command
            .env_clear()
            .env("TERM", "xterm")
            .env("XDG_STATE_HOME", SEATS)
            .envs(variables.iter().copied());
        let keys = File::from(terminal.as_fd().try_clone_to_owned().unwrap());
        Program::watch(command.spawn(far_end).unwrap(), keys, terminal)
    }

    fn piped(mut command: Command, output: io::PipeReader) -> Program {
        let mut child = command.spawn().unwrap();
        let input = child.stdin.take().unwrap();
        Program::watch(child, input, output)
    }

    fn watch(
        child: Child,
        input: impl Write + 'static,
        mut output: impl Read + Send + 'static,
    ) -> Program {
        let (sender, chunks) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Program { child, input: Some(Box::new(input)), chunks, output: Vec::new(), seen: 0 }
    }

    pub fn types(&mut self, keys: impl AsRef<[u8]>) -> &mut Program {
        self.input.as_mut().unwrap().write_all(keys.as_ref()).unwrap();
        self
    }

    pub fn end_input(&mut self) -> &mut Program {
        self.input = None;
        self
    }

    /// Waits for `text` to follow what was last expected, and gives what came between.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> String {
        let deadline = Instant::now() + DEADLINE;
        let start = self.seen;
        loop {
            let unseen = &self.output[self.seen..];
            if let Some(at) = unseen.windows(text.len()).position(|w| w == text.as_bytes()) {
                let end = self.seen + at;
                self.seen = end + text.len();
                return String::from_utf8_lossy(&self.output[start..end]).into_owned();
            }
            // Searching a long match again after each line of it would take many seconds.
            self.seen += unseen.len().saturating_sub(text.len());
            assert!(self.read(deadline), "it exited without {text:?}:\n{}", self.text());
        }
    }

    #[track_caller]
    pub fn listening_port(&mut self) -> u16 {
        self.expect("Listening at http://");
        self.expect("/").rsplit(':').next().unwrap().parse().unwrap()
    }

    /// Waits for an exit with this code, and gives the whole output.
    #[track_caller]
    pub fn exits(&mut self, code: i32) -> String {
        let deadline = Instant::now() + DEADLINE;
        while self.read(deadline) {}
        assert_eq!(self.child.wait().unwrap().code(), Some(code), "{}", self.text());
        self.text()
    }

    /// Waits for a successful exit, with `text` as the last of the output.
    #[track_caller]
    pub fn ends_with(&mut self, text: &str) -> String {
        let output = self.exits(0).replace("\r\n", "\n");
        assert!(output.ends_with(text), "it should end with {text:?}:\n{output}");
        output
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: nix::sys::signal::Signal) {
        let id = nix::unistd::Pid::from_raw(self.child.id().cast_signed());
        nix::sys::signal::kill(id, signal).unwrap();
    }

    /// Takes in more output, unless it has ended.
    #[track_caller]
    fn read(&mut self, deadline: Instant) -> bool {
        match self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(chunk) => self.output.extend(chunk),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("it is stuck after:\n{}", self.text()),
        }
        true
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
