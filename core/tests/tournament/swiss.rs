//! Swiss tournaments of every size, with random results, latecomers and absences.

use std::collections::BTreeSet;

use fastrand::Rng;
use tictactoe_core::protocol::After;
use tictactoe_core::tournament::{Due, EntrantId, Heat};
use tictactoe_core::{Mark, Outcome};

use crate::event::{Event, any_result, decided};

/// Plays a Swiss, showing `check` each heat before it begins. With `is_unruly`, people come and go.
fn play(
    seed: u64,
    entrants: u32,
    games: u32,
    is_unruly: bool,
    mut check: impl FnMut(&Event, &Heat),
) -> Event {
    let mut random = Rng::with_seed(seed);
    let mut event = Event::start(entrants, Some(games));
    while !event.is_over() {
        let due = event.look();
        if let Due::Heat(heat) = &due {
            check(&event, heat);
            if is_unruly {
                event.absent = (3..=entrants).filter(|_| random.u8(..5) == 0).collect();
                (0..random.u8(..4) / 3).for_each(|_| event.enter());
            }
        }
        event.carry_out(due, |_| (any_result(&mut random), random.u64(250..2_000)));
    }
    event
}

fn players(heat: &Heat) -> Vec<EntrantId> {
    heat.pairs.iter().flat_map(|pair| [pair.x, pair.o]).chain(heat.bye).collect()
}

/// Whether these can all be paired with no repeat, found by trying every way.
fn can_avoid_repeats(event: &Event, ids: &[EntrantId]) -> bool {
    let Some((&first, rest)) = ids.split_first() else { return true };
    rest.iter().filter(|&&other| event.meetings(first, other) == 0).any(|other| {
        can_avoid_repeats(event, &Vec::from_iter(rest.iter().copied().filter(|it| it != other)))
    })
}

#[test]
fn everybody_plays_the_same_number_of_games_and_the_bye_goes_round() {
    for (entrants, games) in
        (2..=33).flat_map(|entrants| [1, 3, 6, 11].map(|games| (entrants, games)))
    {
        let rows = play(entrants.into(), entrants, games, false, |_, _| {}).rows();
        assert!(rows.iter().all(|row| row.games() == games && row.missed == 0));
        assert_eq!(rows.iter().map(|row| row.byes).sum::<u32>(), games * (entrants % 2));
        assert!(rows.iter().all(|row| row.byes <= games.div_ceil(entrants)), "{entrants} {games}");
    }
}

#[test]
fn a_heat_has_everybody_who_is_there_and_a_repeat_only_if_it_must() {
    let mut forced = 0;
    for seed in 0..400 {
        let entrants = 3 + seed as u32 % 10;
        play(seed, entrants, entrants + 1, seed % 3 == 0, |event, heat| {
            let ids = players(heat);
            let present = event.tournament.ranked().iter().filter(|id| !event.absent.contains(id));
            assert_eq!(BTreeSet::from_iter(&ids), present.collect());
            assert_eq!(BTreeSet::from_iter(&ids).len(), ids.len());
            let fewest_byes = ids.iter().map(|&id| event.row(id).byes).min().unwrap();
            assert!(heat.bye.is_none_or(|id| event.row(id).byes == fewest_byes));
            if heat.pairs.iter().any(|pair| event.meetings(pair.x, pair.o) > 0) {
                forced += 1;
                let without =
                    |bye| Vec::from_iter(ids.iter().copied().filter(|&id| Some(id) != bye));
                let byes = ids.iter().filter(|&&id| event.row(id).byes == fewest_byes);
                let mut ways = byes.map(|&id| without(heat.bye.and(Some(id))));
                assert!(!ways.any(|ids| can_avoid_repeats(event, &ids)), "seed {seed}");
            }
        });
    }
    assert!(forced > 400, "only {forced} heats had a repeat");
}

#[test]
fn a_small_group_meets_nobody_twice_while_there_is_anybody_else() {
    for (seed, entrants) in (0..300).zip([3, 4, 5, 6, 7, 8].into_iter().cycle()) {
        let event = play(seed, entrants, entrants - 1 + entrants % 2, false, |_, _| {});
        assert!(
            event.games.iter().all(|it| event.meetings(it.pair.x, it.pair.o) == 1),
            "seed {seed}"
        );
    }
}

