//! What each of the host's buttons orders, and what it asks first.

use tictactoe_core::RoomCode;
use tictactoe_core::protocol::{LONGEST_ARENA_SECONDS, Order, Stage, Tournament};

use super::narration::{entrant, player};
use crate::model::dialog::Confirmation;
use crate::model::event::Input;
use crate::text::{self, Text};

const SECONDS_ADDED: u32 = 5 * 60;

controls! {
    "start" => Start,
    "pause" => Pause(bool),
    "finish" => Finish,
    "entry" => Entry(bool),
    "add-time" => AddTime,
    "replay" => PlayAgain,
    "delete" => Delete,
    "remove" => Remove(u32),
    "readmit" => Readmit(u32),
    "rename" => Rename(u32),
    "end-game" => EndGame(RoomCode),
}

/// The order that an input stands for, if it is one of the host's.
pub fn order(input: &Input, tournament: &Tournament) -> Option<Order> {
    Some(match Control::read(input)? {
        Control::Start => Order::Start,
        Control::Pause(paused) => Order::Pause { paused },
        Control::Finish => Order::Finish,
        Control::Entry(open) => Order::Entry { open },
        Control::AddTime => Order::Length {
            seconds: tournament.seconds.saturating_add(SECONDS_ADDED).min(LONGEST_ARENA_SECONDS),
        },
        Control::PlayAgain => Order::Again { round: tournament.round },
        Control::Delete => Order::Delete,
        Control::Remove(id) => Order::Remove { id },
        Control::Readmit(id) => Order::Readmit { id },
        Control::Rename(id) => Order::Rename { id, name: input.answer.clone() },
        Control::EndGame(room) => Order::EndGame { room },
    })
}

/// The confirmation that an order needs, if any.
pub fn confirmation(order: &Order, tournament: &Tournament) -> Option<Confirmation> {
    let (title, detail, answers) = match *order {
        Order::Finish => (
            text::ask_finish(),
            if tournament.format().is_swiss() {
                text::ask_finish_swiss_detail()
            } else {
                text::ask_finish_detail()
            },
            [text::keep_playing(), text::finish_now()],
        ),
        Order::Again { .. } => (
            text::ask_again(),
            text::ask_again_detail(),
            [text::cancel(), text::play_tournament_again()],
        ),
        Order::Delete => {
            (text::ask_delete(), text::ask_delete_detail(), [text::keep(), text::delete()])
        }
        Order::Remove { id } => (
            text::ask_remove(name(tournament, id)),
            text::ask_remove_detail(),
            [text::keep(), text::remove()],
        ),
        Order::EndGame { room } => {
            let board = tournament.boards.iter().find(|board| board.room == room);
            let players =
                board.map(|it| text::both_players(player(&it.players.x), player(&it.players.o)));
            (
                text::ask_end_game(players),
                text::ask_end_game_detail(),
                [text::keep_playing(), text::end_game()],
            )
        }
        Order::Rename { id, .. } => {
            let title = text::rename_named(name(tournament, id));
            let answers = [text::cancel(), text::rename()];
            return Some(Confirmation::new(title, text::ask_rename_detail(), answers).with_field());
        }
        _ => return None,
    };
    Some(Confirmation::new(title, detail, answers))
}

/// Whether there is no longer any point in asking about an order.
pub fn is_moot(order: &Order, tournament: &Tournament) -> bool {
    match *order {
        Order::Again { .. } => tournament.phase != Stage::Finished,
        Order::Rename { id, .. } => name(tournament, id).is_nothing(),
        Order::Remove { .. } if tournament.phase == Stage::Finished => true,
        _ => order.is_settled(None, tournament),
    }
}

fn name(tournament: &Tournament, id: u32) -> Text {
    let ranked = tournament.standings.iter().find(|it| it.id == id).map(entrant);
    ranked.or_else(|| tournament.removed.iter().find(|it| it.id == id).map(player)).into()
}
