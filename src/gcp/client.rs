//! Sends a request and reads its reply. None is retried here: the caller knows whether that is safe, and when.

use std::{
    error::Error as _,
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use prometheus_client::metrics::{counter::Counter, family::Family};
use reqwest::{Method, RequestBuilder, StatusCode, header::AUTHORIZATION, redirect};

use serde_json::{Value, json};
use tokio::{sync::watch, time::Instant};

use super::{
    Cause, Detail, Endpoint, Error, Identity, ResourceName,
    auth::Auth,
    reply, secrets,
    throttle::{Lane, Throttle},
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REQUEST_TIMEOUT: Duration = Duration::from_mins(1);
/// How long a call waits out a pause before it fails instead. A mutation hardly does, as the read
/// that it was built on is growing old.
const READ_PATIENCE: Duration = Duration::from_secs(30);
const MUTATION_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(
        "refusing to send credentials over plain HTTP: give --cloud-endpoint an https or loopback address, or pass --no-auth"
    )]
    PlainText,
    #[error("setting up the HTTP client")]
    Http(#[from] reqwest::Error),
}

/// How long calls may be made. It is checked at each, so a process that wakes from a freeze after
/// another has taken over makes none.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    Unlimited,
    Until(Instant),
    Over,
}

impl Term {
    pub fn is_running(self) -> bool {
        match self {
            Self::Unlimited => true,
            Self::Until(end) => Instant::now() < end,
            Self::Over => false,
        }
    }
}

/// Calls made, by service, method and HTTP status.
pub type Calls = Family<[(&'static str, String); 3], Counter>;

/// A call that only reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    pub service: &'static str,
    /// The segments of its URL, from the version on.
    pub path: Vec<String>,
    /// If set, the call is a POST, as IAM's reads are.
    pub body: Option<Value>,
}

/// Clones share their connections, tokens, pace and counts.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    endpoint: Endpoint,
    auth: Arc<Auth>,
    term: watch::Receiver<Term>,
    throttle: Arc<Mutex<Throttle>>,
    secrets: Vec<String>,
    pub calls: Calls,
}

