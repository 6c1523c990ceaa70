//! What the page remembers of the games that were played, and how it treats a slow one.

use tictactoe_core::rules::{Point, Variant};

use super::browser::english;
use super::player::{TIE, X_WINS};
use super::world::World;
use crate::model::event::{BoardInput, Event};
use crate::model::past_games::{self, PastGames, Tally};
use crate::model::screen::Layout;

fn finished(world: &World, tab: usize) -> Vec<String> {
    let rows = PastGames::default().rows(&world.tabs[tab].app.storage).0.into_iter();
    rows.map(|row| english(&row.title.then(row.badge.map(|it| it.1)))).collect()
}

fn tallies(tallies: Vec<Tally>) -> Vec<(String, [u32; 3])> {
    tallies
        .iter()
        .map(|Tally { opponent, score, .. }| {
            (english(opponent), [score.wins, score.losses, score.ties])
        })
        .collect()
}

#[test]
fn matches_that_wait_for_the_player_come_first_and_are_counted_on_the_icon() {
    let mut world = World::new(1);
    let (first, bo) = world.match_between([0, 1], &[]);
    world.play([first, bo], "5");
    world.press(first, "home");
    world.wait(5_000);
    let (second, other) = world.match_between([0, 2], &[("game", "vanishing")]);
    world.play([second, other], "5");
    world.press(second, "home");
    assert_eq!(world.tabs[first].badge, 0);
    world.play([bo, bo], "1");
    let rows = [
        "Resume with Bo Classic · you 0, Bo 0 Your turn",
        "Resume with Bo Vanishing · you 0, Bo 0",
    ];
    assert_eq!(
        (world.tabs[first].rows(), world.tabs[first].badge),
        (rows.map(String::from).into(), 1)
    );
}

#[test]
fn a_match_that_ended_while_the_player_was_away_says_so_until_it_is_opened() {
    let mut world = World::new(2);
    let (ada, bo) = world.match_between([0, 1], &[]);
    let room = world.code(ada);
    world.play([ada, bo], "14259");
    world.press(ada, "home");
    world.cut(ada);
    world.play([bo, bo], "6");
    world.press(bo, "fun-times");
    world.mend(ada);
    assert_eq!(
        world.tabs[ada].rows(),
        ["Resume with Bo Classic · you 0, Bo 1 Ended while you were away"]
    );
    assert_eq!((finished(&world, ada), world.tabs[bo].rows().len()), (vec!["Bo Lost".into()], 0));
    world.press(ada, &format!("resume-room {room}"));
    world.sees(ada, "Bo won the match");
    assert_eq!(world.tabs[ada].rows().len(), 0);
}

#[test]
fn each_game_is_kept_once_and_opens_its_review_offline() {
    let mut world = World::new(3);
    let (ada, bo) = world.match_between([0, 1], &[]);
    let home = world.open(0, "");
    world.play([ada, bo], X_WINS);
    world.reload(ada);
    world.settle();
    world.press(ada, "again");
    world.play([ada, bo], TIE);
    world.cut(home);
    world.press(home, "all-games");
    assert_eq!(finished(&world, home), ["Bo Tie", "Bo Won"]);
    world.press(home, "open-game 1");
    world.reload(home);
    assert_eq!(world.tabs[home].app.navigator.review.as_ref().unwrap().game.notation(), "X14253");
    world.press(home, "leave");
    assert_eq!(world.screen(home), Layout::PastGames);
}

#[test]
fn the_score_against_a_friend_outlasts_their_matches_until_history_is_cleared() {
    let mut world = World::new(4);
    for moves in [X_WINS, TIE] {
        let (ada, bo) = world.match_between([0, 1], &[]);
        world.play([ada, bo], moves);
        world.press(ada, "fun-times");
        world.days_skipped += 40;
    }
    let home = world.open(0, "");
    assert_eq!((world.keys(0, "seat:"), world.tabs[home].totals()), (0, [1, 0, 1]));
    assert_eq!(
        tallies(past_games::friends(&world.tabs[home].app.storage)),
        [("Bo".into(), [1, 0, 1])]
    );
    world.confirm(home, "clear");
    assert_eq!([world.keys(0, "friends"), world.keys(0, "game:")], [0, 0]);
}

#[test]
fn results_are_counted_at_each_level_and_only_the_latest_500_games_are_kept() {
    let mut world = World::new(5);
    let ada = world.open(0, "computer=X-easy&game=vanishing");
    for _ in 0..502 {
        world.wait(1_000);
        world.confirm(ada, "resign");
        world.press(ada, "again");
    }
    let storage = &world.tabs[ada].app.storage;
    assert_eq!(tallies(past_games::levels(storage)), [("Vanishing · Easy".into(), [0, 502, 0])]);
    assert_eq!((world.keys(0, "game:"), storage.games.all().last().unwrap().number), (500, 3));
}

