//! Gathers the page's files, names them by their hash and compresses them.
//!
//! Files that the page refers to as `"./…"` move into a folder named after the hash of the whole
//! build. They can then be cached for ever, and an `index.html` can only ever load its own build.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result, bail};
use brotli::enc::BrotliEncoderParams;
use brotli::enc::backward_references::BrotliEncoderMode::{
    BROTLI_FORCE_MSB_PRIOR, BROTLI_MODE_GENERIC,
};
use sha2::{Digest, Sha256};

use crate::pack::pack;

struct File {
    name: String,
    body: Vec<u8>,
}

/// Writes each file's three encodings into `out`, and gives the Rust that includes them.
pub fn embed(root: &Path, bindings: &Path, out: &Path) -> Result<String> {
    let mut versioned = read_folder(bindings, "")?;
    versioned.extend(read_folder(&root.join("web/assets"), "assets/")?);
    versioned.extend(read_folder(&root.join("web/lang"), "lang/")?);
    let mut entries = [
        read(&root.join("index.html"), "index.html")?,
        read(&root.join("web/app.webmanifest"), "app.webmanifest")?,
        read(&root.join("web/sw.js"), "sw.js")?,
    ];
    let build = hash(versioned.iter().chain(&entries));
    for file in &mut entries {
        let text = std::str::from_utf8(&file.body)?;
        file.body = text.replace("\"./", &format!("\"{build}/")).into_bytes();
    }
    for file in &mut versioned {
        file.name = format!("{build}/{}", file.name);
    }
    let mut code = String::new();
    for file in entries.iter().chain(&versioned) {
        code += &embed_file(file, &build, out)?;
    }
    Ok(code)
}

fn embed_file(file: &File, build: &str, out: &Path) -> Result<String> {
    let File { name, body } = file;
    let (media_type, etag) = (media_type(name)?, format!("W/\"{build}\""));
    let mut code = format!("File {{ name: {name:?}, media_type: {media_type:?}, etag: {etag:?}, ");
    for (field, bytes) in
        [("plain", body), ("gzip", &gzip(body)?), ("brotli", &brotli(name, body)?)]
    {
        let path = out.join(format!("{}.{field}", name.rsplit('/').next().unwrap_or(name)));
        fs::write(&path, bytes)?;
        write!(code, "{field}: include_bytes!({path:?}), ")?;
    }
    Ok(code + "},\n")
}

fn read_folder(folder: &Path, prefix: &str) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.path().is_dir() {
            files.extend(read_folder(&entry.path(), &format!("{prefix}{name}/"))?);
        } else if !name.starts_with('.') {
            files.push(read(&entry.path(), &format!("{prefix}{name}"))?);
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}

fn read(path: &Path, name: &str) -> Result<File> {
    let body = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let body = minify(name, body).with_context(|| format!("cannot minify {}", path.display()))?;
    Ok(File { name: name.to_owned(), body })
}

fn minify(name: &str, body: Vec<u8>) -> Result<Vec<u8>> {
    let text = || std::str::from_utf8(&body);
    let minified = match name.rsplit('.').next() {
        Some("css") => minifier::css::minify(text()?).map_err(Error::msg)?.to_string(),
        Some("js") => minifier::js::minify(text()?).map_err(Error::msg)?.to_string(),
        Some("json" | "webmanifest") => minifier::json::minify(text()?).to_string(),
        _ if name == "web_bg.wasm" => return pack(&body),
        _ => return Ok(body),
    };
    Ok(minified.into_bytes())
}

fn media_type(name: &str) -> Result<&'static str> {
    Ok(match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        _ => bail!("no media type is known for {name}"),
    })
}

fn hash<'a>(files: impl Iterator<Item = &'a File>) -> String {
    let hasher = files.fold(Sha256::new(), |h, f| h.chain_update(&f.name).chain_update(&f.body));
    hasher.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Browsers accept brotli only over https and from localhost, so a LAN gets this.
fn gzip(body: &[u8]) -> Result<Vec<u8>> {
    let mut compressed = Vec::new();
    zopfli::compress(zopfli::Options::default(), zopfli::Format::Gzip, body, &mut compressed)?;
    Ok(compressed)
}

fn brotli(name: &str, body: &[u8]) -> Result<Vec<u8>> {
    let mode = if name.ends_with(".wasm") { BROTLI_FORCE_MSB_PRIOR } else { BROTLI_MODE_GENERIC };
    let settings = BrotliEncoderParams { quality: 11, lgwin: 20, mode, ..Default::default() };
    let mut compressed = Vec::new();
    brotli::BrotliCompress(&mut &*body, &mut compressed, &settings)?;
    Ok(compressed)
}
