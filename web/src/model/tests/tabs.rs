//! Tabs that close, reopen and are duplicated. One that is cut off for good stands for a closed one.

use tictactoe_core::Mark;

use super::world::World;

/// Opens the address of `tab` in a new tab of a browser.
fn open_link_of(world: &mut World, tab: usize, browser: usize) -> usize {
    let link = world.tabs[tab].entry().fragment.clone();
    world.open(browser, &link)
}

fn close(world: &mut World, tab: usize) {
    world.cut(tab);
    world.wait(5_000);
}

fn waiting_host(world: &mut World) -> usize {
    let ada = world.open(0, "");
    world.enter(ada, "Ada", "invite");
    ada
}

#[test]
fn a_waiting_host_who_closes_the_tab_gets_the_hosts_seat_back() {
    let mut world = World::new(1);
    let ada = waiting_host(&mut world);
    let bo = open_link_of(&mut world, ada, 1);
    world.sees(bo, "invited you");
    close(&mut world, ada);
    world.sees(bo, "Ada is away");
    let again = open_link_of(&mut world, ada, 0);
    world.sees(again, "Waiting for a friend");
}

#[test]
fn a_duplicated_tab_follows_and_moves_and_closing_one_is_not_being_away() {
    let mut world = World::new(2);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], "14");
    let twin = open_link_of(&mut world, ada, 0);
    world.play([twin, bo], "25");
    assert_eq!(world.game(ada), "X1425");
    world.play([ada, bo], "9");
    assert_eq!(world.game(twin), "X14259");

    close(&mut world, ada);
    assert!(!world.tabs[bo].says().contains("away"));
    world.play([bo, twin], "7");
    assert_eq!(world.game(twin), "X142597");
    let said = world.tabs[bo].says();
    assert!(!said.contains("away") && !said.contains("back"), "{said}");
}

#[test]
fn a_match_can_be_ended_while_the_opponent_is_away_who_finds_it_so() {
    let mut world = World::new(3);
    let (ada, bo) = world.match_between([0, 1], &[]);
    close(&mut world, bo);
    world.sees(ada, "Bo is away");
    world.confirm(ada, "fun-times");
    let bo = open_link_of(&mut world, bo, 1);
    world.sees(bo, "Ada ended the match");
    for (tab, mark) in [(ada, Mark::X), (bo, Mark::O)] {
        assert_eq!(world.seat(tab), Some(mark));
        let series = &world.shown(tab).series;
        let statistics = series.statistics(mark);
        assert_eq!(statistics.games, 1);
        assert_eq!(series.snapshot().last_mover(), None);
        assert_eq!([statistics.wins, statistics.losses, statistics.ties], [0, 0, 0]);
    }
}

#[test]
fn a_cancelled_invite_and_one_that_was_cut_off_are_explained() {
    let mut world = World::new(4);
    let ada = waiting_host(&mut world);
    let link = world.tabs[ada].entry().fragment.clone();
    world.press(ada, "leave");
    world.sees(ada, "Three in a row");
    let late = world.open(1, &link);
    world.sees(late, "The invite was cancelled");
    let cut_off = world.open(2, &link[..link.len() - 2]);
    world.sees(cut_off, "This link is incomplete");
}
