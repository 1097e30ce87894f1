//! Runs a change to a resource as an operation. Its effects are merge patches, so that an
//! out-of-band edit made in the meantime survives it.

use serde_json::{Value, json};
use tokio::time::Instant;

use super::{Api, Store, batch, gke, longrunning, name::Name, storage, store::Resource, tpu, vmware};
use crate::emulator::{
    faults::Fault,
    json::{difference, merged},
    operations::Operation,
    request::{Code, Error, Request, Result, not_found},
    settings::{DuringOperation, FailedCreate, FailedUpdate, OnPremOperations, ReadDuringOperation, Settings, Trials},
};

/// How many times `stepMs` an operation takes.
const STEPS: usize = 2;

pub enum Change {
    /// With the whole body, as for `Update`.
    Create(Value),
    Update(Value),
    Delete,
    /// Only the state changes, if anything.
    Transition,
}

pub struct Work {
    pub api: Api,
    pub change: Change,
    /// The service's own word for it: a verb, or an operation type.
    pub kind: &'static str,
    /// Patches of the state: while it runs, and once it has succeeded.
    pub busy: Value,
    pub done: Value,
    /// It is known from the start to fail with this.
    pub doom: Option<Error>,
    /// A failed create leaves its resource, whatever `failedCreate` says.
    pub keeps_failure: bool,
    pub recreates_nodes: bool,
    pub new_size: Option<i64>,
}

impl Work {
    pub fn new(api: Api, change: Change, kind: &'static str, busy: Value, done: Value) -> Self {
        Self { api, change, kind, busy, done, doom: None, keeps_failure: false, recreates_nodes: false, new_size: None }
    }
}

pub struct Running {
    pub plan: Work,
    /// It only validates, and so changes and blocks nothing.
    pub is_trial: bool,
    /// Patches that make the update, take it back, and bring back the earlier state.
    apply: Value,
    undo: Value,
    restore: Value,
}

impl Store {
    pub(super) fn open_operations(&self) -> impl Iterator<Item = &Operation<Running>> {
        self.operations.iter().filter(|operation| operation.is_open() && !operation.work.is_trial)
    }

    pub(super) fn check_idle(&self, name: &str, settings: &Settings) -> Result<()> {
        if self.open_operations().all(|operation| operation.target != name) {
            return Ok(());
        }
        let code = match settings.during_operation {
            DuringOperation::FailedPrecondition => Code::FailedPrecondition,
            DuringOperation::Aborted | DuringOperation::Queued => Code::Aborted,
        };
        Err(code.because("Another operation is running on the resource."))
    }

    fn operation(&self, name: &str, plan: Work, fault: Option<&Fault>, settings: &Settings) -> Operation<Running> {
        let nothing = json!({});
        let old = self.resources.get(name).map_or(&nothing, |resource| &resource.body);
        let (verb, new) = match &plan.change {
            Change::Create(_) => ("create", old),
            Change::Update(new) => ("update", new),
            Change::Transition => ("update", old),
            Change::Delete => ("delete", old),
        };
        let nested = plan.api == Api::OnPrem && settings.on_prem_operations == OnPremOperations::Cluster;
        let parent = if nested { name.to_owned() } else { Name::of(name).parent() };
        let restore = difference(&merged(old, &plan.busy), old);
        let work = Running { apply: difference(old, new), undo: difference(new, old), restore, plan, is_trial: false };
        let mut operation = Operation::new(&parent, name, verb, work, fault, settings);
        operation.doom = operation.work.plan.doom.clone().or(operation.doom);
        (operation.steps, operation.started) = (vec![Value::Null; STEPS], Some(Instant::now()));
        operation
    }

    /// Starts the work unless the resource is busy, and answers with its operation.
    pub(super) fn mutate(&mut self, name: &str, plan: Work, request: &Request) -> Result {
        self.check_idle(name, request.settings)?;
        Ok(self.start(name, plan, request.fault, request.settings))
    }

    pub(super) fn start(&mut self, name: &str, plan: Work, fault: Option<&Fault>, settings: &Settings) -> Value {
        let operation = self.operation(name, plan, fault, settings);
        let Running { plan, apply, .. } = &operation.work;
        if let Change::Create(body) = &plan.change {
            self.resources.insert(name.to_owned(), Resource::new(plan.api, body.clone()));
        }
        if let Some(resource) = self.resources.get_mut(name) {
            if settings.read_during_operation == ReadDuringOperation::New {
                resource.patch(apply);
            }
            resource.patch(&plan.busy);
        }
        let reply = match plan.api {
            Api::Gke => merged(&gke::operation(&operation, settings), &json!({"status": "PENDING"})),
            _ => longrunning::to_json(&operation),
        };
        self.operations.push(operation);
        reply
    }

