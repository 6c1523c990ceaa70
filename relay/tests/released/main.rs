//! Uses every public item that has been released. A break is a compile error here, so a release
//! adds a file and no file is ever edited.

#![cfg(test)]

/// Fails to compile unless each type has the traits, and can cross threads and panics as it could.
macro_rules! have {
    ([$($bounds:tt)*]: $($kind:ty),+) => {{
        fn check<T: Send + Sync + Unpin + std::panic::RefUnwindSafe + $($bounds)*>() {}
        $(check::<$kind>();)+
    }};
}

mod release_1;
mod release_2;

#[test]
fn the_version_is_compatible_with_the_first_two_releases_and_differs_from_theirs() {
    let program = env!("CARGO_BIN_EXE_relay");
    let said = std::process::Command::new(program).arg("--version").output().unwrap().stdout;
    let said = String::from_utf8(said).unwrap();
    let patch: u32 = said.trim().strip_prefix("relay 0.1.").unwrap().parse().unwrap();
    assert!(patch >= 3, "{said}");
}
