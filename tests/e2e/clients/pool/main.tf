variable "hugepages" {
  default = 1024
}

variable "nodes" {
  default = 2
}

resource "google_container_node_pool" "workers" {
  name       = "workers"
  cluster    = "main"
  location   = "us-central1"
  node_count = var.nodes

  node_config {
    machine_type = "c3-standard-22"

    linux_node_config {
      sysctls = { "net.core.somaxconn" = "4096" }
      hugepages_config {
        hugepage_size_2m = var.hugepages
        hugepage_size_1g = 2
      }
    }
  }
}
