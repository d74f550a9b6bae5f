packages:
  - packages/*
  - examples
  - bench
  - test
  - test/runtimes

autoInstallPeers: false

onlyBuiltDependencies:
  - better-sqlite3
  - bun
  - deno
  - esbuild
  - node
  - workerd

ignoredBuiltDependencies:
  - lmdb
  - msgpackr-extract
  - sharp
