//! From a batch to the request that carries it, and the attempt that records it. Pure.

use super::{
    Kind, Write,
    batch::Batch,
    decide::{Goal, Situation},
    decision::Step,
    gates::Case,
    json,
    ledger::fingerprint,
    ownership::mark_on,
    words,
};
use crate::{
    api::{
        OWNER_LABEL,
        ledger::{Attempt, Reach, Verb},
        reason::Reason,
        status::{Effect, Tenure},
    },
    gcp::Mutation,
};

/// The most fields that `status.toCompare` holds.
const COMPARED_LIMIT: usize = 200;

impl Situation<'_> {
    /// Turns the batch into a step, and records the attempt.
    pub(super) fn step<K: Kind>(
        &mut self,
        kind: &K,
        goal: Goal,
        cases: &mut [Case<K::Edit>],
        batch: &Batch,
    ) -> Option<Step> {
        let earlier = self.ledger.attempt.take();
        let declared = cases[0].verdict.status.common.declared.clone();
        for &index in &batch.cases {
            cases[index].admit();
        }
        // Deleting comes second: the cloud might queue it behind a create that never ends.
        if let Some(operation) =
            self.ledger.operation.as_ref().filter(|operation| batch.cases.is_empty() || !operation.cancelled)
        {
            self.ledger.attempt = earlier;
            return (!batch.cases.is_empty()).then(|| Step::Cancel { operation: operation.name.clone() });
        }
        let effect = batch.cases.iter().flat_map(|&index| &cases[index].changes).map(|change| change.summary.effect);
        let Some(effect) = effect.max() else {
            self.ledger.validated = None;
            return None;
        };
        let verb = match goal {
            Goal::Delete | Goal::Replace if batch.cases.contains(&0) => Verb::Delete,
            Goal::Create => Verb::Create,
            _ => Verb::Update,
        };
        let mut reach = self.ledger.unconfirmed.as_ref().map(|doubt| doubt.reach.clone()).unwrap_or_default();
        if verb == Verb::Update {
            keep_first_call::<K>(&mut cases[0], &mut reach);
        }
        let Case { verdict, changes, .. } = &mut cases[0];
        if batch.cases.contains(&0) {
            let notes = changes.iter().filter_map(|change| change.note.clone());
            verdict.status.outputs.extend(notes.map(|(output, value)| (output.to_owned(), value)));
            if goal == Goal::Replace {
                // Its absence is then no surprise.
                verdict.status.common.tenure = Some(Tenure::Creating);
            }
        }
        let chosen: Vec<_> = batch.cases.iter().map(|&index| &cases[index]).collect();
        let changes = || chosen.iter().flat_map(|case| &case.changes);

        reach.at_stake.extend(changes().flat_map(|change| change.at_stake.clone()));
        let destructive = changes().filter(|change| change.summary.effect == Effect::DestroysData);
        reach.destroys.extend(destructive.map(|change| change.summary.path.clone()));
        let effect = effect.max(reach.effect());
        let (mutation, hidden) = if verb == Verb::Delete {
            (Mutation::Delete, false)
        } else {
            let edits: Vec<_> = changes().filter_map(|change| change.edit.as_ref()).collect();
            let usual = self.mutation(kind.write(&edits), &mut reach, cases[0].verdict.status.common.claim.is_some());
            self.choose_version(usual)
        };
        let mutation = kind.translate(mutation);

        let digest = json::digest(&mutation, 12);
        let earlier = earlier.filter(|earlier| earlier.digest == digest);
        let request_id = earlier.as_ref().map_or(self.request_id, |earlier| earlier.request_id);
        let digests = |only_refilled: bool| {
            let changes =
                chosen.iter().flat_map(|case| case.changes.iter().map(|change| (change, &case.verdict.object)));
            let wanted = changes.filter(|(change, _)| verb == Verb::Update && (change.once || !only_refilled));
            wanted.map(|(change, object)| change.digest(object)).collect()
        };
        let mut attempt = Attempt {
            request_id,
            verb,
            digest,
            before: self.resource.as_ref().map(|resource| fingerprint(resource, self.name.api)),
            objects: chosen.iter().map(|case| (case.verdict.object.title(), case.verdict.object.revision())).collect(),
            divisible: batch.divisible,
            changes: digests(false),
            refilled: digests(true),
            reach,
            declares: earlier.map(|earlier| earlier.declares).unwrap_or_default(),
            hidden,
            trial: false,
            on_refusal: cases[0].on_refusal.filter(|_| verb != Verb::Delete).map(str::to_owned),
            accepted: false,
        };
        let trial =
            verb == Verb::Update && self.name.api.tries_updates && self.ledger.validated != Some(attempt.subject());
        attempt.trial = trial;
        if verb == Verb::Update {
            // Of the fields that are new, only those that this call sets become ours.
            let Case { verdict, changes, .. } = &mut cases[0];
            let is_carried = |path: &String| !trial && changes.iter().any(|change| change.summary.path == *path);
            verdict.status.common.declared.retain(|path| declared.contains(path) || is_carried(path));
            attempt.declares.extend(verdict.status.common.declared.difference(&declared).cloned());
        }
        let others = words::list(attempt.objects.keys());
        self.ledger.attempt = Some(attempt);

        if !batch.cases.contains(&0) && cases[0].hold.is_none() {
            cases[0].verdict.state = Some(Reason::Updating.because(format!("Applying the changes of {others}.")));
        }
        Some(if trial { Step::Try { mutation } } else { Step::Send { mutation, request_id, effect } })
    }

    /// Returns the request through the version that suits it, and whether it changes what the usual one doesn't show.
    fn choose_version(&mut self, usual: Mutation) -> (Mutation, bool) {
        let route = match &usual {
            _ if self.name.api.versions.others.is_empty() => None,
            Mutation::Create { body } => self.views.route(body, None).ok(),
            Mutation::Update { body, mask } => self.views.route(body, Some(mask)).ok(),
            _ => None,
        };
        let Some(route) = route else {
            return (usual, false);
        };
        self.ledger.to_compare = route.to_compare.into_iter().take(COMPARED_LIMIT).collect();
        (self.views.through(route.version, usual), route.is_hidden)
    }

    /// Adds the owner mark, and whatever an earlier failure left in doubt.
    fn mutation(&self, Write { mut body, mask }: Write, reach: &mut Reach, is_claimed: bool) -> Mutation {
        let api = self.name.api;
        reach.mask.extend(mask);
        let is_marked = mark_on(&body, api) == Some(self.mark);
        json::object_at(&mut body, api.labels_at).insert(OWNER_LABEL.to_owned(), self.mark.into());
        if self.resource.is_none() {
            return Mutation::Create { body };
        }
        if !is_marked && !is_claimed {
            reach.mask.insert(api.labels_at.to_owned());
        }
        Mutation::Update { body, mask: reach.mask.clone() }
    }
}

/// Drops the changes, and the paths that a failure left in doubt, that need a later call.
fn keep_first_call<K: Kind>(case: &mut Case<K::Edit>, doubted: &mut Reach) {
    let paths = case.changes.iter().map(|change| &change.summary.path).chain(&doubted.mask);
    let first = paths.map(|path| K::call_for(path)).min();
    case.changes.retain(|change| Some(K::call_for(&change.summary.path)) == first);
    doubted.mask.retain(|path| Some(K::call_for(path)) == first);
}
