//! A label selector, as `kubectl -l` takes it.

use std::str::FromStr;

use regex::Regex;
use serde_json::Value;

#[derive(Clone, Default)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone)]
struct Requirement {
    key: String,
    /// Any will do if there are none.
    values: Option<Vec<String>>,
    is_negated: bool,
}

impl FromStr for Selector {
    type Err = String;

    fn from_str(mut rest: &str) -> Result<Self, String> {
        let form = r"(?x) ^\s* (?: (?<absent>!)\s*(?<lacked>[-\w./]+) | (?<key>[-\w./]+)
            (?: \s*(?<sign>==|=|!=)\s*(?<value>[-\w.]*) | \s+(?<word>in|notin)\s*\((?<values>[-\w.,\s]*)\) )? ) \s*(?:,|$)";
        let (form, mut all) = (Regex::new(form).map_err(|error| error.to_string())?, Vec::new());
        while !rest.is_empty() || all.is_empty() {
            let found =
                form.captures(rest).ok_or("write a selector such as team=research, 'env in (a,b)' or '!legacy'")?;
            let part = |names: &[&str]| names.iter().find_map(|name| found.name(name)).map(|part| part.as_str());
            all.push(Requirement {
                key: part(&["key", "lacked"]).unwrap_or_default().to_owned(),
                values: part(&["value", "values"])
                    .map(|list| list.split(',').map(|value| value.trim().to_owned()).collect()),
                is_negated: matches!(part(&["absent", "sign", "word"]), Some("!" | "!=" | "notin")),
            });
            rest = &rest[found[0].len()..];
        }
        Ok(Self(all))
    }
}

impl Selector {
    pub fn matches(&self, object: &Value) -> bool {
        self.0.iter().all(|Requirement { key, values, is_negated }| {
            let label = object["metadata"]["labels"][key].as_str();
            let is_named = |label: &str| values.as_ref().is_none_or(|values| values.iter().any(|value| value == label));
            label.is_some_and(is_named) != *is_negated
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Selector;

    #[test]
    fn every_form_of_kubectls_is_read_and_no_other() {
        let object = serde_json::json!({"metadata": {"labels": {"team": "a", "example.com/env": "prod", "empty": ""}}});
        let matches = |text: &str| text.parse::<Selector>().ok().map(|selector| selector.matches(&object));
        for text in [
            "team=a",
            "team == a",
            "team!=b",
            "tier!=b",
            "team",
            "!tier",
            "empty=",
            "example.com/env in (dev, prod),team",
        ] {
            assert_eq!(matches(text), Some(true), "{text}");
        }
        for text in ["team=b", "team!=a", "tier", "!team", "team notin (a,b)", "team=a,tier=b", "tier in (a)"] {
            assert_eq!(matches(text), Some(false), "{text}");
        }
        for text in ["", "=a", "team=a b", "team in a", "!team=a", "team=a,,"] {
            assert_eq!(matches(text), None, "{text}");
        }
    }
}
