//! Addresses, and what is pasted where a code is asked for.

use super::world::{PAGE, World};
use crate::model::navigation::{Route, works_only_here};

#[test]
fn links_read_back_as_they_were_written() {
    let released = ["room=K7QM2XAB", "quick", "local", "computer=O-easy", "review=O14253"];
    for link in released.into_iter().chain([
        "computer=X-hard&game=ultimate",
        "review=X5335&game=ultimate",
        "host",
    ]) {
        assert_eq!(Route::parse(&link.to_lowercase()).fragment(), link);
        assert_eq!(Route::parse(&format!("{link}).")).fragment(), link);
    }
}

#[test]
fn a_damaged_link_is_told_from_a_foreign_one() {
    for fragment in
        ["room=K7Q", "review=X11", "review=", "review=é1", "computer=X-best", "local&game=go"]
    {
        assert_eq!(Route::parse(fragment), Route::Broken, "{fragment}");
    }
    assert_eq!(Route::parse("top"), Route::Home);
}

#[test]
fn loopback_links_are_recognised() {
    let only_here = |host: &str| works_only_here(&format!("http://{host}/#room=K7QM2XAB"));
    assert!(["localhost:3000", "a.localhost", "127.0.0.2", "[::1]:80"].into_iter().all(only_here));
    assert!(!["192.168.1.9:3000", "127.example.org", "localhost.org"].into_iter().any(only_here));
}

#[test]
fn another_relays_link_is_said_to_be_that() {
    let mut world = World::new(1);
    let ada = world.open(0, "");
    let bo = world.open(1, "");
    world.enter(ada, "Ada", "invite");
    for (pasted, words) in [
        (
            "https://other.example/t/#room=K7QM2XAB".to_owned(),
            "another server. Open it there: https://other.example/t/",
        ),
        (format!("{PAGE}#room=K7QM2XAB"), "There is no room with that code."),
        (
            format!("play (http://192.168.1.9/%23room={}) now", world.code(ada)),
            "You are O, against Ada.",
        ),
    ] {
        world.types(bo, "code", &pasted);
        world.press(bo, "join");
        world.sees(bo, words);
    }
}
