//! Uses every public item that has been released: each signature, trait, field and variant, and the
//! expressions whose types a caller leaves to inference. A break is a compile error here, so a
//! release adds a file and no file is ever edited.

#![cfg(test)]
#![allow(clippy::type_complexity, reason = "signatures are spelt out as a caller would see them")]

/// Fails to compile unless each type has the traits, and can cross threads and panics as it could.
macro_rules! have {
    ([$($bounds:tt)*]: $($kind:ty),+) => {{
        fn check<T: Send + Sync + Unpin + std::panic::RefUnwindSafe + $($bounds)*>() {}
        $(check::<$kind>();)+
    }};
}

mod release_1 {
    mod game;
    mod matches;
    mod messages;
    mod words;
}
mod release_2;
