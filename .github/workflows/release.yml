# A tag such as v0.2.0 builds the command and the wheel for Linux, macOS and Windows, packages the
# crates, and drafts a release with them all. Run by hand, it only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-14, target: aarch64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: tilewright-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the commands, and run the challenge
        run: |
          cargo build --release --locked --package tilewright --package tilewright-check
          target/release/tilewright flood challenge examples/tiles.txt --certificate proof.jsonl
          target/release/tilewright-check proof.jsonl
      - name: Pack them
        run: |
          mkdir dist "$NAME"
          for program in tilewright tilewright-check; do cp "target/release/$program" "$NAME"; done
          cp README.md LICENSE-* "$NAME"
          tar -czf "dist/$NAME.tar.gz" "$NAME"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target-wheel
          manylinux: "2014"
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python -c 'import tilewright; assert tilewright.flood.solve(["12"]).cost == 1'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  crates:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/package "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: crates
          path: target/package/*.crate

  release:
    if: github.ref_type == 'tag'
    needs: [build, crates]
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
