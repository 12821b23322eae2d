# Builds, benchmarks and tests on real Arm machines, and keeps the measurements.
name: Arm hardware

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  arm:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5

      # On Linux the scripts install what they need.
      - name: Install packages
        if: runner.os == 'macOS'
        run: brew install meson ninja pkgconf check jansson libomp libsodium libb2 openssl@3 sleef coreutils

      - name: Benchmark
        run: scripts/bench --json >bench.json

      - name: Keep the measurements
        uses: actions/upload-artifact@v4
        with:
          name: bench-${{ matrix.runner }}
          path: bench.json

      - name: Test
        if: ${{ !cancelled() }}
        run: scripts/test
