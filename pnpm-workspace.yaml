packages:
  - apps/*
  - bench
  - packages/*

# These ship their binaries in platform packages, so their install scripts have nothing to do.
ignoredBuiltDependencies:
  - esbuild
  - core-js

# Otherwise the optional tfjs-node would be installed, and its installer downloads a library.
autoInstallPeers: false

# pnpm's wrapper scripts would need sed, dirname and uname; links need only Node.
preferSymlinkedExecutables: true
