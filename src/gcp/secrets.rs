//! Keeps scripts and tokens out of the text that Google sends back, which may quote a request.

use serde_json::Value;

/// Text is hidden if this many characters in a row are part of a secret. An error may quote any
/// piece of one, so whole matches would not do.
const RUN: usize = 10;
/// A secret shorter than this would match by chance.
const SHORTEST: usize = 6;
/// How much of a text is kept. Callers show less.
const KEPT: usize = 600;

/// Masks the secrets in the messages of a reply: an error's, an operation's, a resource's or its
/// items'. What a request can set is left alone, as it may be sent back.
pub fn hide(reply: &mut Value, secrets: &[&str]) {
    walk(reply, secrets, false);
}

fn walk(value: &mut Value, secrets: &[&str], is_output: bool) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| walk(item, secrets, is_output)),
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), field) {
                    ("message" | "stateMessage" | "statusMessage" | "healthDescription", Value::String(text)) => {
                        *text = mask(text, secrets);
                    }
                    ("description" | "details" | "errorMessage" | "reason", Value::String(text)) if is_output => {
                        *text = mask(text, secrets);
                    }
                    ("error" | "status" | "conditions" | "validationCheck", inner) => walk(inner, secrets, true),
                    (key, inner) if is_output || key == "operations" || key == "nodes" => {
                        walk(inner, secrets, is_output);
                    }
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
