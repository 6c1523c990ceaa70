//! Clocks, offers, reactions, names, and quick match with nobody there.

use tictactoe_core::Mark;
use tictactoe_core::rules::{Rules, Variant};

use super::player::{TIE, X_WINS};
use super::world::World;
use crate::model::screen::Layout;

#[test]
fn a_clock_warns_both_players_once_and_then_loses_the_game() {
    let mut world = World::new(1);
    let (ada, bo) = world.match_between([0, 1], &[("clock", "30")]);
    world.wait(19_900);
    world.sees(ada, "Bo joined.");
    world.wait(100);
    world.sees(bo, "Ada has 10 seconds left.");
    world.wait(9_000);
    world.sees(ada, "You have 1 second left.");
    world.reload(ada);
    world.wait(1_100);
    world.sees(ada, "You ran out of time.");
    world.sees(bo, "You win! Ada ran out of time.");
    world.press(ada, "again");
    world.confirm(bo, "resign");
    world.sees(ada, "You win! Bo resigned.");
    world.press(ada, "fun-times");
    world.sees(bo, "The match is a tie");
}

#[test]
fn an_offer_is_accepted_with_one_tap_and_takes_the_watcher_along_as_a_watcher() {
    for after_the_end in [false, true] {
        let mut world = World::new(2);
        let (ada, bo) = world.match_between([0, 1], &[]);
        let watcher = world.open(2, &world.tabs[ada].entry().fragment.clone());
        world.press(watcher, "watch");
        world.play([ada, bo], X_WINS);
        if after_the_end {
            world.press(ada, "fun-times");
            world.sees(bo, "Ada won the match");
        }
        world.press(bo, "offer ultimate");
        world.sees(ada, "Bo offers a new match of Ultimate.");
        world.press(ada, "offer ultimate");
        for (tab, seat) in [(ada, Some(Mark::X)), (bo, Some(Mark::O)), (watcher, None)] {
            world.reload(tab);
            world.settle();
            assert_eq!((world.seat(tab), world.screen(tab)), (seat, Layout::Match));
            assert_eq!(world.shown(tab).series.game().variant(), Variant::Ultimate);
        }
        world.press(ada, "home");
        assert_eq!(
            (world.tabs[ada].rows(), world.tabs[ada].totals()),
            (vec!["Resume with Bo Ultimate · you 0, Bo 0 Your turn".into()], [1, 0, 0])
        );
    }
}

#[test]
fn ultimate_is_suggested_after_the_third_tie_in_a_row_and_only_once() {
    let mut world = World::new(3);
    let (ada, bo) = world.match_between([0, 1], &[]);
    let mut suggested = Vec::new();
    for game in [TIE, TIE, X_WINS, TIE, TIE, TIE, TIE] {
        world.play([ada, bo], game);
        suggested.push(world.tabs[bo].says().contains("Ultimate"));
        world.press(ada, "again");
    }
    assert_eq!(suggested, [false, false, false, false, false, true, false]);
}

#[test]
fn reactions_are_announced_limited_and_can_be_muted() {
    let mut world = World::new(4);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.press(bo, "react your_turn");
    world.sees(ada, "Bo says: Your turn");
    world.types(ada, "quiet", "true");
    for _ in 0..3 {
        world.press(bo, "react wow");
    }
    world.sees(bo, "too many reactions");
    assert!(!world.tabs[ada].says().contains("Wow"));
    world.play([ada, bo], "51");
    assert_eq!(world.game(ada), "X51");
}

#[test]
fn a_waiter_shows_on_home_practises_without_losing_their_place_and_finds_another() {
    let mut world = World::new(5);
    let ada = world.open(0, "");
    let bo = world.open(1, "");
    for tab in [ada, bo] {
        world.types(tab, "game", "vanishing");
    }
    world.enter(ada, "Ada", "quick");
    world.press(ada, "computer");
    world.play([ada, ada], "5");
    world.reload(ada);
    world.wait(1_500);
    world.sees(ada, "Still looking for an opponent.");
    assert_eq!((world.turn(ada), world.waiting(bo)), (2, vec![Variant::Vanishing]));

    world.enter(bo, "Bo", "quick");
    world.sees(ada, "Bo joined. You are X.");
    world.wait(1_000);
    world.play([ada, bo], "51");
    world.cut(bo);
    world.settle();
    assert!(world.session(ada).is_deserted());
    world.press(ada, "another");
    assert_eq!(world.screen(ada), Layout::Searching);
    world.mend(bo);
    world.sees(bo, "Ada ended the match.");

    world.press(bo, "home");
    world.press(ada, "leave");
    world.wait(1_500);
    assert_eq!(world.waiting(bo), []);
}

#[test]
fn a_refused_name_is_repaired_with_one_tap() {
    let mut world = World::new(6);
    let mary = world.open(0, "");
    world.enter(mary, "Mary Jane", "invite");
    world.press(mary, "repair");
    let guest = world.open(1, &world.tabs[mary].entry().fragment.clone());
    world.enter(guest, "O'Brien", "join");
    world.press(guest, "repair");
    world.sees(guest, "against MaryJane.");
    world.sees(mary, "OBrien joined.");
}

#[test]
fn a_question_about_practice_goes_when_the_stranger_comes() {
    let mut world = World::new(7);
    let ada = world.open(0, "");
    let bo = world.open(1, "");
    world.press(ada, "quick");
    world.press(ada, "computer");
    world.play([ada, ada], "5");
    world.press(ada, "fun-times");
    assert!(world.tabs[ada].app.navigator.dialog.is_some());
    world.press(bo, "quick");
    world.press(ada, "yes");
    assert_eq!(world.screen(bo), Layout::Match);
}

#[test]
fn nobody_is_away_on_the_way_to_a_new_match_and_an_offer_outlasts_its_makers_stay() {
    for leaves in [false, true] {
        let mut world = World::new(9);
        let (ada, bo) = world.match_between([0, 1], &[]);
        world.confirm(ada, "fun-times");
        world.press(ada, "offer ultimate");
        if leaves {
            world.press(ada, "home");
            world.sees(bo, "Ada has left.");
            assert_eq!(world.shown(bo).choices().offered, Some(Variant::Ultimate));
            continue;
        }
        world.tap(bo, "offer ultimate");
        while world.step() {
            assert!([ada, bo].iter().all(|&tab| !world.tabs[tab].says().contains("away")));
        }
        world.cut(bo);
        world.wait(9_000);
        world.sees(ada, "Play in any open board. Bo is away.");
    }
}
