variable "steps" {
  default = 0
}

resource "google_filestore_instance" "home" {
  name     = "home"
  location = "us-central1-a"
  tier     = "ZONAL"
  labels   = { steps = var.steps }

  file_shares {
    name        = "home"
    capacity_gb = 1024 + 256 * var.steps
  }

  networks {
    network = "default"
    modes   = ["MODE_IPV4"]
  }
}

resource "google_filestore_backup" "home" {
  name              = "home"
  location          = "us-central1"
  source_instance   = google_filestore_instance.home.id
  source_file_share = "home"
}

resource "google_lustre_instance" "home" {
  instance_id                 = "home"
  location                    = "us-central1-a"
  filesystem                  = "scratch"
  capacity_gib                = 18000 + 9000 * var.steps
  per_unit_storage_throughput = 1000
  network                     = "projects/example-project/global/networks/default"
}

resource "google_storage_bucket" "data" {
  name                        = "example-data"
  location                    = "us-central1"
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"
  labels                      = { "step-${var.steps}" = "yes" }

  versioning {
    enabled = var.steps > 0
  }

  lifecycle_rule {
    action {
      type = "Delete"
    }
    condition {
      age = 30 + var.steps
    }
  }
}
