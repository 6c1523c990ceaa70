//! Hosting a tournament, and playing in one.

use tictactoe_core::Mark;
use tictactoe_core::protocol::Tournament;

use super::player::X_WINS;
use super::world::World;
use crate::model::any_screen::AnyScreen;
use crate::model::event::{BoardInput, Event};
use crate::model::screen::Layout;
use crate::model::tournament::{InTournament, table};

/// A host's tab in the lobby, and those of entrants. The first of them shares the host's browser.
pub fn lobby(length: &str, names: &[&str]) -> (World, usize, Vec<usize>) {
    let mut world = World::new(1);
    let host = world.open(0, "");
    world.press(host, "host");
    world.types(host, "length", length);
    world.press(host, "create");
    let link = world.tabs[host].entry().fragment.clone();
    let tabs = Vec::from_iter(names.iter().enumerate().map(|(browser, name)| {
        let tab = world.open(browser, &link);
        world.enter(tab, name, "join");
        world.sees(tab, "You’re in");
        tab
    }));
    world.wait(1_000);
    (world, host, tabs)
}

/// A host's tab and two entrants', X's first, in the first game of an arena.
pub fn started(names: [&str; 2]) -> (World, usize, [usize; 2]) {
    let (mut world, host, tabs) = lobby("10", &names);
    start(&mut world, host);
    let tabs = x_first(&world, [tabs[0], tabs[1]]);
    (world, host, tabs)
}

pub fn start(world: &mut World, host: usize) {
    world.press(host, "start");
    world.wait(1_500);
}

pub fn screen(world: &World, tab: usize) -> &InTournament {
    let AnyScreen::Tournament(screen) = &world.tabs[tab].app.navigator.screen else {
        panic!("not in one")
    };
    screen
}

pub fn names_on_the_table(world: &World, tab: usize) -> Vec<String> {
    screen(world, tab).table.rows(tournament(world, tab)).iter().map(|it| it.name.clone()).collect()
}

pub fn tournament(world: &World, tab: usize) -> &Tournament {
    world.session(tab).tournament().unwrap()
}

pub fn x_first(world: &World, [a, b]: [usize; 2]) -> [usize; 2] {
    if world.seat(a) == Some(Mark::X) { [a, b] } else { [b, a] }
}

#[test]
fn entrants_are_paired_again_with_no_click_through_reloads_and_a_restart() {
    let (mut world, host, tabs) = started(["Ada", "Ada"]);
    world.play(tabs, X_WINS);
    world.wait(2_000);
    world.sees(tabs[1], " wins");
    world.sees(tabs[1], "Ada #");
    world.sees(tabs[1], "You are number 2 of 2.");
    for _ in 0..3 {
        world.wait(1_200);
        assert_eq!(world.screen(tabs[1]), Layout::Standings);
    }
    world.wait(1_000);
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
    let code = world.code(host);
    let table = "Rank\tName\tBot\tPoints\tWins\tTies\tLosses\r\n1\t'007\t0\t2\t1\t0\t0\r\n2\t'May5\t0\t0\t0\t0\t1\r\n";
    let games = "X\tO\tWinner\tEnding\tMoves\tReview link\r\n\
        '007\t'May5\tX\t\tr1c1 r2c1 r1c2 r2c2 r1c3\thttps://games.example/#review=X14253\r\n";
    let files = [
        (format!("standings-{code}-2030-03-17.csv"), table.into()),
        (format!("games-{code}-2030-03-17.csv"), games.into()),
    ];
    assert_eq!(world.tabs[host].downloads, files);
    for tab in [host, tabs[1]] {
        world.press(tab, "open-game 0");
        assert_eq!(world.tabs[tab].entry().fragment, "review=X14253");
        world.press(tab, "leave");
    }

    world.confirm(host, "replay");
    world.press(host, "start");
    world.wait(10_000);
    assert_eq!(tabs.map(|tab| world.screen(tab)), [Layout::Match; 2]);
    world.confirm(host, "finish");
    world.press(host, "save-games");
    let (name, rows) = world.tabs[host].downloads.last().unwrap();
    assert_eq!((name, rows.lines().count()), (&format!("games-{code}-2030-03-17-round-2.csv"), 1));
}

