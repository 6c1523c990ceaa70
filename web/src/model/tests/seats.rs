//! Claiming, keeping and losing a seat.

use tictactoe_core::connection::Event as Socket;
use tictactoe_core::{Mark, Phase};

use super::world::{TIE, World, X_WINS};
use crate::model::event::{Control, Event, Field, LineEvent, Sharing};
use crate::model::screen::Screen;

#[test]
fn a_refused_name_leaves_no_seat_behind() {
    for by_link in [false, true] {
        let mut world = World::new(1);
        let ada = world.open(0, "");
        world.enter(ada, "Ada", Control::Invite);
        let code = world.code(ada);
        let mary = world.open(1, &if by_link { format!("room={code}") } else { String::new() });
        world.types(mary, Field::Code, code.as_str());
        world.enter(mary, "Mary Ann", Control::Join);
        world.sees(mary, "letters and digits only");
        assert_eq!(world.keys(1, "seat:"), 0);

        world.reload(mary);
        world.settle();
        world.types(mary, Field::Code, code.as_str());
        world.enter(mary, "Mary", Control::Join);
        world.sees(mary, "You are O, against Ada.");
    }
}

#[test]
fn a_tab_that_closes_before_its_answer_keeps_the_seat_that_it_asked_for() {
    let mut world = World::new(1);
    let ada = world.open(0, "");
    world.enter(ada, "Ada", Control::Invite);
    let link = world.tabs[ada].entry().fragment.clone();
    let closed = world.open(1, &link);
    world.tell(closed, Event::Pressed(Control::Join));
    while world.screen(ada) == Screen::Waiting {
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
    world.press(ada, Control::PlayAgain);
    world.play([ada, bo], "14259");
    world.confirm(ada, Control::Home);
    assert_eq!(world.tabs[ada].rows(), ["Resume with Bo 1–0"]);
    world.play([bo, ada], "6");
    world.press(bo, Control::FunTimes);
    assert_eq!((world.tabs[ada].rows(), world.tabs[ada].totals()), (vec![], [1, 1, 0]));

    world.reload(ada);
    world.press(ada, Control::ResumeRoom(code));
    assert_eq!((world.seat(ada), world.screen(ada)), (Some(Mark::X), Screen::Ended));
}

#[test]
fn an_invite_cancelled_with_the_link_down_is_closed_when_it_returns() {
    for reloads in [false, true] {
        let mut world = World::new(3);
        let ada = world.open(0, "");
        world.enter(ada, "Ada", Control::Invite);
        let link = world.tabs[ada].entry().fragment.clone();
        world.cut(ada);
        world.press(ada, Control::Leave);
        if reloads {
            world.reload(ada);
        }
        assert_eq!((world.screen(ada), world.tabs[ada].rows()), (Screen::Home, vec![]));
        world.sees(ada, "Your match will be closed as soon as");
        world.mend(ada);
        assert!(!world.tabs[ada].says().contains("will be closed"));
        let bo = world.open(1, &link);
        world.sees(bo, "Ada ended the match.");
        assert_eq!(world.keys(0, "leaving:"), 0);
    }
}

#[test]
fn a_match_ended_with_the_link_down_is_pending_and_is_delivered_from_any_screen() {
    let mut world = World::new(4);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.cut(ada);
    world.confirm(ada, Control::FunTimes);
    world.sees(ada, "Ending the match…");
    world.press(ada, Control::Home);
    world.press(ada, Control::Local);
    world.sees(ada, "Your match will be closed");
    world.mend(ada);
    world.sees(bo, "Ada ended the match.");
}

#[test]
fn an_unconfirmed_move_outlives_a_reload_or_is_said_to_have_lapsed() {
    for is_late in [false, true] {
        let mut world = World::new(5);
        let (ada, bo) = world.match_between([0, 1], &[(Field::Clock, "10")]);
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
        let (ada, bo) = (world.open(0, ""), world.open(1, ""));
        world.press(ada, Control::Quick);
        world.tell(bo, Event::Pressed(Control::Quick));
        world.steps(steps);
        if world.screen(ada) != Screen::Searching {
            continue;
        }
        if cuts {
            world.cut(ada);
        }
        world.press(ada, Control::Leave);
        world.mend(ada);
        assert_eq!((world.screen(ada), world.tabs[ada].rows()), (Screen::Home, vec![]));
        let phase = world.tabs[bo].app.at.page.table().unwrap().series.phase();
        assert!(matches!(phase, Phase::Waiting | Phase::Ended), "{phase:?} after {steps} steps");
        crossings += u32::from(phase == Phase::Ended);
    }
    assert!(crossings >= 2, "no cancellation crossed a pairing");
}

#[test]
fn a_host_who_types_their_own_code_is_asked_which_seat() {
    let mut world = World::new(7);
    let (ada, second) = (world.open(0, ""), world.open(0, ""));
    world.enter(ada, "Ada", Control::Invite);
    world.types(second, Field::Code, world.code(ada).as_str());
    world.enter(second, "Ada", Control::Join);
    assert_eq!((world.screen(ada), world.screen(second)), (Screen::Waiting, Screen::Guest));
    world.press(second, Control::Continue);
    assert_eq!(world.seat(second), Some(Mark::X));
}

#[test]
fn a_quick_match_can_be_cancelled_while_the_relay_is_down() {
    let mut world = World::new(8);
    let ada = world.open(0, "");
    world.cut(ada);
    world.press(ada, Control::Quick);
    world.sees(ada, "can’t be reached");
    world.press(ada, Control::Leave);
    world.mend(ada);
    assert_eq!(world.tabs[ada].says(), "Three in a row With a friend, anywhere. No account.");
}

#[test]
fn forward_out_of_a_game_and_leave_does_not_bounce_back() {
    let mut world = World::new(9);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.confirm(ada, Control::Home);
    world.travel(ada, -1);
    world.settle();
    world.travel(ada, 1);
    world.press(ada, Control::Yes);
    assert_eq!(world.screen(ada), Screen::Home);

    // The entry of a review is still ahead when the next game has closed it.
    world.travel(ada, -1);
    world.settle();
    world.play([ada, bo], TIE);
    world.press(bo, Control::Review);
    world.press(ada, Control::PlayAgain);
    world.travel(bo, 1);
    world.settle();
    assert_eq!((world.screen(bo), &world.tabs[bo].app.at.dialog), (Screen::Match, &None));
    assert_eq!(world.tabs[bo].entry().fragment, format!("room={}", world.code(bo)));
}

#[test]
fn back_brings_no_seat_back_once_the_history_is_cleared() {
    for forgets_name in [false, true] {
        let mut world = World::new(10);
        let (ada, _) = world.match_between([0, 1], &[]);
        world.confirm(ada, Control::Home);
        if forgets_name {
            world.press(ada, Control::Forget)
        } else {
            world.confirm(ada, Control::Clear)
        }
        world.travel(ada, -1);
        world.settle();
        assert_eq!((world.screen(ada), world.keys(0, "seat:")), (Screen::Guest, 0));
        assert_eq!(world.keys(0, "name"), usize::from(!forgets_name));
    }
}

#[test]
fn a_state_that_cannot_be_read_asks_for_an_update_and_keeps_the_seat() {
    let mut world = World::new(11);
    let (ada, _) = world.match_between([0, 1], &[]);
    let seating = &world.tabs[ada].app.at.page.room().unwrap().seating;
    let state =
        seating.state.as_ref().unwrap().to_json().replace(r#""moves":[]"#, r#""moves":[[4,4]]"#);
    world.tell(ada, Event::Line(seating.line.id, LineEvent::Socket(Socket::Received(state))));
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
    world.press(ada, Control::Invite);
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
    world.press(bo, Control::Transfer);
    let link = world.tabs[bo].app.link().unwrap();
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
        let (ada, bo) = world.match_between([0, 1], &[(Field::Clock, "10")]);
        world.cut(ada);
        world.play([ada, bo], "5");
        world.confirm(ada, Control::Home);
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
    world.press(ada, Control::Invite);
    for control in [Control::Transfer, Control::No] {
        world.tell(ada, Event::Shared(Sharing::Copied));
        world.sees(ada, "Copied.");
        world.press(ada, control);
        assert!(!world.tabs[ada].says().contains("Copied."));
    }
}
