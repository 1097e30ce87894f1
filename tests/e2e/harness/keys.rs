//! Service-account keys made on the spot. Their tokens are signed locally, with no call to anyone.

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde_json::{Value, json};

static KEY: LazyLock<String> =
    LazyLock::new(|| rcgen::KeyPair::generate_for(&rcgen::PKCS_RSA_SHA256).unwrap().serialize_pem());

pub fn account(name: &str) -> String {
    format!("{name}@example-project.iam.gserviceaccount.com")
}

pub fn service_account_key(name: &str) -> Value {
    json!({"type": "service_account", "project_id": "example-project", "client_email": account(name), "private_key_id": name, "private_key": *KEY})
}

/// The account that signed an `authorization` header, or the token itself if it isn't signed.
pub fn signer_of(header: &str) -> String {
    let token = header.strip_prefix("Bearer ").unwrap();
    token.split('.').nth(1).map_or(token.to_owned(), |claims| {
        let claims: Value = serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(claims).unwrap()).unwrap();
        super::text(&claims["iss"]).to_owned()
    })
}
