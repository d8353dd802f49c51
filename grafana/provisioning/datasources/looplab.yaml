apiVersion: 1

datasources:
  - name: VictoriaMetrics
    uid: looplab-metrics
    type: prometheus
    access: proxy
    url: http://victoria-metrics:8428
    isDefault: true
    jsonData:
      timeInterval: 500ms
      # By default label values are cached for a minute, and a new run would be missing from the list.
      cacheLevel: None
