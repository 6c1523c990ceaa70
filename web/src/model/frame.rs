//! What the page shows around any screen: the whole status, the tab's title and the link on offer.

use tictactoe_core::Invite;
use tictactoe_core::connection::{self, Millis};
use tictactoe_core::protocol::Stage;
use tictactoe_core::rules::{AnyGame, Rules};

use super::any_screen::AnyScreen;
use super::dialog::Dialog;
use super::effect::PageEffect;
use super::game::row::dotted;
use super::game::{ShownMatch, narration};
use super::navigation::Route;
use super::navigator::Navigator;
use super::network::PageConnection;
use super::screen::{Layout, Screen};
use super::status::{Beside, Status};
use super::tournament::csv;
use crate::text::{self, Text};

/// The screen's status, with its notice and any trouble with the connection.
pub fn status(at: &Navigator, now: Millis) -> Status {
    let (mut status, notice) = (at.front().status(now), at.front().notice());
    if notice.beside == Beside::Status && !notice.text.is_nothing() {
        let is_match =
            matches!(at.front().layout(), Layout::Match | Layout::Ended | Layout::Puzzle);
        status.news =
            if is_match { status.news.then(notice.text.clone()) } else { notice.text.clone() };
    }
    let elsewhere = (notice.beside != Beside::Status).then(|| notice.text.clone());
    status.spoken = status.spoken.then(notice.spoken.clone()).then(elsewhere);
    if slow_from(at).is_some_and(|from| from <= now) && notice.text.is_nothing() {
        status.news = text::connecting();
    }
    if at.engine.has_failed {
        (status.news, status.aside) = (text::engine_failed(), Text::NOTHING);
    }
    if let Some((behind, review)) = shown(at).zip(at.review.as_ref()) {
        status.news = dotted(status.news, behind_a_review(&behind, review.game, now));
    }
    if let Some((connection, trouble)) = connection(at).and_then(|it| Some((it, it.trouble()?))) {
        status.aside = trouble.then(connection.pending().map(|_| {
            if connection.is_leaving() { text::ending_pending() } else { text::action_pending() }
        }));
        if status.news == text::connecting() {
            status.news = Text::NOTHING;
        }
    }
    status.and(at.background.status())
}

/// What a player who is reviewing must know of their match.
fn behind_a_review(shown: &ShownMatch, reviewed: AnyGame, now: Millis) -> Text {
    let series = shown.series;
    match series.to_move() {
        Some(_) if shown.state.is_none() => Text::NOTHING,
        Some(_) => narration::time_warning(shown, now).unwrap_or_else(|| {
            let turn = shown.mark_to_place().map(|_| text::your_turn_there());
            text::game_begun(series.game_number()).then(turn)
        }),
        None if shown.state.is_some() && shown.reviewable() != Some(reviewed) => {
            narration::headline(shown).then(narration::forfeit(shown))
        }
        None if series.rematch_wish()
            || shown.away().is_some()
            || shown.choices().offered.is_some() =>
        {
            narration::aside(shown)
        }
        None => Text::NOTHING,
    }
}

/// Whether the aside is about somebody's connection.
pub fn is_troubled(at: &Navigator) -> bool {
    connection(at).is_some_and(|it| it.trouble().is_some())
        || shown(at).is_some_and(|it| it.away() != it.away_at_leisure())
}

/// Whether "Try again" could help.
pub fn is_stuck(at: &Navigator, now: Millis) -> bool {
    slow_from(at).is_some_and(|from| from <= now)
        || at.engine.has_failed
        || connection(at).is_some_and(|it| it.is(connection::Status::Unreachable))
}

/// From when a request for a room counts as stalled, if one is unanswered.
pub fn slow_from(at: &Navigator) -> Option<Millis> {
    at.screen.seating().filter(|_| at.screen.is_asking()).map(|seating| seating.slow_from)
}

