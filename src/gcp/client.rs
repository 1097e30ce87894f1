//! Sends a request and reads its reply. No write is retried here: the caller knows whether that is safe, and when.

use std::{
    num::NonZeroU32,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use http::{Method, StatusCode, header::AUTHORIZATION};
use prometheus_client::metrics::{counter::Counter, family::Family};
use serde_json::{Value, json};
use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};

use super::{
    Detail, Endpoint, Error, ErrorCause, Identity, Operations, ResourceName,
    auth::Auth,
    redaction::Redaction,
    reply,
    shell::{self, Shell},
    ssh,
    throttle::{Lane, Throttle},
    transport::{self, Request, Transport, no_reply},
};

const REQUEST_TIMEOUT: Duration = Duration::from_mins(1);
/// How long a call waits out a pause before it fails instead. A mutation hardly does, as the read
/// that it was built on is growing old.
const READ_PATIENCE: Duration = Duration::from_secs(30);
const MUTATION_PATIENCE: Duration = Duration::from_secs(1);
/// How often a read that has failed is made again, how soon, and for how long after its first try.
const READ_RETRIES: u32 = 2;
const RETRY_PAUSE: Duration = Duration::from_millis(100);
const RETRY_TIME: Duration = Duration::from_secs(2);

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
pub enum Leadership {
    Unlimited,
    Until(Instant),
    Over,
}

impl Leadership {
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
    pub(super) transport: Transport,
    pub(super) shell: Shell,
    pub(super) failed_vms: Arc<shell::Failures>,
    endpoint: Endpoint,
    pub(super) auth: Arc<Auth>,
    term: watch::Receiver<Leadership>,
    deadline: Option<Instant>,
    throttle: Arc<Mutex<Throttle>>,

    pub(super) redaction: Arc<Redaction>,
    pub calls: Calls,
}

impl Client {
    /// `rate` is the most calls a second to one API in one project and region.
    pub fn new(endpoint: Endpoint, identity: Identity, rate: NonZeroU32) -> Result<Self, SetupError> {
        if !matches!(identity, Identity::Nobody) && !endpoint.may_carry_tokens() {
            return Err(SetupError::PlainText);
        }
        let shell = ssh::shell(transport::for_tunnels(&endpoint)?);
        Ok(Self::over(transport::network(&endpoint)?, shell, endpoint, identity, rate))
    }

    pub fn over(transport: Transport, shell: Shell, endpoint: Endpoint, identity: Identity, rate: NonZeroU32) -> Self {
        Self {
            transport,
            shell,
            failed_vms: Arc::default(),
            endpoint,
            auth: Auth::new(identity).into(),
            term: watch::Sender::new(Leadership::Unlimited).subscribe(),
            deadline: None,
            throttle: Mutex::new(Throttle::new(rate)).into(),

            redaction: Arc::default(),
            calls: Calls::default(),
        }
    }

    pub(super) fn with_ports(&self, transport: Transport, shell: Shell) -> Self {
        Self { transport, shell, ..self.clone() }
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// A client that makes calls only while this replica leads.
    pub fn while_leading(self, term: watch::Receiver<Leadership>) -> Self {
        Self { term, ..self }
    }

    /// A client that lets no call leave after `deadline`, however long it had to wait for its turn or its token.
    pub fn by(&self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self.clone() }
    }

    /// A client with another identity. One that sends no credentials stays that way.
    pub fn acting_as(&self, identity: Identity) -> Self {
        match self.auth.identity {
            Identity::Nobody => self.clone(),
            _ => Self { auth: Auth::new(identity).into(), ..self.clone() },
        }
    }

