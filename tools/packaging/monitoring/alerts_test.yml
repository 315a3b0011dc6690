# For `promtool test rules`. In each case the server a is in trouble, and b only looks it or is well.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="wildkeep",instance="a"}', values: 0x90 }
      - { series: 'up{job="wildkeep",instance="b"}', values: 1x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepDown
        exp_alerts:
          - exp_labels: { severity: critical, job: wildkeep, instance: a }
            exp_annotations: { summary: "a does not answer" }

  - interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="wildkeep",instance="a"}', values: 0+60x90 }
      - { series: 'process_start_time_seconds{job="wildkeep",instance="b"}', values: 0x70 4200x20 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepRestarting
        exp_alerts:
          - exp_labels: { severity: critical, job: wildkeep, instance: a }
            exp_annotations: { summary: "a has restarted three times in half an hour" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_tick_age_seconds{job="wildkeep",instance="a"}', values: 12x90 }
      - { series: 'wildkeep_tick_age_seconds{job="wildkeep",instance="b"}', values: 0.03x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepTickStuck
        exp_alerts:
          - exp_labels: { severity: critical, job: wildkeep, instance: a }
            exp_annotations: { summary: "The world on a stands still" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_saving_paused{job="wildkeep",instance="a"}', values: 1x90 }
      - { series: 'wildkeep_saving_paused{job="wildkeep",instance="b"}', values: 0x79 1 0x10 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepSavingPaused
        exp_alerts:
          - exp_labels: { severity: critical, job: wildkeep, instance: a }
            exp_annotations: { summary: "a cannot save, so no item can move" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_backup_audit_problems{job="wildkeep",instance="a"}', values: 1x90 }
      - { series: 'wildkeep_backup_audit_problems{job="wildkeep",instance="b"}', values: 0x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepAuditFailed
        exp_alerts:
          - exp_labels: { severity: critical, job: wildkeep, instance: a }
            exp_annotations: { summary: "The items on a differ from the ledger" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_tick_duration_seconds_count{job="wildkeep",instance="a"}', values: 0+1500x90 }
      - { series: 'wildkeep_tick_duration_seconds_count{job="wildkeep",instance="b"}', values: 0+1800x77 0+1800x12 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepTickSlow
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "a runs at fewer than 29 ticks a second" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_shedding_level{job="wildkeep",instance="a"}', values: 1x90 }
      - { series: 'wildkeep_shedding_level{job="wildkeep",instance="b"}', values: 0x78 1 1 0x10 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepOverloaded
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "a sends players less in order to keep up" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_commit_delay_seconds_bucket{job="wildkeep",instance="a",le="0.5"}', values: 0+30x90 }
      - { series: 'wildkeep_commit_delay_seconds_bucket{job="wildkeep",instance="a",le="1"}', values: 0+60x90 }
      - { series: 'wildkeep_commit_delay_seconds_bucket{job="wildkeep",instance="a",le="+Inf"}', values: 0+60x90 }
      - { series: 'wildkeep_commit_delay_seconds_bucket{job="wildkeep",instance="b",le="0.5"}', values: 0+60x90 }
      - { series: 'wildkeep_commit_delay_seconds_bucket{job="wildkeep",instance="b",le="1"}', values: 0+60x90 }
      - { series: 'wildkeep_commit_delay_seconds_bucket{job="wildkeep",instance="b",le="+Inf"}', values: 0+60x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepCommitsSlow
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "Saves on a take over half a second" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_disk_free_bytes{job="wildkeep",instance="a"}', values: 1000000000x90 }
      - { series: 'wildkeep_disk_free_bytes{job="wildkeep",instance="b"}', values: 3000000000x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepDiskLow
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "a has less than 2 GiB of disk left" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_backup_age_seconds{job="wildkeep",instance="a"}', values: 3600+60x90 }
      - { series: 'wildkeep_backup_interval_seconds{job="wildkeep",instance="a"}', values: 3600x90 }
      - { series: 'wildkeep_backup_age_seconds{job="wildkeep",instance="b"}', values: 3600+60x90 }
      - { series: 'wildkeep_backup_interval_seconds{job="wildkeep",instance="b"}', values: 0x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepBackupOverdue
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "a has missed a backup" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_recording_interrupted{job="wildkeep",instance="a"}', values: 1x90 }
      - { series: 'wildkeep_recording_interrupted{job="wildkeep",instance="b"}', values: 0x75 1x15 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepNotRecording
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "a cannot write its recording" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_certificate_expiry_timestamp_seconds{job="wildkeep",instance="a"}', values: 864000x90 }
      - { series: 'wildkeep_certificate_expiry_timestamp_seconds{job="wildkeep",instance="b"}', values: 0x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepCertificateExpiring
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "The certificate of a expires within two weeks" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_connections{job="wildkeep",instance="a"}', values: 95x90 }
      - { series: 'wildkeep_connections_limit{job="wildkeep",instance="a"}', values: 100x90 }
      - { series: 'wildkeep_connections{job="wildkeep",instance="b"}', values: 80x90 }
      - { series: 'wildkeep_connections_limit{job="wildkeep",instance="b"}', values: 100x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepNearlyFull
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "a is near its limit on connections" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_refusals_total{job="wildkeep",instance="a",code="rate_limited"}', values: 0+400x90 }
      - { series: 'wildkeep_refusals_total{job="wildkeep",instance="a",code="too_far"}', values: 0x90 }
      - { series: 'wildkeep_connections_refused_total{job="wildkeep",instance="a",reason="full"}', values: 0+400x90 }
      - { series: 'wildkeep_refusals_total{job="wildkeep",instance="b",code="rate_limited"}', values: 0+60x90 }
      - { series: 'wildkeep_refusals_total{job="wildkeep",instance="b",code="too_far"}', values: 0+6000x90 }
      - { series: 'wildkeep_connections_refused_total{job="wildkeep",instance="b",reason="full"}', values: 0x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepRefusing
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "a refuses more than ten requests or connections a second" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_script_errors_total{job="wildkeep",instance="a"}', values: 0x70 1x20 }
      - { series: 'wildkeep_script_errors_total{job="wildkeep",instance="b"}', values: 0x10 1x80 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepScriptErrors
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a }
            exp_annotations: { summary: "A script on a is failing" }

  - interval: 1m
    input_series:
      - { series: 'wildkeep_webhook_waiting_events{job="wildkeep",instance="a",webhook="1"}', values: 5x90 }
      - { series: 'wildkeep_webhook_delivered_total{job="wildkeep",instance="a",webhook="1"}', values: 7x90 }
      - { series: 'wildkeep_webhook_dropped_total{job="wildkeep",instance="a",webhook="1"}', values: 0x75 3x15 }
      - { series: 'wildkeep_webhook_waiting_events{job="wildkeep",instance="a",webhook="2"}', values: 5x90 }
      - { series: 'wildkeep_webhook_delivered_total{job="wildkeep",instance="a",webhook="2"}', values: 0+9x90 }
      - { series: 'wildkeep_webhook_dropped_total{job="wildkeep",instance="a",webhook="2"}', values: 3x90 }
    alert_rule_test:
      - eval_time: 80m
        alertname: WildkeepWebhookStuck
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a, webhook: "1" }
            exp_annotations: { summary: "Webhook 1 of a delivers nothing" }
      - eval_time: 80m
        alertname: WildkeepWebhookDropping
        exp_alerts:
          - exp_labels: { severity: warning, job: wildkeep, instance: a, webhook: "1" }
            exp_annotations: { summary: "Webhook 1 of a is losing events" }
