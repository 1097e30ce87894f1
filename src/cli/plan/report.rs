//! A plan as a whole, as text and as JSON.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::{entry::Entry, past::Skipped};
use crate::{
    api::status::PlannedChange,
    cli::{
        input::Refused,
        risk::Risk,
        terminal::{BAD, BOLD, DIM, GOOD, PLAIN, Page, count, paint},
    },
    engine::model::{json, outlook::Size, text},
};

const BLIND: &str = "Fields that you removed are not shown. Nor are deleted objects or weakened guards. To see them, add \
    --prune, and --live or --base.";

#[derive(Default)]
pub struct Report {
    pub refused: Vec<Refused>,
    pub objects: Vec<Entry>,
    pub skipped: Skipped,
    /// Whether a resource exists, and nothing tells what was declared of it before.
    pub is_blind_to_removals: bool,
    /// The objects from before that are neither in the files nor pruned.
    pub not_in_the_files: Vec<String>,
    pub before: Size,
    pub after: Size,
    pub fail_on: Vec<Risk>,
}

impl Report {
    fn changes(&self) -> impl Iterator<Item = &PlannedChange<Risk>> {
        self.objects.iter().flat_map(|entry| &entry.changes)
    }

    pub fn errors(&self) -> usize {
        self.refused.len() + self.objects.iter().map(Entry::errors).sum::<usize>()
    }

    fn effects(&self) -> impl Iterator<Item = (Risk, usize)> {
        let risks = Risk::value_variants().iter().rev();
        risks.map(|risk| (*risk, self.changes().filter(|change| change.effect == *risk).count()))
    }

    /// The effects that `--fail-on` names, and that some change has.
    pub fn failed_on(&self) -> impl Iterator<Item = Risk> {
        self.effects().filter(|(risk, number)| *number > 0 && self.fail_on.contains(risk)).map(|(risk, _)| risk)
    }

    pub fn verdict(&self) -> Option<String> {
        let risks: Vec<_> = self.failed_on().map(|risk| format!("{risk:?}")).collect();
        (!risks.is_empty()).then(|| format!("This fails the check, as --fail-on names {}.", risks.join(" and ")))
    }

    pub fn summary(&self) -> String {
        let touched = self.objects.iter().filter(|entry| !entry.changes.is_empty()).count();
        let pruned = self.objects.iter().filter(|entry| entry.pruned).count();
        let effects = self.effects().filter(|(_, number)| *number > 0);
        let effects: Vec<_> = effects.map(|(effect, number)| format!("{number} {effect:?}")).collect();
        let errors = (self.errors() > 0).then(|| format!("{}.", count(self.errors(), "error")));
        let changes = match touched {
            0 if errors.is_some() || pruned > 0 => None,
            0 => Some(format!("No changes to {}.", count(self.objects.len(), "object"))),
            _ => Some(format!(
                "{} to {touched} of {}: {}.",
                count(self.changes().count(), "change"),
                count(self.objects.len(), "object"),
                effects.join(", ")
            )),
        };
        let Skipped { other_kinds, unselected } = self.skipped;
        let counts = [
            (pruned, "Deletes", ""),
            (other_kinds, "Skipped", " of other kinds"),
            (unselected, "Skipped", " that the selector doesn't match"),
        ];
        let counts = counts.into_iter().filter(|(number, ..)| *number > 0);
        let counts = counts.map(|(number, verb, which)| format!("{verb} {}{which}.", count(number, "object")));
        errors.into_iter().chain(changes).chain(counts).collect::<Vec<_>>().join(" ")
    }

    /// The nodes and the GPUs, before and after, if anything changes where there are any.
    pub fn totals(&self) -> Option<[(&'static str, String, String); 2]> {
        let show = |least: Option<u64>, most: Option<u64>| {
            let [least, most] =
                [least, most].map(|number| number.map_or("unknown".to_owned(), |number| number.to_string()));
            if least == most { least } else { format!("{least} (at most {most})") }
        };
        let nodes = |size: Size| show(size.nodes, size.max_nodes);
        let gpus = |size: Size| show(size.gpus, size.max_gpus);
        (self.changes().next().is_some() && [self.before, self.after] != [Size::default(); 2])
            .then(|| [("Nodes", nodes(self.before), nodes(self.after)), ("GPUs", gpus(self.before), gpus(self.after))])
    }

    /// What the plan can't show.
    pub fn caveats(&self) -> impl Iterator<Item = String> {
        let pruned = (!self.not_in_the_files.is_empty()).then(|| {
            format!("In none of the manifests, so pruning would delete them: {}.", text::list(&self.not_in_the_files))
        });
        self.is_blind_to_removals.then(|| BLIND.to_owned()).into_iter().chain(pruned)
    }

    /// With the namespace if there are several.
    pub fn title(&self, entry: &Entry) -> String {
        let is_mixed = self.objects.iter().any(|other| other.namespace != entry.namespace);
        if is_mixed { format!("{} in {}", entry.object, entry.namespace) } else { entry.object.clone() }
    }

    pub fn text(&self) -> Page {
        let mut page = Page::default();
        for group in self.refused.chunk_by(|a, b| (&a.file, &a.object) == (&b.file, &b.object)) {
            let refusal = paint(BAD, &format!("would be refused ({})", group[0].file));
            page.line("", &format!("{} {refusal}", paint(BOLD, &group[0].object)));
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
        for (what, before, after) in self.totals().into_iter().flatten() {
            page.line("", &format!("{what}: {before} → {after}"));
        }
        let style = match self.errors() {
            0 if self.objects.iter().any(Entry::is_changed) => PLAIN,
            0 => GOOD,
            _ => BAD,
        };
        page.line("", &paint(style.bold(), &self.summary()));
        self.verdict().iter().for_each(|verdict| page.line("", &paint(BAD.bold(), verdict)));
        self.caveats().for_each(|caveat| page.line("", &paint(DIM, &caveat)));
        page
    }

    pub fn json(&self) -> Value {
        let effects: Value = self.effects().map(|(effect, number)| (format!("{effect:?}"), number)).collect();
        let summary = json!({
            "changes": self.changes().count(), "errors": self.errors(), "effects": effects, "failedOn": self.failed_on().collect::<Vec<_>>(),
            "otherKinds": self.skipped.other_kinds, "caveats": self.caveats().collect::<Value>(), "before": self.before, "after": self.after,
        });
        json::from(&json!({"summary": summary, "refused": self.refused, "objects": self.objects}))
    }
}
