//! The secret that holds a seat.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The secret that holds a seat: 22 to 64 characters of `A-Z a-z 0-9 _ -`. It has no `Display`, and
/// `Debug` hides it, so that it cannot slip into a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Token(String);

/// A text is not a [`Token`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A token is 22 to 64 characters of A-Z, a-z, 0-9, _ and -.")]
pub struct TokenError;

/// The first half of a token's SHA-256. It recognises the token, but cannot be used to take a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub [u8; 16]);

impl Token {
    /// A token with 132 bits taken from `random`, which must come from a secure source.
    pub fn from_random(random: [u8; 22]) -> Token {
        Token(random.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 64)])).collect())
    }

    /// The secret itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The hash that a relay stores instead of the token.
    pub fn fingerprint(&self) -> Fingerprint {
        let digest = Sha256::digest(&self.0);
        Fingerprint(std::array::from_fn(|i| digest[i]))
    }
}

impl FromStr for Token {
    type Err = TokenError;

    fn from_str(text: &str) -> Result<Token, TokenError> {
        let valid = (22..=64).contains(&text.len()) && text.bytes().all(|b| ALPHABET.contains(&b));
        valid.then(|| Token(text.to_owned())).ok_or(TokenError)
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
