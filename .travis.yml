language: node_js
dist: noble
node_js: [20, 22, 24]
git:
  depth: false
install: skip
script: .ci/run
