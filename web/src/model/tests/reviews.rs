//! A review: its verdicts, the lines that leave the game, and playing on from one.

use tictactoe_core::Mark;
use tictactoe_core::rules::Rules;

use super::browser::english;
use super::player::X_WINS;
use super::world::World;
use crate::model::game::Advice;
use crate::model::past_games::PastGames;
use crate::model::review::{Review, narration};
use crate::model::screen::Layout;

fn review(world: &World, tab: usize) -> &Review {
    world.tabs[tab].app.navigator.review.as_ref().unwrap()
}

fn story(world: &World, tab: usize) -> String {
    let review = review(world, tab);
    english(&narration::story(&review.game, review.you, &review.findings, &review.own_mistakes()))
}

/// The numbers of the moves that are listed as mistakes.
fn mistakes(world: &World, tab: usize) -> Vec<usize> {
    review(world, tab).own_mistakes().iter().map(|it| it.turn + 1).collect()
}

/// The list of moves: `/` is a break, `'` a move that was only tried, and `?` a mistake.
fn moves(world: &World, tab: usize) -> String {
    let review = review(world, tab);
    let mut list = String::new();
    for entry in review.path.list() {
        let is_mistake = review.findings.judge_last_move(&entry.position).unwrap().is_some();
        list += if entry.is_break { " / " } else { " " };
        list.extend(entry.position.notation().pop());
        list.extend(entry.is_tried.then_some('\''));
        list.extend(is_mistake.then_some('?'));
    }
    list.trim().to_owned()
}

fn best_moves(world: &World, tab: usize) -> Vec<String> {
    review(world, tab).best_moves().iter().map(|it| english(&narration::prospect(it))).collect()
}

#[test]
fn a_missed_block_in_a_game_that_was_already_lost_is_said_to_lose_sooner() {
    let mut world = World::new(1);
    let reader = world.open(0, "review=X23518&game=vanishing");
    world.sees(reader, "Move 4 lost sooner");
    assert_eq!(story(&world, reader), "X’s opening move already forced the win.");
    world.press(reader, "show-best");
    assert_eq!(world.advised(reader, Advice::Best).unwrap().to_string(), "row 3, column 2");
}

#[test]
fn a_link_lists_both_sides_mistakes_worst_first_and_a_player_gets_their_own() {
    let mut world = World::new(2);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], "142596");
    world.press(bo, "review");
    world.reload(bo);
    world.settle();
    let reader = world.open(2, &world.tabs[bo].entry().fragment.clone());
    assert_eq!((mistakes(&world, reader), mistakes(&world, bo)), (vec![5, 2, 4], vec![2, 4]));
    world.sees(reader, "Move 5 missed a win");
}

#[test]
fn the_winner_of_a_resigned_game_is_told_only_what_is_true() {
    let mut world = World::new(3);
    let (ada, bo) = world.match_between([0, 1], &[("game", "vanishing")]);
    world.play([ada, bo], "23");
    world.confirm(bo, "resign");
    world.press(ada, "review");
    let told = story(&world, ada);
    assert!(
        told.ends_with("not played to its end. None of your moves made your result worse."),
        "{told}"
    );
}

#[test]
fn any_move_as_good_as_the_best_is_right_and_a_retry_hides_the_answer() {
    let mut world = World::new(4);
    let reader = world.open(0, "review=X52");
    world.sees(reader, "Move 2 let X force a win");
    for corner in ["1", "3", "7", "9"] {
        world.press(reader, "position X5");
        world.press(reader, "retry-mistake");
        assert_eq!(world.advised(reader, Advice::Best), None);
        assert!(!world.tabs[reader].says().contains("best move"));
        world.play([reader; 2], "2");
        world.sees(reader, "That was the mistake.");
        world.play([reader; 2], "4");
        world.sees(reader, "Not quite · Move 2 let X force a win");
        assert!(review(&world, reader).answer().is_none());
        world.press(reader, "retry-mistake");
        world.play([reader; 2], corner);
        world.sees(reader, "Right!");
    }
}

