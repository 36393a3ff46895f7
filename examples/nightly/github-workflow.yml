# Copy to .github/workflows/ in a repository that holds spvhound.
name: Nightly fuzzing

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly-fuzzing

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 330
    steps:
      - name: Install what the next two actions need
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends bzip2 ca-certificates
      - uses: actions/checkout@v4
      # With it, set-up adds conda-forge's newest builds of the tools.
      - uses: mamba-org/setup-micromamba@v2
      - name: Build
        run: scripts/setup

      # A cache entry cannot change, so each night saves a new one and restores the latest.
      - uses: actions/cache/restore@v4
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: campaign-
      - name: Fuzz, and run the regression corpus
        run: scripts/nightly --out campaign --time 4h
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: campaign
          key: campaign-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: findings
          path: |
            campaign/findings
            campaign/report.html
            campaign/summary.json
            campaign/regress.xml
