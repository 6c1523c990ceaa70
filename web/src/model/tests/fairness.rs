//! The page never acts against its player: no stray tap, no silent loss, nothing untrue.

use tictactoe_core::Mark;
use tictactoe_core::rules::Rules;

use super::browser::english;
use super::player::X_WINS;
use super::world::World;
use crate::model::dialog::Dialog;
use crate::model::event::Event;
use crate::model::screen::Layout;

/// Ada waits for a quick match, and has played one move of practice.
fn practising(world: &mut World) -> usize {
    let ada = world.open(0, "");
    world.enter(ada, "Ada", "quick");
    world.press(ada, "computer");
    world.play([ada, ada], "5");
    world.wait(1_000);
    ada
}

#[test]
fn a_clocks_warning_leaves_a_dialog_open_and_counts_down() {
    for (control, is_open) in
        [("menu", true), ("resign", true), ("transfer", true), ("mute", false)]
    {
        let mut world = World::new(1);
        let (ada, _) = world.match_between([0, 1], &[("clock", "10")]);
        world.press(ada, control);
        world.wait(5_000);
        world.sees(ada, "You have 5 seconds left.");
        world.wait(4_000);
        world.sees(ada, "You have 1 second left.");
        assert_eq!(world.tabs[ada].app.navigator.dialog.is_some(), is_open, "{control}");
    }
}

#[test]
fn a_tap_meant_for_practice_is_no_move_of_the_real_game() {
    let mut world = World::new(2);
    let ada = practising(&mut world);
    let bo = world.open(1, "");
    world.enter(bo, "Bo", "quick");
    world.play([ada, bo], "9");
    assert_eq!(world.game(bo), "X");
    world.wait(1_000);
    world.play([ada, bo], "9");
    assert_eq!(world.game(bo), "X9");
}

#[test]
fn a_question_about_resigning_does_not_reach_the_next_game() {
    let mut world = World::new(3);
    let (ada, bo) = world.match_between([0, 1], &[("game", "vanishing")]);
    world.press(bo, "resign");
    world.cut(bo);
    world.confirm(ada, "resign");
    world.press(ada, "again");
    world.mend(bo);
    world.press(bo, "yes");
    assert_eq!(world.shown(ada).series.to_move(), Some(Mark::O));
}

#[test]
fn an_offer_can_be_declined_or_withdrawn() {
    for (by_maker, control) in [(false, "decline ultimate"), (true, "withdraw ultimate")] {
        let mut world = World::new(4);
        let (ada, bo) = world.match_between([0, 1], &[]);
        world.play([ada, bo], X_WINS);
        world.press(bo, "offer ultimate");
        world.press(if by_maker { bo } else { ada }, control);
        for tab in [ada, bo] {
            world.sees(tab, "The offer of Ultimate is off.");
            assert_eq!(world.shown(tab).series.offer(Mark::O), None);
        }
    }
}

#[test]
fn not_you_asks_first() {
    let mut world = World::new(5);
    let (ada, _) = world.match_between([0, 1], &[]);
    world.press(ada, "home");
    world.press(ada, "forget");
    world.press(ada, "no");
    assert_eq!(world.keys(0, "seat:"), 1);
}

#[test]
fn two_tabs_of_one_local_match_stay_in_step() {
    let mut world = World::new(6);
    let first = world.open(0, "local");
    world.play([first, first], "1");
    let second = world.open_entry(0, world.tabs[first].entry().clone());
    world.play([second, second], "4253");
    world.press(second, "again");
    world.play([first, first], "5");
    for tab in [first, second] {
        assert_eq!((world.game(tab), world.shown(tab).series.snapshot().wins.x), ("X5".into(), 1));
    }
}

#[test]
fn the_computer_answers_once_for_two_tabs() {
    let mut world = World::new(7);
    let first = world.open(0, "computer=X-easy");
    world.play([first, first], "1");
    world.wait(1_000);
    let second = world.open_entry(0, world.tabs[first].entry().clone());
    let free = world.shown(first).series.game().legal().next().unwrap();
    world.click(first, free);
    world.wait(1_000);
    assert_eq!((world.turn(first), world.game(first)), (4, world.game(second)));
}

#[test]
fn newer_matches_delete_no_unfinished_one() {
    let mut world = World::new(8);
    let ada = world.open(0, "");
    for _ in 0..6 {
        world.press(ada, "local");
        world.play([ada, ada], "5");
        world.press(ada, "home");
    }
    assert_eq!(world.tabs[ada].rows().len(), 6);
}

