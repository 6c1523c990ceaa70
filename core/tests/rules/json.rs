//! `from_json` reads what serde_json writes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tictactoe_core::from_json;
use wasm_bindgen_test::wasm_bindgen_test;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Wrapped(String);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Bare,
    Numbers(u64, i8, f32),
    Fields { wrapped: Option<Wrapped>, flags: BTreeMap<String, bool> },
}

#[wasm_bindgen_test(unsupported = test)]
fn every_shape_comes_back() {
    let shapes = vec![
        Shape::Bare,
        Shape::Numbers(u64::MAX, -1, 0.5),
        Shape::Fields { wrapped: None, flags: BTreeMap::new() },
        Shape::Fields {
            wrapped: Some(Wrapped("\"é".into())), flags: [("on".into(), true)].into()
        },
    ];
    assert_eq!(from_json(&serde_json::to_string(&shapes).unwrap()), Some(shapes));
}

#[wasm_bindgen_test(unsupported = test)]
fn anything_else_is_none() {
    for text in ["", "7", "\"Other\"", "{\"Numbers\":[1,200,0]}", "{\"Numbers\":[1,2,3,4]}"] {
        assert_eq!(from_json::<Shape>(text), None, "{text}");
    }
}
