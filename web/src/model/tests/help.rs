//! Hints, taking back, and the ladder of levels.

use engine::Strength;
use tictactoe_core::rules::Variant;

use super::player::X_WINS;
use super::world::World;
use crate::model::game::Advice;

/// Follows the hints until the game is over.
fn follow_hints(world: &mut World, tab: usize) {
    while world.shown(tab).series.to_move().is_some() {
        world.press(tab, "hint");
        world.click(tab, world.advised(tab, Advice::Hint).unwrap());
        world.wait(500);
    }
}

#[test]
fn hints_win_each_game_and_that_beats_no_level() {
    for &variant in Variant::ALL {
        let mut world = World::new(1);
        let ada = world.open(0, &format!("computer=X-easy&game={}", variant.as_str()));
        follow_hints(&mut world, ada);
        world.reload(ada);
        world.sees(ada, "A game with help beats no level.");
        let storage = &world.tabs[ada].app.storage;
        assert_eq!(
            (storage.scores.highest_beaten(variant), world.tabs[ada].totals()),
            (None, [0; 3])
        );
        assert!(storage.games.all()[0].is_helped && world.shown(ada).next_level().is_none());
        world.press(ada, "again");
        assert!(!world.shown(ada).help.unwrap().is_used);
    }
}

#[test]
fn taking_back_undoes_the_computers_answer_too_even_while_it_thinks() {
    let mut world = World::new(2);
    let ada = world.open(0, "computer=O-medium&game=vanishing");
    world.wait(500);
    let opening = world.game(ada);
    for wait in [0, 500] {
        world.press(ada, "take-back");
        world.press(ada, "hint");
        world.click(ada, world.advised(ada, Advice::Hint).unwrap());
        world.wait(wait);
        world.press(ada, "take-back");
        world.wait(1_000);
        assert_eq!(world.game(ada), opening);
    }
}

#[test]
fn the_last_move_is_taken_back_with_its_point_in_every_tab() {
    let mut world = World::new(3);
    let both = world.open(0, "local");
    world.play([both; 2], X_WINS);
    let other = world.open_entry(0, world.tabs[both].entry().clone());
    world.press(both, "take-back");
    assert_eq!(
        (world.game(other).as_str(), world.shown(other).series.snapshot().wins.x),
        ("X1425", 0)
    );
    world.wait(1_000);
    world.play([other; 2], "96");
    let games = world.tabs[both].app.storage.games.all();
    assert_eq!(Vec::from_iter(games.iter().map(|it| it.is_helped)), [true, false]);
}

#[test]
fn a_win_offers_the_next_level_and_home_remembers_it() {
    let mut world = World::new(4);
    let ada = world.open(0, "computer=X-easy&game=vanishing");
    let mut engine = engine::Engine::new(1);
    while let Some(point) = engine.choose(&world.position(ada), Strength::HARD, &mut |_| true) {
        world.click(ada, point);
        world.wait(500);
    }
    world.sees(ada, "Easy beaten, with no help.");
    world.press(ada, "next-level");
    assert_eq!(world.tabs[ada].entry().fragment, "computer=X-medium&game=vanishing");
    let home = world.open(0, "");
    let storage = &world.tabs[home].app.storage;
    assert_eq!(storage.scores.highest_beaten(Variant::Vanishing), Some(Strength::EASY));
    assert_eq!(
        (storage.scores.highest_beaten(Variant::Classic), world.tabs[home].rows().len()),
        (None, 0)
    );
}
