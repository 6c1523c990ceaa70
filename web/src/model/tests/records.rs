//! What Home lists and counts, and what storage keeps.

use tictactoe_core::Mark;

use super::player::X_WINS;
use super::world::World;
use crate::model::event::HistoryEntry;
use crate::model::screen::Layout;

#[test]
fn homes_rows_and_totals_follow_what_happens_while_you_are_away() {
    let mut world = World::new(1);
    let ada = world.open(0, "");
    world.enter(ada, "Ada", "invite");
    let code = world.code(ada);
    world.press(ada, "home");
    assert_eq!(
        world.tabs[ada].rows(),
        [format!("Waiting for a friend Classic · {}", code.grouped())]
    );
    let bo = world.open(1, &format!("room={code}"));
    world.enter(bo, "Bo", "join");
    assert_eq!(world.tabs[ada].rows(), ["Resume with Bo Classic · you 0, Bo 0 Your turn"]);
    world.sees(bo, "Ada is away.");

    world.press(ada, &format!("resume-room {code}"));
    world.play([ada, bo], "14259");
    world.press(ada, "home");
    world.cut(ada);
    world.play([bo, ada], "6");
    world.press(bo, "fun-times");
    world.mend(ada);
    assert_eq!(world.tabs[ada].totals(), [0, 1, 0]);
}

#[test]
fn the_first_releases_storage_opens_whole_and_is_pruned_with_its_totals_kept() {
    let mut world = World::new(2);
    let gone = (0..6).map(|n| {
        (format!("seat:{n:a<22}"), format!("K7QM2XA{n} X open 1799999999 1/0/0 0/0/0 Bo"))
    });
    let old = [
        ("computer", "1/2/3"),
        ("seat:b", "K7QM2XAB O over 1700000000 0/9/0 0/0/0 Ada"),
        ("seat:c", "K7QM2XAB X over 1700000000 9/0/0 2/0/0 Bo"),
        ("seat:d", "not a seat"),
    ];
    world
        .storage
        .insert(0, gone.chain(old.map(|(key, value)| (key.into(), value.into()))).collect());
    let ada = world.open(0, "");
    assert_eq!((world.tabs[ada].totals(), world.keys(0, "seat:")), ([14, 2, 3], 7));
    assert_eq!(world.tabs[ada].rows(), [""; 0], "the relay knows none of those rooms");

    world.days_skipped = 31;
    world.reload(ada);
    assert_eq!((world.tabs[ada].totals(), world.keys(0, "seat:")), ([14, 2, 3], 1));
}

#[test]
fn the_first_releases_history_entries_open() {
    let mut world = World::new(3);
    let token = "t".repeat(22);
    let mut open = |fragment: &str, state: &str| {
        world.open_entry(0, HistoryEntry { fragment: fragment.into(), state: state.into() })
    };
    let host = open("", &format!("create1 O+ {token} Ada"));
    let waiter = open("quick", &format!("pair1 - u{token} Cy"));
    let local = open("computer=O-easy", "local1 14253+");
    assert_eq!((world.seat(host), world.screen(waiter)), (Some(Mark::O), Layout::Searching));
    assert!(world.shown(host).series.settings().alternate);
    let shown = world.shown(local);
    assert_eq!((shown.you(), shown.series.game_number()), (Some(Mark::O), 2));
}

#[test]
fn a_local_match_keeps_its_names_and_its_place_through_a_reload_and_home() {
    let mut world = World::new(4);
    let both = world.open(0, "");
    world.types(both, "second-name", "Bo & 100%");
    world.enter(both, "Ada", "local");
    world.play([both, both], X_WINS);
    let other = world.open(0, "");
    world.enter(other, "Cy", "computer");

    world.press(both, "review");
    world.reload(both);
    world.press(both, "leave");
    world.sees(both, "Ada wins");
    world.press(both, "home");
    assert_eq!(world.tabs[both].rows(), ["Resume on this device Classic · Ada 1, Bo & 100% 0"]);
    let id = world.tabs[both].app.storage.local_matches.unfinished().next().unwrap().id;
    world.press(both, &format!("resume-local {id}"));
    world.press(both, "again");
    world.play([both, both], "5");
    world.sees(both, "Bo & 100%’s turn");
    world.confirm(both, "fun-times");
    world.sees(both, "Ada won the match");
    world.travel(both, -2);
    world.sees(both, "Ada won the match");
    world.press(both, "home");
    assert_eq!(world.tabs[both].rows(), [""; 0]);
}

#[test]
fn the_game_the_level_and_a_generated_name_are_remembered() {
    let mut world = World::new(5);
    let ada = world.open(0, "");
    let name = world.tabs[ada].app.storage.preferences.generated_name();
    world.types(ada, "game", "vanishing");
    world.types(ada, "level", "hard");
    world.press(ada, "invite");
    assert_eq!(world.shown(ada).series.name(Mark::X), Some(name.as_str()));

    let next = world.open(0, "");
    world.press(next, "computer");
    assert_eq!(world.tabs[next].entry().fragment, "computer=X-perfect&game=vanishing");
    let shown = world.shown(next);
    assert_eq!(
        (shown.series.name(Mark::X), shown.series.settings().alternate),
        (Some(name.as_str()), true)
    );
}

#[test]
fn the_latest_of_many_unfinished_matches_is_followed() {
    let mut world = World::new(6);
    let ada = world.open(0, "");
    let mut link = String::new();
    for _ in 0..6 {
        world.wait(2_000);
        world.enter(ada, "Ada", "invite");
        link.clone_from(&world.tabs[ada].entry().fragment);
        world.press(ada, "home");
    }
    let bo = world.open(1, &link);
    world.enter(bo, "Bo", "join");
    assert_eq!(world.tabs[ada].rows()[0], "Resume with Bo Classic · you 0, Bo 0 Your turn");
}

#[test]
fn not_you_reaches_every_tab() {
    let mut world = World::new(7);
    let first = world.open(0, "");
    world.enter(first, "Ada", "local");
    let second = world.open(0, "");
    world.confirm(second, "forget");
    assert_eq!(world.tabs[first].app.storage.preferences.typed_name, "");
}
