apiVersion: 1

providers:
  - name: looplab
    # In a folder, viewers inherit the right to read them.
    folder: looplab
    type: file
    options:
      path: /etc/grafana/dashboards
