//! A view of a `google.longrunning` operation.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde_json::Value;

use super::Error;

#[derive(Clone, Debug)]
pub struct Operation {
    pub name: String,
    /// The full name of the resource it works on.
    pub target: String,
    pub verb: String,
    pub created: Option<Timestamp>,
    /// Such as `2/7 createNodeset`; empty if the cloud lists no steps.
    pub progress: String,
    pub outcome: Outcome,
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Running,
    Succeeded,
    Failed(Error),
}

impl Operation {
    pub(super) fn read(body: &Value) -> Result<Self, Error> {
        let name = body["name"].as_str();
        let name = name.ok_or_else(|| Error::unavailable("the reply is not an operation: it has no name"))?;
        let metadata = &body["metadata"];
        let text = |field: &str| metadata[field].as_str().unwrap_or_default().to_owned();
        Ok(Self {
            name: name.to_owned(),
            target: text("target"),
            verb: text("verb"),
            created: text("createTime").parse().ok(),
            progress: progress(&metadata["progress"]["steps"]),
            outcome: match (body["done"] == true, body.get("error")) {
                (false, _) => Outcome::Running,
                (true, None) => Outcome::Succeeded,
                (true, Some(error)) => Outcome::Failed(Error::from_operation(error)),
            },
        })
    }

    pub fn is_running(&self) -> bool {
        matches!(self.outcome, Outcome::Running)
    }
}

/// Steps come in no order, each a `state` beside one key that names it.
fn progress(steps: &Value) -> String {
    let Some(steps) = steps.as_array().filter(|steps| !steps.is_empty()) else {
        return String::new();
    };
    let in_state = |state| steps.iter().filter(move |step| step["state"] == state);
    let under_way: BTreeSet<_> = in_state("IN_PROGRESS")
        .filter_map(|step| step.as_object()?.keys().find(|key| *key != "state"))
        .map(String::as_str)
        .collect();
    let under_way: Vec<_> = under_way.into_iter().take(3).collect();
    let text = format!("{}/{} {}", in_state("DONE").count(), steps.len(), under_way.join(","));
    text.trim_end().to_owned()
}