#[test]
fn a_friends_private_link_leaves_your_totals_and_your_seat_alone() {
    let mut world = World::new(9);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], "142596");
    world.press(ada, "transfer");
    let link = world.tabs[ada].app.frame().link().unwrap();
    let tab = world.open(1, link.split_once('#').unwrap().1);
    assert_eq!((world.seat(tab), world.tabs[tab].totals()), (Some(Mark::X), [1, 0, 0]));
    world.press(tab, "home");
    world.press(tab, &format!("resume-room {}", world.code(bo)));
    assert_eq!(world.seat(tab), Some(Mark::O));
}

#[test]
fn what_is_done_offline_is_shown_and_delivered() {
    let mut world = World::new(10);
    let (ada, bo) = world.match_between([0, 1], &[("game", "vanishing")]);
    world.cut(ada);
    world.play([ada, bo], "5");
    // That tab is never heard from again.
    let next = world.open(0, "");
    assert_eq!(world.game(bo), "X5");

    world.cut(bo);
    world.press(bo, "react wow");
    world.sees(bo, "your reaction will be sent");
    world.press(next, &format!("resume-room {}", world.code(bo)));
    world.tabs[bo].is_cut = false;
    world.tell(bo, Event::Wake);
    world.settle();
    world.sees(next, "Bo says: Wow");

    world.cut(bo);
    world.confirm(bo, "resign");
    world.sees(bo, "Resigning…");
    world.mend(bo);
    world.sees(next, "Bo resigned.");
}

#[test]
fn options_outlast_a_choice_of_game_and_a_reload() {
    let mut world = World::new(11);
    let ada = world.open(0, "");
    let options = [
        ("alternate", "true"),
        ("side", "O"),
        ("second-name", "Bo"),
        ("game", "ultimate"),
        ("game", "classic"),
    ];
    options.into_iter().for_each(|(field, value)| world.types(ada, field, value));
    world.reload(ada);
    let it = &world.tabs[ada].app.storage.preferences;
    assert_eq!((it.settings().alternate, it.side, it.second_name.as_str()), (true, Mark::O, "Bo"));
}

#[test]
fn a_clock_waits_for_a_host_whose_page_is_out_of_sight() {
    let mut world = World::new(12);
    let ada = world.open(0, "");
    world.types(ada, "clock", "10");
    world.enter(ada, "Ada", "invite");
    world.tell(ada, Event::Hidden(true));
    let bo = world.open(1, &world.tabs[ada].entry().fragment.clone());
    world.enter(bo, "Bo", "join");
    world.wait(60_000);
    world.sees(bo, "The clock starts once you have both seen this game.");
    world.tell(ada, Event::Hidden(false));
    world.wait(1_000);
    world.press(ada, "home");
    let Some(Dialog::Confirm(_, question)) = &world.tabs[ada].app.navigator.dialog else {
        panic!("no question")
    };
    assert!(english(&question.detail).contains("The clock keeps running"));
    world.wait(10_000);
    world.sees(bo, "Ada ran out of time.");
}

#[test]
fn the_search_goes_on_with_its_practice_if_the_stranger_goes_without_a_sign() {
    for ends_it in [false, true] {
        let mut world = World::new(13);
        let ada = practising(&mut world);
        let practice = world.game(ada);
        let bo = world.open(1, "");
        world.enter(bo, "Bo", "quick");
        if ends_it {
            world.confirm(bo, "fun-times")
        } else {
            world.cut(bo)
        }
        world.wait(3_000);
        world.sees(ada, "Still looking for an opponent.");
        assert_eq!(
            (world.game(ada), world.tabs[ada].totals(), world.tabs[ada].rows()),
            (practice, [0; 3], vec![])
        );
        let cy = world.open(2, "");
        world.enter(cy, "Cy", "quick");
        world.sees(cy, "against Ada");
    }
}

#[test]
fn somebody_waiting_leads_to_them_and_is_never_oneself() {
    let mut world = World::new(14);
    let [own, ada, bo] = [0, 0, 1].map(|browser| world.open(browser, ""));
    world.types(ada, "game", "vanishing");
    world.enter(ada, "Ada", "quick");
    world.wait(1_000);
    assert_eq!((world.waiting(own).len(), world.waiting(bo).len()), (0, 1));
    world.enter(bo, "Bo", "meet vanishing");
    world.sees(bo, "against Ada");
}

