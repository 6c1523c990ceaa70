//! Two impatient people play matches of each game, with and without a clock.

use fastrand::Rng;
use tictactoe_core::connection::Connection;
use tictactoe_core::protocol::{Opening, Reply, State};
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::{Action, Clock, Settings};
use tictactoe_core::{Mark, Outcome, Phase, RoomCode};

use crate::network::{Faults, Network};

const SCHEDULES: u64 = 300;
const MOST_GAMES: u32 = 3;

/// The actions that a player's client agreed to send.
type Submitted = Vec<(RoomCode, Action)>;

/// Chooses what a player presses, whether or not it is their turn.
fn choose(state: &State, is_first_match: bool, random: &mut Rng) -> Option<Action> {
    let series = &state.series;
    let game = state.series.game_number();
    let offered = series.snapshot().offers[state.you?.opponent()];
    Some(match series.phase() {
        Phase::Waiting | Phase::Ended => return None,
        _ if random.u16(..2_000) == 0 => Action::FunTimes,
        Phase::Playing if random.u16(..300) == 0 => Action::Resign { game },
        Phase::Playing => series.move_to(random.choice(Vec::from_iter(series.game().legal()))?),
        Phase::Finished if is_first_match && (offered.is_some() || random.u8(..4) == 0) => {
            Action::Offer { game, variant: offered.or(random.choice(Variant::ALL).copied())? }
        }
        Phase::Finished if game >= MOST_GAMES || random.u8(..4) == 0 => Action::FunTimes,
        Phase::Finished => Action::PlayAgain { game },
    })
}

fn seat_both(network: &mut Network, settings: Settings) -> RoomCode {
    network.add_client(Opening::create("Ada", &"a".repeat(22), settings));
    while network.clients[0].state().is_none() {
        network.wait(400);
    }
    let code = network.clients[0].state().unwrap().room;
    network.add_client(Opening::join(code, "Bo", &"b".repeat(22)));
    code
}

fn play(network: &mut Network, first: RoomCode) -> [Submitted; 2] {
    // An offer that arrives late can start a new match after both have seen the first one end.
    let has_ended = |network: &Network, client: &Connection| {
        let last_room = network.checker.next_room().unwrap_or(first);
        let is_last =
            |state: &State| state.series.phase() == Phase::Ended && state.room == last_room;
        client.pending().is_none() && client.state().is_some_and(is_last)
    };
    let mut submitted = [Submitted::new(), Submitted::new()];
    while !network.clients.iter().all(|client| has_ended(network, client)) {
        network.wait(300);
        let player = network.random.usize(..2);
        let Some(state) = network.clients[player].state() else { continue };
        let room = state.room;
        let Some(action) = choose(state, room == first, &mut network.random) else { continue };
        if let Ok(effects) = network.clients[player].submit(action) {
            submitted[player].push((room, action));
            network.carry_out(player, effects);
        }
    }
    submitted
}

/// Checks that the score is the sum of the games, and that each move was sent by its player.
fn check_room(network: &mut Network, room: RoomCode, submitted: &[Submitted; 2]) -> Box<State> {
    let Reply::State(stored) = network.ask_after_restart(Opening::Watch { room: room.to_string() })
    else {
        panic!("room {room} is gone")
    };
    let games = network.checker.games(room);
    let facts = stored.series.snapshot();
    let count = |outcome| games.iter().filter(|it| it.outcome() == Some(outcome)).count() as u32;
    let counted = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Tie].map(count);
    assert_eq!([facts.wins.x, facts.wins.o, facts.ties], counted);
    for (played, game) in games.iter().zip(1..) {
        for (point, turn) in played.game.moves().zip(0..) {
            let action =
                Action::Move { game, turn, row: point.row().into(), col: point.col().into() };
            let player = usize::from(played.game.mover(turn as usize) == Mark::O);
            assert!(submitted[player].contains(&(room, action)));
        }
    }
    stored
}

#[test]
fn every_schedule_ends_in_agreement() {
    let mut faults = Faults::default();
    let mut losses_on_time = 0;
    let mut second_matches = 0;
    for seed in 0..SCHEDULES {
        let mut network = Network::new(seed, &mut faults);
        let variant = Variant::ALL[seed as usize % 3];
        let alternate = network.random.bool();
        let clock = (seed % 2 == 0).then_some(Clock::Move(6));
        let first = seat_both(
            &mut network,
            Settings::usual(variant).alternating(alternate).with_clock(clock),
        );
        let submitted = play(&mut network, first);
        let mut last = check_room(&mut network, first, &submitted);
        if let Some(next) = last.next {
            last = check_room(&mut network, next, &submitted);
            second_matches += 1;
        }
        for state in network.clients.iter().map(|client| client.state().unwrap()) {
            assert_eq!((state.room, state.series.game()), (last.room, last.series.game()));
        }
        losses_on_time += network.checker.losses_on_time;
    }
    faults.assert_each_over(SCHEDULES / 2);
    assert!(losses_on_time > SCHEDULES / 10, "{losses_on_time}");
    assert!(second_matches > SCHEDULES / 10, "{second_matches}");
}
