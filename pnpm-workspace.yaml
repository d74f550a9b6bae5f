packages:
  - packages/*
  - examples
  - bench
  - test
  - test/runtimes

autoInstallPeers: false

onlyBuiltDependencies:
  - bun
  - deno
  - esbuild
  - node
  - workerd

ignoredBuiltDependencies:
  - sharp
