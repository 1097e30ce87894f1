//! Reads a reply, up to a limit on its size.

use std::{sync::Arc, time::Duration};

use axum::body::Body;
use futures::TryStreamExt;
use http::{HeaderMap, header::RETRY_AFTER};
use jiff::fmt::rfc2822;
use serde_json::Value;
use tokio::sync::Semaphore;

use super::{Error, transport::no_reply};
use crate::env;

/// The largest reply that is read, in bytes.
const SIZE_LIMIT: usize = 16 << 20;
/// What replies have beyond this size comes out of one allowance, as hundreds may be arriving. None waits for it, because
/// a read that had waited would be older than it seems.
const LARGE: usize = 1 << 20;
const ALLOWANCE: u32 = 64 << 20;

thread_local!(static ROOM: Arc<Semaphore> = Arc::new(Semaphore::new(ALLOWANCE as usize)));

/// The body, or null if it isn't JSON.
pub async fn body(reply: Body) -> Result<Value, Error> {
    let (mut chunks, mut bytes, mut room) = (reply.into_data_stream(), Vec::new(), Vec::new());
    while let Some(chunk) = chunks.try_next().await.map_err(|error| no_reply(&error))? {
        if bytes.len() + chunk.len() > SIZE_LIMIT {
            let error = Error::unavailable(format!("the reply is over {} MiB", SIZE_LIMIT >> 20));
            return Err(Error { detail: Some(super::Detail::TooLarge), ..error });
        }
        bytes.extend_from_slice(&chunk);
        if bytes.len() > LARGE {
            let more = ROOM.with(Arc::clone).try_acquire_many_owned(chunk.len().try_into().unwrap_or(u32::MAX));
            room.push(more.map_err(|_| Error::unavailable("too many large replies are arriving at once"))?);
        }
    }
    Ok(serde_json::from_slice(&bytes).unwrap_or_default())
}

/// How long the reply asks to wait, which it gives in seconds or as a date.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until_date = || env::now().duration_until(rfc2822::parse(text).ok()?.timestamp()).try_into().ok();
    text.parse().map(Duration::from_secs).ok().or_else(until_date)
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn only_a_large_reply_fails_while_others_have_taken_the_allowance() {
        let is_read = |size| body(vec![b' '; size].into()).now_or_never().unwrap().is_ok();
        let taken = ROOM.with(Arc::clone).try_acquire_many_owned(ALLOWANCE).unwrap();
        assert_eq!([LARGE, LARGE + 1].map(is_read), [true, false]);
        drop(taken);
        assert!([SIZE_LIMIT; 5].into_iter().all(is_read));
    }
}
