//! The engine as a JavaScript class, which the page runs in a worker. Build it with
//! `-C target-feature=+simd128`: without that it plays the same, but searches far less.

use engine::{Answer, Question, USUAL_THINK_MS};
use tictactoe_core::rules::AnyGame;
use wasm_bindgen::prelude::*;

/// So that reviewing a whole game takes under ten seconds.
const ASSESSMENT_MS: u64 = 150;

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

    /// Takes the JSON of a `Question`, and gives that of an `Answer`.
    ///
    /// # Errors
    /// The text is not a question about a legal game.
    pub fn answer(&mut self, question: &str) -> Result<String, JsError> {
        let Question { variant, game, strength } = serde_json::from_str(question)?;
        let game = AnyGame::from_notation(variant, &game)
            .ok_or_else(|| JsError::new("That game breaks the rules."))?;
        let until = now() + strength.map_or(ASSESSMENT_MS, |_| USUAL_THINK_MS) as f64;
        self.nodes = 0;
        let is_time_up = &mut |nodes| {
            self.nodes = nodes;
            now() >= until
        };
        let answer = match strength {
            Some(strength) => {
                let chosen = self.engine.choose(&game, strength, is_time_up);
                Answer { best: chosen.map(|point| (point.row(), point.col())), ..Answer::default() }
            }
            None => self.engine.assess(&game, is_time_up),
        };
        Ok(serde_json::to_string(&answer)?)
    }

    /// How many positions it searched for its latest answer, for the benchmark.
    pub fn nodes(&self) -> f64 {
        self.nodes as f64
    }
}
