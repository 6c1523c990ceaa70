//! A sentence with its arguments, and how a language words it.

use std::rc::Rc;

/// The argument whose number chooses among a sentence's plural forms.
const COUNT: &str = "count";

/// What stands either side of a name, so that it cannot reorder the sentence around it.
pub const FENCES: [char; 2] = ['\u{2068}', '\u{2069}'];

/// The sentences of one file in `web/lang`.
pub trait Language {
    /// The sentence with this key, in the form that suits `count`.
    fn sentence(&self, key: &str, count: Option<u32>) -> Option<String>;

    /// A moment in seconds since 1970, as briefly as tells it from now.
    fn date(&self, date: u32) -> String;
}

/// Something to be said, in no language yet. The default is nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Option<Rc<Kind>>);

#[derive(Debug, PartialEq, Eq)]
enum Kind {
    /// A key, and each argument by name.
    Sentence(&'static str, Vec<(&'static str, Text)>),
    /// A key, and the words to use if the language lacks it.
    KeyOr(String, String),
    Several(Vec<Text>),
    Name(String),
    Plain(String),
    Number(u32),
    Date(u32),
}

impl Text {
    /// Nothing to say.
    pub const NOTHING: Text = Text(None);

    /// Whole sentences, one after another.
    pub fn several(texts: &[Text]) -> Text {
        let said: Vec<Text> = texts.iter().filter(|text| !text.is_nothing()).cloned().collect();
        if said.is_empty() { Text::NOTHING } else { Text::of(Kind::Several(said)) }
    }

    /// This sentence and then another.
    pub fn then(self, next: impl Into<Text>) -> Text {
        Text::several(&[self, next.into()])
    }

    /// What somebody typed, which may run in the other direction.
    pub fn name(name: &str) -> Text {
        Text::of(Kind::Name(name.to_owned()))
    }

    /// What is the same in every language.
    pub fn plain(text: &str) -> Text {
        Text::of(Kind::Plain(text.to_owned()))
    }

    /// A moment, in seconds since 1970.
    pub fn date(date: u32) -> Text {
        Text::of(Kind::Date(date))
    }

    pub(super) fn sentence(key: &'static str, arguments: Vec<(&'static str, Text)>) -> Text {
        Text::of(Kind::Sentence(key, arguments))
    }

    /// The sentence with this key if the language has it, and otherwise the other text.
    pub(super) fn key_or(key: String, other: &str) -> Text {
        Text::of(Kind::KeyOr(key, other.to_owned()))
    }

    fn of(kind: Kind) -> Text {
        Text(Some(Rc::new(kind)))
    }

    /// The text in words.
    pub fn word(&self, language: &dyn Language) -> String {
        let Some(kind) = &self.0 else { return String::new() };
        match &**kind {
            Kind::Sentence(key, arguments) => fill(key, arguments, language),
            Kind::KeyOr(key, other) => {
                language.sentence(key, None).unwrap_or_else(|| other.clone())
            }
            Kind::Several(texts) => {
                texts.iter().map(|text| text.word(language)).collect::<Vec<_>>().join(" ")
            }
            Kind::Name(name) => format!("{}{name}{}", FENCES[0], FENCES[1]),
            Kind::Plain(text) => text.clone(),
            Kind::Number(number) => number.to_string(),
            Kind::Date(date) => language.date(*date),
        }
    }

    /// Rows of texts as a file for a spreadsheet, parted by tabs. No name or sentence has a tab, a
    /// line's end or a straight quote, so nothing needs quoting.
    pub fn csv(rows: &[Vec<Text>], language: &dyn Language) -> String {
        let cells = |row: &Vec<Text>| Vec::from_iter(row.iter().map(|text| text.word(language)));
        rows.iter().map(|row| cells(row).join("\t") + "\r\n").collect()
    }

    /// Whether there is nothing to say.
    pub fn is_nothing(&self) -> bool {
        self.0.is_none()
    }

    fn number(&self) -> Option<u32> {
        if let Kind::Number(number) = self.0.as_deref()? { Some(*number) } else { None }
    }
}

impl From<u32> for Text {
    fn from(number: u32) -> Text {
        Text::of(Kind::Number(number))
    }
}

impl From<Option<Text>> for Text {
    fn from(text: Option<Text>) -> Text {
        text.unwrap_or_default()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Text::plain(text)
    }
}

/// Puts each argument where its name stands in braces. An argument is never searched for braces.
fn fill(key: &str, arguments: &[(&str, Text)], language: &dyn Language) -> String {
    let argument = |name: &str| arguments.iter().find(|(other, _)| *other == name).map(|it| &it.1);
    let count = argument(COUNT).and_then(Text::number);
    let sentence = language.sentence(key, count).unwrap_or_default();
    let mut words = String::new();
    for piece in sentence.split('{') {
        let (name, rest) = piece.split_once('}').unwrap_or(("", piece));
        words.extend(argument(name).map(|text| text.word(language)));
        words.push_str(rest);
    }
    words
}

/// Removes the fences, for where no markup can go. They stay in right-to-left text, which needs them.
pub fn unfenced(words: String) -> String {
    let runs_leftward = words.chars().any(|c| ('\u{590}'..='\u{8FF}').contains(&c));
    if runs_leftward { words } else { words.chars().filter(|c| !FENCES.contains(c)).collect() }
}
