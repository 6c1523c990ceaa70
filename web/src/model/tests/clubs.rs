//! A tournament that is played week after week, and its host's questions.

use tictactoe_core::Mark;
use tictactoe_core::protocol::Format;

use super::player::X_WINS;
use super::tournaments::{lobby, names_on_the_table, screen, start, started, tournament, x_first};
use super::world::World;
use crate::model::dialog::Dialog;
use crate::model::event::Event;
use crate::model::home;
use crate::model::screen::Layout;

fn dialog(world: &World, tab: usize) -> Option<&Dialog> {
    world.tabs[tab].app.navigator.dialog.as_ref()
}

#[test]
fn every_choice_of_the_form_survives_a_reload_while_the_relay_is_down() {
    let mut world = World::new(1);
    let host = world.open(0, "");
    world.press(host, "host");
    for (field, value) in [("game", "ultimate"), ("generate-names", "true"), ("title", "Club")] {
        world.types(host, field, value);
    }
    world.cut(host);
    world.press(host, "create");
    world.reload(host);
    world.mend(host);
    world.wait(5_000);
    let made = tournament(&world, host);
    assert_eq!((made.format(), made.generated_names), (Format::Swiss { games_each: 6 }, true));
    assert_eq!((made.title.as_str(), made.clock().to_string()), ("Club", "3+2".into()));
}

#[test]
fn next_week_another_pupil_has_the_computer_and_last_weeks_round_opens() {
    let (mut world, host, tabs) = started(["Ada", "Bo"]);
    let link = world.tabs[host].entry().fragment.clone();
    let code = world.code(host);
    world.play(tabs, X_WINS);
    world.confirm(host, "finish");
    tabs.into_iter().for_each(|tab| world.press(tab, "home"));
    world.days_skipped = 60;
    let host = world.open(0, "");
    let app = &world.tabs[host].app;
    assert_eq!(home::rows(&app.storage, &app.background)[0].input.control, "resume-hosting");
    world.press(host, &format!("resume-hosting {code}"));
    world.confirm(host, "replay");
    let tabs = [(1, "ada"), (2, "Cy")].map(|(browser, name)| {
        let tab = world.open(browser, &link);
        assert_eq!(world.screen(tab), Layout::Guest);
        world.enter(tab, name, "join");
        tab
    });
    world.wait(1_000);
    start(&mut world, host);
    world.play(x_first(&world, tabs), X_WINS);
    world.confirm(host, "finish");
    assert_eq!(names_on_the_table(&world, host), ["ada", "Cy"]);
    world.press(host, "save-rounds");
    let all = "Rank\tName\tPoints\tRounds\r\n1\tada\t4\t2\r\n2\tBo\t0\t1\r\n2\tCy\t0\t1\r\n";
    assert_eq!(world.tabs[host].downloads[0].1, all);
    world.wait(5_000);
    for tab in [host, tabs[0]] {
        world.press(tab, "round 1");
        world.sees(tab, "Ada won.");
        assert_eq!(screen(&world, tab).games.records[0].players.o.name, "Bo");
    }

    world.confirm(host, "delete");
    for tab in [host, tabs[0]] {
        world.sees(tab, "The host has deleted this tournament.");
    }
    assert!(world.tabs[host].app.storage.seats.unfinished().next().is_none());
}

#[test]
fn a_refused_name_keeps_its_dialog_and_drops_no_other_command() {
    let (mut world, host, [x, _]) = started(["Ada", "Bo"]);
    world.press(host, "rename 2");
    world.press(host, "yes");
    assert!(dialog(&world, host).is_some() && world.session(host).connection().orders().is_empty());
    world.types(host, "answer", "An Otter");
    world.press(host, "yes");
    let Some(Dialog::Confirm(input, confirmation)) = dialog(&world, host) else {
        panic!("it closed")
    };
    assert_eq!(input.answer, "An Otter");
    let repair = confirmation.refusal.clone().unwrap().suggestion.unwrap();
    world.press(host, &format!("use-answer {repair}"));
    assert!(dialog(&world, host).is_none());
    world.sees(x, "against AnOtter");

    world.cut(host);
    world.press(host, "rename 2");
    world.types(host, "answer", "Bad name");
    world.press(host, "yes");
    world.press(host, "pause true");
    world.sees(host, "on its way");
    world.mend(host);
    world.wait(5_000);
    assert!(tournament(&world, host).paused && !world.tabs[host].says().contains("on its way"));
}

#[test]
fn a_dialog_closes_with_its_game_and_a_name_leaves_the_wall() {
    let (mut world, host, tabs) = lobby("6 games", &["Ada", "Rude", "Cy", "Di"]);
    start(&mut world, host);
    let room = world.shown(tabs[0]).state.unwrap().room;
    world.press(host, &format!("end-game {room}"));
    world.press(tabs[1], "menu");
    world.confirm(tabs[0], "resign");
    world.wait(1_000);
    assert!(dialog(&world, host).is_none() && dialog(&world, tabs[1]).is_none());
    assert_eq!(screen(&world, host).wall.slots.len(), 2);
    world.confirm(host, "remove 2");
    assert_eq!(screen(&world, host).wall.slots.len(), 1);
    assert_eq!(world.tabs[tabs[0]].app.storage.games.all()[0].names.o, "Player2");
}

#[test]
fn both_clocks_show_and_stand_still_while_the_relay_is_out_of_reach() {
    let mut world = World::new(1);
    let (ada, bo) = world.match_between([0, 1], &[("clock", "1+1")]);
    world.wait(10_000);
    world.play([ada, bo], "5");
    world.cut(bo);
    world.wait(55_000);
    let clocks = Mark::BOTH.map(|mark| world.shown(bo).ms_left(mark, world.now));
    assert_eq!(clocks, [Some(51_000), Some(60_000)]);
    assert!(!world.tabs[bo].says().contains("left"));
}

#[test]
fn a_tournaments_clock_does_not_jump_as_the_relay_comes_back() {
    let (mut world, _, [x, _]) = started(["Ada", "Bo"]);
    world.cut(x);
    world.now += 60_000;
    world.relay.restart(world.now);
    world.tabs[x].is_cut = false;
    world.tell(x, Event::Wake);
    while world.step() {
        assert!(world.shown(x).ms_left(Mark::X, world.now) > Some(20_000));
    }
    assert!(world.shown(x).move_ends().is_some());
}
