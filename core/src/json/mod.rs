//! JSON as a client reads and writes it.
//!
//! The relay uses `serde_json`, which says what is wrong with a message. A client has nobody to
//! tell, and serde's derived readers alone would be a tenth of the page's download.

mod read;
mod write;

pub use read::{FromJson, Json, Object, read};
pub use write::Writer;
