//! The daily puzzle, and the days running.

use engine::ultimate::{Position, forced};
use tictactoe_core::rules::{Point, Rules};

use super::browser::english;
use super::world::World;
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
        world.wait(500);
    }
    world.sees(tab, "Solved");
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
    world.click(ada, start.legal().find(|it| !right.contains(it)).unwrap());
    world.wait(500);
    world.sees(ada, "Not quite");
    assert_eq!(world.position(ada).turn(), start.turn() + 2);
    world.press(ada, "try-again");
    assert_eq!(world.position(ada), start);

    world.click(ada, right[0]);
    world.wait(500);
    world.reload(ada);
    world.settle();
    solve(&mut world, ada, 2);
    world.reload(ada);
    world.settle();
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
fn a_puzzle_may_be_finished_after_midnight_and_one_solved_early_waits_for_its_day() {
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
