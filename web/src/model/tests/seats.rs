//! Claiming, keeping and losing a seat.

use tictactoe_core::Mark;
use tictactoe_core::connection::Event as Socket;

use super::player::{TIE, X_WINS};
use super::world::World;
use crate::model::event::{Event, Sharing};
use crate::model::screen::Layout;

#[test]
fn a_refused_name_leaves_no_seat_behind() {
    for by_link in [false, true] {
        let mut world = World::new(1);
        let ada = world.open(0, "");
        world.enter(ada, "Ada", "invite");
        let code = world.code(ada);
        let mary = world.open(1, &if by_link { format!("room={code}") } else { String::new() });
        world.types(mary, "code", code.as_str());
        world.enter(mary, "Mary Ann", "join");
        world.sees(mary, "letters and digits only");
        assert_eq!(world.keys(1, "seat:"), 0);

        world.reload(mary);
        world.settle();
        world.types(mary, "code", code.as_str());
        world.enter(mary, "Mary", "join");
        world.sees(mary, "You are O, against Ada.");
    }
}

#[test]
fn a_tab_that_closes_before_its_answer_keeps_the_seat_that_it_asked_for() {
    let mut world = World::new(1);
    let ada = world.open(0, "");
    world.enter(ada, "Ada", "invite");
    let link = world.tabs[ada].entry().fragment.clone();
    let closed = world.open(1, &link);
    world.tap(closed, "join");
    while world.screen(ada) == Layout::Waiting {
        world.step();
    }
    world.cut(closed);
    let again = world.open(1, &link);
    assert_eq!(world.seat(again), Some(Mark::O));
}

#[test]
fn each_of_two_tabs_returns_to_its_own_seat_and_the_totals_miss_nothing() {
    let mut world = World::new(2);
    let (ada, bo) = world.match_between([0, 0], &[]);
    let code = world.code(ada);
    world.play([ada, bo], X_WINS);
    world.press(ada, "again");
    world.play([ada, bo], "14259");
    world.press(ada, "home");
    assert_eq!(world.tabs[ada].rows(), ["Resume with Bo Classic · you 1, Bo 0"]);
    world.play([bo, ada], "6");
    world.press(bo, "fun-times");
    assert_eq!(world.tabs[ada].totals(), [1, 1, 0]);

    world.reload(ada);
    world.press(ada, &format!("resume-room {code}"));
    assert_eq!((world.seat(ada), world.screen(ada)), (Some(Mark::X), Layout::Ended));
}

#[test]
fn an_invite_cancelled_with_the_link_down_is_closed_when_it_returns() {
    for reloads in [false, true] {
        let mut world = World::new(3);
        let ada = world.open(0, "");
        world.enter(ada, "Ada", "invite");
        let link = world.tabs[ada].entry().fragment.clone();
        world.cut(ada);
        world.press(ada, "leave");
        if reloads {
            world.reload(ada);
        }
        assert_eq!((world.screen(ada), world.tabs[ada].rows()), (Layout::Home, vec![]));
        world.sees(ada, "Your match will be closed as soon as");
        world.mend(ada);
        assert!(!world.tabs[ada].says().contains("will be closed"));
        let bo = world.open(1, &link);
        world.sees(bo, "The invite was cancelled");
        assert_eq!(world.keys(0, "leaving:"), 0);
    }
}

#[test]
fn a_match_ended_with_the_link_down_is_pending_and_is_delivered_from_any_screen() {
    let mut world = World::new(4);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.cut(ada);
    world.confirm(ada, "fun-times");
    world.sees(ada, "Ending the match…");
    world.press(ada, "home");
    world.press(ada, "local");
    world.sees(ada, "Your match will be closed");
    world.mend(ada);
    world.sees(bo, "Ada ended the match.");
}

#[test]
fn an_unconfirmed_move_outlives_a_reload_or_is_said_to_have_lapsed() {
    for is_late in [false, true] {
        let mut world = World::new(5);
        let (ada, bo) = world.match_between([0, 1], &[("clock", "10")]);
        world.cut(ada);
        world.play([ada, bo], "5");
        world.reload(ada);
        world.wait(if is_late { 11_000 } else { 0 });
        world.mend(ada);
        assert_eq!(world.game(bo), if is_late { "X" } else { "X5" });
        assert_eq!(world.tabs[ada].says().contains("Your move did not arrive in time."), is_late);
    }
}

#[test]
fn a_quick_match_cancelled_at_any_moment_strands_nobody() {
    let mut crossings = 0;
    for (steps, cuts) in (0..12).flat_map(|steps| [(steps, false), (steps, true)]) {
        let mut world = World::new(6);
        let ada = world.open(0, "");
        let bo = world.open(1, "");
        world.press(ada, "quick");
        world.tap(bo, "quick");
        world.steps(steps);
        if world.screen(ada) != Layout::Searching {
            continue;
        }
        if cuts {
            world.cut(ada);
        }
        world.press(ada, "leave");
        world.mend(ada);
        assert_eq!((world.screen(ada), world.tabs[ada].rows()), (Layout::Home, vec![]));
        assert_eq!(world.screen(bo), Layout::Searching, "after {steps} steps");
        crossings += world.keys(1, "seat:");
    }
    assert!(crossings >= 2, "no cancellation crossed a pairing");
}

