# Builds the packages for a tag, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux-and-windows:
    runs-on: ubuntu-latest
    container:
      image: rust:bookworm
      # Wine runs under `setarch --addr-no-randomize`. Docker's default profile allows `personality`
      # only five values, and that flag is not among them.
      options: --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v4
      - name: Install Python
        run: apt-get update && apt-get install --yes python3-venv
      - uses: mamba-org/setup-micromamba@v2
      - name: Build and try the packages
        run: |
          git config --global --add safe.directory "$PWD"
          rustup target add x86_64-pc-windows-gnu
          scripts/dist
      - uses: actions/upload-artifact@v4
        with:
          name: linux-and-windows
          path: dist

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the packages
        run: |
          cargo install --locked --debug 'cargo-bundle-licenses@^5'
          scripts/notices/write >LICENSE-OTHERS.txt
          pip install maturin
          maturin build --locked --release --out dist
          scripts/qgis-zip dist/*.whl
          cargo build --locked --release --bin tetromax
          name="tetromax-$(cargo pkgid | sed 's/.*[@#]//')-macos-$(uname -m)"
          mkdir "$name"
          cp target/release/tetromax README.md LICENSE-* "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - name: Try them
        run: |
          pip install dist/*.whl
          for command in tetromax target/release/tetromax; do
            test "$("$command" examples/sample1.txt)" = 19
            "$command" check bench/solutions/table.c
            "$command" explain examples/sample1.txt --html lesson.html
          done
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [linux-and-windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
