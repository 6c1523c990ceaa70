//! Writes the page for a host of static files, where there is no relay.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use super::adapted;
use super::files::{self, INDEX};
use crate::config::AboutUrl;

/// The attribute by which the page, its stylesheet and its service worker know an exported page.
const MARK: &str = "data-no-relay";
const FROM_DISK: &str = include_str!("../../../web/from-disk.js");
const FINAL_SLASH: &str = include_str!("../../../web/final-slash.js");

/// Writes the page into `folder`, which may hold an earlier export. That one's files stay, for pages
/// that are still open.
///
/// # Errors
/// This build has no page, the folder has some other `index.html` or `sw.js`, or it cannot be written.
pub fn export(folder: &Path, about_url: Option<&AboutUrl>) -> io::Result<()> {
    let missing = || io::Error::other(files::missing_page().unwrap_or_default());
    let mut html = exported(&files::named(INDEX).ok_or_else(missing)?.text())?;
    if let Some(url) = about_url {
        html = adapted::with_link(&html, url);
    }
    for name in [INDEX, "sw.js"] {
        if fs::read(folder.join(name))
            .is_ok_and(|old| !String::from_utf8_lossy(&old).contains(MARK))
        {
            return Err(io::Error::other(format!("it has another {name}; choose another folder")));
        }
    }
    for file in files::all().iter().filter(|file| file.name != INDEX) {
        let path = folder.join(file.name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, file.plain)?;
    }
    // Last, so that it never names a file that is not there yet.
    fs::write(folder.join(INDEX), html)
}

/// A page that is opened from disk may load no module and no language, so it carries its own advice.
fn exported(html: &str) -> serde_json::Result<String> {
    let mut advice = BTreeMap::new();
    for file in files::all() {
        let language = file.name.split_once("/lang/").and_then(|(_, it)| it.strip_suffix(".json"));
        if let Some(language) = language {
            let mut sentences: serde_json::Value = serde_json::from_slice(file.plain)?;
            advice.insert(language, sentences["opened_from_disk"].take());
        }
    }
    let script =
        format!("<script>{FROM_DISK}adviseIfOnDisk({})</script>", serde_json::to_string(&advice)?);
    Ok(html
        .replacen("<html ", &format!("<html {MARK} "), 1)
        .replacen("<title", &format!("<script>{FINAL_SLASH}</script><title"), 1)
        .replace("</body>", &(script + "</body>")))
}
