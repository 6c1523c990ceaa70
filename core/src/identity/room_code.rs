//! Room codes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::typing::{fold_to_ascii, is_separator};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// The eight characters that name a room, such as `K7QM2XAB`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RoomCode([u8; 8]);

/// A text is not a [`RoomCode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A room code is 8 letters and digits, like K7QM 2XAB.")]
pub struct RoomCodeError;

impl RoomCode {
    /// A code with 40 bits taken from `random`, which must come from a secure source.
    pub fn from_random(random: [u8; 8]) -> RoomCode {
        RoomCode(random.map(|byte| ALPHABET[usize::from(byte % 32)]))
    }

    /// The code in upper case.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }

    /// The code in two groups of four, for reading aloud.
    pub fn grouped(&self) -> String {
        let (front, back) = self.as_str().split_at_checked(4).unwrap_or_default();
        format!("{front} {back}")
    }
}

/// What a keyboard or dictation may put between the halves of a code.
const STOPS: &str = ",.、。،·";

/// Reads a code, ignoring case, spaces, dashes, commas and stops, with `O` as zero and `I` and `L` as one.
/// Full-width letters and the digits of any script count as their ASCII forms.
impl FromStr for RoomCode {
    type Err = RoomCodeError;

    fn from_str(text: &str) -> Result<RoomCode, RoomCodeError> {
        let mut symbols = text
            .chars()
            .filter(|&c| !is_separator(c) && !STOPS.contains(fold_to_ascii(c)))
            .map(symbol);
        let mut code = [0; 8];
        for slot in &mut code {
            *slot = symbols.next().flatten().ok_or(RoomCodeError)?;
        }
        symbols.next().is_none().then_some(RoomCode(code)).ok_or(RoomCodeError)
    }
}

fn symbol(typed: char) -> Option<u8> {
    match u8::try_from(fold_to_ascii(typed)).ok()?.to_ascii_uppercase() {
        b'O' => Some(b'0'),
        b'I' | b'L' => Some(b'1'),
        other => ALPHABET.contains(&other).then_some(other),
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "RoomCode({self})")
    }
}

impl Serialize for RoomCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for RoomCode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<RoomCode, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
