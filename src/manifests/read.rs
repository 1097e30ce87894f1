//! From `-f` arguments to objects, by kubectl's rules.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use serde_json::Value;

use crate::engine::model::json::text;

/// The most that is read, in bytes, over all files.
const SIZE_LIMIT: u64 = 16 << 20;
/// In one file.
const OBJECT_LIMIT: usize = 100_000;
/// More than Kubernetes takes for any of them.
const NAME_LIMIT: usize = 400;
const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];
/// The files that mark a folder which another tool turns into manifests.
const TO_RENDER: [(&str, &str); 4] = [
    ("kustomization.yaml", KUSTOMIZE),
    ("kustomization.yml", KUSTOMIZE),
    ("Kustomization", KUSTOMIZE),
    ("Chart.yaml", "helm template"),
];
const KUSTOMIZE: &str = "kubectl kustomize";

pub struct Manifest {
    /// Where it came from, for messages.
    pub file: String,
    pub object: Value,
}

/// Every object in these files and folders, of whatever kind. `-` is standard input.
pub fn read(paths: &[PathBuf], recursive: bool, may_be_empty: bool) -> anyhow::Result<Vec<Manifest>> {
    let (mut manifests, mut left) = (Vec::new(), SIZE_LIMIT);
    for path in paths {
        let files = if path.is_dir() { files_in(path, recursive)? } else { vec![path.clone()] };
        // Taking a folder for empty when its files are in other folders would plan the deletion of them all.
        let is_bare = || files_in(path, true).is_ok_and(|all| all.is_empty());
        ensure!(
            !files.is_empty() || may_be_empty && is_bare(),
            "{} has no .yaml, .yml or .json file; -R looks in its folders too",
            path.display()
        );
        for path in files {
            let file = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
            let objects = bytes_of(&path, &mut left)
                .and_then(|bytes| parse(&bytes))
                .with_context(|| format!("reading {file}"))?;
            manifests.extend(objects.into_iter().map(|object| Manifest { file: file.clone(), object }));
        }
    }
    Ok(manifests)
}

fn files_in(folder: &Path, recursive: bool) -> anyhow::Result<Vec<PathBuf>> {
    if let Some((file, command)) = TO_RENDER.iter().find(|(file, _)| folder.join(file).is_file()) {
        bail!(
            "{} has a {file}, so its files are not what gets applied; pipe `{command} FOLDER` into -f -",
            folder.display()
        );
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))? {
        let (entry_type, path) = entry.and_then(|entry| Ok((entry.file_type()?, entry.path())))?;
        if entry_type.is_dir() && recursive {
            files.extend(files_in(&path, recursive)?);
        } else if path.is_file()
            && EXTENSIONS.iter().any(|extension| path.extension().is_some_and(|own| own == *extension))
        {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn bytes_of(path: &Path, left: &mut u64) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    let length = source.take(*left + 1).read_to_end(&mut bytes)? as u64;
    *left = left
        .checked_sub(length)
        .with_context(|| format!("the input is over {} MiB in all; plan it in parts", SIZE_LIMIT >> 20))?;
    Ok(bytes)
}

fn parse(bytes: &[u8]) -> anyhow::Result<Vec<Value>> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    ensure!(!is_malformed, "it is not UTF-8 text; save it as UTF-8");
    // JSON may be one object after another, which YAML is not.
    let json = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<Vec<Value>, _>>();
    // Snippets would put the text of a script or a Secret in a pipeline's log.
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_documents: usize::MAX,
            max_nodes: 4_000_000,
            max_events: 8_000_000,
            enforce_alias_anchor_ratio: false,
        },
        legacy_octal_numbers: true,
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    let documents = json.or_else(|_| serde_saphyr::from_multiple_with_options(&text, options))?;
    let mut objects = Vec::new();
    for (index, document) in documents.into_iter().filter(|document| !document.is_null()).enumerate() {
        unwrap_lists(document, &mut objects).with_context(|| format!("document {}", index + 1))?;
    }
    Ok(objects)
}

fn unwrap_lists(mut object: Value, objects: &mut Vec<Value>) -> anyhow::Result<()> {
    if let Some(field) = ["apiVersion", "kind"].iter().find(|field| text(&object[field]).is_empty()) {
        bail!("it has no {field}, so it is not a Kubernetes object");
    }
    ensure!(
        !text(&object["apiVersion"]).starts_with("kustomize.config.k8s.io/"),
        "it is for Kustomize, and is not what gets applied; pipe `{KUSTOMIZE} FOLDER` into -f -"
    );
    // A typed list copies these into each item, and messages repeat them.
    let names = [&object["apiVersion"], &object["kind"], &object["metadata"]["name"], &object["metadata"]["namespace"]];
    ensure!(
        names.iter().all(|name| text(name).len() <= NAME_LIMIT),
        "its apiVersion, kind, name or namespace has over {NAME_LIMIT} characters"
    );
    let Some(kind) = text(&object["kind"]).strip_suffix("List").filter(|_| object.get("items").is_some()) else {
        ensure!(objects.len() < OBJECT_LIMIT, "the file has over {OBJECT_LIMIT} objects; plan it in parts");
        objects.push(object);
        return Ok(());
    };
    let kind = kind.to_owned();
    let Value::Array(items) = object["items"].take() else { return Ok(()) };
    for mut item in items {
        // The items of a typed list may leave their type to it.
        if item.is_object() && item["kind"].is_null() && !kind.is_empty() {
            (item["apiVersion"], item["kind"]) = (object["apiVersion"].clone(), kind.as_str().into());
        }
        unwrap_lists(item, objects)?;
    }
    Ok(())
}
