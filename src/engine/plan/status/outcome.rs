//! What a pass has decided.

use std::collections::BTreeMap;

use super::update::StatusUpdate;
use crate::{
    api::{
        reason::Reason,
        request::{Attempt, MemberNote, RequestRecord},
    },
    engine::{
        model::{family::Family, outlook::Outlook},
        plan::{memory, next_pass::NextPass, request::build::Step},
    },
    gcp,
};

#[derive(Debug)]
pub struct Outcome {
    pub owner: Option<StatusUpdate>,
    pub members: Vec<StatusUpdate>,
    pub step: Option<Step>,
    /// By set of nodes. They are run before the step.
    pub commands: BTreeMap<String, gcp::Command>,
    pub next: NextPass,
    pub outlook: Outlook,
}

impl Outcome {
    /// One with nothing to send.
    pub fn new(owner: Option<StatusUpdate>, members: impl Iterator<Item = StatusUpdate>, next: NextPass) -> Self {
        Self {
            owner,
            members: members.collect(),
            step: None,
            commands: BTreeMap::new(),
            next,
            outlook: Outlook::default(),
        }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.owner.as_ref()?.status.requests.attempt.as_deref()
    }

    /// Whether two outcomes make the same call.
    pub fn has_step_of(&self, other: &Self) -> bool {
        let essence = |outcome: &Self| {
            let Step { call, is_harmless, .. } = outcome.step.as_ref()?;
            let attempt = outcome.attempt().map(|attempt| Attempt { since: None, ..attempt.clone() });
            Some((std::mem::discriminant(call), *is_harmless, attempt))
        };
        essence(self) == essence(other)
    }

    /// The reasons that get no Event on a member. The owner's own Events tell of a creation that goes well.
    pub fn silent_reasons(&self) -> &'static [Reason] {
        let is_creating = |owner: &StatusUpdate| {
            owner.was(&[Reason::Creating]) || owner.state.as_ref().is_some_and(|state| state.reason == Reason::Creating)
        };
        if self.owner.as_ref().is_some_and(is_creating) { &[Reason::Creating, Reason::UpToDate] } else { &[] }
    }
}

/// Once the notes have this many bytes of declared paths, none is added that a later pass could work out again.
const SPARE_NOTES_LIMIT: usize = 64 << 10;

/// What the owner has to note for the members whose `stored` statuses don't say what their updates do. `record` is the
/// owner's new one.
pub fn member_notes(updates: &[StatusUpdate], stored: &Family, record: &RequestRecord) -> BTreeMap<String, MemberNote> {
    let earlier = stored.owner.as_ref().map(|owner| &owner.status.requests);
    let size = |note: &MemberNote| note.declared.iter().map(String::len).sum::<usize>();
    let mut spare_bytes: usize = earlier.iter().flat_map(|record| record.member_notes.values()).map(size).sum();
    let note = |update: &StatusUpdate| {
        let (object, status) = (&update.object, &update.status.common);
        let note =
            memory::note_of(status, update.state.as_ref().map(|_| object.generation()).or(status.observed_generation));
        let stored = &stored.find(object.uid())?.status.common;
        if note == memory::note_of(stored, stored.observed_generation) {
            return None;
        }
        let is_in = |record: &RequestRecord| {
            record.member_notes.contains_key(object.uid())
                || record.attempt.as_ref().is_some_and(|attempt| attempt.objects.contains_key(&object.key()))
        };
        let is_needed = earlier.into_iter().chain([record]).any(is_in)
            || (note.approvals_used, note.holds_data) != (stored.approvals_used, stored.holds_data);
        if !is_needed {
            spare_bytes += size(&note);
        }
        (is_needed || note.declared.is_empty() || spare_bytes <= SPARE_NOTES_LIMIT)
            .then(|| (object.uid().to_owned(), note))
    };
    updates.iter().filter_map(note).collect()
}