#[test]
fn a_host_who_types_their_own_code_is_asked_which_seat() {
    let mut world = World::new(7);
    let ada = world.open(0, "");
    let second = world.open(0, "");
    world.enter(ada, "Ada", "invite");
    world.types(second, "code", world.code(ada).as_str());
    world.enter(second, "Ada", "join");
    assert_eq!((world.screen(ada), world.screen(second)), (Layout::Waiting, Layout::Guest));
    world.sees(second, "You will be O");
    world.press(second, "continue");
    assert_eq!(world.seat(second), Some(Mark::X));
}

#[test]
fn a_quick_match_can_be_cancelled_while_the_relay_is_down() {
    let mut world = World::new(8);
    let ada = world.open(0, "");
    world.cut(ada);
    world.press(ada, "quick");
    assert_eq!(world.tabs[ada].says(), "Three in a row The server can’t be reached.");
    world.press(ada, "leave");
    world.mend(ada);
    assert_eq!(world.tabs[ada].says(), "Three in a row With a friend, anywhere. No account.");
}

#[test]
fn forward_out_of_a_game_and_leave_does_not_bounce_back() {
    let mut world = World::new(9);
    let (ada, bo) = world.match_between([0, 1], &[("clock", "60")]);
    world.confirm(ada, "home");
    world.travel(ada, -1);
    world.settle();
    world.travel(ada, 1);
    world.press(ada, "yes");
    assert_eq!(world.screen(ada), Layout::Home);

    // The entry of a review is still ahead when a new match has closed it.
    world.travel(ada, -1);
    world.settle();
    world.play([ada, bo], TIE);
    world.press(bo, "offer ultimate");
    world.press(bo, "review");
    world.press(ada, "offer ultimate");
    world.travel(bo, 1);
    world.settle();
    assert_eq!((world.screen(bo), &world.tabs[bo].app.navigator.dialog), (Layout::Match, &None));
    assert_eq!(world.tabs[bo].entry().fragment, format!("room={}", world.code(bo)));
}

#[test]
fn back_brings_no_seat_back_once_the_history_is_cleared() {
    for forgets_name in [false, true] {
        let mut world = World::new(10);
        let (ada, _) = world.match_between([0, 1], &[]);
        world.press(ada, "home");
        world.confirm(ada, if forgets_name { "forget" } else { "clear" });
        world.travel(ada, -1);
        world.settle();
        assert_eq!((world.screen(ada), world.keys(0, "seat:")), (Layout::Guest, 0));
        assert_eq!(world.storage[&0]["preferences"].contains("Ada"), !forgets_name);
    }
}

#[test]
fn a_state_that_cannot_be_read_asks_for_an_update_and_keeps_the_seat() {
    let mut world = World::new(11);
    let (ada, _) = world.match_between([0, 1], &[]);
    let session = world.session(ada);
    let state = session.state().unwrap().to_json().replace(r#""moves":[]"#, r#""moves":[[4,4]]"#);
    world.tell(ada, Event::Socket(session.connection().id.unwrap(), Socket::Received(state)));
    world.wait(10_000);
    world.sees(ada, "This page needs updating.");
    assert!(world.tabs[ada].sockets.is_empty());
    world.reload(ada);
    world.settle();
    assert_eq!(world.seat(ada), Some(Mark::X));
}

#[test]
fn a_network_that_blocks_sockets_is_named() {
    let mut world = World::new(12);
    let ada = world.open(0, "");
    world.tabs[ada].blocks_sockets = true;
    world.press(ada, "invite");
    world.wait(3_000);
    world.sees(ada, "blocks the WebSockets");
    world.cut(ada);
    world.wait(6_000);
    world.sees(ada, "can’t be reached");
}

#[test]
fn a_private_link_moves_a_seat_and_leaves_no_secret_in_the_address() {
    let mut world = World::new(13);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.press(bo, "transfer");
    let link = world.tabs[bo].app.frame().link().unwrap();
    let laptop = world.open(2, link.split_once('#').unwrap().1);
    assert!(
        link.contains("&seat=")
            && world.tabs[laptop].history.iter().all(|it| !it.fragment.contains("seat"))
    );
    world.play([ada, laptop], "51");
    assert_eq!(world.game(bo), "X51");
}

#[test]
fn a_move_left_behind_outlives_a_reload_or_is_said_to_have_lapsed() {
    for is_late in [false, true] {
        let mut world = World::new(14);
        let (ada, bo) = world.match_between([0, 1], &[("clock", "10")]);
        world.cut(ada);
        world.play([ada, bo], "5");
        world.press(ada, "home");
        world.reload(ada);
        world.sees(ada, "still on its way");
        world.wait(if is_late { 11_000 } else { 0 });
        world.mend(ada);
        assert_eq!(world.game(bo), if is_late { "X" } else { "X5" });
        assert_eq!(world.tabs[ada].says().contains("Your move did not arrive in time."), is_late);
        assert_eq!(world.keys(0, "leaving:"), 0);
    }
}

#[test]
fn copied_never_stands_beside_another_link() {
    let mut world = World::new(15);
    let ada = world.open(0, "");
    world.press(ada, "invite");
    for control in ["transfer", "no"] {
        world.tell(ada, Event::Shared(Sharing::Copied));
        world.sees(ada, "Copied.");
        world.press(ada, control);
        assert!(!world.tabs[ada].says().contains("Copied."));
    }
}
