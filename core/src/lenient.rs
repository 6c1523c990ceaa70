//! Serde helpers for values that only a later relay knows, which must not stop a client.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged)]
enum MaybeKnown<T> {
    Known(T),
    Unknown(IgnoredAny),
}

impl<T> MaybeKnown<T> {
    fn known(self) -> Option<T> {
        if let MaybeKnown::Known(value) = self { Some(value) } else { None }
    }
}

/// Reads a value, or `None` in place of one that this version does not know.
pub fn if_known<'de, D, T>(deserializer: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    MaybeKnown::deserialize(deserializer).map(MaybeKnown::known)
}

/// Reads a list, leaving out the values that this version does not know.
pub fn those_known<'de, D, T>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    Ok(Vec::deserialize(deserializer)?.into_iter().filter_map(MaybeKnown::known).collect())
}
