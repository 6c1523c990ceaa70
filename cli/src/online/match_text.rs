//! The sentences for what happens in a match.

use tictactoe_core::protocol::{Reaction, State};
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::{Change, Clock, Ending, Played, Settings};
use tictactoe_core::{Mark, Outcome, Phase};

use tictactoe_core::series::minutes_and_seconds;

use super::phrases::{count, labelled, name, who};
use crate::console::Screen;

pub fn reaction(state: &State, mark: Mark, reaction: Reaction) -> String {
    format!("{} said: {} {}", who(state, mark), reaction.words(), reaction.emoji())
}

pub fn introduction(state: &State) -> String {
    let series = &state.series;
    let player = |mark| labelled(series.name(mark).unwrap_or_default(), series.is_bot(mark));
    match state.you {
        Some(you) => format!("You are {you}, against {}.", player(you.opponent())),
        None => format!("You are watching {} as X and {} as O.", player(Mark::X), player(Mark::O)),
    }
}

/// Explains the rules that differ from classic with no clock.
pub fn explain(screen: &mut Screen, settings: Settings) {
    match settings.variant {
        Variant::Vanishing => screen.say(
            "The game is vanishing: a fourth mark takes away the oldest, shown in lower case.",
        ),
        Variant::Ultimate => screen.say(
            "The game is ultimate: win three small boards in a line. \
             Each move's place in its board names the board of the next, shown by stars.",
        ),
        _ => {}
    }
    match settings.clock {
        Some(Clock::Move(seconds)) => {
            screen.say(format!("Each move has {}, or the game is lost.", count(seconds, "second")));
        }
        Some(Clock::Game(clock)) => screen.say(format!(
            "Each side has {} for the game, and gains {} with each move.",
            minutes_and_seconds(clock.seconds.saturating_mul(1_000)),
            count(clock.increment, "second")
        )),
        None => {}
    }
}

/// Both clocks, if they are for the whole game and that is under way.
pub fn clocks(state: &State) -> Option<String> {
    let ms_each = state.series.to_move().and(state.ms_each)?;
    let [x, o] = Mark::BOTH
        .map(|mark| format!("{} {}", name(state, mark), minutes_and_seconds(ms_each[mark])));
    Some(format!("Clocks: {x}, {o}."))
}

/// Says one change. `was_here` is whether the player saw the match before this state.
pub fn tell(screen: &mut Screen, state: &State, change: Change, was_here: bool) {
    let is_you = |mark| state.you == Some(mark);
    let is_over = state.series.phase() == Phase::Ended;
    match change {
        Change::Began(number) => {
            if number > 1 && was_here {
                screen.say(format!("{} said Play Again.", who(state, Mark::X)));
            }
            screen.say(format!("Game {number} has begun."));
            screen.show_game(&state.series.game().rewound(0));
        }
        Change::Moved { mark, point, position } => {
            screen.say(format!("{} played {point}.", who(state, mark)));
            screen.show_game(&position);
        }
        Change::Finished(played) => tell_result(screen, state, played),
        Change::RematchWished => {
            screen.say(format!("{} would like a rematch.", who(state, Mark::O)));
        }
        Change::Offered(mark, variant) => {
            let hint = if is_you(mark.opponent()) {
                " Type accept to play it. Or type decline."
            } else {
                ""
            };
            let who = who(state, mark);
            let game = variant.as_str();
            screen.say(format!("{who} offered a new match of {game}.{hint}"));
        }
        Change::OfferDropped(_, variant) => {
            screen.say(format!("The offer of {} is off.", variant.as_str()))
        }
        Change::Renamed(mark) if is_over || is_you(mark) => {}
        Change::Renamed(_) => screen.say(introduction(state)),
        Change::Ended(by) => tell_end(screen, state, by),
        Change::Left(mark) | Change::Returned(mark) if is_over || is_you(mark) => {}
        Change::Left(mark) => {
            screen.say(format!("{} is away. Wait, or type quit to stop.", name(state, mark)));
        }
        Change::Returned(mark) => screen.say(format!("{} is back.", name(state, mark))),
    }
}

/// A player's whole game in one line.
pub fn summary(state: &State, number: u32, played: Played) -> String {
    let you = state.you.unwrap_or(Mark::X);
    let result = match played.outcome() {
        Some(Outcome::Win(mark)) if mark == you => "won",
        Some(Outcome::Win(_)) => "lost",
        Some(Outcome::Tie) | None => "tied",
    };
    let how = match played.forfeit.map(|forfeit| forfeit.ending) {
        Some(Ending::Time) => " on time",
        Some(Ending::Resigned) => " by resignation",
        Some(Ending::Removed) => " by removal",
        _ => "",
    };
    let opponent = name(state, you.opponent());
    let moves = count(played.game.turn() as u32, "move");
    format!("Game {number}, as {you} against {opponent}: {result}{how} after {moves}.")
}

fn tell_result(screen: &mut Screen, state: &State, played: Played) {
    match played.forfeit.and_then(|forfeit| Some((forfeit.ending, who(state, forfeit.loser()?)))) {
        Some((Ending::Time, loser)) => screen.say(format!("{loser} ran out of time.")),
        Some((Ending::Resigned, loser)) => screen.say(format!("{loser} resigned.")),
        Some((Ending::Removed, loser)) => screen.say(format!("The host took {loser} out.")),
        _ => {}
    }
    match played.outcome() {
        Some(Outcome::Win(mark)) if state.you == Some(mark) => screen.say("You win!"),
        Some(Outcome::Win(mark)) => screen.say(format!("{} wins.", name(state, mark))),
        Some(Outcome::Tie) => screen.say("It is a tie."),
        None => {}
    }
}

fn tell_end(screen: &mut Screen, state: &State, by: Option<Mark>) {
    let series = &state.series;
    match (series.agreed(), by) {
        (Some(game), _) => screen.say(format!("A new match of {} is agreed.", game.as_str())),
        (None, Some(mark)) => {
            screen.say(format!("{} said Fun Times. The match is over.", who(state, mark)));
        }
        (None, None) if series.outcome().is_none() => screen.say("The game was called off."),
        (None, None) => {}
    }
    let wins = |mark| series.statistics(mark).wins;
    match series.leader() {
        _ if series.is_one_game() => {}
        Some(Outcome::Win(mark)) => {
            let winner = who(state, mark);
            let won = wins(mark);
            let lost = wins(mark.opponent());
            screen.say(format!("{winner} won the match, {won} to {lost}."));
        }
        Some(Outcome::Tie) => {
            screen.say(format!("The match ended level, {0} to {0}.", wins(Mark::X)))
        }
        None => {}
    }
    if let (Some(you), Some(_)) = (state.you, state.next) {
        screen.show_stats(series, you);
    }
}
