//! Uses every public item of the first release: each signature, trait, field and variant, and the
//! expressions whose types a caller leaves to inference. A break is a compile error here, so these
//! files are never edited.

#![cfg(test)]
#![allow(clippy::type_complexity, reason = "signatures are spelt out as a caller would see them")]

/// Fails to compile unless each type has the traits, and can cross threads and panics as it could.
macro_rules! have {
    ([$($bounds:tt)*]: $($kind:ty),+) => {{
        fn check<T: Send + Sync + Unpin + std::panic::RefUnwindSafe + $($bounds)*>() {}
        $(check::<$kind>();)+
    }};
}

mod game;
mod matches;
mod messages;
mod server;
mod words;
