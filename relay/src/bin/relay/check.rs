//! `relay --check-health`, for a container that has no shell or curl.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

const TIMEOUT: Duration = Duration::from_secs(3);
const LONGEST_ANSWER: u64 = 4096;

/// Asks the relay that listens on `host` and `port` for `/healthz`.
pub async fn health(host: &str, port: u16) -> Result<()> {
    let host = match host.trim_matches(['[', ']']) {
        "0.0.0.0" => "127.0.0.1",
        "::" => "::1",
        host => host,
    };
    let mut answer = String::new();
    let ask = async {
        let mut stream = TcpStream::connect((host, port)).await?;
        stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").await?;
        stream.take(LONGEST_ANSWER).read_to_string(&mut answer).await
    };
    let asked = timeout(TIMEOUT, ask).await.unwrap_or_else(|elapsed| Err(elapsed.into()));
    asked.with_context(|| format!("no answer from {host} port {port}"))?;
    let last_line = answer.lines().last().unwrap_or_default();
    ensure!(answer.contains("tictactoe-relay:"), "port {port} is not a relay's");
    ensure!(answer.starts_with("HTTP/1.0 200"), "not healthy: {last_line}");
    Ok(())
}
