packages:
  - apps/*
  - packages/*

# These ship their binaries in platform packages, so their install scripts have nothing to do.
ignoredBuiltDependencies:
  - esbuild
  - core-js
