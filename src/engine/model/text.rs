//! Keeps messages short, and safe to print.

use std::fmt::Display;

/// The first five items and a count of the rest.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let first: Vec<_> = items.by_ref().take(5).map(|item| item.to_string()).collect();
    match items.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// `text` on one line with no control characters, cut to `limit` bytes.
pub fn clip(text: &str, limit: usize) -> String {
    let text = text.replace(char::is_control, " ");
    if text.len() <= limit {
        return text;
    }
    format!("{}...", &text[..text.floor_char_boundary(limit - 3)])
}
