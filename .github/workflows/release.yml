name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        # Each binary is built on its own kind of machine, so that it can be run there.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
      BINARY: dist/banrye
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the wheel, and grade with it
        run: .ci/wheel
      - name: Check the version against the tag
        run: diff <("$BINARY" --version) <(echo "banrye ${GITHUB_REF_NAME#v}")
      - name: Pack the wheel's binary
        run: |
          name=banrye-$GITHUB_REF_NAME-$TARGET
          mkdir -p "$name/completions"
          cp -R "$BINARY" LICENSE-APACHE LICENSE-MIT README.md README.ko.md docs "$name"
          "$BINARY" completions bash > "$name/completions/banrye.bash"
          "$BINARY" completions zsh > "$name/completions/_banrye"
          "$BINARY" completions fish > "$name/completions/banrye.fish"
          tar -czf "dist/$name.tar.gz" "$name"
          rm "$BINARY"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist/
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Attach the archives, the wheels and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum banrye-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes banrye-* SHA256SUMS