    /// The same client with no deadline.
    pub fn unhurried(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// A client that knows these texts wherever Google's messages quote them.
    pub fn with_redaction(self, redaction: Redaction) -> Self {
        Self { redaction: redaction.into(), ..self }
    }

    pub(super) fn check_leadership(&self) -> Result<(), Error> {
        self.term
            .borrow()
            .is_running()
            .then_some(())
            .ok_or_else(|| Error::unavailable("this replica is no longer the leader"))
    }

    /// The address of the identity that the client acts as.
    pub(super) async fn email(&self) -> Result<String, Error> {
        if let Some(email) = self.auth.email().await {
            return Ok(email);
        }
        // A person's credentials don't hold it.
        let url = self.endpoint.url("openidconnect", "v1", &["userinfo"]);
        let reply = self.call("openidconnect", Request::new(Method::GET, url)?).await?;
        reply["email"].as_str().map(str::to_owned).ok_or_else(|| {
            Error::unavailable("these credentials have no email address. Have them impersonate a service account")
        })
    }

    /// A reply with the secrets in its messages masked.
    pub(super) fn masked(&self, mut reply: Value) -> Value {
        self.redaction.hide(&mut reply);
        reply
    }

    pub(super) async fn generate_access_token(&self, account: &str) -> Result<Value, Error> {
        let (service, call) = ("iamcredentials", format!("{account}:generateAccessToken"));
        let url = self.endpoint.url(service, "v1", &["projects", "-", "serviceAccounts", &call]);
        let body = json!({"scope": ["https://www.googleapis.com/auth/cloud-platform"], "lifetime": "3600s"});
        self.call(service, Request::new(Method::POST, url)?.json(&body)).await
    }

    /// Only the names in `link` are used, so that a reply can't send a token to another host.
    pub async fn instance_group(&self, link: &str) -> Result<Value, Error> {
        let segments: Vec<_> = link.split('/').collect();
        let [.., "projects", project, "zones", zone, "instanceGroupManagers", name] = segments[..] else {
            return Err(Error::unavailable("the reply links to something else than a zonal instance group"));
        };
        let path = ["v1", "projects", project, "zones", zone, "instanceGroupManagers", name];
        self.call("compute", Request::new(Method::GET, self.endpoint.url("compute", "compute", &path))?).await
    }

    /// When each VM in a zone was made, by name, for the names that are `stem` and a number.
    pub async fn creation_times(&self, project: &str, zone: &str, stem: &str) -> Result<Value, Error> {
        let (mut times, mut token) = (serde_json::Map::new(), None::<String>);
        let filter = format!("name eq \"{}[0-9]+\"", stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-"));
        for _ in 0..super::calls::PAGE_LIMIT {
            let url = self.endpoint.url("compute", "compute", &["v1", "projects", project, "zones", zone, "instances"]);
            let query = [("filter", &*filter), ("fields", "items(name,creationTimestamp),nextPageToken")];
            let page =
                self.call("compute", Request::new(Method::GET, url)?.queries(&query).query("pageToken", token)).await?;
            let vms = page["items"].as_array().into_iter().flatten();
            times.extend(vms.filter_map(|vm| Some((vm["name"].as_str()?.to_owned(), vm["creationTimestamp"].clone()))));
            match page["nextPageToken"].as_str() {
                None | Some("") => return Ok(times.into()),
                Some(next) => token = Some(next.to_owned()),
            }
        }
        Err(Error::unavailable("the list of VMs has too many pages"))
    }

    /// A request for the list of the locations in which a resource's API is offered.
    pub(super) fn request_locations(&self, name: &ResourceName) -> Result<Request, Error> {
        Request::new(Method::GET, self.endpoint.url(name.api.service, name.api.version, &name.parent()[..3]))
    }

    /// Reads anything in any API.
    pub async fn look_up(&self, Lookup { service, path, body }: &Lookup) -> Result<Value, Error> {
        let segments: Vec<_> = path.iter().map(String::as_str).collect();
        let url = segments.split_first().and_then(|(root, rest)| self.endpoint.url(service, root, rest));
        let request = match body {
            Some(body) => Request::new(Method::POST, url)?.json(body),
            None => Request::new(Method::GET, url)?,
        };
        self.call(service, request).await
    }

    /// A request for `path` in the resource's project and location.
    pub(super) fn request(&self, method: Method, name: &ResourceName, path: &[&str]) -> Result<Request, Error> {
        self.request_through(name.api.version, method, name, path)
    }

    pub(super) fn request_through(
        &self,
        version: &str,
        method: Method,
        name: &ResourceName,
        path: &[&str],
    ) -> Result<Request, Error> {
        if let (Operations::Buckets, [_, rest @ ..]) = (name.api.operations, path) {
            let url = self.endpoint.url(name.api.service, "storage", &[&[version, "b"], rest].concat());
            let request = Request { project: Some(name.project.clone()), ..Request::new(method, url)? };
            return Ok(request.query("project", rest.is_empty().then_some(&name.project)));
        }
        let url = self.endpoint.url(name.api.service, version, &[&name.parent(), path].concat());
        Request::new(method, url)
    }

    pub(super) async fn call(&self, service: &str, request: Request) -> Result<Value, Error> {
        self.call_unmasked(service, request).await.map(|reply| self.masked(reply))
    }

    /// For a reply that may hold an error, which has to be classified as it came.
    pub(super) async fn call_unmasked(&self, service: &str, request: Request) -> Result<Value, Error> {
        // A call that Requester Pays has turned away did nothing. Its bucket's own project would pay without that setting too.
        let paid_for = request.project.as_ref().map(|project| request.clone().query("userProject", Some(project)));
        match (self.send_patiently(service, request).await, paid_for) {
            (Err(error), Some(again)) if error.detail == Some(Detail::RequesterPays) => {
                Box::pin(self.send_patiently(service, again)).await
            }
            (reply, _) => reply,
        }
    }

    /// A pass needs several reads in a row, and starts over if one fails. While some calls fail it would seldom get through,
    /// so a read that fails at once, for a passing cause, is tried again here. A write is left to the pass.
    async fn send_patiently(&self, service: &str, request: Request) -> Result<Value, Error> {
        let (lane, end) =
            (Lane::of(service, request.url.path(), request.project.as_deref()), Instant::now() + RETRY_TIME);
        for _ in (0..READ_RETRIES).filter(|_| request.method == Method::GET) {
            let reply = self.send(service, request.clone()).await;
            let may_pass = |error: &Error| {
                error.cause == ErrorCause::Unavailable && matches!(error.detail, None | Some(Detail::RateLimit))
            };
            let now = Instant::now();
            if !reply.as_ref().is_err_and(may_pass) || now + self.throttle().pause_left(&lane, now) > end {
                return reply;
            }
            tokio::time::sleep(RETRY_PAUSE).await;
        }
        self.send(service, request).await
    }

    async fn send(&self, service: &str, request: Request) -> Result<Value, Error> {
        let (lane, method) =
            (Lane::of(service, request.url.path(), request.project.as_deref()), request.method.clone());
        self.wait_turn(&lane, method != Method::GET).await?;
        let headers = self.auth.headers().await?;
        let token = headers.get(AUTHORIZATION).and_then(|token| token.to_str().ok()).map(str::to_owned);
        let (sent, request) = (request.body.clone(), request.into_http(headers)?);
        self.check_leadership()?;
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            let error = Error::unavailable("The request was not sent, as the reads that check it took over 5 seconds");
            return Err(Error { detail: Some(Detail::TooLate), ..error });
        }
        let (end, timed_out) =
            (Instant::now() + REQUEST_TIMEOUT, |_| Error::unavailable("no reply from the API: operation timed out"));
        let reply = timeout_at(end, (self.transport)(request)).await.map_err(timed_out);
        let reply = reply.and_then(|reply| reply.map_err(|error| no_reply(&*error)));
        let code = reply.as_ref().map_or("none".to_owned(), |reply| reply.status().as_u16().to_string());
        self.calls
            .get_or_create(&[("service", service.to_owned()), ("method", method.to_string()), ("code", code)])
            .inc();

        let reply = reply?;
        let (status, asked) = (reply.status(), reply::retry_after(reply.headers()));
        let mut body = timeout_at(end, reply::body(reply.into_body())).await.map_err(timed_out)??;
        Redaction::new(Vec::from_iter(token), String::new()).hide(&mut body);
        if status == StatusCode::UNAUTHORIZED {
            self.auth.forget().await;
        }
        let error = (!status.is_success())
            .then(|| Error::from_reply(status, &body, &self.redaction, &String::from_utf8_lossy(&sent)));
        // A lack of VM quota or of capacity has the same HTTP status, but says nothing about the pace.
        match error.as_ref().map(|error| (error.cause, error.detail)) {
            Some((ErrorCause::Unavailable, detail))
                if status == StatusCode::TOO_MANY_REQUESTS || asked.is_some() || detail == Some(Detail::RateLimit) =>
            {
                self.throttle().pause(&lane, Instant::now(), asked);
            }
            Some((ErrorCause::Unavailable, _)) => {}
            _ => self.throttle().got_through(&lane, Instant::now()),
        }
        error.map_or(Ok(()), Err)?;
        if status == StatusCode::NO_CONTENT && method == Method::DELETE {
            return Ok(json!({}));
        }
        body.is_object().then_some(body).ok_or_else(|| Error::unavailable("the reply is not a JSON object"))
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
                    let why = "Google has asked for fewer calls to this API in this project and region, so none is made for now";
                    return Err(Error { detail: Some(Detail::RateLimit), ..Error::unavailable(why) });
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
