//! A hash that is the same in every release, and so can be stored.

use sha2::{Digest as _, Sha256};

#[derive(Clone, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// Adds one part. Its length goes in too, so that no two lists of parts run together alike.
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Digest {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn number(&self) -> u64 {
        self.0.clone().finalize()[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
    }

    pub fn text(&self) -> String {
        format!("{:016x}", self.number())
    }
}
