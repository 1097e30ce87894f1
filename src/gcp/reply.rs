//! Reads a reply in bounded memory, however large it is.

use std::time::Duration;

use jiff::{Timestamp, fmt::rfc2822};
use reqwest::{Response, header::RETRY_AFTER};
use serde_json::Value;
use tokio::sync::Mutex;

use super::{Error, client::transport};

/// The largest reply that is read, in bytes.
const SIZE_LIMIT: usize = 16 << 20;
/// An API's replies for one project that are over this size are read one at a time.
const LARGE: usize = 256 << 10;
/// Parsed, an object takes some 600 bytes and a value 60, so their numbers have limits too.
const OBJECTS_LIMIT: usize = 50_000;
const VALUES_LIMIT: usize = 500_000;

/// The body, or null if it isn't JSON.
pub async fn body(mut reply: Response, large_turn: &Mutex<()>) -> Result<Value, Error> {
    let too_large = || Error::unavailable(format!("the reply is over {} MiB", SIZE_LIMIT >> 20));
    if reply.content_length().is_some_and(|length| length > SIZE_LIMIT as u64) {
        return Err(too_large());
    }
    let (mut bytes, mut turn) = (Vec::new(), None);
    while let Some(chunk) = reply.chunk().await.map_err(transport)? {
        match bytes.len() + chunk.len() {
            size if size > SIZE_LIMIT => return Err(too_large()),
            size if size > LARGE && turn.is_none() => {
                turn = Some(large_turn.lock().await);
                // Only what is written becomes resident. glibc maps a buffer of 32 MiB by itself and gives it
                // back whole, where smaller ones would be left all over the heap.
                bytes.reserve_exact(2 * SIZE_LIMIT);
            }
            _ => {}
        }
        bytes.extend_from_slice(&chunk);
    }
    let has_over = |limit, marks: &[u8]| {
        bytes.len() > limit && bytes.iter().filter(|byte| marks.contains(byte)).nth(limit).is_some()
    };
    if has_over(OBJECTS_LIMIT, b"{") || has_over(VALUES_LIMIT, b",[") {
        return Err(Error::unavailable(format!("the reply has over {OBJECTS_LIMIT} objects or {VALUES_LIMIT} values")));
    }
    Ok(serde_json::from_slice(&bytes).unwrap_or_default())
}

/// How long the reply asks to wait, which it gives in seconds or as a date.
pub fn retry_after(reply: &Response) -> Option<Duration> {
    let text = reply.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until_date = || Timestamp::now().duration_until(rfc2822::parse(text).ok()?.timestamp()).try_into().ok();
    text.parse().map(Duration::from_secs).ok().or_else(until_date)
}
