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
        status::Effect,
    },
    gcp::Mutation,
};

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
        let chosen: Vec<_> = batch.cases.iter().map(|&index| &cases[index]).collect();
        let changes = || chosen.iter().flat_map(|case| &case.changes);
        let effect = changes().map(|change| change.summary.effect).max()?;

        let mut reach = self.ledger.unconfirmed.as_ref().map(|doubt| doubt.reach.clone()).unwrap_or_default();
        reach.at_stake.extend(changes().flat_map(|change| change.at_stake.clone()));
        let destructive = changes().filter(|change| change.summary.effect == Effect::DestroysData);
        reach.destroys.extend(destructive.map(|change| change.summary.path.clone()));
        let effect = effect.max(reach.effect());
        let (verb, mutation) = if matches!(goal, Goal::Delete | Goal::Replace) && batch.cases.contains(&0) {
            (Verb::Delete, Mutation::Delete)
        } else {
            let edits: Vec<_> = changes().filter_map(|change| change.edit.as_ref()).collect();
            self.mutation::<K>(kind.write(&edits), &mut reach)
        };

        let digest = json::digest(&mutation, 12);
        let request_id =
            earlier.filter(|earlier| earlier.digest == digest).map_or(self.request_id, |earlier| earlier.request_id);
        let digests = |only_refilled: bool| {
            let changes =
                chosen.iter().flat_map(|case| case.changes.iter().map(|change| (change, &case.verdict.object)));
            let wanted = changes.filter(|(change, _)| verb == Verb::Update && (change.once || !only_refilled));
            wanted.map(|(change, object)| change.digest(object)).collect()
        };
        self.ledger.attempt = Some(Attempt {
            request_id,
            verb,
            digest,
            before: self.resource.as_ref().map(fingerprint),
            objects: chosen.iter().map(|case| (case.verdict.object.title(), case.verdict.object.revision())).collect(),
            divisible: batch.divisible,
            changes: digests(false),
            refilled: digests(true),
            reach,
            accepted: false,
        });

        if !batch.cases.contains(&0) && cases[0].hold.is_none() {
            let members = words::list(chosen.iter().map(|case| case.verdict.object.title()));
            cases[0].verdict.state = Some(Reason::Updating.because(format!("Applying the changes of {members}.")));
        }
        Some(Step::Send { mutation, request_id, effect })
    }

    /// Adds the owner mark, and whatever an earlier failure left in doubt.
    fn mutation<K: Kind>(&self, Write { mut body, mask }: Write, reach: &mut Reach) -> (Verb, Mutation) {
        reach.mask.extend(mask);
        if mark_on(&body, K::MARK_AT) != Some(self.mark) {
            json::object_at(&mut body, K::MARK_AT).insert(OWNER_LABEL.to_owned(), self.mark.into());
            reach.mask.insert(K::MARK_AT.to_owned());
        }
        match self.resource {
            None => (Verb::Create, Mutation::Create { body }),
            Some(_) => (Verb::Update, Mutation::Update { body, mask: reach.mask.clone() }),
        }
    }
}
