//! What every Google API has in common: requests, errors and pages.

use std::collections::BTreeMap;

use axum::http::{Method, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{faults::Fault, settings::Settings};

pub type Parameters = BTreeMap<String, String>;

pub struct Request<'a> {
    pub method: &'a Method,
    /// What follows the service and its version.
    pub path: &'a str,
    pub query: &'a Parameters,
    pub body: &'a [u8],
    /// The fault that applies to this request.
    pub fault: Option<&'a Fault>,
    pub settings: &'a Settings,
}

/// `google.rpc.Code`, as far as it is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    Cancelled = 1,
    InvalidArgument = 3,
    NotFound = 5,
    AlreadyExists = 6,
    PermissionDenied = 7,
    ResourceExhausted = 8,
    FailedPrecondition = 9,
    Aborted = 10,
    Internal = 13,
    #[default]
    Unavailable = 14,
    Unauthenticated = 16,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub code: Code,
    pub message: String,
}

pub type Result<T = Value> = std::result::Result<T, Error>;

impl Code {
    pub fn because(self, message: impl Into<String>) -> Error {
        Error { code: self, message: message.into() }
    }
}

pub fn invalid(what: impl std::fmt::Display) -> Error {
    Code::InvalidArgument.because(format!("The request was invalid: {what}."))
}

pub fn not_found(name: &str) -> Error {
    Code::NotFound.because(format!("Resource '{name}' was not found"))
}

/// Refuses the request, with a message in the manner of `format!`, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::emulator::request::invalid(format!($($message)+)));
        }
    };
}
pub(super) use require;

impl Error {
    pub fn to_http(&self) -> (StatusCode, Value) {
        let http = match self.code {
            Code::InvalidArgument | Code::FailedPrecondition => StatusCode::BAD_REQUEST,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::AlreadyExists | Code::Aborted => StatusCode::CONFLICT,
            Code::PermissionDenied => StatusCode::FORBIDDEN,
            Code::ResourceExhausted => StatusCode::TOO_MANY_REQUESTS,
            Code::Cancelled | Code::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Code::Unauthenticated => StatusCode::UNAUTHORIZED,
        };
        (http, json!({"error": {"code": http.as_u16(), "message": self.message, "status": self.code}}))
    }
}

impl Request<'_> {
    pub fn parameter(&self, name: &str) -> &str {
        self.query.get(name).map_or("", String::as_str)
    }

    /// Refuses any query parameter but these and the ones that all APIs take.
    pub fn takes(&self, names: &[&str]) -> Result<()> {
        for name in self.query.keys().map(String::as_str) {
            require!(
                names.contains(&name) || ["alt", "$alt", "prettyPrint"].contains(&name),
                "unknown query parameter {name:?}"
            );
        }
        Ok(())
    }

    pub fn json(&self) -> Result {
        serde_json::from_slice(self.body).map_err(|error| invalid(format!("the body is not JSON: {error}")))
    }

    /// The page that is asked for. Which filters Google takes is not known, so none is taken here.
    pub fn page(&self, collection: &str, items: impl Iterator<Item = Value>) -> Result {
        require!(self.parameter("filter").is_empty(), "filter is not supported");
        let size = match self.parameter("pageSize") {
            "" | "0" => usize::MAX,
            size => size.parse().map_err(|_| invalid("pageSize must be a number that is not negative"))?,
        };
        let size = size.min(self.settings.page_size.get());
        // The token holds the other parameters, which must not change between pages.
        let context = format!("-{}-{}", self.parameter("pageSize"), self.parameter("orderBy"));
        let start: usize = match self.parameter("pageToken") {
            "" => 0,
            token => token
                .strip_suffix(&context)
                .and_then(|start| start.parse().ok())
                .ok_or_else(|| invalid("pageToken is not from this listing"))?,
        };
        let mut items = items.skip(start);
        let page: Vec<_> = items.by_ref().take(size).collect();
        let mut reply = json!({});
        if items.next().is_some() {
            reply["nextPageToken"] = format!("{}{context}", start + size).into();
        }
        if !page.is_empty() {
            reply[collection] = page.into();
        }
        Ok(reply)
    }
}
