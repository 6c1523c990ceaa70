//! Whole tournaments, with latecomers, breaks, removals and early finishes.

use std::collections::HashMap;

use fastrand::Rng;
use tictactoe_core::connection::{Connection, Effect};
use tictactoe_core::protocol::{EntrantStatus, Opening, Order, Reply, Stage, Standing, Tournament};
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::{Mark, Outcome};

use crate::network::{FAULTS_END, Faults, Network};

const SCHEDULES: u64 = 45;
const HOST: usize = 0;

/// Wins, ties and losses by name.
type Results = HashMap<String, [u32; 3]>;

fn token(client: usize) -> String {
    format!("{client:022}")
}

fn host(client: &mut Connection, random: &mut Rng) -> Option<Vec<Effect>> {
    let order = match client.tournament()?.phase {
        Stage::Lobby => Order::Start,
        Stage::Running if random.u8(..150) == 0 => Order::Remove { id: random.u32(1..10) },
        Stage::Running if random.u16(..600) == 0 => Order::Finish,
        Stage::Running | Stage::Finished => return None,
    };
    Some(client.order(order))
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

fn play(network: &mut Network, variant: Variant) -> Tournament {
    network.add_client(Opening::host(&token(HOST), variant, 8, 80));
    let entrants = network.random.usize(3..10);
    while stage(network) != Some(Stage::Finished) {
        network.wait(400 / entrants as u64);
        let (next, client) = (network.clients.len(), network.random.usize(..=entrants));
        let Some(room) = network.clients[HOST].tournament().map(|it| it.room.to_string()) else {
            continue;
        };
        if client < next {
            let act = if client == HOST { host } else { take_part };
            let effects = act(&mut network.clients[client], &mut network.random);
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
    network.clients[HOST].tournament().unwrap().clone()
}

/// Adds up the stored result of every game that anybody was told of.
fn results_of_games(network: &mut Network) -> Results {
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
                None => continue,
                Some(Outcome::Tie) => 1,
                Some(Outcome::Win(winner)) => 2 * usize::from(winner != mark),
            };
            results.entry(game.series.name(mark).unwrap().into()).or_default()[column] += 1;
        }
    }
    results
}

fn check(standing: &Standing, results: &Results) {
    let [wins, ties, losses] = results.get(&standing.name).copied().unwrap_or_default();
    let told = [standing.wins, standing.ties, standing.losses, standing.points];
    assert_eq!(told, [wins, ties, losses, 2 * wins + ties], "{}", standing.name);
}

#[test]
fn the_standings_always_equal_the_games_that_were_played() {
    let (mut faults, mut games, mut losses_on_time) = (Faults::default(), 0, 0);
    for seed in 0..SCHEDULES {
        let mut network = Network::new(seed, &mut faults);
        let last = play(&mut network, Variant::ALL[seed as usize % 3]);
        let results = results_of_games(&mut network);
        let resume = Opening::Resume { room: last.room.to_string(), token: token(HOST) };
        let Reply::Tournament(stored) = network.ask_after_restart(resume) else {
            panic!("it is gone")
        };
        assert_eq!(stored.standings.len(), last.standings.len());
        let yours = network.clients.iter().filter_map(|it| it.tournament()?.you.as_ref());
        let yours = yours.filter(|you| last.standings.iter().any(|row| row.id == you.id));
        let rows = last.standings.iter().chain(&stored.standings).chain(yours);
        rows.for_each(|row| check(row, &results));
        games += network.checker.rooms().len() as u64;
        losses_on_time += network.checker.losses_on_time;
    }
    faults.assert_each_over(SCHEDULES);
    assert!(games > 5 * SCHEDULES && losses_on_time > SCHEDULES, "{games} {losses_on_time}");
}
