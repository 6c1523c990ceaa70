//! The engine as a JavaScript class, which the page runs in a worker. Build it with
//! `-C target-feature=+simd128`: without that it plays the same, but searches far less.

use engine::{Question, USUAL_THINK_MS};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// The computer.
#[wasm_bindgen]
pub struct Engine {
    engine: engine::Engine,
    nodes: u64,
}

#[wasm_bindgen]
impl Engine {
    /// `seed` is a random 32-bit number.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Engine {
        Engine { engine: engine::Engine::new(seed.into()), nodes: 0 }
    }

    /// Takes the JSON of a `Question`, and gives that of an `Answer`. The benchmark gives `hard`
    /// another time to think than its usual one.
    ///
    /// # Errors
    /// The text is not a question about a legal game.
    pub fn answer(&mut self, question: &str, think_ms: Option<f64>) -> Result<String, JsError> {
        let question: Question = serde_json::from_str(question)?;
        let game =
            question.position().ok_or_else(|| JsError::new("That game breaks the rules."))?;
        let until = now() + think_ms.unwrap_or(USUAL_THINK_MS as f64);
        self.nodes = 0;
        let is_time_up = &mut |nodes| {
            self.nodes = nodes;
            now() >= until
        };
        let answer = self.engine.answer(&game, question.task, is_time_up);
        Ok(serde_json::to_string(&answer)?)
    }

    /// How many positions it searched for its latest answer, for the benchmark.
    pub fn nodes(&self) -> f64 {
        self.nodes as f64
    }
}
