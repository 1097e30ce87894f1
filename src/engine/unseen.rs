//! What a plan has to do about the fields that the usual version of an API doesn't show. Pure.

use std::collections::BTreeSet;

use super::{Change, Kind, Part, Write, decide::Situation, gates::Case, verdict::Verdict, versions::Route, words};
use crate::api::{
    common::Mode,
    reason::{Reason, State},
    status::{Action, Effect},
};

/// What an object's update would do to those fields.
#[derive(Clone, Default)]
pub enum Exposure {
    #[default]
    None,
    /// It may wipe these paths, as no version can carry them all.
    AtRisk(BTreeSet<String>),
    /// It can't be sent, or not until the other versions have been read.
    Blocked(State),
}

impl Exposure {
    /// The changes that show the risk in a plan.
    pub fn changes<Edit>(&self) -> Vec<Change<Edit>> {
        let Self::AtRisk(paths) = self else {
            return Vec::new();
        };
        paths
            .iter()
            .map(|path| Change::new(Action::Remove, path, Effect::RestartsNodes).showing("may be lost", ""))
            .collect()
    }
}

pub const ASK: &str =
    "Google replaces lists whole, and no version of its API that can be read here carries all their fields";

impl Situation<'_> {
    /// The update that these changes make, with whatever an earlier failure left in doubt.
    fn update<'c, K: Kind<Edit: 'c>>(&self, kind: &K, changes: impl Iterator<Item = &'c Change<K::Edit>>) -> Write {
        let mut write = kind.write(&changes.filter_map(|change| change.edit.as_ref()).collect::<Vec<_>>());
        write.mask.extend(self.ledger.unconfirmed.iter().flat_map(|doubt| doubt.reach.mask.clone()));
        write
    }

    fn route(&self, Write { body, mask }: &Write) -> Result<Route, Vec<String>> {
        self.views.route(body, Some(mask))
    }

    /// Whether any of these parts could lead to an update that wipes something.
    pub(super) fn could_wipe<'p, K: Kind<Edit: 'p>>(
        &self,
        kind: &K,
        parts: impl Iterator<Item = &'p Part<K::Edit>>,
    ) -> bool {
        if self.name.api.versions.others.is_empty() || self.resource.is_none() || self.spec.mode == Mode::Observe {
            return false;
        }
        let pending = parts.flat_map(|part| {
            part.changes.iter().filter(|change| !self.ledger.written.contains(&change.digest(&part.object)))
        });
        let pending: Vec<_> = pending.collect();
        (!pending.is_empty() || self.ledger.unconfirmed.is_some())
            && self.views.could_wipe(&self.update(kind, pending.into_iter()).mask)
    }

    pub(super) fn exposure<K: Kind>(&self, kind: &K, changes: &[Change<K::Edit>]) -> Exposure {
        let write = self.update(kind, changes.iter());
        if !self.views.could_wipe(&write.mask) {
            return Exposure::None;
        }
        if !self.views.is_complete() || self.views.outage().is_some() {
            let cause = self.views.outage().map(|(version, error)| format!(" Through {version}: {error}."));
            return Exposure::Blocked(Reason::CloudUnavailable.because(format!(
                "This update replaces a list whole, so it waits until every version of the API has shown what is in it.{}",
                cause.unwrap_or_default()
            )));
        }
        match self.route(&write) {
            Ok(route) if route.at_risk.is_empty() => Exposure::None,
            Ok(route) => Exposure::AtRisk(route.at_risk),
            Err(lacking) => Exposure::Blocked(Reason::InvalidSpec.because(format!(
                "No version of Google's API can make this change: {}. Take one of those fields out of the spec.",
                words::list(lacking)
            ))),
        }
    }

    /// Whether one request can carry these objects' changes, and risk no more than their plans say.
    pub(super) fn fit_together<K: Kind>(&self, kind: &K, cases: &[&Case<K::Edit>]) -> bool {
        if self.name.api.versions.others.is_empty() || self.resource.is_none() {
            return true;
        }
        let changes = || cases.iter().flat_map(|case| &case.changes);
        let is_planned = |path: &String| changes().any(|change| change.summary.path == *path);
        self.route(&self.update(kind, changes())).is_ok_and(|route| route.at_risk.iter().all(is_planned))
    }

    /// Whether an update has ended, and what it carried is still to be looked for.
    pub(super) fn has_fields_to_compare(&self) -> bool {
        !self.ledger.to_compare.is_empty() && self.ledger.attempt.is_none() && self.resource.is_some()
    }

    /// Warns of fields that the last update has wiped, and of a version that has begun to refuse reads.
    pub(super) fn report_versions(&mut self, owner: &mut Verdict) {
        if self.resource.is_none() {
            self.ledger.to_compare.clear();
        }
        if self.resource.is_none() || !self.views.is_complete() || self.views.outage().is_some() {
            return;
        }
        if self.has_fields_to_compare() {
            let lost = self.views.lost(&self.ledger.to_compare);
            owner.notices.extend((!lost.is_empty()).then(|| {
                Reason::FieldsLost.because(format!(
                    "The last update has wiped {}. Set what you still need again with the tool that set it.",
                    words::list(lost)
                ))
            }));
            self.ledger.to_compare.clear();
        }
        let news = self.views.refusals().filter(|(version, _)| !self.ledger.refused_versions.contains(*version));
        owner
            .notices
            .extend(news.map(|(version, error)| Reason::VersionUnreadable.because(cannot_tell(version, error))));
        self.ledger.refused_versions = self.views.refusals().map(|(version, _)| version.to_owned()).collect();
    }
}

pub fn cannot_tell(version: &str, error: &crate::gcp::Error) -> String {
    format!(
        "Google refuses reads through {version} ({error}), so the operator can't tell whether updates keep the fields \
         that only {version} shows. They go ahead if a third version can be read, and otherwise need approval."
    )
}
