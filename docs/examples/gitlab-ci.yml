tiling:
  image: debian:12
  parallel: 4
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    TILECHECK_CACHE: $CI_PROJECT_DIR/.tilecheck-cache
  cache:
    key: tilecheck-$CI_NODE_INDEX
    paths: [.tilecheck-cache]
    when: always
  before_script:
    - apt-get update -qq && apt-get install -y -qq git ca-certificates
    - git config --global --add safe.directory "$CI_PROJECT_DIR"
    - mkdir -p .git/info && echo /.tilecheck-cache >> .git/info/exclude
    - git clone --depth 1 "$TILECHECK_GIT" /opt/tilecheck
    - /opt/tilecheck/tools/setup
    - cmake --build /opt/tilecheck/build --target tilecheck
    - export PATH="/opt/tilecheck/build/bin:$PATH"
  script:
    - |
      tilecheck check . --changed-since "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" \
        --fuzz-runs 20000 --baseline known.json --out out --junit out/junit.xml --markdown out/summary.md
  artifacts:
    when: always
    paths: [out]
    reports:
      junit: out/junit.xml
