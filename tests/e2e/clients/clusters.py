"""Usage: clusters.py VERSION VERB ID...  Prints, as JSON, what Google's client made of the replies."""

import importlib
import json
import os
import sys

from google.auth.credentials import AnonymousCredentials

PARENT = "projects/example-project/locations/us-central1"
ZONE = "us-central1-a"

version, verb, *ids = sys.argv[1:]
api = importlib.import_module(f"google.cloud.hypercomputecluster_{version}")
client = api.HypercomputeClusterClient(
    transport="rest", credentials=AnonymousCredentials(), client_options={"api_endpoint": os.environ["ENDPOINT"]}
)


def name(cluster_id):
    return f"{PARENT}/clusters/{cluster_id}"


def plain(message):
    return json.loads(type(message).to_json(message, use_integers_for_enums=False))


def create(cluster_id):
    home = {
        "filestore": f"projects/example-project/locations/{ZONE}/instances/{cluster_id}-home",
        "tier": "ZONAL",
        "file_shares": [{"capacity_gb": 1024, "file_share": "home"}],
    }
    network = {"network": f"projects/example-project/global/networks/{cluster_id}-net"}
    spot = {"zone": ZONE, "machine_type": "n2-standard-8", "termination_action": "DELETE"}
    mounts = [{"id": "home", "local_mount": "/home"}]
    slurm = {
        "login_nodes": {"count": 1, "zone": ZONE, "machine_type": "n2-standard-4", "storage_configs": mounts},
        "node_sets": [{"id": "cpu", "compute_id": "cpu", "static_node_count": 2, "storage_configs": mounts}],
        "partitions": [{"id": "debug", "node_set_ids": ["cpu"]}],
    }
    cluster = api.Cluster(
        network_resources={"net": {"config": {"new_network": network}}},
        storage_resources={"home": {"config": {"new_filestore": home}}},
        compute_resources={"cpu": {"config": {"new_spot_instances": spot}}},
        orchestrator={"slurm": slurm},
    )
    return plain(client.create_cluster(parent=PARENT, cluster_id=cluster_id, cluster=cluster).result(timeout=60))


def get(cluster_id):
    return plain(client.get_cluster(name=name(cluster_id)))


def grow(cluster_id):
    cluster = client.get_cluster(name=name(cluster_id))
    cluster.orchestrator.slurm.node_sets[0].static_node_count += 1
    mask = {"paths": ["orchestrator.slurm.node_sets"]}
    return plain(client.update_cluster(cluster=cluster, update_mask=mask).result(timeout=60))


def delete(cluster_id):
    operation = client.delete_cluster(name=name(cluster_id))
    operation.result(timeout=60)
    return plain(operation.metadata)


if verb == "list":
    pages = client.list_clusters(request={"parent": PARENT, "page_size": 2}).pages
    print(json.dumps([[cluster.name.split("/")[-1] for cluster in page.clusters] for page in pages]))
else:
    action = {"create": create, "get": get, "grow": grow, "delete": delete}[verb]
    print(json.dumps([action(cluster_id) for cluster_id in ids]))
