//! Hosting a tournament, and playing in one.

use tictactoe_core::Mark;
use tictactoe_core::protocol::Tournament;

use super::world::{World, X_WINS};
use crate::model::screen::Layout;

/// A host's tab and two entrants', X's first, in their first game.
fn started(names: [&str; 2]) -> (World, usize, [usize; 2]) {
    let mut world = World::new(1);
    let host = world.open(0, "");
    world.press(host, "host");
    world.press(host, "create");
    let link = world.tabs[host].entry().fragment.clone();
    // The host plays too, from another tab.
    let tabs = [0, 1].map(|browser| {
        let tab = world.open(browser, &link);
        world.enter(tab, names[browser], "join");
        world.sees(tab, "You’re in");
        tab
    });
    world.press(host, "start");
    world.wait(1_000);
    let tabs = x_first(&world, tabs);
    (world, host, tabs)
}

fn tournament(world: &World, tab: usize) -> &Tournament {
    world.seating(tab).tournament.as_ref().unwrap()
}

fn x_first(world: &World, [a, b]: [usize; 2]) -> [usize; 2] {
    if world.seat(a) == Some(Mark::X) { [a, b] } else { [b, a] }
}

#[test]
fn entrants_are_paired_again_with_no_click_through_reloads_and_a_restart() {
    let (mut world, host, tabs) = started(["Ada", "Ada"]);
    world.play(tabs, X_WINS);
    world.wait(3_000);
    world.sees(tabs[1], " wins");
    world.sees(tabs[1], "Ada #");
    world.sees(tabs[1], "You are number 2 of 2.");
    world.wait(3_000);
    let tabs = x_first(&world, tabs);
    world.play(tabs, "14");
    world.relay.restart(world.now);
    world.reload(host);
    world.reload(tabs[0]);
    world.wait(4_000);
    assert_eq!((world.game(tabs[0]), world.screen(host)), ("X14".into(), Layout::Projector));
}

#[test]
fn a_break_or_a_clock_that_ran_out_waits_for_the_entrant() {
    let (mut world, _, [x, o]) = started(["Ada", "Bo"]);
    world.press(o, "break");
    world.sees(o, "Your break starts after this game.");
    world.wait(60_000);
    world.sees(x, "Your clock ran out");
    world.sees(o, "You’re on a break");
    for tab in [x, o] {
        assert_eq!(world.screen(tab), Layout::Standings);
        world.press(tab, "break");
    }
    world.wait(1_000);
    assert_eq!([x, o].map(|tab| world.screen(tab)), [Layout::Match; 2]);
}

#[test]
fn the_host_opens_a_board_finishes_downloads_and_plays_again() {
    let (mut world, host, tabs) = started(["007", "May5"]);
    let board = tournament(&world, host).boards[0].room;
    world.press(host, &format!("open {board}"));
    world.play(tabs, X_WINS);
    assert_eq!(world.game(host), "X14253");
    world.press(host, "leave");
    world.confirm(host, "finish");
    world.wait(5_000);
    world.sees(tabs[0], "The tournament is over");
    world.press(host, "save-table");
    world.press(host, "save-games");
    let [table, games] = &world.tabs[host].downloads[..] else { panic!("not two files") };
    assert!(
        table.starts_with("Rank,Name,Bot,Points,Wins,Ties,Losses\r\n1,'")
            && table.ends_with(",0,0,0,0,1\r\n"),
        "{table}"
    );
    assert!(
        games.contains("'007,")
            && games.contains("'May5,")
            && games.ends_with(",X,,r1c1 r2c1 r1c2 r2c2 r1c3\r\n"),
        "{games}"
    );

    world.confirm(host, "replay");
    world.press(host, "start");
    world.wait(10_000);
    assert_eq!(tabs.map(|tab| world.screen(tab)), [Layout::Match; 2]);
}

#[test]
fn a_removed_entrant_is_told_and_stays_out_unless_they_are_the_host() {
    for removed in 0..2 {
        let (mut world, host, tabs) = started(["Ada", "Bo"]);
        let (x, o) = (tabs[removed], tabs[1 - removed]);
        let id = tournament(&world, x).you.as_ref().unwrap().id;
        world.confirm(host, &format!("remove {id}"));
        world.sees(o, "You win!");
        world.wait(5_000);
        world.sees(x, "The host took you out");
        world.reload(x);
        world.settle();
        if world.tabs[x].browser == world.tabs[host].browser {
            world.press(x, "continue");
            assert!(tournament(&world, x).host);
        } else {
            world.sees(x, "taken you out");
        }
    }
}

#[test]
fn an_unconfirmed_move_is_sent_after_a_reload() {
    let (mut world, _, [x, o]) = started(["Ada", "Bo"]);
    world.cut(x);
    world.play([x, o], "5");
    world.reload(x);
    world.mend(x);
    assert_eq!(world.game(o), "X5");
}

#[test]
fn a_new_round_ends_the_old_game_of_somebody_who_was_away_and_keeps_a_break() {
    let (mut world, host, [x, o]) = started(["Ada", "Bo"]);
    world.press(o, "break");
    world.cut(x);
    world.confirm(host, "finish");
    world.confirm(host, "replay");
    world.mend(x);
    world.sees(x, "You’re in");
    world.press(host, "start");
    world.wait(10_000);
    world.sees(o, "You’re on a break");
}

#[test]
fn a_host_who_also_plays_returns_from_home_as_either_even_after_the_end() {
    let (mut world, host, _) = started(["Ada", "Bo"]);
    let code = world.code(host);
    let tab = world.open(0, "");
    world.press(tab, &format!("resume-room {code}"));
    assert!(tournament(&world, tab).you.is_some());
    world.confirm(host, "finish");
    world.wait(2_000);
    let tab = world.open(0, "");
    assert_eq!(world.tabs[tab].rows().len(), 1);
    world.press(tab, &format!("resume-hosting {code}"));
    assert!(tournament(&world, tab).host);
}

#[test]
fn what_was_said_of_a_game_is_gone_in_the_next_round() {
    let (mut world, host, [_, o]) = started(["Ada", "Robo7"]);
    world.sees(o, "You are O, against");
    world.confirm(host, "finish");
    world.confirm(host, "replay");
    world.wait(2_000);
    assert_eq!(world.tabs[o].says(), "You’re in Waiting for the host to start.");
}
