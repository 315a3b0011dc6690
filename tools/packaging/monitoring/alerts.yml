# Alert rules for Prometheus, for a scrape job named wildkeep. operations.md says what to do about each.
groups:
  - name: wildkeep
    rules:
      - alert: WildkeepDown
        expr: up{job="wildkeep"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer"

      - alert: WildkeepRestarting
        expr: changes(process_start_time_seconds{job="wildkeep"}[30m]) >= 3
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has restarted three times in half an hour"

      - alert: WildkeepTickStuck
        expr: wildkeep_tick_age_seconds > 5
        labels: { severity: critical }
        annotations:
          summary: "The world on {{ $labels.instance }} stands still"

      - alert: WildkeepScriptErrors
        expr: increase(wildkeep_script_errors_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "A script on {{ $labels.instance }} is failing"

      - alert: WildkeepSavingPaused
        expr: wildkeep_saving_paused == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot save, so no item can move"

      - alert: WildkeepAuditFailed
        expr: wildkeep_backup_audit_problems > 0
        labels: { severity: critical }
        annotations:
          summary: "The items on {{ $labels.instance }} differ from the ledger"

      - alert: WildkeepTickSlow
        expr: rate(wildkeep_tick_duration_seconds_count[5m]) < 29
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} runs at fewer than 29 ticks a second"

      - alert: WildkeepOverloaded
        expr: avg_over_time(wildkeep_shedding_level[10m]) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} sends players less in order to keep up"

      - alert: WildkeepCommitsSlow
        expr: histogram_quantile(0.99, rate(wildkeep_commit_delay_seconds_bucket[5m])) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Saves on {{ $labels.instance }} take over half a second"

      - alert: WildkeepDiskLow
        expr: wildkeep_disk_free_bytes < 2 * 1024 ^ 3
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has less than 2 GiB of disk left"

      - alert: WildkeepBackupOverdue
        expr: wildkeep_backup_age_seconds > 2 * (wildkeep_backup_interval_seconds > 0)
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has missed a backup"

      - alert: WildkeepNotRecording
        expr: wildkeep_recording_interrupted == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot write its recording"

      - alert: WildkeepWebhookStuck
        expr: wildkeep_webhook_waiting_events > 0 and increase(wildkeep_webhook_delivered_total[5m]) == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Webhook {{ $labels.webhook }} of {{ $labels.instance }} delivers nothing"

      - alert: WildkeepWebhookDropping
        expr: increase(wildkeep_webhook_dropped_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "Webhook {{ $labels.webhook }} of {{ $labels.instance }} is losing events"

      - alert: WildkeepCertificateExpiring
        expr: (wildkeep_certificate_expiry_timestamp_seconds > 0) - time() < 14 * 86400
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "The certificate of {{ $labels.instance }} expires within two weeks"

      - alert: WildkeepNearlyFull
        expr: wildkeep_connections > 0.9 * wildkeep_connections_limit
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near its limit on connections"

      - alert: WildkeepRefusing
        expr: |
          sum without (code) (rate(wildkeep_refusals_total{code=~"unauthorized|rate_limited|unavailable"}[5m]))
            + sum without (reason) (rate(wildkeep_connections_refused_total[5m])) > 10
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refuses more than ten requests or connections a second"
