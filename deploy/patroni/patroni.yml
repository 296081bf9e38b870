# One Postgres of three, with automatic failover. Every machine has this same file. What differs between them, and the
# passwords, come from PATRONI_* environment variables: see docs/cluster.md.

scope: fourfold

bootstrap:
  # Read once, when the cluster is made. Afterwards use `patronictl edit-config`.
  dcs:
    # A primary that has not been heard of for this long is replaced.
    ttl: 20
    loop_wait: 2
    retry_timeout: 5
    # If Postgres dies and its machine does not, fail over at once, and do not wait for crash recovery.
    master_start_timeout: 0
    # Only a replica that has every acknowledged commit is promoted. With none, commits wait.
    synchronous_mode: true
    synchronous_mode_strict: true
    postgresql:
      # It lets the old primary come back as a replica.
      use_pg_rewind: true
  initdb:
    - encoding: UTF8
    - data-checksums

postgresql:
  parameters:
    unix_socket_directories: ''
  pg_hba:
    - host replication replicator samenet scram-sha-256
    - host all all samenet scram-sha-256
