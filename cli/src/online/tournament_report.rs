//! Tells an entrant or a watcher what has changed in a tournament, and each thing once.

use std::time::Duration;

use tictactoe_core::Reason;
use tictactoe_core::protocol::{After, EntrantStatus, Format, Pause, Stage, Standing, Tournament};

use super::phrases::{count, labelled, seconds};
use crate::console::Screen;

/// How many of the best a watcher is told of while it runs.
const LEADERS: usize = 3;

/// Remembers what the player has been told.
pub struct TournamentReport {
    /// Whether to leave out what happens between any two games.
    is_brief: bool,
    told: Option<Tournament>,
}

impl TournamentReport {
    pub fn new(is_brief: bool) -> TournamentReport {
        TournamentReport { is_brief, told: None }
    }

    /// Says whatever has changed since the last call. Somebody at a terminal is also told what they
    /// can type.
    pub fn update(&mut self, screen: &mut Screen, now: &Tournament, at_terminal: bool) {
        let before = self.told.replace(now.clone());
        let if_changed = |sentence: fn(&Tournament) -> Option<String>| {
            sentence(now).filter(|said| before.as_ref().and_then(sentence).as_ref() != Some(said))
        };
        let is_new_stage =
            before.as_ref().is_none_or(|it| (it.round, it.phase) != (now.round, now.phase));
        if before.is_none() {
            screen.say(welcome(now));
            if at_terminal && now.you.is_some() {
                screen.say("Type break to sit out, or quit to leave.");
            }
        }
        if is_new_stage {
            tell_stage(screen, now);
        }
        let games = |it: &Tournament| it.you.as_ref().map(Standing::games);
        let has_played = games(now) > before.as_ref().and_then(games).or(Some(0));
        let is_final = is_new_stage && now.phase == Stage::Finished;
        let rank_sentence =
            if (has_played && !self.is_brief) || is_final { rank_sentence(now) } else { None };
        let is_removed = now.you.as_ref().and_then(|it| it.status) == Some(EntrantStatus::Removed);
        let has_resumed = before.as_ref().is_some_and(|it| it.paused) && !now.paused && !is_final;
        let lines = [
            if before.is_some() { if_changed(name_change) } else { None },
            has_resumed.then(|| "The tournament goes on.".to_owned()),
            if_changed(hold_up),
            rank_sentence,
            if self.is_brief { None } else { if_changed(heat) },
            if_changed(leaders),
            if_changed(cause_of_wait),
            if !self.is_brief || is_removed { if_changed(status) } else { None },
        ];
        lines.into_iter().flatten().for_each(|line| screen.say(line));
        if is_final && at_terminal {
            screen.say("The host may play it again. Wait, or type quit to stop.");
        }
    }
}

/// The sentence that gives the entrant's rank and points.
pub fn rank_sentence(tournament: &Tournament) -> Option<String> {
    let you = tournament.you.as_ref().filter(|you| you.is_ranked())?;
    let entrants = tournament.entrants;
    let points = count(you.points, "point");
    Some(format!("You are in place {} of {entrants}, with {points}.", you.rank))
}

fn welcome(tournament: &Tournament) -> String {
    let game = tournament.variant.as_str();
    let what = match tournament.title.as_str() {
        "" => format!("a tournament of {game}"),
        title => format!("{title}, a tournament of {game},"),
    };
    match &tournament.you {
        Some(you) => format!("You have entered {what} as {}.", name(you)),
        None => format!("You are watching {}.", what.trim_end_matches(',')),
    }
}

fn tell_stage(screen: &mut Screen, tournament: &Tournament) {
    let left = Duration::from_millis(tournament.ms_left.into());
    let left = match left.as_secs().div_ceil(60) {
        ..=1 => seconds(left),
        minutes => count(minutes, "minute"),
    };
    match tournament.phase {
        Stage::Lobby => screen.say("Waiting for the host to start."),
        Stage::Running => screen.say(match tournament.format() {
            Format::Swiss { games_each: each } => {
                format!("The tournament is under way. Everyone plays {}.", count(each, "game"))
            }
            Format::Arena { .. } => format!("The tournament is under way, with {left} left."),
        }),
        Stage::Finished => {
            screen.say("The tournament is over.");
            for it @ Standing { rank, points, wins, ties, losses, .. } in &tournament.standings {
                let name = name(it);
                let points = count(*points, "point");
                screen.say(format!(
                    "{rank}. {name}: {points} ({wins} won, {ties} tied, {losses} lost)"
                ));
            }
        }
    }
}

fn name_change(tournament: &Tournament) -> Option<String> {
    Some(format!("The host has named you {}.", tournament.you.as_ref()?.name))
}

fn hold_up(tournament: &Tournament) -> Option<String> {
    let pause = tournament.paused.then(|| "The host has paused every clock.".to_owned());
    pause.or(tournament.held_by.map(|it| format!("Some games cannot start. {it}")))
}

fn heat(tournament: &Tournament) -> Option<String> {
    let begun =
        tournament.games_begun.filter(|&it| it > 0 && tournament.phase == Stage::Running)?;
    Some(format!("This is game {begun} of {}.", tournament.games_each?))
}

fn cause_of_wait(tournament: &Tournament) -> Option<String> {
    if tournament.phase != Stage::Running {
        return None;
    }
    let you = tournament.you.as_ref()?;
    let game = tournament.games_begun.unwrap_or_default();
    Some(match you.after? {
        After::Bye => format!("You have no opponent in game {game}. It counts as a tie."),
        After::Missing => format!("Game {game} began without you."),
        After::Stopping => "The host ended your game as a tie.".to_owned(),
        After::Resignation => {
            "After a resignation, both wait as long as a game usually takes.".to_owned()
        }
    })
}

fn leaders(tournament: &Tournament) -> Option<String> {
    let scorers = tournament.standings.iter().take(LEADERS).filter(|it| it.points > 0);
    let scorers: Vec<_> = scorers.map(|it| format!("{} {}", name(it), it.points)).collect();
    let is_wanted = tournament.you.is_none() && tournament.phase == Stage::Running;
    (is_wanted && !scorers.is_empty())
        .then(|| format!("Leading on points: {}.", scorers.join(", ")))
}

/// What the entrant is doing, where the game itself does not say.
fn status(tournament: &Tournament) -> Option<String> {
    let you = tournament.you.as_ref()?;
    let sentence = match (you.status?, you.pause) {
        (EntrantStatus::Removed, _) => return Some(Reason::Removed.to_string()),
        _ if tournament.phase == Stage::Finished => return None,
        (_, Some(Pause::Break)) => "You will not be paired again until you type ready.",
        (_, Some(Pause::Time)) => "Your clock ran out. Type ready when you want to play on.",
        (EntrantStatus::Waiting, None) if tournament.phase == Stage::Running => {
            "Waiting for an opponent."
        }
        (EntrantStatus::Playing, None) => {
            let opponent = tournament.opponent.as_ref().filter(|it| it.namesake.is_some())?;
            return Some(format!("Your opponent is {}.", name(opponent)));
        }
        _ => return None,
    };
    Some(sentence.to_owned())
}

fn name(standing: &Standing) -> String {
    let number = standing.namesake.map(|number| format!(" #{number}")).unwrap_or_default();
    labelled(&format!("{}{number}", standing.name), standing.bot)
}
