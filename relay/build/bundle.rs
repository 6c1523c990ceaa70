//! Gathers the page's files, minifies them, names them by their hash and compresses them.
//!
//! Files that the page refers to as `"./…"` move into a folder named after the hash of the whole
//! build. They can then be cached for ever, and an `index.html` can only ever load its own build.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};

use crate::{compress, minify};

struct File {
    name: String,
    body: Vec<u8>,
}

/// Writes each file's three encodings into `out`, and returns the Rust that includes them.
pub fn embed(root: &Path, modules: &Path, cache: &Path, out: &Path) -> Result<String> {
    let mut versioned = read_folder(modules, "")?;
    versioned.extend(read_folder(&root.join("web/assets"), "assets/")?);
    versioned.extend(read_folder(&root.join("web/lang"), "lang/")?);
    versioned.push(offline_list(&versioned));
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
        code += &embed_file(file, &build, cache, out)?;
    }
    Ok(code)
}

/// Lists what the service worker keeps: everything but the picture for chat programs.
fn offline_list(files: &[File]) -> File {
    let names = files.iter().map(|file| &file.name).filter(|name| *name != "assets/preview.png");
    File { name: "files.json".into(), body: format!("{:?}", Vec::from_iter(names)).into_bytes() }
}

fn embed_file(file: &File, build: &str, cache: &Path, out: &Path) -> Result<String> {
    let File { name, body } = file;
    let media_type = media_type(name)?;
    let etag = format!("W/\"{build}\"");
    let mut code = format!("File {{ name: {name:?}, media_type: {media_type:?}, etag: {etag:?}, ");
    let gzip = compress::gzip(body)?;
    let brotli = compress::brotli(body, cache)?;
    for (field, bytes) in [("plain", body), ("gzip", &gzip), ("brotli", &brotli)] {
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
    let body = match name.rsplit('.').next() {
        Some("css") => minify::css(&read_style_sheet(path)?).into_bytes(),
        Some("html") => minify::html(&read_text(path)?).into_bytes(),
        _ => read_bytes(path)?,
    };
    Ok(File { name: name.to_owned(), body })
}

/// Puts each imported sheet in the place of its `@import`, which would cost a browser a request.
fn read_style_sheet(path: &Path) -> Result<String> {
    let mut joined = String::new();
    for line in read_text(path)?.lines() {
        match imported_name(line) {
            Some(name) => joined += &read_style_sheet(&path.with_file_name(name))?,
            None => writeln!(joined, "{line}")?,
        }
    }
    Ok(joined)
}

fn imported_name(line: &str) -> Option<&str> {
    line.strip_prefix("@import \"")?.strip_suffix("\";")
}

fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8(read_bytes(path)?)?)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn media_type(name: &str) -> Result<&'static str> {
    Ok(match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        _ => bail!("no media type is known for {name}"),
    })
}

fn hash<'a>(files: impl Iterator<Item = &'a File>) -> String {
    let hasher = files.fold(Sha256::new(), |h, f| h.chain_update(&f.name).chain_update(&f.body));
    hasher.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
