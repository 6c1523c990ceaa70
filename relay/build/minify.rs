//! Takes the comments and the layout out of CSS and HTML, so that neither costs a visitor any time.
//!
//! Compression makes up for most of what a full minifier would save, and one is slow to compile.
//! Nothing here parses: no string may hold the start of a comment, and there may be no `<pre>`.

pub fn css(source: &str) -> String {
    on_one_line(&without_comments(source, "/*", "*/"))
}

pub fn html(source: &str) -> String {
    on_one_line(&without_comments(source, "<!--", "-->"))
}

fn without_comments(source: &str, opening: &str, closing: &str) -> String {
    let mut kept = String::new();
    let mut rest = source;
    while let Some((before, comment)) = rest.split_once(opening) {
        kept += before;
        rest = comment.split_once(closing).map_or("", |(_, after)| after);
    }
    kept + rest
}

/// A space stays for each line break, since it may part two words or two selectors.
fn on_one_line(source: &str) -> String {
    let lines = source.lines().map(str::trim_ascii).filter(|line| !line.is_empty());
    Vec::from_iter(lines).join(" ")
}