#[test]
fn a_retry_survives_a_reload_and_is_played_on_from_the_same_side() {
    let mut world = World::new(10);
    let reader = world.open(0, "review=X14263");
    world.press(reader, "position X142");
    world.press(reader, "retry-mistake");
    world.reload(reader);
    world.sees(reader, "Find a better move for O");
    world.play([reader; 2], "3");
    world.press(reader, "play-on");
    assert_eq!((world.game(reader).as_str(), world.seat(reader)), ("X1423", Some(Mark::O)));
}

#[test]
fn a_line_is_followed_to_its_end_survives_a_reload_and_is_left_again() {
    let mut world = World::new(5);
    let reader = world.open(0, &format!("review=X{X_WINS}"));
    world.play([reader; 2], "9");
    world.reload(reader);
    world.sees(reader, "Trying move 2");
    (0..9).for_each(|_| world.press(reader, "step-on"));
    world.sees(reader, "X wins.");
    world.press(reader, "rejoin");
    world.press(reader, "step-on");
    assert_eq!(world.position(reader).notation(), "X14");
    assert_eq!(world.tabs[reader].entry().fragment, format!("review=X{X_WINS}"));
}

#[test]
fn an_empty_board_is_explored_from_home_and_played_on_against_the_computer() {
    let mut world = World::new(6);
    let ada = world.open(0, "");
    world.types(ada, "game", "vanishing");
    world.press(ada, "explore");
    world.play([ada; 2], "235");
    let link = world.tabs[ada].app.frame().link();
    assert_eq!(link.unwrap(), "https://games.example/#review=X235&game=vanishing");
    world.press(ada, "play-on");
    assert_eq!((world.game(ada).as_str(), world.seat(ada)), ("X235", Some(Mark::O)));
    assert!(world.shown(ada).help.unwrap().is_used);
    world.travel(ada, -1);
    world.press(ada, "yes");
    assert_eq!(world.position(ada).notation(), "X235");
}

#[test]
fn a_game_that_o_opened_is_played_on_and_reloaded() {
    let mut world = World::new(7);
    let ada = world.open(0, "review=O51");
    world.press(ada, "play-on");
    world.reload(ada);
    assert_eq!((world.game(ada).as_str(), world.seat(ada)), ("O51", Some(Mark::O)));
}

#[test]
fn a_live_online_game_allows_no_trying_and_no_help() {
    let mut world = World::new(8);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    world.press(bo, "review");
    world.play([bo; 2], "9");
    world.press(ada, "again");
    world.wait(1_000);
    world.play([bo; 2], "9");
    world.sees(bo, "You can try moves once your game is over.");
    world.press(bo, "play-on");
    assert_eq!((world.screen(bo), world.position(bo).notation()), (Layout::Review, "X1".into()));
    world.press(ada, "hint");
    assert!(world.shown(ada).help.is_none() && world.advised(ada, Advice::Hint).is_none());
}

#[test]
fn an_estimate_is_never_worded_as_a_certainty() {
    let mut world = World::new(9);
    let reader = world.open(0, "review=X511552255335&game=ultimate");
    for turn in 0..=6 {
        world.types(reader, "turn", &turn.to_string());
        world.sees(reader, "seems");
        assert!(!world.tabs[reader].says().contains("force"));
    }
}

#[test]
fn the_star_waits_until_it_is_asked_for_and_then_stays() {
    let mut world = World::new(11);
    let reader = world.open(0, "review=X52");
    assert_eq!(world.advised(reader, Advice::Best), None);
    assert!(
        best_moves(&world, reader).is_empty() && !world.tabs[reader].says().contains("best move")
    );
    for control in ["show-best", "step-on", "step-back"] {
        world.press(reader, control);
    }
    world.reload(reader);
    assert_eq!(world.advised(reader, Advice::Best).unwrap().to_string(), "row 1, column 1");
}

#[test]
fn lines_that_were_tried_stay_in_the_list_through_a_reload_until_the_review_is_closed() {
    let mut world = World::new(12);
    let ada = world.open(0, "");
    let open = |world: &mut World| world.types(ada, "code", "https://games.example/#review=X5219");
    open(&mut world);
    for (from, tried) in [("X5", "19"), ("X51", "3"), ("X5219", "3"), ("X519", "3")] {
        world.press(ada, &format!("position {from}"));
        world.play([ada; 2], tried);
    }
    world.press(ada, "rejoin");
    world.reload(ada);
    assert_eq!(moves(&world, ada), "5 2? / 1' 9' / 3' / 3' / 1 9 3'?");
    world.press(ada, "position X51");
    world.press(ada, "step-on");
    assert_eq!(world.position(ada).notation(), "X519");

    world.press(ada, "leave");
    open(&mut world);
    assert_eq!(moves(&world, ada), "5 2? 1 9");
}

