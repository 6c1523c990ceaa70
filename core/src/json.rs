//! JSON as a client reads and writes it.
//!
//! The relay uses `serde_json`, which says what is wrong with a message. A client has nobody to
//! tell, and uses `serde-json-core`, which makes the page a good deal smaller.

use serde::{Deserialize, Serialize};

/// Far deeper than anything of ours. The parser recurses, so a deeper text could use up the stack.
const DEEPEST: usize = 256;
const USUAL_BYTES: usize = 256;

/// The one field that every message has. Reading it first, and then the rest, spares serde from
/// buffering the whole message.
#[derive(Deserialize)]
pub(crate) struct Tag {
    #[serde(rename = "type")]
    pub kind: String,
}

/// Reads a value, ignoring fields that it does not know.
pub fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Option<T> {
    if depth(text) > DEEPEST {
        return None;
    }
    let mut unescaped = vec![0; text.len()];
    serde_json_core::from_str_escaped(text, &mut unescaped).ok().map(|(value, _)| value)
}

/// Writes a value made of strings, whole numbers and flags, which fails only for lack of room.
pub fn write(value: &impl Serialize) -> String {
    let mut json = vec![0; USUAL_BYTES];
    loop {
        match serde_json_core::to_slice(value, &mut json) {
            Ok(length) => return std::str::from_utf8(&json[..length]).unwrap_or_default().into(),
            Err(_) => json = vec![0; 2 * json.len()],
        }
    }
}

fn depth(text: &str) -> usize {
    let (mut open, mut deepest, mut in_string) = (0_usize, 0, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => open += 1,
            b']' | b'}' if !in_string => open = open.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(open);
    }
    deepest
}
