//! Helpers for literal JSON, which the `timed` tests share.

use serde_json::Value;

/// Makes a valid token from a word.
pub fn token(word: &str) -> String {
    format!("{word:_<22}")
}

/// Returns some fields of a message, as an array.
pub fn fields(message: &Value, names: &str) -> Value {
    names.split(' ').map(|name| message[name].clone()).collect()
}
