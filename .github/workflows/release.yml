name: Release archives

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

defaults:
  run:
    shell: bash

jobs:
  # What every archive holds beside the program.
  common:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: scripts/web
      - run: |
          mkdir common
          cp -r target/release/web README.md LICENSE-* docs common
          scripts/licenses >common/LICENSE-OTHERS.txt
      - uses: actions/upload-artifact@v4
        with: { name: common, path: common }

  linux:
    needs: common
    runs-on: ubuntu-latest
    # A program needs a glibc as new as the one that it was linked with.
    container: quay.io/pypa/manylinux_2_28_x86_64
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: common, path: chalkmesh }
      - name: Build
        run: |
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          ~/.cargo/bin/cargo build --release --locked
          cp target/release/chalkmesh chalkmesh
      - name: Try
        run: |
          chalkmesh/chalkmesh check sphere
          chalkmesh/chalkmesh export sphere -o page.html
      - run: tar czf chalkmesh-linux-x86_64.tar.gz chalkmesh
      - uses: actions/upload-artifact@v4
        with: { name: chalkmesh-linux, path: chalkmesh-*.tar.gz }

  windows:
    needs: common
    runs-on: windows-latest
    env:
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: common, path: chalkmesh }
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Build with a console, and without
        run: |
          cargo build --release --locked
          cp target/release/chalkmesh.exe chalkmesh/chalkmesh.com
          cargo rustc --release --locked --bin chalkmesh -- --cfg windowed
          cp target/release/chalkmesh.exe chalkmesh/chalkmesh.exe
      - name: Refuse a C runtime that would need installing
        run: if grep -ail -e vcruntime140 -e api-ms-win-crt chalkmesh/chalkmesh.{com,exe}; then exit 1; fi
      - name: Try
        shell: cmd
        run: chalkmesh\chalkmesh check sphere && chalkmesh\chalkmesh.exe export sphere -o page.html
      - run: 7z a chalkmesh-windows-x86_64.zip chalkmesh
      - uses: actions/upload-artifact@v4
        with: { name: chalkmesh-windows, path: chalkmesh-*.zip }

  macos:
    needs: common
    runs-on: macos-latest
    env:
      MACOSX_DEPLOYMENT_TARGET: "11.0"
      APP: chalkmesh/Chalkmesh.app
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: common, path: chalkmesh }
      - name: Build for both processors
        run: |
          rustup toolchain install stable --profile minimal --target aarch64-apple-darwin,x86_64-apple-darwin
          rustup default stable
          cargo build --release --locked --target aarch64-apple-darwin --target x86_64-apple-darwin
      - name: Make the app
        run: |
          mkdir -p "$APP"/Contents/{MacOS,Resources}
          lipo -create target/*-apple-darwin/release/chalkmesh -output "$APP/Contents/MacOS/chalkmesh"
          version=$(cargo pkgid --locked | sed 's/.*[@#]//')
          sed "s/@version@/$version/" assets/Info.plist >"$APP/Contents/Info.plist"
          mkdir icon.iconset
          cp assets/icon.png icon.iconset/icon_128x128.png
          iconutil --convert icns --output "$APP/Contents/Resources/icon.icns" icon.iconset
          mv chalkmesh/web "$APP/Contents/Resources"
          codesign --force --sign - "$APP"
      - name: Try
        run: |
          codesign --verify --strict "$APP"
          "$APP/Contents/MacOS/chalkmesh" check sphere
          "$APP/Contents/MacOS/chalkmesh" export sphere -o page.html
      - run: ditto -c -k --keepParent chalkmesh chalkmesh-macos.zip
      - uses: actions/upload-artifact@v4
        with: { name: chalkmesh-macos, path: chalkmesh-*.zip }

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: chalkmesh-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes chalkmesh-*
        env:
          GH_TOKEN: ${{ github.token }}
