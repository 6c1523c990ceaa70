//! Pairing, over seeded tournaments in which games and rests take random times.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use tictactoe_core::tournament::{Candidate, EntrantId, Pair, Results, pair};
use tictactoe_core::{Mark, Outcome};

const SEEDS: u64 = 60;
const BEAT: u64 = 250;
const LENGTH: u64 = 600_000;

/// One call of `pair`.
struct Beat<'a> {
    ledger: &'a Results,
    free: &'a [Candidate],
    pairs: &'a [Pair],
}

fn outcome(random: &mut Rng) -> Outcome {
    random.choice([Outcome::Tie, Outcome::Win(Mark::X), Outcome::Win(Mark::O)]).unwrap()
}

/// Plays a tournament, showing `check` each beat. With `lockstep`, all games end together.
fn play(seed: u64, entrants: u32, lockstep: bool, mut check: impl FnMut(Beat)) -> Results {
    let (mut random, mut ledger) = (Rng::with_seed(seed), Results::default());
    let mut free_from: BTreeMap<EntrantId, u64> = (1..=entrants).map(|id| (id, 0)).collect();
    for now in (0..LENGTH).step_by(BEAT as usize) {
        let waiting = |(&id, &from)| Some(Candidate { id, waited: now.checked_sub(from)? });
        let free: Vec<Candidate> = free_from.iter().filter_map(waiting).collect();
        let pairs: Vec<Pair> = pair(&ledger, free.clone()).collect();
        check(Beat { ledger: &ledger, free: &free, pairs: &pairs });
        for pair in pairs {
            ledger.begin(pair);
            ledger.count(pair, outcome(&mut random));
            let end = now + if lockstep { 10_000 } else { random.u64(1_000..30_000) };
            for id in [pair.x, pair.o] {
                free_from.insert(id, end + if lockstep { 0 } else { random.u64(..4_000) });
            }
        }
    }
    ledger
}

fn every_beat(mut check: impl FnMut(Beat)) {
    for seed in 0..SEEDS {
        play(seed, 2 + seed as u32 % 29, seed % 2 == 0, &mut check);
    }
}

#[test]
fn only_the_free_are_paired_and_each_once() {
    every_beat(|beat| {
        let mut free: BTreeSet<EntrantId> = beat.free.iter().map(|it| it.id).collect();
        assert!(beat.pairs.iter().all(|pair| free.remove(&pair.x) && free.remove(&pair.o)));
    });
}

#[test]
fn the_longest_waiter_gets_whom_they_met_least_and_then_the_nearest_in_points() {
    let mut choices = 0;
    every_beat(|Beat { ledger, free, pairs }| {
        let Some(first) = free.iter().rev().max_by_key(|it| it.waited) else { return };
        let fresh = |id: &EntrantId| *id != first.id && !ledger.is_rematch(first.id, *id);
        let points = |id| ledger.score(id).points();
        let cost = |id| (ledger.meetings(first.id, id), points(id).abs_diff(points(first.id)));
        let costs: BTreeSet<_> = free.iter().map(|it| it.id).filter(fresh).map(cost).collect();
        if let Some(&best) = costs.first() {
            let opponent = if pairs[0].x == first.id { pairs[0].o } else { pairs[0].x };
            assert!(fresh(&opponent) && cost(opponent) == best);
            choices += usize::from(costs.len() > 1);
        }
    });
    assert!(choices > 1_000, "there was a choice only {choices} times");
}

#[test]
fn a_rematch_waits_but_two_who_are_free_play_within_ten_seconds() {
    let mut rematches = 0;
    every_beat(|Beat { ledger, free, pairs }| {
        let is_paired = |id| pairs.iter().any(|pair| pair.x == id || pair.o == id);
        let kept_waiting = free.iter().filter(|it| !is_paired(it.id) && it.waited > 9_000);
        assert!(kept_waiting.count() < 2);
        for pair in pairs.iter().filter(|pair| ledger.is_rematch(pair.x, pair.o)) {
            let mut both = free.iter().filter(|it| it.id == pair.x || it.id == pair.o);
            assert!(both.all(|it| it.waited >= 8_000));
            rematches += 1;
        }
    });
    assert!(rematches > 0);
}

#[test]
fn with_an_odd_number_nobody_keeps_being_left_over() {
    for seed in 0..SEEDS {
        let entrants = 3 + 2 * (seed as u32 % 8);
        let mut last_left_over = Vec::new();
        play(seed, entrants, true, |Beat { free, pairs, .. }| {
            if free.len() == entrants as usize {
                let is_paired = |id| pairs.iter().any(|pair| pair.x == id || pair.o == id);
                assert!(last_left_over.iter().all(|&id| is_paired(id)), "seed {seed}");
                last_left_over = (1..=entrants).filter(|&id| !is_paired(id)).collect();
            }
        });
    }
}

#[test]
fn openings_stay_even() {
    every_beat(|Beat { ledger, free, pairs }| {
        assert!(pairs.iter().all(|pair| ledger.openings(pair.x) <= ledger.openings(pair.o)));
        assert!(free.iter().all(|it| ledger.openings(it.id).abs() <= 3));
    });
}

#[test]
fn the_ranking_follows_points_then_wins_then_losses() {
    for seed in 0..SEEDS {
        let ledger = play(seed, 12, false, |_| {});
        let merit = |id| {
            let score = ledger.score(id);
            (2 * score.wins + score.ties, score.wins, u32::MAX - score.losses)
        };
        let ranking = ledger.ranking(1..=12);
        assert!(ranking.len() == 12 && ranking.is_sorted());
        for (rank, id) in ranking {
            assert_eq!(rank as usize, 1 + (1..=12).filter(|&it| merit(it) > merit(id)).count());
        }
    }
}
