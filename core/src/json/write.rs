//! Writes a JSON object of strings, whole numbers and flags, which is all that a client sends.

use std::fmt::Write;

/// An object that is being written, field by field. A field with no value is left out.
#[derive(Default)]
pub struct Writer(String);

impl Writer {
    /// Adds a message's `type`.
    pub fn kind(&mut self, kind: &str) -> &mut Writer {
        self.text("type", Some(kind))
    }

    /// Adds a string.
    pub fn text(&mut self, name: &str, value: Option<&str>) -> &mut Writer {
        let Some(value) = value else { return self };
        self.begin(name, "\"");
        for c in value.chars() {
            match c {
                '"' | '\\' => self.0.extend(['\\', c]),
                '\n' => self.0.push_str("\\n"),
                ..' ' => drop(write!(self.0, "\\u{:04x}", u32::from(c))),
                _ => self.0.push(c),
            }
        }
        self.0.push('"');
        self
    }

    /// Adds a whole number.
    pub fn number(&mut self, name: &str, value: impl Into<i64>) -> &mut Writer {
        self.begin(name, &value.into().to_string());
        self
    }

    /// Adds a flag.
    pub fn flag(&mut self, name: &str, value: Option<bool>) -> &mut Writer {
        if let Some(value) = value {
            self.begin(name, if value { "true" } else { "false" });
        }
        self
    }

    /// The whole object.
    pub fn finish(&self) -> String {
        ["{", &self.0, "}"].concat()
    }

    fn begin(&mut self, name: &str, value: &str) {
        self.0.extend([if self.0.is_empty() { "\"" } else { ",\"" }, name, "\":", value]);
    }
}
