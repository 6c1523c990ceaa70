//! The daily puzzle, and the days running.

use engine::ultimate::{Position, forced};
use tictactoe_core::rules::{Point, Rules};

use super::browser::english;
use super::world::World;
use crate::model::game::Advice;
use crate::model::screen::Layout;

const HOUR: i32 = 3_600;

fn winning_moves(world: &World, tab: usize, moves: u8) -> Vec<Point> {
    let position = Position::of(&world.position(tab).ultimate().unwrap());
    forced::winning_moves(position, moves).filter_map(|it| it.point()).collect()
}

fn solve(world: &mut World, tab: usize, length: u8) {
    for left in (1..=length).rev() {
        world.sees(tab, &format!("Win in {left}"));
        world.click(tab, *winning_moves(world, tab, left).last().unwrap());
        world.wait(1_000);
    }
    world.sees(tab, "Solved");
}

fn play_a_wrong_move(world: &mut World, tab: usize, length: u8) -> Point {
    let right = winning_moves(world, tab, length);
    let wrong = world.position(tab).legal().find(|it| !right.contains(it)).unwrap();
    world.click(tab, wrong);
    wrong
}

fn reload(world: &mut World, tab: usize) {
    world.reload(tab);
    world.settle();
}

/// Presses "Another puzzle", and gives the number of the one that it opens.
fn another(world: &mut World, tab: usize) -> u32 {
    world.press(tab, "another-puzzle");
    world.tabs[tab].entry().fragment.strip_prefix("puzzle=").unwrap().parse().unwrap()
}

fn solve_todays(world: &mut World) {
    let tab = world.open(0, "puzzle");
    let number = world.moment().todays_puzzle();
    solve(world, tab, engine::puzzle::length(number));
}

fn days_running(world: &mut World) -> u32 {
    let home = world.open(0, "");
    let moment = world.moment();
    world.tabs[home].app.storage.puzzles.days_running(moment)
}

#[test]
fn a_wrong_move_is_refuted_and_tried_again_and_the_result_gives_nothing_away() {
    let mut world = World::new(1);
    let ada = world.open(0, "puzzle=1");
    let start = world.position(ada);
    let right = winning_moves(&world, ada, 3);
    play_a_wrong_move(&mut world, ada, 3);
    world.wait(1_000);
    world.sees(ada, "Not quite");
    assert_eq!(world.position(ada).turn(), start.turn() + 2);
    world.press(ada, "try-again");
    assert_eq!(world.position(ada), start);

    world.click(ada, right[0]);
    world.wait(1_000);
    reload(&mut world, ada);
    solve(&mut world, ada, 2);
    reload(&mut world, ada);
    world.sees(ada, "Solved");
    assert_eq!(
        english(&world.tabs[ada].app.frame().text_to_copy().unwrap()),
        "I solved tic-tac-toe puzzle 1, a win in 3. It took 2 tries https://games.example/#puzzle=1"
    );
    assert_eq!(days_running(&mut world), 0);
}

#[test]
fn days_run_on_through_summer_time_and_journeys_and_stop_at_a_missed_day() {
    let mut world = World::new(2);
    // The date starts at 08:00 UTC. The last journey goes east over the date line, and skips a day.
    let days = [(0, 1), (1, 2), (2, 1), (4, -11), (5, -11), (6, 13)];
    for (solved, (day, hours)) in (1..).zip(days) {
        world.days_skipped = day;
        world.utc_offset = hours * HOUR;
        assert_eq!(days_running(&mut world), solved - 1, "day {day}");
        solve_todays(&mut world);
        assert_eq!(days_running(&mut world), solved, "day {day}");
    }
    world.utc_offset = -11 * HOUR;
    assert_eq!(days_running(&mut world), 6);
    world.days_skipped = 8;
    world.utc_offset = 14 * HOUR;
    assert_eq!(days_running(&mut world), 0);
}

#[test]
fn a_puzzle_may_be_finished_after_midnight_and_one_from_a_later_date_counts_for_no_run() {
    let mut world = World::new(5);
    let ada = world.open(0, "puzzle");
    let first = world.moment().todays_puzzle();
    world.days_skipped = 1;
    solve(&mut world, ada, engine::puzzle::length(first));
    solve_todays(&mut world);
    let early = world.open(0, &format!("puzzle={}", first + 2));
    solve(&mut world, early, engine::puzzle::length(first + 2));
    assert_eq!(days_running(&mut world), 2);
    world.days_skipped = 2;
    assert_eq!(days_running(&mut world), 2);
    solve_todays(&mut world);
    assert_eq!(days_running(&mut world), 3);
}

