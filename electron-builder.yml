appId: org.secondreader.app
artifactName: ${name}-${version}-${os}-${arch}.${ext}
# The icon is build/icon.svg.
directories:
  output: dist
files:
  - out/{main,renderer}/**
  - out/preload.cjs
  - models/weights/**
  - docs/model-card.md
  # ${platform} is the build host, so each platform's package is built on that platform.
  - '!**/node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}.node)'
  # electron-builder skips devDependencies, and docs/setup.md explains why ONNX Runtime is one.
  - from: node_modules/onnxruntime-node
    to: node_modules/onnxruntime-node
    filter: [package.json, dist/*.js, 'bin/*/${platform}/${arch}/**', '!**/libonnxruntime.*.*.*.dylib']
  - from: node_modules/onnxruntime-common
    to: node_modules/onnxruntime-common
    filter: [package.json, 'dist/cjs/*.{js,json}']
  # The app has Chromium's own WebGPU.
  - '!**/node_modules/webgpu/**'
  # Node loads one bundle of each TensorFlow.js package.
  - '!**/node_modules/@tensorflow/*/dist/!(*.node.js|*.wasm)'
  - '!**/node_modules/@tensorflow/*/dist/*/**'
  - '!**/node_modules/@tensorflow/*/{metadata,src,tools,wasm-out}/**'
  # Unused bundles, and files that only installers, compilers and debuggers read.
  - '!**/node_modules/harper.js/dist/{*.wasm,slim*}'
  - '!**/node_modules/pdfjs-dist/!(package.json|LICENSE|cmaps|standard_fonts|wasm){,/**}'
  - '!**/node_modules/pdfjs-dist/wasm/{*.js,quickjs*}'
  - '!**/node_modules/libheif-js/{libheif/**,libheif-wasm/!(libheif-bundle.js|LICENSE)}'
  - '!**/node_modules/@napi-rs/canvas*/**'
  - '!**/node_modules/@cantoo/pdf-lib/{cjs/**,src/**,ts3.4/**,dist/pdf-lib*}'
  - '!**/node_modules/@expo-google-fonts/source-serif-4/{[23569]00*,800*}/**'
  - '!**/node_modules/@expo-google-fonts/source-serif-4/**/*.png'
  - '!**/node_modules/@fontsource/unifont/files/*.woff2'
  - '!**/node_modules/harfbuzzjs/dist/harfbuzz-subset.wasm'
  - '!**/node_modules/@e965/xlsx/{bin/**,dist/!(cpexcel.full.mjs),*.js}'
  - '!**/node_modules/better-sqlite3/{deps,src}/**'
  - '!**/node_modules/@zip.js/zip.js/{dist/**,*.cjs}'
  - '!**/node_modules/{@types/*,@webgpu/types,core-js,node-addon-api}/**'
  - '!**/node_modules/**/*.{map,ts,cts,mts}'
# Native code cannot open files inside the archive.
asarUnpack:
  - models/weights/**
  - node_modules/better-sqlite3/prebuilds/**
  - node_modules/onnxruntime-node/bin/**
  # Its licence, the LGPL, requires that a user can replace it.
  - node_modules/libheif-js/**
asar:
  smartUnpack: false
# The native modules use Node-API, so one binary serves Node and Electron.
npmRebuild: false
afterPack: scripts/after-pack.js
electronLanguages: [en-US, en-GB]
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
publish: null
linux:
  # scripts/deb.js makes the .deb.
  target: [AppImage]
  category: Education
  executableName: second-reader
  syncDesktopName: true
appImage:
  # The default is --no-sandbox.
  executableArgs: []
mac:
  # onnxruntime-node has no binary for Intel Macs.
  target: [{ target: dmg, arch: [arm64] }]
  # The deployment target of ONNX Runtime's binaries.
  minimumSystemVersion: '14.0'
  category: public.app-category.education
  # Apple Silicon requires a signature, and setting the fuses invalidates Electron's. This signs ad hoc.
  identity: '-'
  hardenedRuntime: false
win:
  target: [nsis]
