//! Whole tournaments, in both formats, with latecomers, breaks, pauses, removals and early finishes.

use std::collections::HashMap;

use fastrand::Rng;
use tictactoe_core::connection::{Connection, Effect, Status};
use tictactoe_core::protocol::{
    EntrantStatus, Format, Opening, Order, Reply, Stage, Standing, Tournament,
};
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::Clock;
use tictactoe_core::{Mark, Outcome};

use crate::network::{FAULTS_END, Faults, Network};

const SCHEDULES: u64 = 45;
const HOST: usize = 0;

/// Wins, ties and losses by name.
type Results = HashMap<String, [u32; 3]>;

fn token(client: usize) -> String {
    format!("{client:022}")
}

fn hosts_order(client: &Connection, random: &mut Rng) -> Option<Order> {
    let tournament = client.tournament()?;
    let id = random.u32(1..10);
    Some(match tournament.phase {
        Stage::Lobby => Order::Start,
        Stage::Running if tournament.paused && random.u8(..10) == 0 => {
            Order::Pause { paused: false }
        }
        Stage::Running if random.u8(..250) == 0 => Order::Pause { paused: true },
        Stage::Running if random.u8(..150) == 0 => Order::Remove { id },
        Stage::Running if random.u8(..50) == 0 => Order::Readmit { id },
        Stage::Running if random.u16(..600) == 0 => Order::Finish,
        Stage::Running | Stage::Finished => return None,
    })
}

fn take_part(client: &mut Connection, random: &mut Rng) -> Option<Vec<Effect>> {
    if client.tournament()?.you.as_ref()?.status == Some(EntrantStatus::Resting) {
        return Some(client.order(Order::Ready));
    }
    if random.u8(..200) == 0 {
        return Some(client.order(Order::Rest));
    }
    let series = &client.state()?.series;
    let action = series.move_to(random.choice(Vec::from_iter(series.game().legal()))?);
    client.submit(action).ok()
}

fn stage(network: &Network) -> Option<Stage> {
    network.clients[HOST].tournament().map(|tournament| tournament.phase)
}

/// Returns the host's last message, and whether the host asked to finish early.
fn play(network: &mut Network, opening: Opening) -> (Tournament, bool) {
    network.add_client(opening);
    let mut is_cut_short = false;
    let entrants = network.random.usize(3..10);
    while stage(network) != Some(Stage::Finished) {
        network.wait(400 / entrants as u64);
        let next = network.clients.len();
        let client = network.random.usize(..=entrants);
        let Some(room) = network.clients[HOST].tournament().map(|it| it.room.to_string()) else {
            continue;
        };
        if client == HOST {
            let order = hosts_order(&network.clients[HOST], &mut network.random);
            is_cut_short |= matches!(order, Some(Order::Finish));
            let effects = order.map(|order| network.clients[HOST].order(order));
            network.carry_out(HOST, effects.unwrap_or_default());
        } else if client < next {
            let effects = take_part(&mut network.clients[client], &mut network.random);
            network.carry_out(client, effects.unwrap_or_default());
        } else if network.random.u8(..10) == 0 {
            let name = format!("P{next}");
            network.add_client(Opening::join(room.parse().unwrap(), &name, &token(next)));
        }
    }
    let settled = network.now.max(FAULTS_END) + 30_000;
    while network.now < settled {
        network.wait(5_000);
    }
    (network.clients[HOST].tournament().unwrap().clone(), is_cut_short)
}

/// Adds up the stored result of every game that anybody was told of.
fn results_of_games(network: &mut Network, format: Format) -> Results {
    let mut results = Results::new();
    for room in network.checker.rooms() {
        let Reply::State(game) =
            network.ask_after_restart(Opening::Watch { room: room.to_string() })
        else {
            panic!("game {room} is gone")
        };
        assert_eq!(game.series.to_move(), None, "a game outlived its tournament");
        for mark in Mark::BOTH {
            let column = match game.series.outcome() {
                None if !format.is_swiss() => continue,
                None | Some(Outcome::Tie) => 1,
                Some(Outcome::Win(winner)) => 2 * usize::from(winner != mark),
            };
            results.entry(game.series.name(mark).unwrap().into()).or_default()[column] += 1;
        }
    }
    results
}

fn check(standing: &Standing, results: &Results) {
    let [wins, ties, losses] = results.get(&standing.name).copied().unwrap_or_default();
    let ties = ties + standing.byes;
    let told = [standing.wins, standing.ties, standing.losses, standing.points];
    assert_eq!(told, [wins, ties, losses, 2 * wins + ties], "{}", standing.name);
}

/// Plays each schedule, checks the standings against the games, and returns how each ended.
fn play_and_check(format: Format) -> Vec<(Tournament, bool)> {
    let mut all = Vec::new();
    let mut faults = Faults::default();
    let mut games = 0;
    let mut losses_on_time = 0;
    for seed in 0..SCHEDULES {
        let mut network = Network::new(seed, &mut faults);
        let host =
            Opening::host(&token(HOST), Variant::ALL[seed as usize % 3], Clock::Move(8), format);
        let (last, is_cut_short) = play(&mut network, host);
        let results = results_of_games(&mut network, format);
        let resume = Opening::Resume { room: last.room.to_string(), token: token(HOST) };
        let Reply::Tournament(stored) = network.ask_after_restart(resume) else {
            panic!("it is gone")
        };
        assert_eq!(stored.standings.len(), last.standings.len());
        // One who was refused while removed has stopped, and has not heard of their return.
        let following = network.clients.iter().filter(|it| it.status() != Status::Stopped);
        let yours = following.filter_map(|it| it.tournament()?.you.as_ref());
        let yours = yours.filter(|you| last.standings.iter().any(|row| row.id == you.id));
        let rows = last.standings.iter().chain(&stored.standings).chain(yours);
        rows.for_each(|row| check(row, &results));
        games += network.checker.rooms().len() as u64;
        losses_on_time += network.checker.losses_on_time;
        all.push((*stored, is_cut_short));
    }
    faults.assert_each_over(SCHEDULES);
    assert!(games > 5 * SCHEDULES && losses_on_time > SCHEDULES / 2, "{games} {losses_on_time}");
    all
}

#[test]
fn an_arenas_standings_always_equal_the_games_that_were_played() {
    let all = play_and_check(Format::Arena { seconds: 80 });
    let mut rows = all.iter().flat_map(|(tournament, _)| &tournament.standings);
    assert!(rows.all(|row| row.byes == 0 && row.missed == 0));
}

#[test]
fn a_swiss_does_the_same_and_gives_everybody_one_game_in_each_heat() {
    let all = play_and_check(Format::Swiss { games_each: 7 });
    for (tournament, is_cut_short) in &all {
        let begun = tournament.games_begun.unwrap();
        // The last game of some was called off by an early finish.
        let is_accounted_for =
            |row: &Standing| matches!(begun.checked_sub(row.games() + row.missed), Some(0 | 1));
        assert!(begun <= 7 && tournament.standings.iter().all(is_accounted_for), "{tournament:?}");
        assert!(begun == 7 || *is_cut_short, "{tournament:?}");
    }
    let whole = all.iter().filter(|(_, is_cut_short)| !is_cut_short).count();
    assert!(whole >= 10 && all.len() - whole >= 10, "{whole} were played to their end");
    let rows = all.iter().flat_map(|(tournament, _)| &tournament.standings);
    assert!(rows.filter(|row| row.byes > 0).count() > all.len());
}
