# Read by ../fields.rs.
kind: Filestore
spec:
  tier: ZONAL
  protocol: NFS_V4_1
  description: first
  deletionProtectionReason: first
  kmsKeyName: projects/example-project/locations/us-central1/keyRings/ring/cryptoKeys/key
  fileShares:
    - name: home
      capacityGb: 2048
      sourceBackup: earlier
      nfsExportOptions:
        - {ipRanges: [10.0.0.0/24], network: default, accessMode: READ_ONLY, squashMode: ROOT_SQUASH, anonUid: 1000, anonGid: 1000}
  networks:
    - network: default
      modes: [MODE_IPV4]
      connectMode: PRIVATE_SERVICE_CONNECT
      reservedIpRange: 10.9.0.0/26
      pscConfig: {endpointProject: projects/example-project, requestedIpAddress: 10.9.0.5}
  performanceConfig: {fixedIops: {maxIops: 5000}}
  directoryServices:
    ldap: {domain: example.com, servers: [ldap.example.com], usersOu: people, groupsOu: teams}
  tags: {environment: production}
  labels: {team: one}
sent:
  fileShares.0.sourceBackup: projects/example-project/locations/us-central1/backups/earlier
edits:
  description: [second, Harmless, Clears]
  deletionProtectionReason: [second, Harmless, Clears]
  labels: [{team: two}, Harmless, Clears]
  performanceConfig: [{iopsPerTb: {maxIopsPerTb: 4000}}, Harmless, Keeps]
  directoryServices: [{ldap: {domain: example.org, servers: [ldap.example.org]}}, KillsJobs, Clears]
  fileShares.0.capacityGb: [1280, KillsJobs]
  fileShares.0.nfsExportOptions: [[{ipRanges: [10.1.0.0/24], network: default}], KillsJobs]
---
kind: Filestore
spec:
  tier: BASIC_HDD
  fileShares: [{name: home, capacityGb: 1024, sourceBackupdrBackup: projects/p/locations/l/backupVaults/v/dataSources/d/backups/b}]
  networks: [{network: default}]
  performanceConfig: {iopsPerTb: {maxIopsPerTb: 4000}}
  finalBackup: false
  replication:
    role: STANDBY
    replicas: [{peerInstance: projects/example-project/locations/us-east1-b/instances/other}]
edits:
  performanceConfig: [{fixedIops: {maxIops: 5000}}, Harmless]
  fileShares.0.capacityGb: [1025, Harmless]
---
kind: Lustre
spec:
  filesystem: scratch
  capacityGib: 18000
  network: default
  perUnitStorageThroughput: 500
  dynamicTierOptions: {mode: DISABLED}
  description: first
  kmsKey: projects/example-project/locations/us-central1/keyRings/ring/cryptoKeys/key
  placementPolicy: near
  gkeSupportEnabled: true
  targetVersion: Lustre_20260101.00_p01
  accessRulesOptions:
    defaultSquashMode: ROOT_SQUASH
    defaultSquashUid: 1000
    defaultSquashGid: 1000
    accessRules: [{name: admins, ipAddressRanges: [10.0.0.0/28], squashMode: NO_SQUASH}]
  maintenancePolicy:
    weeklyMaintenanceWindows: [{dayOfWeek: SUNDAY, startTime: {hours: 3, minutes: 30, seconds: 0, nanos: 0}}]
    maintenanceExclusionWindow:
      - startDate: {year: 2027, month: 1, day: 10}
        endDate: {year: 2027, month: 2, day: 10}
        time: {hours: 1, minutes: 0, seconds: 0, nanos: 0}
  labels: {team: one}
sent:
  network: projects/example-project/global/networks/default
  placementPolicy: projects/example-project/locations/us-central1/resourcePolicies/near
edits:
  capacityGib: [36000, Harmless]
  gkeSupportEnabled: [false, KillsJobs]
  placementPolicy: [projects/example-project/locations/us-central1/resourcePolicies/far, KillsJobs, Clears]
  description: [second, Harmless, Clears]
  targetVersion: [Lustre_20260601.00_p02, KillsJobs, Keeps]
  accessRulesOptions: [{defaultSquashMode: NO_SQUASH}, KillsJobs, Clears]
  maintenancePolicy: [{weeklyMaintenanceWindows: [{dayOfWeek: MONDAY, startTime: {hours: 0}}]}, Harmless, Clears]
  labels: [{team: two}, Harmless, Clears]
---
kind: Bucket
spec:
  storageClass: STANDARD
  hierarchicalNamespace: {enabled: false}
  iamConfiguration: {uniformBucketLevelAccess: {enabled: false}, publicAccessPrevention: inherited}
  versioning: {enabled: false}
  softDeletePolicy: {retentionDurationSeconds: 604800}
  autoclass: {enabled: false, terminalStorageClass: NEARLINE}
  encryption: {defaultKmsKeyName: projects/example-project/locations/us-central1/keyRings/ring/cryptoKeys/one}
  lifecycle:
    rule:
      - action: {type: SetStorageClass, storageClass: COLDLINE}
        condition:
          age: 0
          createdBefore: "2027-01-01"
          daysSinceCustomTime: 1
          customTimeBefore: "2027-01-02"
          isLive: false
          numNewerVersions: 2
          daysSinceNoncurrentTime: 3
          noncurrentTimeBefore: "2027-01-03"
          matchesPrefix: [runs/]
          matchesSuffix: [.ckpt]
          matchesStorageClass: [STANDARD]
          sizeAboveBytes: 10
          sizeBelowBytes: 1000
  labels: {team: one}
edits:
  storageClass: [NEARLINE, Harmless, Keeps]
  iamConfiguration.uniformBucketLevelAccess: [{enabled: true}, KillsJobs, Keeps]
  iamConfiguration.publicAccessPrevention: [enforced, Harmless, Keeps]
  versioning: [{enabled: true}, Harmless, Clears]
  softDeletePolicy: [{retentionDurationSeconds: 1209600}, Harmless, Keeps]
  autoclass: [{enabled: true, terminalStorageClass: ARCHIVE}, Harmless, Clears]
  encryption: [{defaultKmsKeyName: projects/example-project/locations/us-central1/keyRings/ring/cryptoKeys/two}, Harmless, Clears]
  lifecycle: [{rule: [{action: {type: Delete}, condition: {age: 30}}]}, DestroysData, Clears]
  labels: [{team: two}, Harmless, Clears]
---
kind: Bucket
spec:
  storageClass: RAPID
  customPlacementConfig: {dataLocations: [us-central1-a]}
  hierarchicalNamespace: {enabled: true}
  labels: {team: one}
edits:
  storageClass: [RAPID]
  labels: [{team: two}, Harmless, Clears]
