//! The signals that stop the relay.

use std::io;

/// Has a file-size limit fail the write, like a full disk. Otherwise it kills the process.
pub fn survive_file_size_limit() -> io::Result<()> {
    #[cfg(unix)]
    drop(tokio::signal::unix::signal(libc::SIGXFSZ.into())?);
    Ok(())
}

/// Listens from now on, and returns a future that completes on SIGINT, SIGTERM or SIGHUP. A SIGHUP
/// that was being ignored, as under `nohup`, still is.
#[cfg(unix)]
pub fn shutdown() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut signals = vec![signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?];
    if !relay::is_hangup_ignored() {
        signals.push(signal(SignalKind::hangup())?);
    }
    Ok(async move {
        futures_util::future::select_all(signals.iter_mut().map(|it| Box::pin(it.recv()))).await;
    })
}

/// Listens from now on, and returns a future that completes on Ctrl-C or when the window closes.
#[cfg(windows)]
pub fn shutdown() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
