mod client;
mod server;

use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

pub use client::{Client, token};
pub use server::{Program, Server, refusal_to_start};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

pub const X_WINS: &str = "14253";
pub const TIE: &str = "513746289";

/// A folder, and the path for a database in it.
pub fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("relay.db");
    (folder, file)
}

/// Waits for something that has no event of its own.
pub async fn eventually(mut condition: impl AsyncFnMut() -> bool) {
    let polling = async {
        while !condition().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(PATIENCE, polling).await.expect("the condition never came to hold");
}
