//! A plan as a pull request's comment.

use std::cmp::Reverse;

use super::report::Report;
use crate::{
    api::status::PlannedChange,
    cli::{input::Refused, risk::Risk},
    engine::model::text,
};

/// In bytes. GitHub takes 65,536 characters in a comment.
const LIMIT: usize = 60_000;

/// What matters most comes first, as the end may be cut off.
pub fn of(report: &Report) -> String {
    let mut lines = vec!["### hypercompute plan".to_owned(), format!("\n**{}**", report.summary())];
    lines.extend(report.verdict().map(|verdict| format!("\n**{}**", prose(&verdict))));
    lines.extend(report.allowed().map(|allowed| format!("\n**{}**", prose(&allowed))));
    if let Some(totals) = report.totals() {
        lines.push("\n| | Before | After |\n|---|---|---|".to_owned());
        lines.extend(totals.map(|(what, before, after)| format!("| {what} | {before} | {after} |")));
    }
    lines.extend(report.caveats().map(|caveat| format!("\n{}", prose(&caveat))));
    if !report.refused.is_empty() {
        lines.push("\n| Would be refused | File | Field | Why |\n|---|---|---|---|".to_owned());
    }
    for Refused { file, object, field, message } in &report.refused {
        lines.push(format!("| {} | {} | {} | {} |", code(object), code(file), code(field), prose(message)));
    }
    let mut entries: Vec<_> = report.news().collect();
    entries
        .sort_by_key(|(_, entry)| Reverse((entry.errors() > 0, entry.brought().next().map(|each| each.change.effect))));
    for (title, entry) in entries {
        lines.push(format!("\n#### {}", code(&title)));
        lines.extend(table(&entry.brought().map(|each| &each.change).collect::<Vec<_>>()));
        for (title, changes) in entry.apart() {
            lines.extend([format!("\n{title}")].into_iter().chain(table(&changes)));
        }
        lines.extend(entry.remarks().iter().map(|(_, remark)| format!("\n> {}", prose(remark))));
    }
    let mut page = String::new();
    for line in lines {
        if page.len() + line.len() > LIMIT {
            return page
                + "\n**The rest is too long for a comment.** Run the plan without `-o markdown` to see all of it.\n";
        }
        page = page + &line + "\n";
    }
    page
}

fn table(changes: &[&PlannedChange<Risk>]) -> Vec<String> {
    let head =
        (!changes.is_empty()).then(|| "\n| Action | Field | From | To | Effect |\n|---|---|---|---|---|".to_owned());
    let rows = changes.iter().map(|PlannedChange { path, action, effect, from, to }| {
        let [from, to] = [from, to].map(|value| value.as_deref().map(code).unwrap_or_default());
        let stress = if *effect == Risk::Harmless { "" } else { "**" };
        format!("| {action:?} | {} | {from} | {to} | {stress}{effect:?}{stress} |", code(path))
    });
    head.into_iter().chain(rows).collect()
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
