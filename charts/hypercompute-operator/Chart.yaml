apiVersion: v2
name: hypercompute-operator
description: A Kubernetes operator for Google Cloud's AI and HPC compute
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.32.0-0"
