//! Failures on request.

use axum::http::Method;
use serde::Deserialize;

use super::request::{Code, Error};
use crate::env;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Fault {
    /// Empty matches any.
    method: String,
    path_contains: String,
    body_contains: String,
    /// How many calls it applies to; all if unset.
    times: Option<u32>,
    /// The share of the matching calls that it applies to, by chance; all if unset.
    percent: Option<u8>,
    pub effect: Effect,
    /// The text of a `Retry-After` header.
    pub retry_after: Option<String>,
    /// For `Garble`: the reply is this, so many times over.
    pub reply: String,
    pub repeat: Option<usize>,
    status: Code,
    message: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Effect {
    /// The call is answered with the error, and does nothing.
    #[default]
    Refuse,
    /// The call does nothing, and is never answered.
    Hang,
    /// The call does nothing, and its connection is dropped.
    Reset,
    /// The call does nothing, and is answered with a 200 and the fault's `reply`.
    Garble,
    /// The mutation takes effect, and is answered with a 503.
    LoseReply,
    /// The call's operation ends with the error.
    FailOperation,
    /// The call's operation succeeds, but can't be read once it has.
    LoseOperation,
}

impl Effect {
    pub fn stops_the_call(self) -> bool {
        matches!(self, Self::Refuse | Self::Hang | Self::Reset | Self::Garble)
    }
}

impl Fault {
    /// Ends a call's operation with this error.
    pub fn failing(Error { code, message, .. }: Error) -> Self {
        Self { effect: Effect::FailOperation, status: code, message: Some(message), ..Self::default() }
    }

    pub fn error(&self) -> Error {
        self.status.because(self.message.as_deref().unwrap_or("A fault was injected."))
    }
}

#[derive(Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    /// Uses the first fault that matches a call. One that changes nothing can only be stopped.
    pub fn take(&mut self, method: &Method, path: &str, body: &[u8], mutates: bool) -> Option<Fault> {
        self.0.retain(|fault| fault.times != Some(0));
        let fault = self.0.iter_mut().find(|fault| {
            (fault.method.is_empty() || fault.method == method.as_str())
                && (fault.effect.stops_the_call() || mutates)
                && fault.percent.is_none_or(|percent| env::uuid().as_fields().0 % 100 < percent.into())
                && path.contains(&fault.path_contains)
                && String::from_utf8_lossy(body).contains(&fault.body_contains)
        })?;
        fault.times = fault.times.map(|times| times - 1);
        Some(fault.clone())
    }
}
