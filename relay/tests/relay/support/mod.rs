mod client;
#[cfg(target_os = "linux")]
mod disk;
mod json;
mod server;

use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

pub use client::Client;
#[cfg(target_os = "linux")]
pub use disk::Disk;
pub use json::{fields, token};
pub use server::{Program, Server, startup_error};

/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(30);

pub const X_WINS: &str = "14253";
pub const TIE: &str = "513746289";

/// Makes a temporary folder, and a path for a database in it.
pub fn temp_database() -> (TempDir, PathBuf) {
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
    tokio::time::timeout(TIMEOUT, polling).await.expect("the condition never came to hold");
}