#[test]
fn earlier_puzzles_are_a_step_away_and_a_bad_number_is_a_broken_link() {
    let mut world = World::new(3);
    let ada = world.open(0, "");
    let today = world.moment().todays_puzzle();
    for control in ["puzzle", "later", "earlier"] {
        world.press(ada, control);
    }
    assert_eq!(world.tabs[ada].entry().fragment, format!("puzzle={}", today - 1));
    for (link, layout) in
        [("0", Layout::DeadEnd), ("x", Layout::DeadEnd), ("4294967295", Layout::Puzzle)]
    {
        let tab = world.open(0, &format!("puzzle={link}"));
        assert_eq!(world.screen(tab), layout, "{link}");
    }
}

#[test]
fn damaged_progress_starts_the_puzzle_afresh() {
    for moves in ["zz", "1", "5555555555"] {
        let mut world = World::new(4);
        let damaged = format!(r#"{{"number":1,"moves":"{moves}","wrong_moves":4294967295}}"#);
        world.storage.entry(0).or_default().insert("puzzle:1".into(), damaged);
        let ada = world.open(0, "puzzle=1");
        solve(&mut world, ada, 3);
    }
}

#[test]
fn a_refutation_comes_after_the_wrong_move_says_what_it_did_and_can_be_stepped_through() {
    let mut world = World::new(6);
    let ada = world.open(0, "puzzle=1");
    let start = world.position(ada);
    let wrong = play_a_wrong_move(&mut world, ada, 3);
    world.wait(500);
    assert_eq!(world.position(ada).turn(), start.turn() + 1);
    world.wait(500);
    let refuted = world.position(ada);
    let (mark, reply) = refuted.last_move().unwrap();
    world.sees(ada, &format!("{mark} played {reply}."));
    assert_eq!(world.advised(ada, Advice::Mistake), Some(wrong));

    world.press(ada, "step-back");
    world.sees(ada, &format!("played {wrong}."));
    (0..3).for_each(|_| world.press(ada, "step-back"));
    world.click(ada, wrong);
    assert_eq!(world.position(ada), start);
    (0..3).for_each(|_| world.press(ada, "step-on"));
    assert_eq!(world.position(ada), refuted);
}

#[test]
fn a_reload_at_any_moment_counts_a_wrong_move_once() {
    let mut world = World::new(7);
    let ada = world.open(0, "puzzle=1");
    play_a_wrong_move(&mut world, ada, 3);
    for _ in 0..2 {
        reload(&mut world, ada);
        world.wait(1_000);
        world.sees(ada, "Not quite");
    }
    world.press(ada, "try-again");
    reload(&mut world, ada);
    solve(&mut world, ada, 3);
    world.sees(ada, "It took 2 tries");
}

#[test]
fn a_solution_that_was_shown_is_played_out_and_never_counts() {
    let mut world = World::new(8);
    let ada = world.open(0, "puzzle");
    let length = engine::puzzle::length(world.moment().todays_puzzle());
    let start = world.position(ada);
    world.press(ada, "show-solution");
    world.wait(20_000);
    let end = world.position(ada);
    assert_eq!(end.outcome().unwrap().winner(), start.to_move());
    assert_eq!(end.turn(), start.turn() + usize::from(length) * 2 - 1);

    world.press(ada, "try-again");
    reload(&mut world, ada);
    world.sees(ada, "counts as not solved");
    for left in (1..=length).rev() {
        world.click(ada, winning_moves(&world, ada, left)[0]);
        world.wait(1_000);
    }
    world.sees(ada, "counts as not solved");
    assert_eq!(days_running(&mut world), 0);
}

#[test]
fn another_puzzle_is_untried_and_earlier_and_follows_how_the_last_one_went() {
    let mut world = World::new(9);
    let ada = world.open(0, "puzzle=5");
    let mut numbers = vec![5];
    for length in [2, 3, 4, 5] {
        solve(&mut world, ada, length);
        numbers.push(another(&mut world, ada));
    }
    play_a_wrong_move(&mut world, ada, 5);
    world.wait(1_000);
    numbers.push(another(&mut world, ada));
    world.press(ada, "show-solution");
    (0..3).for_each(|_| numbers.push(another(&mut world, ada)));
    let lengths = Vec::from_iter(numbers.iter().copied().map(engine::puzzle::length));
    assert_eq!(lengths, [2, 3, 4, 5, 5, 4, 3, 3, 3]);
    numbers.sort_unstable();
    numbers.dedup();
    assert!(numbers.len() == 9 && numbers[8] < world.moment().todays_puzzle(), "{numbers:?}");
}

#[test]
fn an_old_result_keeps_the_run_that_it_had() {
    let mut world = World::new(10);
    let first = world.moment().todays_puzzle();
    for day in [0, 1, 2, 5] {
        world.days_skipped = day;
        solve_todays(&mut world);
    }
    let ada = world.open(0, &format!("puzzle={}", first + 1));
    world.sees(ada, "2 days running");
    world.press(ada, "show-solution");
    world.wait(20_000);
    world.sees(ada, "2 days running");
    assert!(!world.tabs[ada].app.frame().front.is_solved);
}