#[test]
fn a_class_is_paired_by_points_with_even_openings() {
    let mut gaps = Vec::new();
    let mut uneven = 0;
    for seed in 0..100 {
        let event = play(seed, 28, 6, false, |event, heat| {
            gaps.extend(
                heat.pairs.iter().map(|it| event.row(it.x).points.abs_diff(event.row(it.o).points)),
            );
            assert!((1..=28).all(|id| event.openings(id).abs() <= 2));
        });
        assert!((1..=28).all(|id| event.openings(id).abs() <= 2));
        uneven += (1..=28).filter(|&id| event.openings(id) != 0).count();
    }
    let level = gaps.iter().filter(|&&gap| gap == 0).count();
    assert!(level * 10 > gaps.len() * 7 && gaps.iter().sum::<u32>() * 3 < gaps.len() as u32);
    assert!(uneven < 2_800 / 4, "{uneven} of 2,800 did not open three of six");
}

#[test]
fn the_standings_are_the_games_and_byes_with_ties_broken_by_the_opponents_points() {
    for seed in 0..100 {
        let event = play(seed, 4 + seed as u32 % 20, 6, true, |_, _| {});
        let games = |id| event.games.iter().filter(move |it| it.pair[it.seat_of(id)] == id);
        let points = |id| {
            let scored = games(id).map(|it| match it.progress.outcome().unwrap().winner() {
                Some(winner) => 2 * u32::from(winner == it.seat_of(id)),
                None => 1,
            });
            scored.sum::<u32>() + event.heats.iter().filter(|it| it.bye == Some(id)).count() as u32
        };
        let merit = |id| {
            (
                points(id),
                games(id).map(|it| points(it.pair[it.seat_of(id).opponent()])).sum::<u32>(),
            )
        };
        for row in event.rows() {
            assert_eq!((row.points, row.opponents_points.unwrap()), merit(row.id));
            assert_eq!(row.games() + row.missed, 6);
            let ahead = event.tournament.ranked().iter().filter(|&&id| merit(id) > merit(row.id));
            assert_eq!(row.rank as usize, 1 + ahead.count());
        }
    }
}

#[test]
fn a_latecomer_scores_nothing_for_what_they_missed_and_gets_no_bye() {
    let mut event = Event::start(6, Some(3));
    let x_wins = |_| (decided(Outcome::Win(Mark::X)), 1_000);
    event.step(x_wins);
    event.enter();
    assert_eq!(event.row(7).after, Some(After::Missing));
    event.finish(x_wins);
    let row = event.row(7);
    assert_eq!((row.missed, row.byes, row.games()), (1, 0, 2));
}

#[test]
fn somebody_who_has_gone_holds_up_one_heat_for_fifteen_seconds() {
    let mut event = Event::start(4, Some(3));
    let mut starts = Vec::new();
    while !event.is_over() {
        let due = event.look();
        if matches!(due, Due::Heat(_)) {
            starts.push(event.now);
            event.absent.insert(4);
        }
        event.carry_out(due, |_| (decided(Outcome::Tie), 10_000));
    }
    assert_eq!([starts[1] - starts[0], starts[2] - starts[1]], [25_250, 10_250]);
    assert_eq!((event.row(4).points, event.row(4).missed), (1, 2));
}

#[test]
fn a_thousand_entrants_never_meet_twice() {
    let event = play(1, 1_000, 12, false, |_, heat| assert_eq!(heat.pairs.len(), 500));
    let pairs = event.games.iter().map(|it| (it.pair.x.min(it.pair.o), it.pair.x.max(it.pair.o)));
    assert_eq!(BTreeSet::from_iter(pairs).len(), 6_000);
}

#[test]
fn the_bye_goes_to_the_lowest_who_has_not_had_it() {
    let [a, b, c, d, e] = [1, 2, 3, 4, 5];
    let wins = [(b, a), (d, c), (e, a), (b, d)];
    let mut event = Event::start(5, Some(3));
    event.finish(|pair| {
        let winner = if wins.contains(&(pair.x, pair.o)) { Mark::X } else { Mark::O };
        (decided(Outcome::Win(winner)), 1_000)
    });
    assert!(wins.iter().all(|&(one, other)| event.meetings(one, other) == 1));
    assert_eq!(Vec::from_iter(event.heats.iter().map(|heat| heat.bye)), [e, c, a].map(Some));
}

#[test]
fn two_who_meet_again_change_sides() {
    let mut event = Event::start(2, Some(6));
    event
        .finish(|pair| (decided(Outcome::Win(if pair.x == 1 { Mark::X } else { Mark::O })), 1_000));
    assert_eq!(Vec::from_iter(event.games.iter().map(|game| game.pair.x)), [1, 2, 1, 2, 1, 2]);
}
