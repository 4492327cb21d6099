name: Release

on:
  push:
    tags: ['v*']
  # Builds everything and releases nothing, unless it is started on a tag.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    # PowerShell would swallow the -- that hands arguments to an npm script.
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - name: Check that the tag names the version in package.json
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      # The oldest Node that users may have, so that the launchers have to fetch a newer one.
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      # The package's test needs root, and so does installing system libraries.
      - run: sudo env "PATH=$PATH" bash .ci/run
      - run: sudo env "PATH=$PATH" npm run -s test:package

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux }
          - { runner: macos-15, platform: mac }
          - { runner: windows-2025, platform: win }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run package -- --${{ matrix.platform }}
      - name: Install the .deb, and grade the sample class in its window
        if: matrix.platform == 'linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb ./dist/*.deb
          npm run -s test:installed -- /opt/second-reader/second-reader
      - name: Install from the .dmg, and grade the sample class in its window
        if: matrix.platform == 'mac'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Second Reader.app" "$RUNNER_TEMP/Second Reader.app"
          npm run -s test:installed -- "$RUNNER_TEMP/Second Reader.app/Contents/MacOS/Second Reader"
      - name: Run the installer, and grade the sample class in its window
        if: matrix.platform == 'win'
        shell: pwsh
        run: |
          $directory = Join-Path $env:RUNNER_TEMP 'installed'
          Start-Process (Get-Item dist/*.exe).FullName -ArgumentList '/S', "/D=$directory" -Wait
          # The runner has the Visual C++ runtime itself, so a launch does not prove that the package has it.
          Get-Item "$directory/resources/app.asar.unpacked/node_modules/onnxruntime-node/bin/napi-v6/win32/x64/msvcp140.dll"
          node scripts/run.js test:installed "$directory/Second Reader.exe"
      - name: Grade from the command line
        run: |
          mkdir "$RUNNER_TEMP/essays"
          jq -r '.essays[0].text' main/app/assignments/sample-essays.json > "$RUNNER_TEMP/essays/essay.txt"
          npm run -s cli -- grade "$RUNNER_TEMP/essays" --json | jq -e '.essays[0].total > 0'
      - if: matrix.platform == 'linux'
        run: npm pack --pack-destination=dist
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          if-no-files-found: error
          path: |
            dist/*.AppImage
            dist/*.deb
            dist/*.dmg
            dist/*.exe
            dist/*.tgz

  release:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: files
          merge-multiple: true
      - name: Draft the release, with checksums
        working-directory: files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum second-reader-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