    /// Answers with an operation that changes nothing.
    pub(super) fn try_out(&mut self, name: &str, plan: Work, manner: Trials, settings: &Settings) -> Value {
        let mut operation = self.operation(name, plan, None, settings);
        operation.work.is_trial = true;
        if manner == Trials::Done {
            operation.end(operation.doom.clone().map_or_else(|| Ok(trial_response(&operation.work.plan)), Err));
        }
        let reply = longrunning::to_json(&operation);
        self.operations.extend((manner == Trials::Pollable).then_some(operation));
        reply
    }

    /// Cuts a create short, and leaves its resource to be deleted.
    pub(super) fn interrupt_create(&mut self, name: &str, settings: &Settings) {
        let creates = |operation: &Operation<Running>| {
            operation.is_open() && operation.target == name && matches!(operation.work.plan.change, Change::Create(_))
        };
        if let Some(index) = self.operations.iter().position(creates) {
            self.operations[index].work.plan.keeps_failure = true;
            self.end(index, Some(Code::Cancelled.because("The resource is being deleted.")), settings);
        }
    }

    /// Ends the operations, and moves on the jobs, whose time has come.
    pub fn advance(&mut self, settings: &Settings) {
        for index in 0..self.operations.len() {
            let operation = &self.operations[index];
            if operation.is_open() && operation.is_due(settings) {
                let cancelled = (operation.cancelled && settings.honour_cancel)
                    .then(|| Code::Cancelled.because("The operation was cancelled."));
                self.end(index, cancelled.or_else(|| operation.doom.clone()), settings);
            }
        }
        self.resources.values_mut().for_each(|resource| batch::advance(resource, settings));
        tpu::queue::advance(self, settings);
    }

    fn end(&mut self, index: usize, error: Option<Error>, settings: &Settings) {
        let outcome = match (error, &self.operations[index].work) {
            (None, Running { is_trial: true, plan, .. }) => Ok(trial_response(plan)),
            (Some(error), Running { is_trial: true, .. }) => Err(error),
            (None, _) => self.succeed(index, settings),
            (Some(error), _) => {
                self.fail(index, &error, settings);
                Err(error)
            }
        };
        self.operations[index].end(outcome);
    }

    fn succeed(&mut self, index: usize, settings: &Settings) -> Result {
        let Operation { target, work: Running { plan, apply, .. }, .. } = &self.operations[index];
        match (&plan.change, self.resources.get_mut(target)) {
            (Change::Delete, _) => drop(self.resources.remove(target)),
            (Change::Transition, resource) => resource.into_iter().for_each(|resource| resource.patch(&plan.done)),
            (Change::Create(_) | Change::Update(_), None) => return Err(not_found(target)),
            (Change::Create(_) | Change::Update(_), Some(resource)) => {
                resource.patch(apply);
                resource.patch(&plan.done);
                (resource.size, resource.hidden) = (plan.new_size.unwrap_or(resource.size), false);
                self.rolled_pools.extend(plan.recreates_nodes.then(|| target.clone()));
                return Ok(longrunning::response(plan, resource.to_json(target, settings)));
            }
        }
        Ok(longrunning::response(plan, json!({})))
    }

    fn fail(&mut self, index: usize, error: &Error, settings: &Settings) {
        let Operation { target, work: Running { plan, apply, undo, restore, .. }, .. } = &self.operations[index];
        let creating = matches!(plan.change, Change::Create(_));
        if creating && settings.failed_create == FailedCreate::Nothing && !plan.keeps_failure {
            self.resources.remove(target);
        }
        let Some(resource) = self.resources.get_mut(target) else {
            return;
        };
        if !creating {
            resource.patch(if settings.failed_update == FailedUpdate::Intent { apply } else { undo });
            resource.patch(restore);
        }
        match plan.api {
            Api::TpuV2 if creating && tpu::queue::is_request(target) => resource.patch(&tpu::queue::failed(error)),
            Api::TpuV1 | Api::TpuV2 if creating => resource.patch(&tpu::failed()),
            Api::Gke if creating => resource.patch(&gke::failed(error)),
            Api::File if creating => resource.patch(&storage::filestore::failed(target)),
            Api::Lustre if creating => resource.patch(&storage::lustre::failed()),
            Api::OnPrem => vmware::fail(resource, creating, error),
            _ => {}
        }
    }
}

fn trial_response(plan: &Work) -> Value {
    match &plan.change {
        Change::Create(body) | Change::Update(body) => longrunning::response(plan, body.clone()),
        Change::Delete | Change::Transition => longrunning::response(plan, json!({})),
    }
}
