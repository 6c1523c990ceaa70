//! The language files have what the page says, and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tictactoe_core::{Name, Reason};

use tictactoe_core::protocol::Reaction;
use tictactoe_core::rules::Variant;

use super::browser::Catalogue;
use super::source::{PAGE, between, files, rust_source};
use crate::text::{self, SIGNATURES, Text, WORDED_REASONS};

fn languages() -> BTreeMap<String, Catalogue> {
    let read = |path: PathBuf| {
        (
            path.file_stem().unwrap().to_str().unwrap().to_owned(),
            Catalogue::read(&fs::read_to_string(path).unwrap()),
        )
    };
    files("lang").into_iter().map(read).collect()
}

fn arguments(sentence: &Value) -> BTreeSet<&str> {
    between(sentence.get("other").unwrap_or(sentence).as_str().unwrap(), "{", '}').collect()
}

#[test]
fn english_has_every_sentence_that_is_used_and_no_other() {
    let english = &languages()["en"].0;
    let source = rust_source("src");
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
    used.extend(Reason::ALL.iter().map(|it| format!("refusal_{}", it.code().as_str())));
    used.extend(WORDED_REASONS.iter().map(|it| format!("refusal_{}", it.as_str())));
    used.extend(
        Variant::ALL.iter().flat_map(|it| [it.as_str().into(), format!("{}_line", it.as_str())]),
    );
    used.extend(Reaction::ALL.iter().map(|it| format!("react_{}", it.as_str())));
    let scripts =
        [include_str!("../../../assets/loader.js"), include_str!("../../../assets/host.js")]
            .concat();
    let said = between(&scripts, "say(host, \"", ')').flat_map(|keys| keys.split(", "));
    used.extend(
        said.chain(between(&scripts, "sentence(\"", '"')).map(|it| it.trim_matches('"').into()),
    );
    let export = include_str!("../../../../relay/src/page/export.rs");
    used.extend(between(export, "sentences[\"", '"').map(str::to_owned));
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
