//! What players do while something else is on its way.

use tictactoe_core::{Cell, Mark};

use super::player::X_WINS;
use super::world::World;
use crate::model::event::{BoardInput, Event};

/// Checks that the match has ended after so many games, of which X won one with the last move.
#[track_caller]
fn assert_ended_after(world: &World, tabs: [usize; 2], games: u32) {
    for (tab, mark, results) in [(tabs[0], Mark::X, [1, 0, 0]), (tabs[1], Mark::O, [0, 1, 0])] {
        world.sees(tab, "won the match");
        let series = &world.shown(tab).series;
        let statistics = series.statistics(mark);
        assert_eq!(statistics.games, games);
        assert_eq!(series.snapshot().last_mover(), Some(Mark::X));
        assert_eq!([statistics.wins, statistics.losses, statistics.ties], results);
    }
}

#[test]
fn play_again_that_lands_just_before_fun_times_counts_a_second_game() {
    let mut world = World::new(1);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    world.tap(ada, "again");
    world.press(bo, "fun-times");
    assert_ended_after(&world, [ada, bo], 2);
}

#[test]
fn play_again_that_lands_just_after_fun_times_starts_nothing() {
    let mut world = World::new(2);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    world.tap(bo, "fun-times");
    world.press(ada, "again");
    world.sees(ada, "Bo ended");
    assert_ended_after(&world, [ada, bo], 1);
}

#[test]
fn hammering_the_board_on_a_slow_link_places_one_mark_and_saves_up_no_click() {
    let mut world = World::new(3);
    let (ada, bo) = world.match_between([0, 1], &[]);
    for digit in "5512399".chars() {
        let cell = Cell::from_digit(digit).unwrap();
        world.tell(ada, Event::Board(BoardInput::Chosen(cell.into())));
    }
    world.settle();
    world.sees(ada, "Bo’s turn");
    world.play([ada, ada], "234");
    world.play([bo, ada], "19");
    assert_eq!(world.game(bo), "X519");
}

#[test]
fn a_player_who_is_reviewing_hears_of_a_rematch_wish() {
    let mut world = World::new(4);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    world.press(ada, "review");
    world.press(bo, "again");
    world.sees(ada, "Bo would like a rematch");
}

#[test]
fn a_match_ended_with_the_link_down_is_delivered_from_home() {
    let mut world = World::new(5);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.cut(ada);
    world.confirm(ada, "fun-times");
    world.sees(ada, "Ending the match…");
    world.press(ada, "home");
    world.sees(ada, "will be closed");
    world.mend(ada);
    world.sees(bo, "Ada ended the match");
    assert!(!world.tabs[ada].says().contains("will be closed"));
}

#[test]
fn a_taken_cell_and_a_move_out_of_turn_are_explained_and_not_played() {
    let mut world = World::new(6);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([bo, ada], "1");
    world.sees(bo, "It is not your turn.");
    world.play([ada, bo], "55");
    world.sees(bo, "That cell is already taken.");
    assert_eq!([world.game(ada), world.game(bo)], ["X5", "X5"]);
}

#[test]
fn old_news_never_contradicts_the_screen() {
    let mut world = World::new(7);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.cut(bo);
    world.wait(2_000);
    world.sees(ada, "Bo is away");
    world.mend(bo);
    world.sees(ada, "Bo is back");
    world.sees(bo, "Connected again");
    world.cut(bo);
    world.wait(2_000);
    let away = "Your turn Bo is away. They will see your move when they are back.";
    assert_eq!(world.tabs[ada].says(), away);
    assert_eq!(world.tabs[bo].says(), "Ada’s turn Connection lost. Reconnecting…");
}
