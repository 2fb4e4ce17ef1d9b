# Case generation, the libFuzzer target and triage.
