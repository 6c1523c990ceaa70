//! The controls that mean the same on every screen.

use super::App;
use crate::model::dialog::{Confirmation, Dialog};
use crate::model::effect::PageEffect;
use crate::model::event::{Event, Input};
use crate::model::request::{Destination, Request};
use crate::text;

controls! {
    "home" => Home,
    "mute" => Mute,
    "quiet" => MuteReactions(bool),
    "confirm-moves" => ConfirmMoves(bool),
    "nudge" => Nudge,
    "menu" => Menu,
    "rules" => Rules,
    "transfer" => Transfer,
    "removed" => ListRemoved,
    /// What is typed in a confirmation's field.
    "answer" => Answer(String),
    "use-answer" => UseAnswer(String),
    "yes" => Yes,
    "no" => No,
    "copy" => Copy,
    "share" => Share,
    "retry" => Retry,
}

impl App {
    /// Takes in a control, and passes it to the screen unless it is one that every screen has.
    pub(super) fn act(&mut self, input: Input) {
        let Some(control) = Control::read(&input) else { return self.pass_input(input) };
        if let Some(confirmation) = self.confirmation_before(&control)
            && !input.is_confirmed
        {
            return self.show_dialog(Dialog::Confirm(input, confirmation));
        }
        let preferences = &mut self.storage.preferences;
        match control {
            Control::Home => self.go(Destination::Home),
            Control::Mute => {
                let is_muted = !preferences.is_muted;
                preferences.change(|it| it.is_muted = is_muted);
            }
            Control::MuteReactions(on) => preferences.change(|it| it.are_reactions_muted = on),
            Control::ConfirmMoves(on) => preferences.change(|it| it.confirms_moves = Some(on)),
            Control::Nudge => self.show_dialog(Dialog::Nudge),
            Control::Menu => self.show_dialog(Dialog::Menu),
            Control::Rules => self.show_dialog(Dialog::Rules),
            Control::Transfer => self.show_dialog(Dialog::Transfer),
            Control::ListRemoved => self.show_dialog(Dialog::RemovedEntrants),
            Control::Answer(typed) => self.type_answer(&typed),
            Control::UseAnswer(suggested) => {
                self.type_answer(&suggested);
                self.say_yes();
            }
            Control::Yes => self.say_yes(),
            Control::No => self.dismiss_dialog(),
            Control::Copy => self.effects.extend(self.frame().text_to_copy().map(PageEffect::Copy)),
            Control::Share => {
                let frame = self.frame();
                if let Some((sentence, link)) = frame.share_sentence().zip(frame.link()) {
                    self.effects.push(PageEffect::Share(sentence, link));
                }
            }
            Control::Retry => {
                let now = self.moment.now;
                self.notice().say_briefly(text::trying_again(), now);
                self.pass_event(Event::Wake);
            }
        }
    }

    fn confirmation_before(&self, control: &Control) -> Option<Confirmation> {
        let context = self.context();
        match control {
            Control::Home => self.navigator.screen.scene(context).confirmation_to_leave(),
            // The host's screen may be on a projector.
            Control::Transfer if context.tournament().is_some_and(|it| it.host) => {
                let answers = [text::cancel(), text::reveal()];
                Some(Confirmation::new(text::ask_reveal(), text::ask_reveal_detail(), answers))
            }
            _ => None,
        }
    }

    fn pass_input(&mut self, input: Input) {
        let (navigator, context) = self.navigator_in_context();
        navigator.dismiss_dialog(context);
        for request in navigator.front_mut().act(&input, context) {
            match request {
                Request::Confirm(confirmation) => {
                    self.show_dialog(Dialog::Confirm(input.clone(), confirmation));
                }
                request => self.carry_out(request),
            }
        }
        self.follow_session();
    }
}
