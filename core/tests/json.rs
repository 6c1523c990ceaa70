//! The clients' own JSON reader and writer agree with `serde_json`.

#![cfg(test)]
#![cfg(not(target_family = "wasm"))]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tictactoe_core::internal::json::{Json, Writer, read};

const AWKWARD_TEXT: &str = r#"(["\\,:\[\]{} \x00-\x1f]|\PC){0,12}"#;

fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        AWKWARD_TEXT.prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((AWKWARD_TEXT, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2_000)
    })]

    #[test]
    fn fields_are_found_among_any_others(
        other in any_value(), text in AWKWARD_TEXT, numbers: Vec<u32>, is_pretty: bool,
    ) {
        let value = json!({"a": other, "numbers": numbers, "other": other, "text": text});
        let written = if is_pretty { format!("{value:#}") } else { value.to_string() };
        let object = Json::new(&written).object().unwrap();
        prop_assert_eq!(object.get("text"), Some(text));
        prop_assert_eq!(object.get("numbers"), Some(numbers));
        for (end, _) in written.char_indices() {
            prop_assert!(Json::new(&written[..end]).object().is_none(), "{}", &written[..end]);
        }
    }

    #[test]
    fn escapes_are_read_as_serde_reads_them(
        inside in r#"(\\u(d83d|de00|00e9|[0-9a-fA-Fg]{4})|\\[bfnrt/"x\\]|[a"é]){0,4}"#,
    ) {
        let text = format!("\"{inside}\"");
        prop_assert_eq!(read::<String>(&text), serde_json::from_str(&text).ok());
    }

    #[test]
    fn serde_reads_what_was_written(text in AWKWARD_TEXT, number: i64, flag: bool) {
        let mut writer = Writer::default();
        writer.text("a", Some(&text)).text("b", None).number("c", number).flag("d", Some(flag));
        let value: Value = serde_json::from_str(&writer.finish()).unwrap();
        prop_assert_eq!(value, json!({"a": text, "c": number, "d": flag}));
    }
}
