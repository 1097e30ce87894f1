//! Failures of the cloud, classified by what the caller should do next.

use serde_json::Value;

/// Why a call or an operation failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Google itself says that the thing doesn't exist.
    NotFound,
    /// The caller has no token that works.
    Credentials,
    /// The caller isn't allowed this.
    Denied,
    /// The request is wrong, and would be again.
    Invalid,
    /// The resource is in no state for the request, perhaps only because it is busy.
    Precondition,
    /// Something else has the name or the resource at present.
    Conflict,
    /// What holds the resource is busy or missing. The request had no effect.
    Blocked,
    /// The project has no quota for the VMs or disks.
    Quota,
    /// The zone has run out of what was asked for.
    Capacity,
    /// Anything that may pass by itself. The request may or may not have taken effect.
    Unavailable,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub cause: Cause,
    pub message: String,
    /// The first preflight checks that failed, if any did.
    pub failed_checks: Vec<String>,
}

/// The names of `google.rpc.Code`, by number.
const CODES: [&str; 17] = [
    "OK",
    "CANCELLED",
    "UNKNOWN",
    "INVALID_ARGUMENT",
    "DEADLINE_EXCEEDED",
    "NOT_FOUND",
    "ALREADY_EXISTS",
    "PERMISSION_DENIED",
    "RESOURCE_EXHAUSTED",
    "FAILED_PRECONDITION",
    "ABORTED",
    "OUT_OF_RANGE",
    "UNIMPLEMENTED",
    "INTERNAL",
    "UNAVAILABLE",
    "DATA_LOSS",
    "UNAUTHENTICATED",
];

/// The longest text of Google's that is passed on, in characters.
const MESSAGE_LIMIT: usize = 500;
/// How many failed checks are passed on, and how many characters of each.
const CHECKS: usize = 10;
const CHECK_LIMIT: usize = 300;

impl Error {
    pub fn unavailable(message: impl Into<String>) -> Self {
        Self { cause: Cause::Unavailable, message: message.into(), failed_checks: Vec::new() }
    }

    /// Reads an HTTP error. A body that isn't Google's, such as a proxy's 404 page, proves nothing.
    pub(super) fn from_reply(http: reqwest::StatusCode, body: &Value) -> Self {
        match body["error"]["status"].as_str() {
            Some(code) => Self::classify(code, &body["error"], Cause::Unavailable),
            None => Self::unavailable(format!("HTTP {http}, with a body that is not a Google API error")),
        }
    }

    /// Reads the `error` of a finished operation.
    pub(super) fn from_operation(error: &Value) -> Self {
        let number = error["code"].as_u64().and_then(|n| usize::try_from(n).ok());
        let code = number.and_then(|n| CODES.get(n)).unwrap_or(&"UNKNOWN");
        Self::classify(code, error, Cause::Capacity)
    }

    /// One code covers rate limits, VM quota and stock-outs; `exhausted` is the reading to take
    /// when the text doesn't tell them apart.
    fn classify(code: &str, error: &Value, exhausted: Cause) -> Self {
        let text = error.to_string().to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        let cause = match code {
            "NOT_FOUND" => Cause::NotFound,
            _ if says(&["cluster_already_has_operation", "incompatible operation", "concurrent operations"]) => {
                Cause::Blocked
            }
            _ if says(&[
                "resource_pool_exhausted",
                "does not have enough resources",
                "stockout",
                "no more capacity",
            ]) =>
            {
                Cause::Capacity
            }
            _ if says(&["rate_limit_exceeded", "per minute"]) => Cause::Unavailable,
            _ if says(&["quota_exceeded", "quota '"]) => Cause::Quota,
            "RESOURCE_EXHAUSTED" => exhausted,
            "PERMISSION_DENIED" => Cause::Denied,
            "UNAUTHENTICATED" => Cause::Credentials,
            "INVALID_ARGUMENT" | "OUT_OF_RANGE" | "UNIMPLEMENTED" => Cause::Invalid,
            "FAILED_PRECONDITION" => Cause::Precondition,
            "ALREADY_EXISTS" | "ABORTED" => Cause::Conflict,
            _ => Cause::Unavailable,
        };
        let message = format!("{code}: {}", error["message"].as_str().unwrap_or("no cause given"));
        let message = message.trim_end_matches(['.', ' ']).chars().take(MESSAGE_LIMIT).collect();
        Self { cause, message, failed_checks: failed_checks(&error["details"]) }
    }
}

/// Describes the first failed preflight checks anywhere in `value`: Google documents no place for them in an error.
pub fn failed_checks(value: &Value) -> Vec<String> {
    let inner: Vec<_> = match value {
        _ if value["state"] == "STATE_FAILURE" || value["state"] == "STATE_FATAL" => {
            let parts: Vec<_> =
                ["description", "reason", "details"].iter().filter_map(|key| value[key].as_str()).collect();
            return vec![parts.join(": ").replace(char::is_control, " ").chars().take(CHECK_LIMIT).collect()];
        }
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(failed_checks).take(CHECKS).collect()
}

#[cfg(test)]
mod tests {
    use reqwest::StatusCode;
    use serde_json::json;

    use super::*;

    #[test]
    fn errors_are_classified_by_status_and_text() {
        for (http, status, message, cause) in [
            (404, "NOT_FOUND", "gone", Cause::NotFound),
            (409, "ABORTED", "unable to queue the operation", Cause::Conflict),
            (400, "FAILED_PRECONDITION", "busy", Cause::Precondition),
            (401, "UNAUTHENTICATED", "expired", Cause::Credentials),
            (429, "RESOURCE_EXHAUSTED", "Quota exceeded for limit 'Gets per minute'", Cause::Unavailable),
            (429, "RESOURCE_EXHAUSTED", "slow down", Cause::Unavailable),
            (429, "RESOURCE_EXHAUSTED", "QUOTA_EXCEEDED: Quota 'CPUS' exceeded", Cause::Quota),
            (503, "UNAVAILABLE", "ZONE_RESOURCE_POOL_EXHAUSTED", Cause::Capacity),
        ] {
            let body = json!({"error": {"code": http, "status": status, "message": message}});
            let error = Error::from_reply(StatusCode::from_u16(http).unwrap(), &body);
            assert_eq!(error.cause, cause, "{message}");
        }
    }

    #[test]
    fn a_404_that_is_not_googles_is_no_proof_of_absence() {
        let error = Error::from_reply(StatusCode::NOT_FOUND, &json!({"error": "Not Found"}));
        assert_eq!(error.cause, Cause::Unavailable);
    }
}
