//! `HTTPS_PROXY` and `NO_PROXY`. The loopback is never proxied, so it is spelt here in ways that hide it.

use std::{
    collections::BTreeSet,
    io::{self, BufRead, BufReader, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use crate::{
    cli::{hypercompute, run},
    harness::{manifests::*, *},
};

const KUBERNETES: &str = "127.1";
const GOOGLE: &str = "[::ffff:7f00:1]";

/// A forward proxy that reaches only this machine. It notes each connection as `METHOD host`.
struct Gateway {
    address: String,
    seen: Arc<Mutex<BTreeSet<String>>>,
}

impl Gateway {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let gateway = Self { address: listener.local_addr().unwrap().to_string(), seen: Arc::default() };
        let seen = gateway.seen.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let seen = seen.clone();
                thread::spawn(move || relay(client, &seen));
            }
        });
        gateway
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut *self.seen.lock().unwrap()).into_iter().collect()
    }
}

fn relay(mut client: TcpStream, seen: &Mutex<BTreeSet<String>>) -> io::Result<()> {
    let (mut from_client, mut head) = (BufReader::new(client.try_clone()?), String::new());
    while from_client.read_line(&mut head)? > 2 {}
    let mut words = head.split(' ');
    let (method, target) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let (host, port) = target
        .trim_start_matches("http://")
        .split('/')
        .next()
        .and_then(|at| at.rsplit_once(':'))
        .ok_or(io::ErrorKind::InvalidData)?;
    seen.lock().unwrap().insert(format!("{} {host}", if method == "CONNECT" { method } else { "FORWARD" }));
    let mut server = TcpStream::connect(format!("127.0.0.1:{port}"))?;
    if method == "CONNECT" {
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    } else {
        server.write_all(head.as_bytes())?;
    }
    let mut from_server = server.try_clone()?;
    thread::spawn(move || io::copy(&mut from_server, &mut client).and_then(|_| client.shutdown(Shutdown::Both)));
    io::copy(&mut from_client, &mut server).and_then(|_| server.shutdown(Shutdown::Both))
}

#[test]
fn the_operator_reaches_both_through_a_proxy_unless_no_proxy_or_the_loopback_says_otherwise() {
    let world = World::new();
    let (sandbox, operator) = (world.k8s.plane.sandbox(), &world.operator);
    let point_at = |kubernetes: &str, google: &str| {
        let config = sandbox.kubeconfig_for(&world.proxy.url.replace("127.0.0.1", kubernetes), sandbox.token());
        std::fs::write(operator.file("kubeconfig"), config).unwrap();
        operator.set(
            "HYPERCOMPUTE_CLOUD_ENDPOINT",
            &format!("{}/{{service}}", world.cloud.url.replace("127.0.0.1", google)),
        );
    };
    let scale = |replicas: u32| {
        // A new one can't count a late connection of the process before.
        let gateway = Gateway::start();
        // With no scheme, as people often write it.
        operator.set("HTTPS_PROXY", &gateway.address);
        operator.set("HTTP_PROXY", &format!("http://{}", gateway.address));
        operator.start();
        world.change(CPU, serde_json::json!({"replicas": replicas}));
        gateway.take()
    };
    world.k8s.apply(&example());
    point_at(KUBERNETES, GOOGLE);
    assert_eq!(scale(3), [format!("CONNECT {KUBERNETES}"), format!("FORWARD {GOOGLE}")]);
    operator.set("NO_PROXY", &format!(".example.com, {KUBERNETES}"));
    assert_eq!(scale(4), [format!("FORWARD {GOOGLE}")]);
    operator.set("NO_PROXY", "::ffff:7f00:1");
    assert_eq!(scale(5), [format!("CONNECT {KUBERNETES}")]);
    operator.unset("NO_PROXY");
    point_at("127.0.0.1", "127.0.0.1");
    assert_eq!(scale(6), [""; 0]);
}

#[test]
fn the_tunnel_to_a_login_node_goes_through_the_proxy_too() {
    let (world, gateway) =
        (World::ready(&example_with(TRAIN, nested("slurm.drain", "Automatic".into()))), Gateway::start());
    world.operator.set("HTTP_PROXY", &format!("http://{}", gateway.address));
    // Nothing listens there, so only the proxy, which ignores the host, can reach the emulator.
    world.operator.set(
        "HYPERCOMPUTE_CLOUD_ENDPOINT",
        &format!("{}/{{service}}", world.cloud.url.replace("127.0.0.1", "[::ffff:7f00:2]")),
    );
    world.operator.start();
    world.change(CPU, serde_json::json!({"replicas": 1}));
    world.k8s.until(TRAIN, "to have no cordon", |train| train["status"]["cordons"].is_null());
    assert_eq!(gateway.take(), ["FORWARD [::ffff:7f00:2]"]);
    assert_eq!(world.cloud.state()["sshKeys"].as_object().unwrap().len(), 1);
}

#[test]
fn the_commands_tunnel_tls_through_a_proxy() {
    let (world, gateway) = (World::example(), Gateway::start());
    let sandbox = world.k8s.plane.sandbox();
    let mut config: serde_json::Value =
        serde_json::from_str(&sandbox.kubeconfig_for(&sandbox.url().replace("127.0.0.1", KUBERNETES), sandbox.token()))
            .unwrap();
    config["clusters"][0]["cluster"]["tls-server-name"] = "127.0.0.1".into();
    std::fs::write(world.operator.file("proxied"), config.to_string()).unwrap();
    let command = |arguments: &str| {
        let mut command = hypercompute(&world.cloud, arguments);
        command
            .env("KUBECONFIG", world.operator.file("proxied"))
            .env("HTTPS_PROXY", format!("http://{}", gateway.address));
        run(command.env("HYPERCOMPUTE_CLOUD_ENDPOINT", sandbox.url().replace("127.0.0.1", GOOGLE)), "")
    };
    assert_says(&command(&format!("status -n {}", world.k8s.name)).ok(), &["Cluster/train"]);
    // No server here has a certificate for Google's address, so this gets only as far as the tunnel.
    assert_says(&command("plan -f examples/tpu-node.yaml").out, &["no reply from the API"]);
    assert_eq!(gateway.take(), [format!("CONNECT {KUBERNETES}"), format!("CONNECT {GOOGLE}")]);
}
