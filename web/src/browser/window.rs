//! The window itself: its listeners, its clocks and its randomness.

use js_sys::Function;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Window;

/// A JavaScript function of one argument, which works for as long as this value lives.
pub struct Callback(Closure<dyn Fn(JsValue)>);

impl Callback {
    pub fn new(call: impl Fn(JsValue) + 'static) -> Callback {
        Callback(Closure::wrap(Box::new(call) as Box<dyn Fn(JsValue)>))
    }

    pub fn function(&self) -> &Function {
        self.0.as_ref().unchecked_ref()
    }
}

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}

/// Listens for ever, and in the capturing phase, which events that do not bubble have too.
pub fn listen(kinds: &[&str], callback: Callback) {
    for kind in kinds {
        let _ = window().add_event_listener_with_callback_and_bool(kind, callback.function(), true);
    }
    callback.0.forget();
}

/// Milliseconds since the page opened.
pub fn now() -> u64 {
    window().performance().map_or(0.0, |clock| clock.now()) as u64
}

/// Seconds since 1970.
pub fn date() -> u32 {
    (js_sys::Date::now() / 1000.0) as u32
}

/// How many seconds the local clock is ahead of UTC.
pub fn utc_offset() -> i32 {
    (js_sys::Date::new_0().get_timezone_offset() * -60.0) as i32
}

/// Secure random bytes, unless the browser has none to give.
pub fn random<const N: usize>() -> Option<[u8; N]> {
    let mut bytes = [0; N];
    window().crypto().ok()?.get_random_values_with_u8_array(&mut bytes).ok()?;
    Some(bytes)
}

pub fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}
