//! The release binary against the real API server and the emulator. `docs/reference/performance.md` has the
//! method and the figures. Name scenarios to run only those: `cargo bench -- fleet tofu`.

#![expect(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a failure ends the benchmark")]
#![expect(clippy::disallowed_methods, reason = "it measures real time")]

mod fleet;
mod floor;
#[path = "../../tests/e2e/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;
mod pressure;
mod rig;
mod tofu;

fn main() {
    let scenarios: [(&str, fn()); 5] = [
        ("fleet", fleet::at_two_sizes),
        ("large", fleet::one_large_cluster),
        ("tofu", tofu::side_by_side),
        ("chaos", pressure::chaos),
        ("oversized", pressure::oversized_replies),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for name in &wanted {
        assert!(scenarios.iter().any(|(known, _)| known == name), "there is no scenario {name}");
    }
    for (name, run) in
        scenarios.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        println!("\n## {name}");
        run();
    }
}
