language: node_js
dist: noble
node_js: [20, 22, 24]
install: skip
script: .ci/run