impl Client {
    /// `rate` is the most calls a second to one API in one project and region.
    pub fn new(
        endpoint: Endpoint,
        identity: Identity,
        term: watch::Receiver<Term>,
        rate: NonZeroU32,
    ) -> Result<Self, SetupError> {
        if !matches!(identity, Identity::Nobody) && !endpoint.may_carry_tokens() {
            return Err(SetupError::PlainText);
        }
        let mut http = reqwest::Client::builder()
            .user_agent(concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(REQUEST_TIMEOUT)
            .redirect(redirect::Policy::none());
        if endpoint.is_loopback() {
            // A proxy would carry the token off the machine in the clear.
            http = http.no_proxy();
        }
        let auth = Auth::new(identity).into();
        Ok(Self {
            http: http.build()?,
            endpoint,
            auth,
            term,
            throttle: Mutex::new(Throttle::new(rate)).into(),
            secrets: Vec::new(),
            calls: Calls::default(),
        })
    }

    /// A client with another identity. One that sends no credentials stays that way.
    pub fn acting_as(&self, identity: Identity) -> Self {
        match self.auth.identity {
            Identity::Nobody => self.clone(),
            _ => Self { auth: Auth::new(identity).into(), ..self.clone() },
        }
    }

    /// A client that masks these texts wherever Google's messages quote them.
    pub fn hiding(self, secrets: Vec<String>) -> Self {
        Self { secrets, ..self }
    }

    /// A resource that another client read, as this one would have given it.
    pub fn masked(&self, mut resource: Value) -> Value {
        secrets::hide(&mut resource, &self.secrets.iter().map(String::as_str).collect::<Vec<_>>());
        resource
    }

    pub(super) async fn generate_access_token(&self, account: &str) -> Result<Value, Error> {
        let (service, call) = ("iamcredentials", format!("{account}:generateAccessToken"));
        let url = self.endpoint.url(service, "v1", &["projects", "-", "serviceAccounts", &call]).ok_or_else(no_url)?;
        let body = json!({"scope": ["https://www.googleapis.com/auth/cloud-platform"], "lifetime": "3600s"});
        self.call(service, self.http.post(url).json(&body)).await
    }

    /// Only the names in `link` are used, so that a reply can't send a token to another host.
    pub async fn instance_group(&self, link: &str) -> Result<Value, Error> {
        let segments: Vec<_> = link.split('/').collect();
        let [.., "projects", project, "zones", zone, "instanceGroupManagers", name] = segments[..] else {
            return Err(Error::unavailable("the reply links to something else than a zonal instance group"));
        };
        let path = ["v1", "projects", project, "zones", zone, "instanceGroupManagers", name];
        self.call("compute", self.http.get(self.endpoint.url("compute", "compute", &path).ok_or_else(no_url)?)).await
    }

    /// Reads anything in any API.
    pub async fn look_up(&self, Lookup { service, path, body }: &Lookup) -> Result<Value, Error> {
        let segments: Vec<_> = path.iter().map(String::as_str).collect();
        let (root, rest) = segments.split_first().ok_or_else(no_url)?;
        let url = self.endpoint.url(service, root, rest).ok_or_else(no_url)?;
        let request = match body {
            Some(body) => self.http.post(url).json(body),
            None => self.http.get(url),
        };
        self.call(service, request).await
    }

    /// A request for `path` in the resource's project and location.
    pub(super) fn request(&self, method: Method, name: &ResourceName, path: &[&str]) -> Result<RequestBuilder, Error> {
        self.request_through(name.api.version, method, name, path)
    }

    pub(super) fn request_through(
        &self,
        version: &str,
        method: Method,
        name: &ResourceName,
        path: &[&str],
    ) -> Result<RequestBuilder, Error> {
        let url = self.endpoint.url(name.api.service, version, &[&name.parent(), path].concat());
        Ok(self.http.request(method, url.ok_or_else(no_url)?))
    }

    pub(super) async fn call(&self, service: &str, request: RequestBuilder) -> Result<Value, Error> {
        let mut request = request.build().map_err(transport)?;
        let (lane, method) = (Lane::of(service, request.url().path()), request.method().clone());
        self.wait_turn(&lane, method != Method::GET).await?;
        let headers = self.auth.headers().await?;
        let token = headers.get(AUTHORIZATION).and_then(|token| token.to_str().ok()).map(str::to_owned);
        request.headers_mut().extend(headers);
        if !self.term.borrow().is_running() {
            return Err(Error::unavailable("this replica is no longer the leader"));
        }
        let reply = self.http.execute(request).await;
        let code = reply.as_ref().map_or("none".to_owned(), |reply| reply.status().as_u16().to_string());
        self.calls
            .get_or_create(&[("service", service.to_owned()), ("method", method.to_string()), ("code", code)])
            .inc();

        let reply = reply.map_err(transport)?;
        let (status, asked) = (reply.status(), reply::retry_after(&reply));
        let large_turn = self.throttle().large_turn(&lane, Instant::now());
        let mut body = reply::body(reply, &large_turn).await?;
        secrets::hide(&mut body, &self.secrets.iter().chain(&token).map(String::as_str).collect::<Vec<_>>());
        if status == StatusCode::UNAUTHORIZED {
            self.auth.forget().await;
        }
        let error = (!status.is_success()).then(|| Error::from_reply(status, &body));
        // A lack of VM quota or of capacity has the same HTTP status, but says nothing about the pace.
        match error.as_ref().map(|error| (error.cause, error.detail)) {
            Some((Cause::Unavailable, detail))
                if status == StatusCode::TOO_MANY_REQUESTS || asked.is_some() || detail == Some(Detail::RateLimit) =>
            {
                self.throttle().pause(&lane, Instant::now(), asked);
            }
            Some((Cause::Unavailable, _)) => {}
            _ => self.throttle().got_through(&lane, Instant::now()),
        }
        error.map_or(Ok(()), Err)?;
        Some(body).filter(Value::is_object).ok_or_else(|| Error::unavailable("the reply is not a JSON object"))
    }

    /// A mutation is counted like a read, but it is the reads after it that wait.
    async fn wait_turn(&self, lane: &Lane, mutates: bool) -> Result<(), Error> {
        let deadline = Instant::now() + if mutates { MUTATION_PATIENCE } else { READ_PATIENCE };
        let mut is_booked = false;
        loop {
            let now = Instant::now();
            let pause = self.throttle().pause_left(lane, now);
            let wait = match pause {
                Duration::ZERO if is_booked => return Ok(()),
                Duration::ZERO => {
                    is_booked = true;
                    Some(self.throttle().book(lane, now)).filter(|_| !mutates).unwrap_or_default()
                }
                pause if now + pause > deadline => {
                    return Err(Error::unavailable(
                        "Google has asked for fewer calls to this API in this project and region, so none is made for now",
                    ));
                }
                pause => pause,
            };
            if !wait.is_zero() {
                tokio::time::sleep(wait).await;
            }
        }
    }

    fn throttle(&self) -> MutexGuard<'_, Throttle> {
        self.throttle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn no_url() -> Error {
    Error::unavailable("--cloud-endpoint gives no URL for this service")
}

/// The innermost cause, without the URL: that holds a request ID, and would make the same
/// failure read differently each time.
pub(super) fn transport(error: reqwest::Error) -> Error {
    let error = error.without_url();
    let root = std::iter::successors(error.source(), |&cause| cause.source()).last();
    Error::unavailable(format!("no reply from the API: {}", root.unwrap_or(&error)))
}
