//! Saving the history to a file, and loading it on another device.

use super::player::X_WINS;
use super::world::World;
use crate::model::any_screen::AnyScreen;
use crate::model::event::Event;
use crate::model::past_games;

/// Opens the list of games in a browser.
fn list(world: &mut World, browser: usize) -> usize {
    world.open(browser, "games")
}

fn save(world: &mut World, browser: usize) -> String {
    let tab = list(world, browser);
    world.press(tab, "save-history");
    world.tabs[tab].downloads.remove(0).1
}

fn load(world: &mut World, browser: usize, json: &str) -> usize {
    let tab = list(world, browser);
    world.tell(tab, Event::File(json.to_owned()));
    world.settle();
    tab
}

fn resign_to_the_computer(world: &mut World, browser: usize) {
    let tab = world.open(browser, "computer=X-easy");
    world.confirm(tab, "resign");
}

#[test]
fn loading_twice_or_in_both_directions_counts_nothing_twice() {
    let mut world = World::new(1);
    let stored = [
        ("computer", r#"{"wins":3,"losses":0,"ties":0}"#),
        ("friends", r#"[["BO",{"wins":2,"losses":0,"ties":0}]]"#),
    ];
    world.storage.insert(0, stored.map(|(key, text)| (key.to_owned(), text.to_owned())).into());
    world.storage.insert(2, [("computer".into(), "3/0/0".into())].into());
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    for browser in [0, 2] {
        resign_to_the_computer(&mut world, browser);
    }
    for (from, to) in [(0, 2), (0, 2), (2, 0), (0, 2)] {
        let json = save(&mut world, from);
        assert!(!json.contains(&world.session(ada).connection().token().unwrap()));
        let tab = load(&mut world, to, &json);
        let storage = &world.tabs[tab].app.storage;
        assert_eq!((world.tabs[tab].totals(), storage.games.all().len()), ([7, 2, 0], 3));
        assert_eq!(
            Vec::from_iter(past_games::friends(storage).iter().map(|it| it.score.wins)),
            [3]
        );
        assert_eq!(storage.preferences.typed_name, "Ada");
    }
}

#[test]
fn a_wrong_or_damaged_file_is_named_and_changes_nothing() {
    let mut world = World::new(1);
    resign_to_the_computer(&mut world, 0);
    let json = save(&mut world, 0);
    for (file, words) in [
        ("{}".to_owned(), "not saved by this game"),
        (json[..json.len() - 9].to_owned(), "damaged"),
        (json.replace(r#""moves":"X""#, r#""moves":"X55""#), "damaged"),
        (json.replace(r#""version":1"#, r#""version":2"#), "newer version"),
    ] {
        let tab = load(&mut world, 1, &file);
        world.sees(tab, words);
        assert_eq!(world.stored(1), []);
    }
}

#[test]
fn a_file_is_offered_once_there_is_something_that_the_browser_may_erase() {
    let mut world = World::new(1);
    let is_offered = |world: &mut World| {
        let tab = world.open(0, "");
        world.tell(tab, Event::StorageNotKept);
        world.settle();
        matches!(&world.tabs[tab].app.navigator.screen, AnyScreen::Home(home) if home.offers_a_file)
    };
    assert!(!is_offered(&mut world));
    world.press(0, "all-games");
    resign_to_the_computer(&mut world, 0);
    assert_eq!([is_offered(&mut world), is_offered(&mut world)], [true, false]);
}

#[test]
fn a_device_that_takes_over_a_seat_takes_its_name_and_says_what_it_missed() {
    let mut world = World::new(1);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    let token = world.session(ada).connection().token().unwrap();
    let phone = world.open(2, &format!("room={}&seat={token}", world.code(ada)));
    world.press(phone, "again");
    world.confirm(bo, "resign");
    let storage = &world.tabs[phone].app.storage;
    assert_eq!(storage.preferences.name, "Ada");
    assert!(past_games::friends(storage)[0].is_partly_elsewhere);
    let json = save(&mut world, 0);
    let tab = load(&mut world, 2, &json);
    assert_eq!(world.tabs[tab].totals(), [2, 0, 0]);
}
