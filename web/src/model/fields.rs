//! Named values in one line of text, as in a URL's query. It is the form of everything that the
//! page stores, so a later version can add a field that this one passes over.

use percent_encoding::percent_decode_str;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields(String);

impl Fields {
    pub fn parse(text: &str) -> Fields {
        Fields(text.to_owned())
    }

    pub fn into_text(self) -> String {
        self.0
    }

    /// Adds a field, unless its value is empty.
    pub fn put(&mut self, name: &str, value: &str) -> &mut Fields {
        if !value.is_empty() {
            self.0.extend([if self.0.is_empty() { "" } else { "&" }, name, "="]);
            for c in value.chars() {
                match c {
                    '%' => self.0.push_str("%25"),
                    '&' => self.0.push_str("%26"),
                    _ => self.0.push(c),
                }
            }
        }
        self
    }

    pub fn put_number(&mut self, name: &str, number: u32) -> &mut Fields {
        if number == 0 { self } else { self.put(name, &number.to_string()) }
    }

    pub fn put_flag(&mut self, name: &str, on: bool) -> &mut Fields {
        self.put_number(name, on.into())
    }

    /// A field's value, which is empty if it is missing.
    pub fn get(&self, name: &str) -> String {
        let value = self.0.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        percent_decode_str(value.unwrap_or_default()).decode_utf8_lossy().into_owned()
    }

    pub fn number(&self, name: &str) -> u32 {
        self.get(name).parse().unwrap_or(0)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.number(name) != 0
    }
}
