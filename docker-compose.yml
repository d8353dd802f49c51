# Grafana and VictoriaMetrics for `looplab … --grafana`. Start them with: docker compose up -d
# Neither asks for a login, so both listen on 127.0.0.1 only.
name: looplab

services:
  victoria-metrics:
    image: victoriametrics/victoria-metrics:v1.112.0
    command:
      - -storageDataPath=/storage
      # A replayed run keeps its original times, and what is older than this would be dropped without a word.
      - -retentionPeriod=10y
      - -opentelemetry.usePrometheusNaming
      # By default the last 30 s are hidden, and the newest point is repeated in their place.
      - -search.latencyOffset=0s
      - -search.maxStepForPointsAdjustment=0s
      # A replay changes the past, and may repeat points that are already there.
      - -search.disableCache
      - -dedup.minScrapeInterval=1ms
    ports:
      - 127.0.0.1:${LOOPLAB_METRICS_PORT:-8428}:8428
    volumes:
      - metrics:/storage
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8428/health"]
      interval: 5s
      timeout: 3s
      retries: 12

  grafana:
    # From 13.2 on, the Prometheus data source is a separate plugin that Grafana installs as it starts.
    image: grafana/grafana:13.1.4
    depends_on:
      victoria-metrics:
        condition: service_healthy
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/latency.json
      GF_DASHBOARDS_MIN_REFRESH_INTERVAL: 1s
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
    ports:
      - 127.0.0.1:${LOOPLAB_GRAFANA_PORT:-3300}:3000
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 5s
      timeout: 3s
      retries: 24

volumes:
  metrics:
