//! A player in another program. It reads a game's moves on one line, and answers on one line
//! with its own, the nodes that it searched, and the microseconds of processor time that it took.
//! A move is two digits from 0 to 8: the small board, and the cell in it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use engine::ultimate::Move;

pub struct External {
    program: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl External {
    /// `command` gets one more argument: the milliseconds for a move.
    pub fn start(command: &str, think: Duration) -> Result<External> {
        let mut words = command.split_whitespace();
        let mut program = Command::new(words.next().context("the command is empty")?)
            .args(words)
            .arg(think.as_millis().to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {command}"))?;
        let input = program.stdin.take().context("the program has no input")?;
        let output = program.stdout.take().context("the program has no output")?;
        Ok(External { program, input, output: BufReader::new(output) })
    }

    pub fn choose(&mut self, moves: &[Move]) -> Result<(Move, u64, Duration)> {
        let words: Vec<_> = moves.iter().map(|m| format!("{}{}", m.board(), m.cell())).collect();
        writeln!(self.input, "{}", words.join(" "))?;
        let mut answer = String::new();
        self.output.read_line(&mut answer)?;
        read(&answer).with_context(|| format!("the other program answered {answer:?}"))
    }
}

impl Drop for External {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}

fn read(answer: &str) -> Option<(Move, u64, Duration)> {
    let mut words = answer.split_whitespace();
    let &[board @ b'0'..=b'8', cell @ b'0'..=b'8'] = words.next()?.as_bytes() else { return None };
    let chosen = Move::new((board - b'0').into(), (cell - b'0').into());
    Some((chosen, words.next()?.parse().ok()?, Duration::from_micros(words.next()?.parse().ok()?)))
}
