//! The three games, against people and the computer, and their reviews.

use tictactoe_core::rules::{Point, Rules, Variant};
use tictactoe_core::{Cell, Phase};

use super::player::X_WINS;
use super::world::World;
use crate::model::event::{BoardInput, Event};

fn point(digits: &str) -> Point {
    let cells: Vec<Cell> = digits.chars().filter_map(Cell::from_digit).collect();
    Point::within(cells[0], cells[1])
}

/// Plays the first legal move for whichever of `tabs` is to move, until the game is over.
fn play_out(world: &mut World, tabs: &[usize]) {
    while world.shown(tabs[0]).series.phase() == Phase::Playing {
        for &tab in tabs {
            let shown = world.shown(tab);
            if let Some(point) =
                shown.mark_to_place().and_then(|_| shown.series.game().legal().next())
            {
                world.click(tab, point);
            }
        }
        world.wait(500);
    }
}

#[test]
fn each_game_is_played_online_through_a_restart_and_reviewed_by_its_link() {
    for &variant in Variant::ALL {
        let mut world = World::new(1);
        let (ada, bo) = world.match_between([0, 1], &[("game", variant.as_str())]);
        world.play([ada, bo], "1");
        world.relay.restart(world.now);
        world.wait(4_000);
        assert_eq!(world.turn(bo), 1);
        play_out(&mut world, &[ada, bo]);
        world.press(bo, "review");
        let reader = world.open(2, &world.tabs[bo].entry().fragment.clone());
        let review = world.tabs[reader].app.navigator.review.as_ref().unwrap();
        assert_eq!(review.game.notation(), world.game(ada));
        assert!(!review.own_mistakes().is_empty(), "{variant:?}");
    }
}

#[test]
fn the_computer_plays_each_game_to_its_end_and_the_result_counts_once() {
    for &variant in Variant::ALL {
        let mut world = World::new(2);
        let ada = world.open(0, "");
        world.types(ada, "game", variant.as_str());
        world.types(ada, "level", "hard");
        world.press(ada, "computer");
        play_out(&mut world, &[ada]);
        let game = world.game(ada);
        world.reload(ada);
        world.sees(ada, "Computer wins");
        assert_eq!((world.game(ada), world.tabs[ada].totals()), (game, [0, 1, 0]));
    }
}

#[test]
fn an_engine_that_cannot_be_loaded_says_so_and_can_be_tried_again() {
    let mut world = World::new(3);
    let ada = world.open(0, "computer=X-easy&game=ultimate");
    world.tell(ada, Event::Board(BoardInput::Chosen(point("55"))));
    world.tell(ada, Event::EngineAnswered(None));
    world.wait(4_000);
    world.sees(ada, "The computer has not loaded yet.");
    assert!(!world.tabs[ada].says().contains("thinking"));
    world.press(ada, "retry");
    world.wait(500);
    assert_eq!(world.turn(ada), 2);
}

#[test]
fn ultimate_says_where_to_play_and_lets_a_thumb_correct_itself() {
    let mut world = World::new(4);
    let both = world.open(0, "local&game=ultimate");
    world.click(both, point("53"));
    world.sees(both, "Play in the top right board.");
    world.click(both, point("11"));
    world.sees(both, "The last move sent you to the top right board.");
    for (touched, turn) in [("34", 1), ("35", 1), ("35", 2)] {
        world.tell(both, Event::Board(BoardInput::Touched(point(touched))));
        assert_eq!(world.turn(both), turn);
    }
    for digit in "152".chars() {
        world.tell(both, Event::Board(BoardInput::Digit(Cell::from_digit(digit).unwrap())));
    }
    world.sees(both, "X won the centre board.");
    assert_eq!(world.game(both), "X5335511552");
}

#[test]
fn a_winner_who_shares_a_name_is_given_their_mark_and_a_watcher_is_told_so() {
    let mut world = World::new(6);
    let ada = world.open(0, "");
    world.enter(ada, "Ada", "invite");
    let link = world.tabs[ada].entry().fragment.clone();
    let twin = world.open(1, &link);
    let watcher = world.open(2, &link);
    world.enter(twin, "Ada", "join");
    world.press(watcher, "watch");
    world.sees(watcher, "You are watching.");
    world.play([ada, twin], X_WINS);
    world.sees(watcher, "Ada (X) wins");
}