#[test]
fn a_removed_entrant_is_told_and_stays_out_unless_they_are_the_host() {
    for removed in 0..2 {
        let (mut world, host, tabs) = started(["Ada", "Bo"]);
        let (x, o) = (tabs[removed], tabs[1 - removed]);
        let id = tournament(&world, x).you.as_ref().unwrap().id;
        world.confirm(host, &format!("remove {id}"));
        world.sees(o, "You win!");
        world.wait(1_000);
        world.sees(x, "The host took you out");
        world.reload(x);
        world.settle();
        if world.tabs[x].browser == world.tabs[host].browser {
            world.press(x, "continue");
            assert!(tournament(&world, x).host);
        } else {
            world.wait(400_000);
            world.sees(x, "The host took you out");
            world.press(host, &format!("readmit {id}"));
            world.wait(10_000);
            assert_eq!(world.screen(x), Layout::Match);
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
fn a_new_round_ends_the_old_game_of_somebody_who_was_away_and_any_break() {
    let (mut world, host, [x, o]) = started(["Ada", "Bo"]);
    world.press(o, "break");
    world.cut(x);
    world.confirm(host, "finish");
    world.confirm(host, "replay");
    world.mend(x);
    world.sees(x, "You’re in");
    world.press(host, "start");
    world.wait(10_000);
    assert_eq!(world.screen(o), Layout::Match);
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
    let name = &tournament(&world, o).you.as_ref().unwrap().name;
    assert_eq!(
        world.tabs[o].says(),
        format!("You’re in You are {name}. Waiting for the host to start.")
    );
}

#[test]
fn a_swiss_says_what_everybody_is_waiting_for_and_those_who_wait_can_watch() {
    let (mut world, host, tabs) = lobby("3 games", &["Ada", "Bo", "Cy", "Di", "Ed"]);
    start(&mut world, host);
    world.sees(
        tabs[4],
        "You have no opponent this time. It counts as a tie. 2 pairs are still playing.",
    );
    world.play([tabs[0], tabs[1]], X_WINS);
    world.wait(7_000);
    world.sees(tabs[1], "Waiting for the next game 1 pair is still playing.");
    let slow = tournament(&world, tabs[1]).boards[0].room;
    world.press(tabs[1], &format!("open {slow}"));
    world.play([tabs[2], tabs[3]], "5");
    assert_eq!(world.game(tabs[1]), "X5");
    let places = screen(&world, host)
        .wall
        .slots
        .iter()
        .map(|it| (it.board.players.x.name.as_str(), it.is_over));
    assert_eq!(Vec::from_iter(places), [("Ada", true), ("Cy", false)]);

    world.confirm(host, &format!("end-game {slow}"));
    world.wait(1_000);
    world.sees(tabs[2], "The host ended your game as a tie.");
    world.wait(7_000);
    assert_eq!(tournament(&world, host).games_begun, Some(2));
    world.sees(tabs[1], "You have no opponent this time.");
    assert!(world.tabs.iter().all(|tab| tab.stays_awake));
    world.press(host, "home");
    assert!(!world.tabs[host].stays_awake);
}

#[test]
fn an_opened_board_returns_by_back_and_by_itself() {
    let (mut world, host, tabs) = started(["Ada", "Bo"]);
    let open = format!("open {}", tournament(&world, host).boards[0].room);
    let at = world.tabs[host].at;
    world.press(host, &open);
    world.travel(host, -1);
    assert_eq!((world.screen(host), world.tabs[host].at), (Layout::Projector, at));
    world.press(host, &open);
    world.play(tabs, X_WINS);
    world.wait(2_000);
    world.sees(host, "Ada wins");
    world.wait(1_500);
    assert_eq!((world.screen(host), world.tabs[host].at), (Layout::Projector, at));
}

#[test]
fn the_standings_hold_still_under_the_pointer() {
    let (mut world, host, [x, _]) = started(["Ada", "Bo"]);
    world.tell(host, Event::Board(BoardInput::PointedAtTable));
    world.confirm(x, "resign");
    world.wait(2_000);
    assert_eq!(names_on_the_table(&world, host), ["Ada", "Bo"]);
    world.tell(host, Event::Board(BoardInput::Pointed(None)));
    assert_eq!(names_on_the_table(&world, host), ["Bo", "Ada"]);
}

#[test]
fn a_crowd_is_shown_a_page_at_a_time_beginning_with_the_newest() {
    let names = Vec::from_iter((1..=40).map(|n| format!("P{n}")));
    let (mut world, host, _) = lobby("6 games", &Vec::from_iter(names.iter().map(String::as_str)));
    assert_eq!(names_on_the_table(&world, host), names[36..]);
    world.wait(8_000);
    assert_eq!(names_on_the_table(&world, host), names[..36]);
    world.press(host, "turn-page -1");
    world.wait(9_000);
    assert_eq!(names_on_the_table(&world, host), names[36..]);
}

#[test]
fn the_podium_has_all_who_share_a_place_and_nobody_without_a_game() {
    for (count, steps) in [(9, 4), (3, 2)] {
        let (mut world, host, tabs) =
            lobby("3 games", &["A", "B", "C", "D", "E", "F", "G", "H", "I"][..count]);
        start(&mut world, host);
        tabs.chunks_exact(2).for_each(|pair| world.play([pair[0], pair[1]], X_WINS));
        world.confirm(host, "finish");
        assert_eq!(table::podium(tournament(&world, host)).len(), steps);
        world.sees(host, if steps == 4 { "First place is shared." } else { "A won." });
    }
}

#[test]
fn the_host_pauses_and_cannot_start_alone() {
    let (mut world, host, _) = lobby("6 games", &["Ada"]);
    start(&mut world, host);
    world.sees(host, "A tournament needs at least two entrants.");
    let rude = world.open(1, &world.tabs[host].entry().fragment.clone());
    world.enter(rude, "Rude", "join");
    world.press(rude, "rules");
    world.wait(1_000);
    start(&mut world, host);
    assert!(world.tabs[rude].app.navigator.dialog.is_none(), "the rules are over the game");
    world.press(host, "pause true");
    world.wait(100_000);
    world.sees(host, "The tournament is paused");
    world.sees(rude, "The host has paused every clock.");
}

#[test]
fn closed_entry_is_explained_and_a_watcher_can_join_once_it_reopens() {
    let (mut world, host, _) = lobby("6 games", &[]);
    world.press(host, "entry false");
    let late = world.open(1, &world.tabs[host].entry().fragment.clone());
    world.sees(late, "Entry is closed. You can join if the host reopens it.");
    world.press(late, "watch");
    world.press(host, "entry true");
    world.reload(late);
    world.wait(1_000);
    world.press(late, "join");
    world.enter(late, "Ada", "join");
    world.sees(late, "You’re in");
}

#[test]
fn a_code_enters_each_name_on_a_shared_tablet_once_and_asks_for_a_missing_one() {
    let (mut world, host, _) = lobby("6 games", &[]);
    let tablet = world.open(1, "");
    for (name, id) in [("", None), ("Ada", Some(1)), ("Bo", Some(2)), ("ada", Some(1))] {
        world.types(tablet, "code", world.code(host).as_str());
        world.enter(tablet, name, "join");
        assert_eq!(tournament(&world, tablet).you.as_ref().map(|you| you.id), id, "{name}");
        assert_eq!(world.screen(tablet) == Layout::Guest, id.is_none());
        world.press(tablet, "home");
    }
    assert_eq!(world.tabs[tablet].rows().len(), 1);
    let by_link = world.open(1, &world.tabs[host].entry().fragment.clone());
    world.sees(by_link, "You are Ada.");
}

#[test]
fn with_generated_names_a_pupil_is_told_theirs() {
    let mut world = World::new(1);
    let host = world.open(0, "host");
    world.types(host, "generate-names", "true");
    world.press(host, "create");
    assert_eq!(tournament(&world, host).games_each, Some(6));
    let pupil = world.open(1, &world.tabs[host].entry().fragment.clone());
    world.sees(pupil, "You will be given a name.");
    world.enter(pupil, "not even a name", "join");
    world.sees(pupil, "You are Otter1.");
}

#[test]
fn connected_again_gives_way_to_the_winner() {
    let (mut world, host, tabs) = started(["Ada", "Bo"]);
    world.play(tabs, X_WINS);
    world.confirm(host, "finish");
    world.cut(host);
    world.mend(host);
    world.wait(4_000);
    assert_eq!(world.tabs[host].says(), "The tournament is over Ada won.");
}

#[test]
fn only_a_name_that_a_spreadsheet_would_misread_gets_an_apostrophe() {
    let misread =
        ["007", "1E5", "5pm", "Mai5", "5Dez", "FÉVR2", "Sept9", "Julio7", "WAHR", "5月", "٥"];
    let sound = ["Maria2", "May", "Mark7", "7Up", "Ada1", "E5", "Ma5", "Trueman", "李5"];
    let (mut world, host, _) = lobby("6 games", &[&misread[..], &sound].concat());
    world.press(host, "save-table");
    let cells =
        world.tabs[host].downloads[0].1.lines().skip(1).map(|row| row.split('\t').nth(1).unwrap());
    let expected = misread.iter().map(|name| format!("'{name}")).chain(sound.map(String::from));
    assert_eq!(Vec::from_iter(cells), Vec::from_iter(expected));
}
