//! Reads a reply in bounded memory, however large it is.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use futures::TryStreamExt;
use http::{HeaderMap, header::RETRY_AFTER};
use jiff::fmt::rfc2822;
use serde_json::Value;

use super::{Error, room::Claim, transport::no_reply};
use crate::env;

/// The largest reply that is read, in bytes.
const SIZE_LIMIT: usize = 16 << 20;
/// How many times its size a reply takes in memory, with the copies that a pass makes.
const COPIES: usize = 4;
/// Parsed, an object takes some 600 bytes and a value 60, so their numbers have limits too.
const OBJECTS_LIMIT: usize = 50_000;
const VALUES_LIMIT: usize = 500_000;

/// The body, or null if it isn't JSON.
pub async fn body(reply: Body, claim: &mut Claim<'_>) -> Result<Value, Error> {
    let too_large = || Error::unavailable(format!("the reply is over {} MiB", SIZE_LIMIT >> 20));
    let stated = usize::try_from(reply.size_hint().lower()).ok().filter(|size| *size <= SIZE_LIMIT);
    claim.grow_to(stated.ok_or_else(too_large)? * COPIES).await;
    let (mut chunks, mut bytes) = (reply.into_data_stream(), Vec::new());
    while let Some(chunk) = chunks.try_next().await.map_err(|error| no_reply(&error))? {
        let size = bytes.len() + chunk.len();
        if size > SIZE_LIMIT {
            return Err(too_large());
        }
        claim.grow_to(size * COPIES).await;
        bytes.extend_from_slice(&chunk);
    }
    let (objects, values) = count_structure(&bytes);
    if objects > OBJECTS_LIMIT || values > VALUES_LIMIT {
        return Err(Error::unavailable(format!("the reply has over {OBJECTS_LIMIT} objects or {VALUES_LIMIT} values")));
    }
    claim.grow_to(bytes.len() * COPIES + objects * 600 + values * 60).await;
    Ok(serde_json::from_slice(&bytes).unwrap_or_default())
}

/// Why a resource with this body could not be read back, if so. Google adds some fields of its own.
pub fn too_large_to_read(body: &Value) -> Option<String> {
    let json = body.to_string();
    let (objects, values) = count_structure(json.as_bytes());
    let counts = [
        (objects, OBJECTS_LIMIT, "JSON objects"),
        (values, VALUES_LIMIT, "JSON values"),
        (json.len(), SIZE_LIMIT, "bytes"),
    ];
    let mut over = counts
        .into_iter()
        .map(|(count, limit, unit)| (count, limit / 50 * 49, unit))
        .filter(|(count, limit, _)| count > limit);
    over.next().map(|(count, limit, unit)| format!("{count} {unit}, and the limit is {limit}"))
}

/// The objects and the values in some JSON. Brackets and commas in its strings are only text.
fn count_structure(json: &[u8]) -> (usize, usize) {
    let (mut objects, mut values, mut in_string, mut bytes) = (0, 0, false, json.iter());
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'{', false) => objects += 1,
            (b',' | b'[', false) => values += 1,
            _ => {}
        }
    }
    (objects, values)
}

/// How long the reply asks to wait, which it gives in seconds or as a date.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until_date = || env::now().duration_until(rfc2822::parse(text).ok()?.timestamp()).try_into().ok();
    text.parse().map(Duration::from_secs).ok().or_else(until_date)
}