#[test]
fn the_next_game_leaves_a_review_open_and_its_clock_waits() {
    let mut world = World::new(6);
    let (ada, bo) = world.match_between([0, 1], &[("clock", "10")]);
    world.play([ada, bo], X_WINS);
    world.press(bo, "review");
    world.press(ada, "again");
    world.play([ada, bo], "5");
    world.wait(60_000);
    assert_eq!(world.screen(bo), Layout::Review);
    world.sees(bo, "Game 2 has begun. It is your turn there.");
    world.press(bo, "leave");
    world.press(bo, "review");
    assert_eq!(world.tabs[bo].app.navigator.review.as_ref().unwrap().game.notation(), "X14253");
    world.wait(6_000);
    world.sees(bo, "You have 4 seconds left.");
    world.wait(5_000);
    world.sees(bo, "Ada wins You ran out of time.");
}

#[test]
fn an_absence_is_calm_with_no_clock_and_an_alert_with_one() {
    let mut world = World::new(7);
    for (clock, words, is_alert) in [
        ("", "Bo is away. It has been their move since 08:00.", false),
        ("60", "Bo is away. Wait, or end", true),
    ] {
        let (ada, bo) = world.match_between([0, 1], &[("clock", clock)]);
        world.play([ada, bo], "5");
        world.cut(bo);
        world.wait(if is_alert { 1_000 } else { 180_000 });
        world.reload(ada);
        world.settle();
        world.sees(ada, words);
        assert_eq!(world.tabs[ada].app.frame().has_connection_trouble(), is_alert);
    }
}

#[test]
fn confirming_a_move_follows_the_size_of_the_cells_until_it_is_chosen() {
    let point = Point::on(Variant::Ultimate, 5, 5).unwrap();
    for (choice, input, moves) in [
        (None, BoardInput::Chosen(point), 1),
        (None, BoardInput::Touched(point), 0),
        (Some("true"), BoardInput::Chosen(point), 0),
        (Some("false"), BoardInput::Touched(point), 1),
    ] {
        let mut world = World::new(8);
        let both = world.open(0, "local&game=ultimate");
        choice.into_iter().for_each(|on| world.types(both, "confirm-moves", on));
        world.reload(both);
        world.tell(both, Event::Board(input));
        assert_eq!(world.turn(both), moves, "{choice:?} {input:?}");
    }
}

#[test]
fn a_wish_for_another_game_reaches_a_player_who_is_away() {
    let mut world = World::new(9);
    let (ada, bo) = world.match_between([0, 1], &[]);
    let room = world.code(ada);
    world.play([ada, bo], X_WINS);
    world.press(ada, "home");
    world.press(bo, "again");
    world.sees(bo, "Ada is away. You asked for a rematch.");
    assert!(world.tabs[ada].rows()[0].ends_with("Wants a rematch") && world.tabs[ada].badge == 1);
    world.press(bo, "nudge");
    assert!(world.tabs[bo].app.navigator.dialog.is_some() && world.shown(bo).needs_a_nudge());
    world.press(ada, &format!("resume-room {room}"));
    assert!(world.tabs[bo].app.navigator.dialog.is_none());
    world.cut(bo);
    world.wait(1_000);
    world.sees(ada, "Bo would like a rematch. Bo is away.");
}

#[test]
fn no_time_is_given_for_a_turn_that_began_unseen() {
    let mut world = World::new(10);
    let (ada, bo) = world.match_between([0, 1], &[]);
    world.play([ada, bo], X_WINS);
    world.cut(bo);
    world.press(ada, "again");
    world.cut(ada);
    world.days_skipped = 3;
    world.mend(bo);
    world.sees(bo, "Ada is away.");
    assert!(!world.tabs[bo].says().contains("since"));
}

#[test]
fn a_match_that_the_relay_has_dropped_is_listed_until_that_has_been_explained() {
    let mut world = World::new(11);
    let (ada, bo) = world.match_between([0, 1], &[]);
    let room = world.code(ada);
    world.play([ada, bo], "5");
    world.press(ada, "home");
    world.cut(bo);
    world.cut(ada);
    world.relay = relay::simulation::SimulatedRelay::new(12);
    world.mend(ada);
    world.reload(ada);
    world.settle();
    assert!(world.tabs[ada].rows()[0].ends_with("Ended while you were away"));
    world.press(ada, &format!("resume-room {room}"));
    world.sees(ada, "so it has been closed");
    assert_eq!(world.tabs[ada].rows().len(), 0);
}
