//! Everything that the page says. The model picks a [`Text`], and a language puts it in words.

mod sentences;
mod wording;

pub use sentences::*;
pub use wording::{FENCES, Language, Text, unfenced};
