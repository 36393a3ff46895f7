# Copy to .github/workflows/ in the repository of the tool, and edit the three places marked EDIT.
# As it stands it fits SPIRV-Tools. spvhound's docs/pull-requests.md walks through it.
name: Fuzz the change

on:
  pull_request:
  # A pull request starts from the corpus that the default branch has cached.
  push:
    branches: [main] # EDIT: the default branch

permissions:
  contents: read
  security-events: write

concurrency:
  group: spvhound-${{ github.ref }}
  cancel-in-progress: true

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends bzip2 ca-certificates g++ git
          git config --system --add safe.directory '*'
      # For a pull request this is its merge into the base branch, whose first parent is the base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: OWNER/spvhound # EDIT: where you get spvhound, and a `ref:` to pin it
          path: .spvhound
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Build spvhound
        run: .spvhound/scripts/setup --without-llvm

      # A cache entry cannot change, so each run saves a new one and restores the latest.
      - uses: actions/cache/restore@v4
        with:
          path: spvhound-check/campaign
          key: spvhound-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: spvhound-
      # EDIT: the targets, the time, how dependencies are fetched, and after `--` CMake's options.
      - name: Build the base and the change, and fuzz
        run: >
          .spvhound/scripts/check-change --base HEAD^ val opt --time 5m
          --prepare 'python3 utils/git-sync-deps'
          -- -DSPIRV_SKIP_TESTS=ON -DSPIRV_WERROR=OFF
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && hashFiles('spvhound-check/junit.xml') != '' }}
        with:
          path: spvhound-check/campaign
          key: spvhound-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Write the job's summary
        if: ${{ !cancelled() && hashFiles('spvhound-check/summary.md') != '' }}
        run: cat spvhound-check/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('spvhound-check/findings.sarif') != '' }}
        continue-on-error: true # a repository without code scanning refuses it
        with:
          sarif_file: spvhound-check/findings.sarif
          category: spvhound
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: spvhound
          path: |
            spvhound-check/junit.xml
            spvhound-check/findings.sarif
            spvhound-check/*.log
            spvhound-check/campaign/report.html
            spvhound-check/campaign/findings
