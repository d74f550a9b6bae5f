# spillway serve --config spillway.yaml
listen: 127.0.0.1:8080
proxy: nginx # or caddy, traefik, envoy
redis: redis://127.0.0.1:6379 # leave out for memory
rules: # every rule that matches applies, all or none
  - name: login
    match: { method: POST, path: /login }
    limit: 5
    window: 15m
  - name: api
    match: { path: /api/* }
    key: header:x-api-key # default: the client address
    limit: 100
    window: 1s
