//! Arenas in which games take random times, and in which some are thrown.

use std::collections::BTreeSet;

use fastrand::Rng;
use tictactoe_core::protocol::EntrantStatus;
use tictactoe_core::series::Ending;
use tictactoe_core::tournament::{Due, EntrantId, Pair, Progress};
use tictactoe_core::{Mark, Outcome};

use crate::event::{Event, any_result, decided};

const SEEDS: u64 = 30;
/// A gain of one point stands out from chance only over this many arenas.
const SAMPLES: u64 = 200;

/// Plays arenas of 2 to 31, showing `check` each set of games before it begins. In every other
/// one, all games end together.
fn every_pairing(mut check: impl FnMut(&Event, &[Pair])) -> Vec<Event> {
    let play = |seed: u64| {
        let mut random = Rng::with_seed(seed);
        let mut event = Event::start(2 + seed as u32, None);
        while !event.is_over() {
            let due = event.look();
            if let Due::Games(pairs) = &due {
                check(&event, pairs);
            }
            event.carry_out(due, |_| {
                let length = if seed % 4 < 2 { 10_000 } else { random.u64(1_000..30_000) };
                (any_result(&mut random), length)
            });
        }
        event
    };
    (0..SEEDS).map(play).collect()
}

fn free(event: &Event) -> BTreeSet<EntrantId> {
    let is_free = |id: &EntrantId| event.row(*id).status == Some(EntrantStatus::Waiting);
    event.tournament.ranked().iter().copied().filter(is_free).collect()
}

fn is_rematch(event: &Event, one: EntrantId, other: EntrantId) -> bool {
    let was_against = |id, opponent| {
        event
            .tournament
            .latest_game(id)
            .is_some_and(|it| it.pair[it.seat_of(id).opponent()] == opponent)
    };
    was_against(one, other) || was_against(other, one)
}

#[test]
fn only_the_free_are_paired_each_once_and_whoever_has_opened_less_opens() {
    every_pairing(|event, pairs| {
        let mut free = if pairs.is_empty() { BTreeSet::new() } else { free(event) };
        for pair in pairs {
            assert!(free.remove(&pair.x) && free.remove(&pair.o));
            assert!(event.openings(pair.x) <= event.openings(pair.o));
            assert!(event.openings(pair.x) >= -3 && event.openings(pair.o) <= 3);
        }
    });
}

#[test]
fn the_first_to_choose_gets_whom_they_met_least_and_then_the_nearest_in_points() {
    let mut choices = 0;
    every_pairing(|event, pairs| {
        let Some(&Pair { x, o }) = pairs.first() else { return };
        let points = |id| event.row(id).points;
        let cost = |one, other| {
            (
                is_rematch(event, one, other),
                event.meetings(one, other),
                points(one).abs_diff(points(other)),
            )
        };
        // Two who have never met need not wait, so the chooser could have had any of these.
        let strangers = |one| {
            free(event).into_iter().filter(move |&it| it != one && event.meetings(one, it) == 0)
        };
        let chose_best = |one| strangers(one).all(|other| cost(x, o) <= cost(one, other));
        assert!(chose_best(x) || chose_best(o));
        choices += usize::from(strangers(x).count() > 1);
    });
    assert!(choices > 200, "there was a choice only {choices} times");
}

#[test]
fn two_who_have_never_met_are_never_both_left_waiting() {
    every_pairing(|event, pairs| {
        let mut left = if event.now < 590_000 && event.now % 2_000 == 250 {
            free(event)
        } else {
            BTreeSet::new()
        };
        left.retain(|&id| pairs.iter().all(|pair| pair.x != id && pair.o != id));
        assert!(
            left.iter().all(|&one| left.range(..one).all(|&other| event.meetings(one, other) > 0))
        );
    });
}

#[test]
fn everybody_gets_a_fair_share_of_games_and_is_ranked_by_points_then_wins_then_losses() {
    for event in every_pairing(|_, _| {}) {
        let rows = event.rows();
        let games = BTreeSet::from_iter(rows.iter().map(|it| it.games()));
        assert!(
            2 * games.first().unwrap() > *games.last().unwrap() && games.first() > Some(&15),
            "{games:?}"
        );
        let merits =
            Vec::from_iter(rows.iter().map(|it| (2 * it.wins + it.ties, it.wins, !it.losses)));
        for (row, merit) in rows.iter().zip(&merits) {
            assert_eq!(row.rank as usize, 1 + merits.iter().filter(|&other| other > merit).count());
        }
    }
}

/// Entrant 1's points less those that they get in the same arena when nobody throws a game.
fn gain_from_throwing(entrants: u32, thrown: impl Fn(Pair) -> Option<(Progress, u64)>) -> f64 {
    let points = |seed, throws: bool| {
        let mut random = Rng::with_seed(seed);
        let mut event = Event::start(entrants, None);
        event.finish(|pair| {
            let honest = (any_result(&mut random), random.u64(20_000..40_000));
            if throws { thrown(pair).unwrap_or(honest) } else { honest }
        });
        f64::from(event.row(1).points)
    };
    (0..SAMPLES).map(|seed| points(seed, true) - points(seed, false)).sum::<f64>() / SAMPLES as f64
}

fn resignation(loser: Mark) -> (Progress, u64) {
    (
        Progress::Decided {
            outcome: Outcome::Win(loser.opponent()),
            ending: Some(Ending::Resigned),
        },
        0,
    )
}

/// The seat of a friend of entrant 1's who is playing them.
fn friend(pair: Pair) -> Option<Mark> {
    Mark::BOTH.into_iter().find(|&it| pair[it.opponent()] == 1 && (2..=3).contains(&pair[it]))
}

#[test]
fn friends_who_resign_give_no_more_than_two_weak_opponents_would() {
    for entrants in [8, 16, 28] {
        let losing_in = |length| {
            let loss = |loser: Mark| (decided(Outcome::Win(loser.opponent())), length);
            gain_from_throwing(entrants, |pair| friend(pair).map(loss))
        };
        let weak = losing_in(30_000);
        let at_once = losing_in(0);
        let resigning = gain_from_throwing(entrants, |pair| friend(pair).map(resignation));
        println!(
            "of {entrants}: {weak:.1} if weak, {resigning:.1} by resigning, {at_once:.1} by losing at once"
        );
        assert!(resigning < weak + 1.0 && at_once < weak + 8.0);
    }
}

#[test]
fn resigning_at_once_buys_no_more_games() {
    for entrants in [8, 28] {
        // The even entrants always beat entrant 1, who does as well as anybody against the rest.
        let hopeless = |pair: Pair| {
            Mark::BOTH
                .into_iter()
                .find(|&it| pair[it] == 1 && pair[it.opponent()].is_multiple_of(2))
        };
        let resigning = gain_from_throwing(entrants, |pair| hopeless(pair).map(resignation));
        let playing_on = gain_from_throwing(entrants, |pair| {
            hopeless(pair).map(|it| (decided(Outcome::Win(it.opponent())), 30_000))
        });
        println!("of {entrants}: {resigning:.1} by resigning, {playing_on:.1} by playing on");
        assert!(resigning < playing_on + 1.0);
    }
}
