name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    # ./dev asks for packages by their names in this release.
    container: debian:12
    timeout-minutes: 180
    env:
      CCACHE_DIR: /var/cache/ccache
      CCACHE_MAXSIZE: 1G
    steps:
      - name: Install what the actions need
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends bzip2 ca-certificates curl git zstd
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: |
            ${{ env.CCACHE_DIR }}
            ~/.cache/byway/tidy
          key: build-${{ github.sha }}
          restore-keys: build-
      - run: ./dev test
      - run: ./dev test web
      - run: ./dev test python
      - run: ./dev test csharp
      - run: ./dev test packages
      - run: ./dev lint
      - run: ./dev reference
      - run: ./dev test platforms
      - run: ./dev test sanitizers address
      - run: ./dev package npm
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
          if-no-files-found: error
