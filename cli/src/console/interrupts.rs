//! The signals that mean `quit`. They are caught from the start, so that none falls between waits.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC, ctrl_c};

/// Ctrl-C, `kill`, and the closing of the terminal's window unless that is ignored, as under `nohup`.
#[cfg(unix)]
pub struct Interrupts(Vec<Signal>);

#[cfg(unix)]
impl Interrupts {
    pub fn catch() -> io::Result<Interrupts> {
        let mut signals = vec![signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
        if !relay::is_hangup_ignored() {
            signals.push(signal(SignalKind::hangup())?);
        }
        Ok(Interrupts(signals))
    }

    pub async fn next(&mut self) {
        futures_util::future::select_all(self.0.iter_mut().map(|it| Box::pin(it.recv()))).await;
    }
}

/// Ctrl-C.
#[cfg(windows)]
pub struct Interrupts(CtrlC);

#[cfg(windows)]
impl Interrupts {
    pub fn catch() -> io::Result<Interrupts> {
        ctrl_c().map(Interrupts)
    }

    pub async fn next(&mut self) {
        self.0.recv().await;
    }
}
