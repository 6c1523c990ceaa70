//! Matches that last for days, and what the page remembers between visits.

use engine::Strength;
use tictactoe_core::rules::Variant;

use super::browser::english;
use super::player::X_WINS;
use super::world::World;
use crate::model::event::Event;
use crate::model::home;
use crate::model::past_games::{self, PastGames};
use crate::model::screen::Layout;
use crate::text::Text;

fn rows(world: &World, tab: usize) -> Vec<String> {
    let app = &world.tabs[tab].app;
    let rows = home::rows(&app.storage, &app.background).into_iter();
    rows.map(|row| english(&row.detail.then(row.badge.map(|it| it.1)))).collect()
}

#[test]
fn a_seat_stays_for_as_long_as_its_room_and_home_says_when_it_cannot_know() {
    let mut world = World::new(1);
    let (ada, _) = world.match_between([0, 1], &[]);
    world.press(ada, "home");
    world.days_skipped = 90;
    world.reload(ada);
    world.wait(1_000);
    assert!(rows(&world, ada)[0].ends_with("Your turn"));
    assert!(english(&world.tabs[ada].app.frame().title(&Text::NOTHING)).starts_with("Your turn"));
    world.cut(ada);
    world.sees(ada, "may be out of date");
}

#[test]
fn an_offer_waits_and_home_shows_it_to_both() {
    let mut world = World::new(1);
    let (ada, bo) = world.match_between([0, 1], &[]);
    let room = world.code(ada);
    world.play([ada, bo], X_WINS);
    world.press(ada, "fun-times");
    world.press(bo, "home");
    world.press(ada, "offer ultimate");
    world.press(ada, "home");
    world.wait(25_000);
    assert!(rows(&world, ada)[0].contains("You offered a new match of Ultimate."));
    assert!(rows(&world, bo)[0].contains("Ada offers a new match of Ultimate."));
    world.press(bo, &format!("resume-room {room}"));
    world.press(bo, "offer ultimate");
    world.wait(25_000);
    assert_eq!(world.screen(bo), Layout::Match);
    assert_eq!(rows(&world, ada).len(), 1);
    assert!(rows(&world, ada)[0].starts_with("Ultimate"));
}

#[test]
fn the_list_catches_up_with_how_and_when_a_game_ended() {
    let mut world = World::new(1);
    let (ada, bo) = world.match_between([0, 1], &[]);
    let room = world.code(ada);
    world.press(bo, "home");
    world.cut(bo);
    world.confirm(ada, "resign");
    let ended = world.session(ada).state().unwrap().result_date;
    world.press(ada, "again");
    world.press(bo, "all-games");
    world.wait(100_000);
    world.mend(bo);
    let storage = &world.tabs[bo].app.storage;
    assert_eq!(Some(storage.games.all()[0].date), ended);
    assert!(english(&PastGames::default().rows(storage).0[0].detail).ends_with("Ada resigned."));
    world.press(bo, "leave");
    world.press(bo, &format!("resume-room {room}"));
    world.sees(bo, "Ada resigned.");
}

#[test]
fn a_stranger_who_does_not_move_can_be_left_and_is_no_friend() {
    let mut world = World::new(1);
    let [ada, bo] = [(0, "Ada"), (1, "Bo")].map(|(browser, name)| {
        let tab = world.open(browser, "");
        world.enter(tab, name, "quick");
        tab
    });
    let room = world.code(bo);
    world.tell(ada, Event::Hidden(true));
    world.press(bo, "home");
    world.press(bo, &format!("resume-room {room}"));
    assert!(!world.session(bo).is_deserted());
    world.wait(9_000);
    assert!(world.session(bo).is_deserted());
    world.play([ada, bo], X_WINS);
    assert!(!world.session(bo).is_deserted());
    assert!(past_games::friends(&world.tabs[bo].app.storage).is_empty());
    assert_eq!(world.tabs[bo].totals(), [0, 1, 0]);

    world.press(bo, "transfer");
    let link = world.tabs[bo].app.frame().link().unwrap();
    let phone = world.open(2, link.split_once('#').unwrap().1);
    assert!(world.session(phone).is_quick);
}

#[test]
fn a_generated_name_outlasts_a_reload_and_an_unsent_move_does_not_undo_not_you() {
    let mut world = World::new(1);
    let new = world.open(2, "");
    let name = world.tabs[new].app.storage.preferences.generated_name();
    world.reload(new);
    assert_eq!(world.tabs[new].app.storage.preferences.generated_name(), name);

    let (ada, bo) = world.match_between([0, 1], &[]);
    world.cut(ada);
    world.play([ada, bo], "5");
    world.press(ada, "home");
    world.confirm(ada, "forget");
    world.mend(ada);
    assert_eq!((world.game(bo), world.keys(0, "seat:")), ("X5".into(), 0));
}

#[test]
fn each_game_keeps_its_level_and_a_repaired_name_joins_the_code_typed_since() {
    let mut world = World::new(1);
    let ada = world.open(0, "");
    world.types(ada, "level", "hard");
    let preferences = &world.tabs[ada].app.storage.preferences;
    assert_eq!(
        [Variant::Classic, Variant::Ultimate].map(|it| preferences.level(it)),
        [Strength::HARD, Strength::default()]
    );

    world.enter(ada, "Ada", "invite");
    let mary = world.open(1, "");
    world.enter(mary, "Mary Jane", "invite");
    world.types(mary, "code", &world.code(ada).grouped().replace(' ', ", "));
    world.press(mary, "repair");
    assert_eq!(world.code(mary), world.code(ada));
}

#[test]
fn todays_puzzle_keeps_its_address_and_shares_its_number() {
    let mut world = World::new(1);
    let ada = world.open(0, "puzzle");
    world.tell(ada, Event::PublicPage("https://public.example/".into()));
    world.days_skipped = 1;
    world.tell(ada, Event::Wake);
    let link = format!("https://public.example/#puzzle={}", world.moment().todays_puzzle());
    assert_eq!(world.tabs[ada].app.frame().link(), Some(link));
    assert_eq!(world.tabs[ada].entry().fragment, "puzzle");
}

#[test]
fn playing_again_from_one_position_leaves_one_row_and_promises_no_loss() {
    let mut world = World::new(1);
    for _ in 0..2 {
        let ada = world.open(0, "review=X51");
        world.press(ada, "play-on");
        world.wait(1_000);
        world.press(ada, "hint");
        world.press(ada, "resign");
        let question =
            world.tabs[ada].app.navigator.dialog.as_ref().unwrap().confirmation().unwrap();
        assert!(english(&question.detail).contains("will not count"));
    }
    assert_eq!(world.keys(0, "local:"), 1);
}
