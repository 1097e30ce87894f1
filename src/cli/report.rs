//! A plan as text, JSON and Markdown.

use std::fmt::Write;

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    input::Refused,
    terminal::{BAD, BOLD, DIM, GOOD, PLAIN, Page, WARY, busy_nodes, count, paint},
};
use crate::{
    api::{
        reason::{Class, Explanation, Reason},
        status::{Busy, Effect, PlannedChange},
    },
    engine::{
        model::{json, object::Object, text},
        plan::preview::Preview,
    },
};

const BLIND: &str = "Fields that you removed are not shown. To see them, put the live objects first: \
    kubectl get hypercompute -o yaml | hypercompute plan -f - -f FILE";

#[derive(Default)]
pub struct Report {
    pub refused: Vec<Refused>,
    pub objects: Vec<Entry>,
    /// How many objects in the input are not ours.
    pub other_kinds: usize,
    /// Whether a resource exists whose object came with no status, which alone knows what was declared before.
    pub is_blind_to_removals: bool,
    /// The live objects that no manifest beside them names.
    pub live_only: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    object: String,
    namespace: String,
    adopts: bool,
    changes: Vec<PlannedChange>,
    busy_nodes: Option<Busy>,
    /// What it would wait for, or why it can't be planned or would stall.
    hold: Option<Hold>,
    warnings: Vec<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Hold {
    reason: Reason,
    message: String,
    is_error: bool,
}

impl From<Preview> for Entry {
    fn from(
        Preview { object, changes, adopts, hold, when_done: rest, busy, unmanaged, warnings, .. }: Preview,
    ) -> Self {
        let mut notes = Vec::from_iter(rest.map(|rest| rest.message));
        if !unmanaged.is_empty() {
            notes.push(format!(
                "Not in the input: {}. Each stays, unless it has an object that is deleted or pruned.",
                text::list(unmanaged)
            ));
        }
        let is_job = object.kind.kind == "BatchJob";
        notes.extend(
            (is_job && !notes.is_empty()).then(|| {
                "A job that exists is not compared with its spec, of which only cancel can change.".to_owned()
            }),
        );
        let hold = hold.map(|Explanation { reason, mut message }| {
            if reason == Reason::OwnedByOther {
                message.push_str(" If it should be this object's, check --namespace and --installation.");
            }
            Hold { reason, message, is_error: reason.class() == Class::Stalled || reason == Reason::CloudUnavailable }
        });
        Self {
            object: object.title(),
            namespace: object.namespace().to_owned(),
            adopts,
            changes,
            busy_nodes: busy,
            hold,
            warnings,
            notes,
        }
    }
}

impl Entry {
    pub fn failed(object: &Object, Explanation { reason, message }: Explanation) -> Self {
        // The rest of such a message is about what the operator does next.
        let message = message.replace(" The operator keeps trying.", "");
        Self {
            object: object.title(),
            namespace: object.namespace().to_owned(),
            adopts: false,
            changes: Vec::new(),
            busy_nodes: None,
            hold: Some(Hold { reason, message, is_error: true }),
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn has_news(&self) -> bool {
        !self.changes.is_empty() || !self.remarks().is_empty()
    }

    /// The sentences that go with its changes, each with its style.
    fn remarks(&self) -> Vec<(anstyle::Style, String)> {
        let adoption = self.adopts.then(|| (PLAIN, "Adopts the resource that exists.".to_owned()));
        let busy = self.busy_nodes.as_ref().map(busy_nodes);
        let hold = self
            .hold
            .as_ref()
            .map(|hold| (if hold.is_error { BAD } else { WARY }, format!("{}: {}", hold.reason, hold.message)));
        let warnings = self.warnings.iter().map(|warning| (WARY, format!("Warning: {warning}")));
        let notes = self.notes.iter().map(|note| (DIM, note.clone()));
        adoption.into_iter().chain(busy).chain(hold).chain(warnings).chain(notes).collect()
    }
}

impl Report {
    pub fn changes(&self) -> impl Iterator<Item = &PlannedChange> {
        self.objects.iter().flat_map(|entry| &entry.changes)
    }

    pub fn errors(&self) -> usize {
        self.refused.len()
            + self.objects.iter().filter(|entry| entry.hold.as_ref().is_some_and(|hold| hold.is_error)).count()
    }

    fn effects(&self) -> impl Iterator<Item = (Effect, usize)> {
        let effects = [Effect::DestroysData, Effect::KillsJobs, Effect::RestartsNodes, Effect::Harmless];
        effects.into_iter().map(|effect| (effect, self.changes().filter(|change| change.effect == effect).count()))
    }

    fn summary(&self) -> String {
        let touched = self.objects.iter().filter(|entry| !entry.changes.is_empty()).count();
        let effects: Vec<_> = self
            .effects()
            .filter(|(_, number)| *number > 0)
            .map(|(effect, number)| format!("{number} {effect:?}"))
            .collect();
        let errors = (self.errors() > 0).then(|| format!("{}.", count(self.errors(), "error")));
        let changes = match touched {
            0 if errors.is_some() => None,
            0 => Some(format!("No changes to {}.", count(self.objects.len(), "object"))),
            _ => Some(format!(
                "{} to {touched} of {}: {}.",
                count(self.changes().count(), "change"),
                count(self.objects.len(), "object"),
                effects.join(", ")
            )),
        };
        let skipped =
            (self.other_kinds > 0).then(|| format!("Skipped {} of other kinds.", count(self.other_kinds, "object")));
        errors.into_iter().chain(changes).chain(skipped).collect::<Vec<_>>().join(" ")
    }

    /// What the plan can't show.
    fn caveats(&self) -> impl Iterator<Item = String> {
        let pruned = (!self.live_only.is_empty()).then(|| {
            format!("In none of the manifests, so pruning would delete them: {}.", text::list(&self.live_only))
        });
        self.is_blind_to_removals.then(|| BLIND.to_owned()).into_iter().chain(pruned)
    }

    /// With the namespace if there are several.
    fn title(&self, entry: &Entry) -> String {
        let is_mixed = self.objects.iter().any(|other| other.namespace != entry.namespace);
        if is_mixed { format!("{} in {}", entry.object, entry.namespace) } else { entry.object.clone() }
    }

    pub fn text(&self) -> Page {
        let mut page = Page::default();
        for group in self.refused.chunk_by(|a, b| (&a.file, &a.object) == (&b.file, &b.object)) {
            page.line(
                "",
                &format!(
                    "{} {}",
                    paint(BOLD, &group[0].object),
                    paint(BAD, &format!("would be refused ({})", group[0].file))
                ),
            );
            for Refused { field, message, .. } in group {
                page.add("  ", "    ", &paint(PLAIN, &format!("{field}: {message}")));
            }
            page.line("", "");
        }
        for entry in self.objects.iter().filter(|entry| entry.has_news()) {
            page.line("", &paint(BOLD, &self.title(entry)));
            entry.changes.iter().for_each(|change| page.change("  ", change));
            entry.remarks().iter().for_each(|(style, remark)| page.line("  ", &paint(*style, remark)));
            page.line("", "");
        }
        let style = if self.errors() > 0 {
            BAD
        } else if self.changes().next().is_none() {
            GOOD
        } else {
            PLAIN
        };
        page.line("", &paint(style.bold(), &self.summary()));
        self.caveats().for_each(|caveat| page.line("", &paint(DIM, &caveat)));
        page
    }

    pub fn json(&self) -> Value {
        let effects: Value = self.effects().map(|(effect, number)| (format!("{effect:?}"), number)).collect();
        let summary = json!({"changes": self.changes().count(), "errors": self.errors(), "effects": effects, "otherKinds": self.other_kinds, "caveats": self.caveats().collect::<Value>()});
        json::from(&json!({"summary": summary, "refused": self.refused, "objects": self.objects}))
    }

    pub fn markdown(&self) -> String {
        let mut page = format!("### hypercompute plan\n\n**{}**\n", self.summary());
        // Writing to a string can't fail.
        for caveat in self.caveats() {
            let _ = writeln!(page, "\n{}", prose(&caveat));
        }
        if !self.refused.is_empty() {
            page.push_str("\n| Would be refused | File | Field | Why |\n|---|---|---|---|\n");
        }
        for Refused { file, object, field, message } in &self.refused {
            let _ = writeln!(page, "| {} | {} | {} | {} |", code(object), code(file), code(field), prose(message));
        }
        for entry in self.objects.iter().filter(|entry| entry.has_news()) {
            let _ = writeln!(page, "\n#### {}", code(&self.title(entry)));
            if !entry.changes.is_empty() {
                page.push_str("\n| Action | Field | From | To | Effect |\n|---|---|---|---|---|\n");
            }
            for PlannedChange { path, action, effect, from, to } in &entry.changes {
                let [from, to] = [from, to].map(|value| value.as_deref().map(code).unwrap_or_default());
                let stress = if *effect == Effect::Harmless { "" } else { "**" };
                let _ = writeln!(page, "| {action:?} | {} | {from} | {to} | {stress}{effect:?}{stress} |", code(path));
            }
            for (_, remark) in entry.remarks() {
                let _ = writeln!(page, "\n> {}", prose(&remark));
            }
        }
        page
    }
}

/// A code span that holds `text` whatever is in it, in a table too.
fn code(text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{}{space}{fence}", text::clip(text, usize::MAX).replace('|', "\\|"))
}

fn prose(text: &str) -> String {
    let escape = |letter: char| "\\`*_[]<>|~&#@!".contains(letter).then_some('\\').into_iter().chain([letter]);
    text::clip(text, usize::MAX).chars().flat_map(escape).collect()
}
