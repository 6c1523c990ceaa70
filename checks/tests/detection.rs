//! The check finds a circle however it is spelled, and sees none where there is none.
#![cfg(test)]

use std::fs;

fn circles_in(files: &[(&str, &str)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, source).unwrap();
    }
    checks::circles(&folder.path().join("lib.rs")).unwrap()
}

/// `a` uses `b`, so there is a circle exactly if `b`, which holds `code`, uses `a`.
fn closes_a_circle(code: &str) -> bool {
    let b = format!("pub struct B; {code}");
    let root = "mod a; mod b; pub use a::{A, A as Renamed}; pub mod all { pub use crate::a::*; }";
    let a = "pub struct A(crate::b::B); pub fn make() {}";
    !circles_in(&[("lib.rs", root), ("a.rs", a), ("b.rs", &b)]).is_empty()
}

#[test]
fn every_way_to_name_an_item_counts() {
    for code in [
        "use crate::a::A;",
        "use super::a::{self as other}; fn f() { other::make() }",
        "use crate::A;",
        "use crate::Renamed as _;",
        "use crate::all::make;",
        "use super::*; fn f(_: Vec<A>) {}",
        "impl crate::A {}",
        "fn f() { use crate::a::make; }",
        "fn f() { println!(\"{:?}\", (1, crate::a::make())) }",
        "pub use crate::a::make; fn f() { self::make() }",
    ] {
        assert!(closes_a_circle(code), "{code}");
    }
}

#[test]
fn re_exports_tests_and_namesakes_do_not_count() {
    for code in [
        "",
        "pub use crate::a::A;",
        "#[cfg(test)] mod tests { use crate::a::A; }",
        "use other::A; use anyhow::anyhow; fn f(a: A) { anyhow!(a.make()) }",
        "pub(super) fn f() {}",
    ] {
        assert!(!closes_a_circle(code), "{code}");
    }
}

#[test]
fn a_parent_and_its_child_make_a_circle_that_is_named_once() {
    let found = circles_in(&[
        ("lib.rs", "mod room;"),
        ("room/mod.rs", "mod seat; pub use seat::Seat; pub struct Room(Seat);"),
        ("room/seat.rs", "pub struct Seat(Box<super::Room>);"),
    ]);
    let there = "crate::room uses crate::room::seat (Seat)";
    let back = "crate::room::seat uses crate::room (super::Room)";
    assert_eq!(found, [format!("{there}; {back}")]);
}

#[test]
fn a_long_circle_is_found_wherever_its_files_are() {
    let found = circles_in(&[
        ("lib.rs", "mod a; #[path = \"far/away.rs\"] mod c;"),
        ("a.rs", "pub mod b; pub struct A(b::B);"),
        ("a/b.rs", "pub struct B(crate::c::C);"),
        ("far/away.rs", "pub struct C(crate::a::A);"),
    ]);
    assert_eq!(found.iter().map(|circle| circle.split("; ").count()).collect::<Vec<_>>(), [3]);
}
