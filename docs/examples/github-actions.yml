name: tiling
on: pull_request
permissions:
  contents: read
  security-events: write
jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
      SHARD: ${{ matrix.shard }}/4
      TILECHECK_CACHE: /var/cache/tilecheck
      TILECHECK_GIT: ${{ vars.TILECHECK_GIT }}
    steps:
      - name: Build tilecheck
        run: |
          apt-get update -qq && apt-get install -y -qq git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          git clone --depth 1 "$TILECHECK_GIT" /opt/tilecheck
          /opt/tilecheck/tools/setup
          cmake --build /opt/tilecheck/build --target tilecheck
          echo /opt/tilecheck/build/bin >> "$GITHUB_PATH"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: /var/cache/tilecheck
          key: tilecheck-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: tilecheck-${{ matrix.shard }}-
      - name: Check the changed operators
        run: |
          tilecheck check . --changed-since "$BASE" --shard "$SHARD" --fuzz-runs 20000 --baseline known.json \
            --out out --junit out/junit.xml --sarif out/findings.sarif --markdown out/summary.md
      - if: always()
        run: cat out/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: out/findings.sarif
          category: tilecheck-${{ matrix.shard }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: tilecheck-${{ matrix.shard }}
          path: out
