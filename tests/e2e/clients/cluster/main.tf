variable "cpu_nodes" {
  default = 2
}

locals {
  zone = "us-central1-a"
}

resource "google_hypercomputecluster_cluster" "train" {
  cluster_id  = "train"
  location    = "us-central1"
  description = "Training"
  labels      = { team = "research" }

  network_resources {
    id = "net"
    config {
      new_network {
        network = "projects/example-project/global/networks/train-net"
      }
    }
  }

  storage_resources {
    id = "home"
    config {
      new_filestore {
        filestore = "projects/example-project/locations/${local.zone}/instances/train-home"
        tier      = "ZONAL"
        file_shares {
          capacity_gb = 1024
          file_share  = "home"
        }
      }
    }
  }

  compute_resources {
    id = "cpu"
    config {
      new_on_demand_instances {
        zone         = local.zone
        machine_type = "n2-standard-8"
      }
    }
  }

  compute_resources {
    id = "gpu"
    config {
      new_spot_instances {
        zone         = local.zone
        machine_type = "a3-megagpu-8g"
      }
    }
  }

  # Every boot disk is spelled out: the provider would plan, for ever, to remove one that the server filled in.
  orchestrator {
    slurm {
      default_partition = "debug"

      login_nodes {
        count        = 1
        zone         = local.zone
        machine_type = "n2-standard-4"
        boot_disk {
          type    = "pd-balanced"
          size_gb = 100
        }
        storage_configs {
          id          = "home"
          local_mount = "/home"
        }
      }

      node_sets {
        id                = "cpu"
        compute_id        = "cpu"
        static_node_count = var.cpu_nodes
        compute_instance {
          boot_disk {
            type    = "pd-balanced"
            size_gb = 100
          }
        }
        storage_configs {
          id          = "home"
          local_mount = "/home"
        }
      }

      node_sets {
        id                     = "gpu"
        compute_id             = "gpu"
        static_node_count      = 1
        max_dynamic_node_count = 4
        compute_instance {
          boot_disk {
            type    = "pd-balanced"
            size_gb = 100
          }
        }
        storage_configs {
          id          = "home"
          local_mount = "/home"
        }
      }

      partitions {
        id           = "debug"
        node_set_ids = ["cpu"]
      }

      partitions {
        id           = "batch"
        node_set_ids = ["gpu"]
      }
    }
  }
}
