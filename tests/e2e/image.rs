//! The Dockerfile, built by buildah on stand-ins for its two base images.

use std::{
    collections::BTreeSet,
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::*;

struct Buildah(TempDir);

impl Buildah {
    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let mut buildah = Command::new("buildah");
        buildah
            .arg("--storage-driver=vfs")
            .arg("--root")
            .arg(self.0.path().join("root"))
            .arg("--runroot")
            .arg(self.0.path().join("run"));
        output_of(buildah.args(arguments.split_whitespace()).env("BUILDAH_ISOLATION", "chroot"))
            .unwrap()
            .trim()
            .to_owned()
    }

    /// Makes an image of what `fill` puts in an empty file system.
    fn stand_in(&self, name: &str, config: &str, fill: impl FnOnce(&Path)) {
        let container = self.run("from scratch");
        fill(Path::new(&self.run(&format!("mount {container}"))));
        self.run(&format!("config {config} {container}"));
        self.run(&format!("commit --rm {container} {name}"));
    }
}

fn files(root: &Path, folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(
            |path| {
                if path.is_dir() { files(root, &path) } else { [path.strip_prefix(root).unwrap().to_owned()].into() }
            },
        )
        .collect()
}

#[test]
#[ignore = "needs buildah and root, and makes a release build; .ci/run runs it"]
fn the_image_holds_one_small_binary_that_runs_as_a_user() {
    let buildah = Buildah(TempDir::new().unwrap());
    // The builder is this machine's own toolchain, mounted into an empty image.
    let toolchain = output_of(Command::new("rustc").args(["--print", "sysroot"])).unwrap().trim().to_owned();
    buildah.stand_in(
        "builder",
        "--env PATH=/toolchain/bin:/usr/bin --env CARGO_HOME=/cargo --env CARGO_NET_OFFLINE=true",
        |root| {
            fs::create_dir(root.join("tmp")).unwrap();
            for name in ["bin", "lib", "lib64"] {
                symlink(format!("usr/{name}"), root.join(name)).unwrap();
            }
        },
    );
    // Like the real base, this has the C libraries and CA certificates, and nothing else.
    let libraries = output_of(Command::new("ldd").arg(BINARY)).unwrap();
    let base: Vec<_> = libraries
        .split_whitespace()
        .filter_map(|word| word.strip_prefix('/'))
        .chain(["etc/ssl/certs/ca-certificates.crt"])
        .collect();
    buildah.stand_in("base", "--user root", |root| {
        for file in &base {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::copy(Path::new("/").join(file), root.join(file)).unwrap();
        }
    });

    let cache = format!("{}/image", env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(&cache).unwrap();
    // Only dependencies may come from the cache. COPY keeps file times, which can hide an edit from cargo.
    output_of(Command::new("cargo").args(["clean", "--release", "-p", env!("CARGO_PKG_NAME"), "--target-dir", &cache]))
        .unwrap();
    let cargo_home = env!("CARGO_HOME");
    buildah.run(&format!(
        "bud --pull-never --build-arg BUILDER=localhost/builder --build-arg BASE=localhost/base --tag operator \
         -v /usr:/usr:ro -v /etc/alternatives:/etc/alternatives:ro -v {toolchain}:/toolchain:ro -v {cargo_home}:/cargo -v {cache}:/src/target ."
    ));

    let image: Value = serde_json::from_str(&buildah.run("inspect --type image operator")).unwrap();
    let config = &image["OCIv1"]["config"];
    assert_eq!((&config["User"], &config["Entrypoint"]), (&json!("65532:65532"), &json!(["/hypercompute"])));
    let container = buildah.run("from --pull-never operator");
    let root = PathBuf::from(buildah.run(&format!("mount {container}")));
    let ours: Vec<_> = files(&root, &root).into_iter().filter(|file| !base.contains(&file.to_str().unwrap())).collect();
    assert_eq!(ours, [Path::new("hypercompute")]);
    let size = fs::metadata(root.join("hypercompute")).unwrap().len();
    println!("the binary has {size} bytes");
    assert!(size <= 20_000_000);
    assert_says(&buildah.run(&format!("run {container} -- /hypercompute crds")), &["name: clusters.hypercompute.dev"]);
}
