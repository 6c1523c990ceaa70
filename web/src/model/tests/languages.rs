//! The language files have what the page says, and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tictactoe_core::{Name, Reason};

use super::browser::Catalogue;
use crate::text::{self, SIGNATURES, Text};

const PAGE: &str = include_str!("../../../../index.html");
const SCRIPTS: [&str; 2] =
    [include_str!("../../../assets/loader.js"), include_str!("../../../assets/host.js")];

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
}

fn languages() -> BTreeMap<String, Catalogue> {
    let read = |path: PathBuf| {
        (
            path.file_stem().unwrap().to_str().unwrap().to_owned(),
            Catalogue::read(&fs::read_to_string(path).unwrap()),
        )
    };
    files("lang").into_iter().map(read).collect()
}

/// Each piece of `text` that stands between `opening` and `closing`.
fn between<'a>(text: &'a str, opening: &'a str, closing: char) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).filter_map(move |rest| Some(rest.split_once(closing)?.0))
}

fn arguments(sentence: &Value) -> BTreeSet<&str> {
    between(sentence.get("other").unwrap_or(sentence).as_str().unwrap(), "{", '}').collect()
}

#[test]
fn english_has_every_sentence_that_is_used_and_no_other() {
    let english = &languages()["en"].0;
    let source: String = ["src", "src/model", "src/view"]
        .into_iter()
        .flat_map(files)
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let called: BTreeSet<&str> = source
        .split("text::")
        .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
        .collect();
    let mut used: BTreeSet<String> = between(PAGE, "data-text=\"", '"')
        .chain(between(PAGE, "data-label=\"", '"'))
        .map(str::to_owned)
        .collect();
    for (key, names) in SIGNATURES {
        assert!(called.contains(key), "text::{key} is never called");
        assert_eq!(arguments(&english[*key]), names.iter().copied().collect(), "{key}");
        used.insert((*key).to_owned());
    }
    for reason in Reason::ALL {
        used.insert(format!("refusal_{}", reason.code().as_str()));
        used.extend(
            Some(format!("refusal_{}", reason.as_str())).filter(|key| english.contains_key(key)),
        );
    }
    used.extend(
        english
            .keys()
            .filter(|key| SCRIPTS.iter().any(|script| script.contains(&format!("\"{key}\""))))
            .cloned(),
    );
    let keys: BTreeSet<String> = english.keys().cloned().collect();
    assert_eq!(used.symmetric_difference(&keys).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_language_has_the_keys_and_arguments_of_english_and_is_in_the_picker() {
    let languages = languages();
    let english = &languages["en"].0;
    let offered: BTreeSet<&str> = between(PAGE, " lang=\"", '"').collect();
    assert_eq!(offered, languages.keys().map(String::as_str).collect());
    for (code, Catalogue(sentences)) in &languages {
        assert_eq!(
            sentences.keys().collect::<Vec<_>>(),
            english.keys().collect::<Vec<_>>(),
            "{code}"
        );
        for (key, sentence) in sentences {
            let wanted = arguments(&english[key]);
            assert_eq!(
                (arguments(sentence), sentence.is_object()),
                (wanted.clone(), english[key].is_object()),
                "{code}: {key}"
            );
            // A form for one number may spell it out.
            for form in sentence.as_object().into_iter().flat_map(|forms| forms.values()) {
                assert_eq!(&arguments(form) | &BTreeSet::from(["count"]), wanted, "{code}: {key}");
            }
        }
        for word in sentences["nicknames"].as_str().unwrap().split(' ') {
            assert!(
                format!("{word}42").parse::<Name>().is_ok() && !word.is_empty(),
                "{code}: {word}"
            );
        }
    }
}

#[test]
fn a_name_is_fenced_off_and_never_taken_for_an_argument() {
    let sentence = text::you_are("X", Text::name("{mark}")).word(&languages()["en"]);
    assert_eq!(sentence, "You are X, against \u{2068}{mark}\u{2069}.");
}
