//! `localStorage`, which may be blocked. Then nothing is remembered, and play goes on.

use wasm_bindgen::JsValue;

use super::window::window;

/// The keys that begin with one prefix.
pub struct LocalStorage {
    prefix: String,
}

impl LocalStorage {
    pub fn new(prefix: String) -> LocalStorage {
        LocalStorage { prefix }
    }

    /// Every key and its value, unless storage is blocked.
    pub fn read(&self) -> Option<Vec<(String, String)>> {
        let storage = local_storage()?;
        let entry = |index| {
            let key = storage.key(index).ok()??;
            Some((key.strip_prefix(&self.prefix)?.to_owned(), storage.get_item(&key).ok()??))
        };
        Some((0..storage.length().ok()?).filter_map(entry).collect())
    }

    /// Sets a key, or with `None` removes it. It fails if the storage is full.
    pub fn write(&self, key: &str, value: Option<&str>) -> Result<(), JsValue> {
        let key = [&self.prefix, key].concat();
        local_storage().map_or(Ok(()), |storage| match value {
            Some(value) => storage.set_item(&key, value),
            None => storage.remove_item(&key),
        })
    }
}

fn local_storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}