/// Whether a reload would lose and interrupt nothing. A game that cannot go on is not interrupted.
pub fn may_reload(at: &Navigator) -> bool {
    let is_busy = match &at.screen {
        _ if at.engine.has_failed => false,
        _ if at.review.is_some() => true,
        AnyScreen::Home(home) => home.attempt.is_some() || !home.code.is_empty(),
        AnyScreen::Tournament(tournament) => tournament.shown().is_some(),
        _ => at.is_playing(),
    };
    !is_busy && at.dialog.is_none()
}

/// Whether a dark screen would stop a projector, or leave an entrant unpaired.
pub fn must_stay_awake(at: &Navigator) -> bool {
    let AnyScreen::Tournament(screen) = &at.screen else { return false };
    screen.tournament().is_some_and(|it| it.host || it.phase != Stage::Finished)
}

/// The download of a tournament's games.
pub fn games_file(at: &Navigator) -> Option<PageEffect> {
    let AnyScreen::Tournament(screen) = &at.screen else { return None };
    let tournament = screen.tournament()?;
    let rows = csv::games(tournament, &screen.games.records, at.addresses.for_links());
    Some(PageEffect::Download(csv::file_name("games", tournament), rows))
}

pub fn title(at: &Navigator, headline: &Text) -> Text {
    let is_fresh = |it: &ShownMatch| {
        it.state.is_some() && it.series.game_number() == 1 && it.series.game().turn() == 0
    };
    let newcomer = shown(at).filter(is_fresh).and_then(|it| Some(it.name(it.you()?.opponent())));
    match (at.front().layout(), newcomer) {
        (Layout::Home, _) => text::title(),
        (Layout::Review, _)
            if shown(at).and_then(|it| it.state).is_some_and(|it| it.is_your_turn()) =>
        {
            text::titled(text::your_turn())
        }
        (Layout::Match, Some(name)) => text::titled(text::title_joined(headline.clone(), name)),
        _ => text::titled(headline.clone()),
    }
}

/// The link that is on offer: a seat's private one, a review's, a puzzle's, or the invite.
pub fn link(at: &Navigator) -> Option<String> {
    let page = at.addresses.for_links();
    match (&at.dialog, at.front().route()) {
        (Some(Dialog::Transfer), _) => {
            let connection = &at.screen.seating()?.connection;
            Some(Invite::new(page, connection.code()?).private_link(&connection.token()?))
        }
        (_, Route::Review(_)) => Some(Route::Review(at.review.as_ref()?.shared_game()).link(page)),
        (_, route @ (Route::Room(_) | Route::Puzzle(_))) => Some(route.link(page)),
        _ => None,
    }
}

/// What goes to the clipboard: the link, and before a puzzle's its result.
pub fn copied(at: &Navigator) -> Option<Text> {
    let result = share_sentence(at).filter(|_| at.front().layout() == Layout::Puzzle);
    Some(Text::from(result).then(Text::plain(&link(at)?)))
}

/// What the share sheet says beside the link.
pub fn share_sentence(at: &Navigator) -> Option<Text> {
    if let AnyScreen::Puzzle(puzzle) = &at.screen {
        return puzzle.result();
    }
    match at.screen.seating().and_then(|it| it.tournament.as_ref()) {
        _ if at.review.is_some() => Some(text::share_review()),
        _ if at.dialog == Some(Dialog::Nudge) => Some(text::share_nudge()),
        Some(tournament) => Some(text::share_tournament(text::game(tournament.variant))),
        None => {
            let shown = shown(at)?;
            Some(text::share_invite(
                shown.label(shown.you()?),
                text::game(shown.series.game().variant()),
            ))
        }
    }
}

fn shown(at: &Navigator) -> Option<ShownMatch<'_>> {
    Some(at.screen.shown()?.0)
}

/// The screen's connection. After a match has ended, it matters only if it has something to send.
fn connection(at: &Navigator) -> Option<&PageConnection> {
    let connection = &at.screen.seating()?.connection;
    (at.front().layout() != Layout::Ended || connection.pending().is_some()).then_some(connection)
}
