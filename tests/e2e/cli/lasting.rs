//! plan, export and status, for Filestore, Lustre and Bucket. `doctor` has its own.

use serde_json::json;

use super::*;
use crate::{
    harness::manifests::*,
    lasting::{everything, object},
};

#[test]
fn storage_is_planned_shown_counted_and_exported() {
    let world = World::new();
    let plan = |objects: &[Value]| run(&mut in_world(&world, "plan -f -"), yaml(objects));
    let first = plan(&everything()).ok();
    assert_says(&first, &["Filestore/team-home", "Lustre/team-scratch", "Bucket/example-checkpoints", "storage/home"]);
    assert!(!first.contains("WaitingFor"), "{first}");
    let made = json!({"newFilestore": {"filestore": "made", "tier": "ZONAL", "fileShares": [{"fileShare": "v", "capacityGb": 1024}]}});
    let objects = [everything(), vec![storage("made", made)]].concat();
    world.start_with(&objects);
    world.k8s.all_ready();
    assert_says(&plan(&objects).ok(), &["No changes"]);
    let lustre = |size: u32| [with(&object("Lustre/team-scratch"), json!({"capacityGib": size}))];
    assert_says(&plan(&lustre(27_000)).ok(), &["capacityGib", "18000", "27000"]);
    let refused = plan(&lustre(20_000));
    assert!(
        refused.code == 1 && refused.out.replace(char::is_whitespace, "").contains("18000and27000"),
        "{}",
        refused.out
    );

    let status = run(&mut in_world(&world, "status"), "").ok();
    assert_says(
        &status,
        &["READY, 1024 GiB, 10.40.0.2:/home, protected", "ACTIVE, 18000 GiB", "gs://example-checkpoints"],
    );
    for kind in ["Filestore", "Lustre", "Bucket"] {
        let line = format!(r#"hypercompute_objects{{kind="{kind}",condition="Ready",reason="UpToDate"}} 1"#);
        assert_says(&world.operator.get("/metrics").1, &[&line]);
    }

    let export = |place: &str| {
        run(&mut hypercompute(&world.cloud, &format!("export projects/example-project/locations/{place}")), "")
    };
    let (zonal, bucket) = (export("us-central1-a"), export("us-central1/buckets/example-checkpoints"));
    assert_says(
        &zonal.err,
        &["skipped projects/example-project/locations/us-central1-a/instances/made", "clusters/train has made it"],
    );
    assert!(!zonal.err.contains("no field") && !bucket.err.contains("no field"), "{}{}", zonal.err, bucket.err);
    let exported: Vec<Value> = serde_saphyr::from_multiple(&(zonal.ok() + &bucket.ok())).unwrap();
    assert_eq!(
        exported.iter().map(title).collect::<Vec<_>>(),
        ["Filestore/team-home", "Lustre/team-scratch", "Bucket/example-checkpoints"]
    );
    world.cloud.take_writes();
    world.together(|| {
        world.k8s.lose_all();
        world.k8s.apply(&exported);
    });
    world.k8s.all_ready();
    world.cloud.assert_no_writes();
}
