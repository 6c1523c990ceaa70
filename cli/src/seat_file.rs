//! Keeps a seat's token on disk, so that a console which was killed can return to its seat.
//!
//! A running console holds a lock on its file. So one that finds an unlocked file for the same link
//! and name takes it over, and two that run at once have a file each.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use tictactoe_core::{RoomCode, Token};

use crate::random;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct SeatFile {
    pub token: String,
    path: PathBuf,
    _lock: File,
}

impl SeatFile {
    /// The seat that was left under this name in this room of the relay at `url`, or a new one.
    pub fn claim(url: &str, room: RoomCode, name: &str, is_bot: bool) -> Result<SeatFile> {
        let home = dirs::state_dir().or_else(dirs::data_local_dir).context("no home folder")?;
        let folder = home.join("tictactoe").join("seats");
        let key = format!("{:x}", Sha256::digest(format!("{url} {room} {name} {is_bot}")));
        claim_in(&folder, &key).with_context(|| format!("cannot write in {}", folder.display()))
    }

    /// Deletes it, once there is nothing to return to.
    pub fn forget(self) {
        let _ = fs::remove_file(self.path);
    }
}

fn claim_in(folder: &Path, key: &str) -> Result<SeatFile> {
    fs::create_dir_all(folder)?;
    let mut same_name = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let Ok(used) = entry.metadata().and_then(|it| it.modified()) else { continue };
        if used.elapsed().is_ok_and(|age| age > KEPT_FOR) {
            let _ = fs::remove_file(entry.path());
        } else if entry.file_name().to_string_lossy().starts_with(key) {
            same_name.push(entry.path());
        }
    }
    same_name.into_iter().find_map(take_over).map_or_else(|| create(folder, key), Ok)
}

fn take_over(path: PathBuf) -> Option<SeatFile> {
    let mut file = File::options().read(true).write(true).open(&path).ok()?;
    let mut token = String::new();
    file.try_lock().ok()?;
    file.read_to_string(&mut token).ok()?;
    token.parse::<Token>().ok()?;
    let _ = file.set_modified(SystemTime::now());
    Some(SeatFile { token, path, _lock: file })
}

/// Only its owner can read a file that `tempfile` makes.
fn create(folder: &Path, key: &str) -> Result<SeatFile> {
    let (mut file, path) = tempfile::Builder::new().prefix(key).tempfile_in(folder)?.keep()?;
    let token = random::token()?;
    file.lock()?;
    file.write_all(token.as_bytes())?;
    Ok(SeatFile { token, path, _lock: file })
}
