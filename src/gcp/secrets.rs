//! Keeps scripts and tokens out of the text that Google sends back, which may quote a request.

use serde_json::Value;

/// Text is hidden if this many characters in a row are part of a secret. An error may quote any
/// piece of one, so whole matches would not do.
const RUN: usize = 10;
/// A secret shorter than this would match by chance.
const SHORTEST: usize = 6;
/// How much of a text is kept. Callers show less.
const KEPT: usize = 600;

/// Masks the secrets in the messages of a reply: an error's, an operation's, or its items'.
pub fn hide(reply: &mut Value, secrets: &[&str]) {
    match reply {
        Value::Array(items) => items.iter_mut().for_each(|item| hide(item, secrets)),
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field) {
                    ("message" | "stateMessage", Value::String(text)) => *text = mask(text, secrets),
                    ("error" | "operations" | "nodes", inner) => hide(inner, secrets),
                    _ => {}
                }
            }
        }
        _ => {}
    }
}

fn mask(text: &str, secrets: &[&str]) -> String {
    let letters: Vec<_> = text.chars().take(KEPT).collect();
    let mut masked = letters.clone();
    for secret in secrets {
        let run = secret.chars().take(RUN).count();
        for (start, window) in letters.windows(run.max(SHORTEST)).enumerate() {
            if secret.contains(&String::from_iter(window)) {
                masked[start..start + window.len()].fill('*');
            }
        }
    }
    masked.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::mask;

    #[test]
    fn any_quoted_piece_of_a_secret_is_masked() {
        let secrets = ["#!/bin/sh\nexport TOKEN=abcdefghijkl\n", "hunter2", "a"];
        assert_eq!(mask(r"bad value: ...\nexport TOKEN=abcd...", &secrets), r"bad value: ...\n*****************...");
        assert_eq!(mask("a password hunter2 in a zone", &secrets), "a password ******* in a zone");
    }
}
