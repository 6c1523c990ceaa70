//! Puts the page's short lists in order.

/// The items by rising key, and as they came where keys are equal. The standard sorts would add
/// kilobytes to the wasm for each type of item.
pub fn sorted_by_key<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<T> {
    let mut sorted = Vec::new();
    for item in items {
        sorted.insert(sorted.partition_point(|other| key(other) <= key(&item)), item);
    }
    sorted
}
