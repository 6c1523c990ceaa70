//! Compresses the page's files ahead of time, as far as each format goes.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};

/// Browsers accept brotli only over https and from localhost, so a LAN gets this.
pub fn gzip(body: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(body)?;
    Ok(encoder.finish()?)
}

/// This takes seconds for a wasm file, so each result is kept in `cache` under its input's hash.
pub fn brotli(body: &[u8], cache: &Path) -> Result<Vec<u8>> {
    let cached = cache.join(format!("{:x}.br", Sha256::digest(body)));
    if let Ok(compressed) = fs::read(&cached) {
        return Ok(compressed);
    }
    let settings = BrotliEncoderParams { quality: 11, lgwin: 20, ..Default::default() };
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut &*body, &mut compressed, &settings)?;
    // Renamed into place, so that a build beside this one never reads half a file.
    let partial = cached.with_extension(std::process::id().to_string());
    fs::create_dir_all(cache)?;
    fs::write(&partial, &compressed)?;
    fs::rename(partial, cached)?;
    Ok(compressed)
}
