//! "Your games": the unfinished matches that Home lists.

use std::cmp::Reverse;

use tictactoe_core::Mark;
use tictactoe_core::rules::AnyGame;

use crate::model::event::Input;
use crate::model::game::names;
use crate::model::game::row::{Badge, Row, dot_separated, opponents};
use crate::model::navigation::Route;
use crate::model::network::Background;
use crate::model::order::sorted_by_key;
use crate::model::storage::{Holder, SavedMatch, Seat, Storage};
use crate::text::{self, Text};

/// The matches that can be returned to: first those that wait for the player, and then the latest.
pub fn rows(storage: &Storage, background: &Background) -> Vec<Row> {
    let leaving = background.leaving_tokens();
    let seats = storage.seats.unfinished().filter(|seat| !leaving.contains(&seat.token));
    let online = seats.map(|seat| (seat_row(seat), seat.turn_began.unwrap_or(seat.seen)));
    let local = storage.local_matches.unfinished().map(|saved| (local_row(saved), saved.seen));
    let rows = sorted_by_key(online.chain(local), |(row, date)| {
        let is_waiting = matches!(row.badge, Some((Badge::YourTurn, _)));
        let is_computer_waiting = is_waiting && matches!(row.route, Route::Local(..));
        (!is_waiting, is_computer_waiting, Reverse(*date))
    });
    let mut listed: Vec<Row> = Vec::new();
    for (row, _) in rows {
        // Entrants who share this browser share a row, which leads to the one whose name it has.
        if listed.iter().all(|other| other.input != row.input) {
            listed.push(row);
        }
    }
    listed
}

fn seat_row(seat: &Seat) -> Row {
    let code = Text::plain(&seat.room.grouped());
    let name = Text::name(&seat.opponent);
    let club = Text::name(&seat.title);
    let (title, label, detail) = match seat.holder {
        Holder::Host if !seat.title.is_empty() => {
            (club.clone(), dot_separated(club, text::resume_hosting()), code)
        }
        Holder::Entrant if !seat.title.is_empty() => {
            (club.clone(), dot_separated(club, text::resume_tournament()), code)
        }
        Holder::Host => (text::your_tournament(), text::resume_hosting(), code),
        Holder::Entrant => (text::tournament(), text::resume_tournament(), code),
        Holder::Player(_) if seat.opponent.is_empty() => {
            (text::waiting_for_friend(), text::waiting_for_friend(), code)
        }
        Holder::Player(_) => {
            let score = text::your_score(seat.score.wins, name.clone(), seat.score.losses);
            (name.clone(), text::resume_with(name), score)
        }
    };
    let detail = dot_separated(dot_separated(text::game(seat.variant), detail), news(seat));
    let badge = match seat.to_move {
        _ if !seat.is_live() => Some((Badge::Plain, text::ended_while_away())),
        _ if seat.has_offer_to_answer() => Some((Badge::YourTurn, text::badge_offer())),
        _ if seat.offer.is_some() => None,
        _ if seat.is_your_turn() => Some((Badge::YourTurn, text::your_turn())),
        _ if seat.is_asked => Some((Badge::YourTurn, text::badge_rematch())),
        None if !seat.moves.is_empty() && seat.score.games() > 0 => {
            Some((Badge::Plain, text::game_over()))
        }
        _ => None,
    };
    let control = if seat.holder == Holder::Host { "resume-hosting" } else { "resume-room" };
    Row {
        title,
        label,
        detail,
        badge,
        picture: AnyGame::from_notation(seat.variant, &seat.moves)
            .unwrap_or(AnyGame::new(seat.variant, Mark::X)),
        route: Route::Room(seat.room),
        input: Input::new(control, seat.room.as_str()),
    }
}

/// An offer of a new match, or else how the latest game was lost off the board.
fn news(seat: &Seat) -> Text {
    let other = |mark| (Holder::Player(mark) != seat.holder).then(|| Text::name(&seat.opponent));
    match (seat.offer, seat.ending) {
        (Some((by, variant)), _) => match other(by) {
            Some(name) => text::they_offer(name, text::game(variant)),
            None => text::you_offered(text::game(variant)),
        },
        (None, Some((ending, loser))) => names::forfeit(ending, other(loser)),
        (None, None) => Text::NOTHING,
    }
}

fn local_row(saved: &SavedMatch) -> Row {
    let series = saved.replay().series;
    let variant = saved.settings.variant;
    let (level, you) = saved.computer.unzip();
    let wins = series.snapshot().wins;
    let players = &saved.names;
    let score = match you {
        Some(you) => text::your_score(wins[you], text::computer(), wins[you.opponent()]),
        None => {
            text::their_scores(names::local(&players.x), wins.x, names::local(&players.o), wins.o)
        }
    };
    Row {
        title: opponents(players, you, level, variant),
        label: if you.is_some() { text::resume_computer() } else { text::resume_here() },
        detail: dot_separated(text::game(variant), score),
        badge: (you.is_some() && you == series.to_move())
            .then(|| (Badge::YourTurn, text::your_turn())),
        picture: *series.game(),
        route: Route::Local(variant, saved.computer),
        input: Input::new("resume-local", &saved.id.to_string()),
    }
}