#[test]
fn a_best_move_plays_its_line_until_the_player_steps_in() {
    let mut world = World::new(13);
    let reader = world.open(0, "review=X52");
    world.press(reader, "step-on");
    assert_eq!(best_moves(&world, reader), ["Win in 3"; 3]);
    world.press(reader, "best-move 0");
    assert_eq!(world.position(reader).notation(), "X521");
    world.wait(10_000);
    world.sees(reader, "X wins.");
    assert_eq!(world.position(reader).turn(), 7);

    world.press(reader, "position X52");
    world.press(reader, "best-move 1");
    world.press(reader, "step-back");
    world.wait(10_000);
    assert_eq!(world.position(reader).notation(), "X52");
}

#[test]
fn ultimate_has_three_best_moves_with_their_shares_and_a_line_of_six() {
    let mut world = World::new(14);
    let reader = world.open(0, "review=X55&game=ultimate");
    world.press(reader, "position X55");
    let shares = Vec::from_iter(review(&world, reader).best_moves().iter().map(|it| it.share));
    assert!(shares.len() == 3 && shares.is_sorted_by(|a, b| a >= b), "{shares:?}");
    assert_eq!(best_moves(&world, reader)[2], format!("{}%", shares[2]));
    let third = world.advised(reader, Advice::Third);
    world.press(reader, "best-move 2");
    world.wait(10_000);
    assert_eq!((world.position(reader).played(1), world.position(reader).turn()), (third, 7));
}

#[test]
fn the_list_of_games_has_your_accuracy_once_you_have_reviewed_one() {
    let mut world = World::new(15);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    world.press(bo, "review");
    let accuracy = review(&world, bo).findings.summary.as_ref().unwrap().accuracy;
    assert_eq!((accuracy.x, accuracy.o), (Some(100), Some(50)));
    let details = [0, 1].map(|browser| {
        let tab = world.open(browser, "games");
        english(&PastGames::default().rows(&world.tabs[tab].app.storage).0[0].detail)
    });
    assert!(
        !details[0].contains("Accuracy") && details[1].ends_with("Accuracy 50%"),
        "{details:?}"
    );
}

#[test]
fn a_link_from_any_host_opens_when_pasted_and_waits_for_enter_when_typed() {
    let mut world = World::new(16);
    let ada = world.open(0, "");
    world.types(ada, "code", "Look: http://other.example:3000/ttt/#review=O5335&game=ultimate.");
    assert_eq!(
        (world.screen(ada), review(&world, ada).game.notation()),
        (Layout::Review, "O5335".into())
    );
    world.press(ada, "leave");

    world.types(ada, "code", "https://other.example/?a=b#review=X53&game=classic");
    assert_eq!(review(&world, ada).game.notation(), "X53");
    world.press(ada, "leave");

    let link = "other.example/#REVIEW=X53";
    (1..=link.len()).for_each(|typed| world.types(ada, "code", &link[..typed]));
    assert_eq!(world.screen(ada), Layout::Home);
    world.press(ada, "join");
    assert_eq!(review(&world, ada).game.notation(), "X53");
    world.press(ada, "leave");

    world.types(ada, "code", "other.example/#review=X55");
    world.sees(ada, "link");
    assert_eq!(world.screen(ada), Layout::Home);
}

#[test]
fn a_mistake_that_is_chosen_from_the_moves_is_named_even_just_before_another() {
    let mut world = World::new(17);
    let reader = world.open(0, "review=X142596");
    world.press(reader, "position X1425");
    world.sees(reader, "Move 4 lost sooner");
    world.sees(reader, "Move 5 missed a win");
    world.press(reader, "position X14");
    world.sees(reader, "Move 2 let X force a win");
    world.press(reader, "retry-mistake");
    world.sees(reader, "Find a better move for O");
    assert_eq!(world.position(reader).notation(), "X1");
}
