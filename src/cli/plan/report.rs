//! A plan as a whole, as text and as JSON.

use std::collections::BTreeSet;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::{
    entry::{Entry, Judged},
    past::Skipped,
};
use crate::{
    cli::{
        input::Refused,
        risk::Risk,
        terminal::{BAD, BOLD, DIM, GOOD, PLAIN, Page, WARY, count, paint},
    },
    engine::model::{json, outlook::Size, text},
};

const BLIND: &str = "Fields that you removed are not shown. Nor are deleted objects or weakened guards. To see them, add \
    --prune, and --live or --base.";

const NO_CONFIGS: &str = "You may not list ProviderConfigs, so no providerConfigRef was checked. The chart's role \
    view-provider-configs allows that.";

#[derive(Default)]
pub struct Report {
    pub refused: Vec<Refused>,
    pub objects: Vec<Entry>,
    pub skipped: Skipped,
    /// Whether a resource exists, and nothing tells what was declared of it before.
    pub is_blind_to_removals: bool,
    pub before: Size,
    pub after: Size,
    pub fail_on: Vec<Risk>,
    /// Each `--allow`, and whether it lets any change pass.
    pub allowances: Vec<(String, bool)>,
}

impl Report {
    fn changes(&self) -> impl Iterator<Item = &Judged> {
        self.objects.iter().flat_map(|entry| &entry.changes)
    }

    fn brought(&self) -> impl Iterator<Item = &Judged> {
        self.objects.iter().flat_map(Entry::brought)
    }

    pub fn errors(&self) -> usize {
        self.refused.len() + self.objects.iter().map(Entry::errors).sum::<usize>()
    }

    /// The effects that `--fail-on` names, and that the files bring with nobody's leave.
    pub fn failed_on(&self) -> impl Iterator<Item = Risk> {
        let counted = effects(self.brought().filter(|each| !each.allowed)).into_iter();
        counted.filter(|(risk, number)| *number > 0 && self.fail_on.contains(risk)).map(|(risk, _)| risk)
    }

    pub fn allowed(&self) -> impl Iterator<Item = String> {
        self.allowances.iter().map(|(allowance, is_used)| match is_used {
            true => format!("Passed by --allow: {allowance}."),
            false => format!("--allow {allowance} matches no change that these files bring."),
        })
    }

    pub fn verdict(&self) -> Option<String> {
        let risks: Vec<_> = self.failed_on().map(|risk| format!("{risk:?}")).collect();
        (!risks.is_empty()).then(|| format!("This fails the check, as --fail-on names {}.", risks.join(" and ")))
    }

    pub fn summary(&self) -> String {
        let touched = self.objects.iter().filter(|entry| entry.brought().next().is_some()).count();
        let pruned = self.objects.iter().filter(|entry| entry.pruned).count();
        let effects = effects(self.brought()).into_iter().filter(|(_, number)| *number > 0);
        let effects: Vec<_> = effects.map(|(effect, number)| format!("{number} {effect:?}")).collect();
        let errors = (self.errors() > 0).then(|| format!("{}.", count(self.errors(), "error")));
        let changes = match touched {
            0 if errors.is_some() || pruned > 0 => None,
            0 => Some(format!("No changes to {}.", count(self.objects.len(), "object"))),
            _ => Some(format!(
                "{} to {touched} of {}: {}.",
                count(self.brought().count(), "change"),
                count(self.objects.len(), "object"),
                effects.join(", ")
            )),
        };
        let pending = Some(self.changes().filter(|each| each.pending).count()).filter(|number| *number > 0);
        let pending = pending.map(|number| format!("Already pending: {}.", count(number, "change")));
        let Skipped { other_kinds, unselected, .. } = self.skipped;
        let counts = [
            (pruned, "Deletes", ""),
            (other_kinds, "Skipped", " of other kinds"),
            (unselected, "Skipped", " that the selector doesn't match"),
        ];
        let counts = counts.into_iter().filter(|(number, ..)| *number > 0);
        let counts = counts.map(|(number, verb, which)| format!("{verb} {}{which}.", count(number, "object")));
        errors.into_iter().chain(changes).chain(pending).chain(counts).collect::<Vec<_>>().join(" ")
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
        let pruned = (!self.skipped.unpruned.is_empty()).then(|| {
            format!("In none of the manifests, so pruning would delete them: {}.", text::list(&self.skipped.unpruned))
        });
        let blind = [(self.is_blind_to_removals, BLIND), (self.skipped.provider_configs, NO_CONFIGS)];
        blind.into_iter().filter(|(is_so, _)| *is_so).map(|(_, caveat)| caveat.to_owned()).chain(pruned)
    }

    /// The objects that have news, each with its title. That has the namespace if there are several.
    pub fn news(&self) -> impl Iterator<Item = (String, &Entry)> {
        let namespaces: BTreeSet<_> =
            self.objects.iter().map(|entry| &entry.namespace).filter(|name| !name.is_empty()).collect();
        self.objects.iter().filter(|entry| entry.has_news()).map(move |entry| {
            let is_mixed = namespaces.len() > 1 && !entry.namespace.is_empty();
            (if is_mixed { format!("{} in {}", entry.object, entry.namespace) } else { entry.object.clone() }, entry)
        })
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
        for (title, entry) in self.news() {
            page.line("", &paint(BOLD, &title));
            entry.brought().for_each(|each| page.change("  ", &each.change));
            for (title, changes) in entry.apart() {
                page.line("  ", &paint(DIM, title));
                for change in changes {
                    page.change("    ", change);
                }
            }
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
        self.allowed().for_each(|allowed| page.line("", &paint(WARY, &allowed)));
        self.verdict().iter().for_each(|verdict| page.line("", &paint(BAD.bold(), verdict)));
        self.caveats().for_each(|caveat| page.line("", &paint(DIM, &caveat)));
        page
    }

    pub fn json(&self) -> Value {
        let effects: Value =
            effects(self.changes()).into_iter().map(|(effect, number)| (format!("{effect:?}"), number)).collect();
        let summary = json!({
            "changes": self.changes().count(), "errors": self.errors(), "effects": effects, "failedOn": self.failed_on().collect::<Vec<_>>(),
            "otherKinds": self.skipped.other_kinds, "caveats": self.caveats().collect::<Value>(), "before": self.before, "after": self.after,
        });
        json::from(&json!({"summary": summary, "refused": self.refused, "objects": self.objects}))
    }
}

/// How many changes have each effect, the harshest first.
fn effects<'a>(changes: impl Iterator<Item = &'a Judged>) -> Vec<(Risk, usize)> {
    let all: Vec<_> = changes.map(|each| each.change.effect).collect();
    Risk::value_variants()
        .iter()
        .rev()
        .map(|risk| (*risk, all.iter().filter(|effect| *effect == risk).count()))
        .collect()
}