#[test]
fn a_waiter_whose_cancel_is_stalled_is_not_paired_with_themselves() {
    let mut world = World::new(15);
    let ada = world.open(0, "");
    world.press(ada, "quick");
    world.stall(ada);
    world.press(ada, "leave");
    world.press(ada, "quick");
    assert_eq!(world.screen(ada), Layout::Searching);
}

#[test]
fn a_stalled_request_offers_a_way_out() {
    let mut world = World::new(16);
    let ada = world.open(0, "");
    world.tap(ada, "quick");
    world.stall(ada);
    let may_retry = |world: &World| world.tabs[ada].app.frame().may_retry();
    assert!(!may_retry(&world));
    world.wait(2_000);
    assert!(may_retry(&world));
}

#[test]
fn a_names_error_goes_once_it_is_edited() {
    let mut world = World::new(17);
    let mary = world.open(0, "");
    world.enter(mary, "Mary Jane", "invite");
    world.sees(mary, "letters and digits only");
    world.types(mary, "name", "Mary");
    assert!(!world.tabs[mary].says().contains("letters"));
}

#[test]
fn a_reaction_does_not_replace_how_the_game_was_lost() {
    let mut world = World::new(18);
    let (ada, bo) = world.match_between([0, 1], &[("clock", "10")]);
    world.wait(11_000);
    world.press(bo, "react good_game");
    world.sees(ada, "You ran out of time. Bo says: Good game");
    world.wait(5_000);
    assert_eq!(world.tabs[ada].says(), "Bo wins You ran out of time.");
}

#[test]
fn whoever_loses_the_race_for_a_seat_is_told_so() {
    let mut world = World::new(19);
    let ada = world.open(0, "");
    world.enter(ada, "Ada", "invite");
    let link = world.tabs[ada].entry().fragment.clone();
    let bo = world.open(1, &link);
    let cy = world.open(2, &link);
    world.tap(bo, "join");
    world.press(cy, "join");
    world.sees(cy, "are playing Somebody else took the free seat first.");
}

#[test]
fn resigning_on_one_device_says_who_loses() {
    let mut world = World::new(20);
    let both = world.open(0, "");
    world.types(both, "game", "vanishing");
    world.types(both, "second-name", "Bo");
    world.enter(both, "Ada", "local");
    world.play([both, both], "5");
    world.press(both, "resign");
    let question = world.tabs[both].app.navigator.dialog.as_ref().unwrap().confirmation().unwrap();
    assert_eq!(english(&question.detail), "Bo will lose this game, and Ada will win it.");
}

#[test]
fn the_search_and_its_practice_game_come_back_even_after_a_reload() {
    let mut world = World::new(40);
    let ada = world.open(0, "");
    let bo = world.open(1, "");
    world.press(ada, "quick");
    world.press(ada, "computer");
    world.play([ada; 2], "5");
    world.wait(500);
    let practice = world.game(ada);
    world.press(bo, "quick");
    world.reload(ada);
    world.settle();
    world.cut(bo);
    world.wait(3_000);
    world.sees(ada, "Still looking");
    assert_eq!(world.game(ada), practice);
}

#[test]
fn a_join_that_stalls_can_be_cancelled() {
    let mut world = World::new(41);
    let ada = world.open(0, "");
    world.enter(ada, "Ada", "invite");
    let bo = world.open(1, &world.tabs[ada].entry().fragment.clone());
    world.cut(bo);
    world.enter(bo, "Bo", "join");
    world.wait(2_000);
    assert!(world.tabs[bo].app.frame().may_call_off());
    world.press(bo, "leave");
    world.mend(bo);
    assert_eq!((world.screen(ada), world.screen(bo)), (Layout::Waiting, Layout::Home));
}

#[test]
fn leaving_warns_of_a_held_clock_that_the_opponent_alone_can_start() {
    let mut world = World::new(42);
    let (ada, bo) = world.match_between([0, 1], &[("clock", "10")]);
    world.play([ada, bo], X_WINS);
    world.press(bo, "home");
    world.press(ada, "again");
    world.play([ada; 2], "5");
    let question = world.shown(ada).confirmation_to_leave().unwrap();
    assert_eq!(question.detail, crate::text::ask_leave_timed_detail());
}

#[test]
fn a_typed_name_outlasts_a_reload_and_so_holds_up_no_upgrade() {
    let mut world = World::new(43);
    let bea = world.open(0, "");
    world.types(bea, "name", "Bea");
    assert!(world.tabs[bea].app.frame().may_reload());
    world.reload(bea);
    assert_eq!(world.tabs[bea].app.storage.preferences.typed_name, "Bea");
}
