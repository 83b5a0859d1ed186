name: Grade

# `pull_request` gives a fork's code no secrets and a read-only token. Do not replace it with a
# trigger that runs with this repository's own rights.
on:
  pull_request:
  push:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Where the grader comes from. `REPOSITORY@TAG` takes that release's binary, or builds it if there is none.
  # Anything else goes to pip, such as a wheel's URL.
  BANRYE_SOURCE: https://github.com/YOUR-GROUP/banrye@v0.3.0

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
        working-directory: .
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      # The action's own options for these two things fail if anybody has committed a folder that
      # was a repository of its own.
      - name: Fetch the submodules, and drop the token
        working-directory: ${{ github.workspace }}
        run: |
          { git config --null --file .gitmodules --get-regexp '\.path$' || true; } |
            while IFS= read -r -d '' entry; do
              git -c url.https://github.com/.insteadOf=git@github.com: \
                submodule update --init --recursive -- "${entry#*$'\n'}"
            done
          rm -f "$RUNNER_TEMP"/git-credentials-*.config

      - id: grader
        uses: actions/cache/restore@v5
        with:
          path: ~/.local/bin/banrye
          key: banrye-binary-${{ runner.os }}-${{ hashFiles('.github/workflows/banrye.yml') }}
      - name: Install the grader
        if: steps.grader.outputs.cache-hit != 'true'
        run: |
          work=$(mktemp -d)
          if [[ $BANRYE_SOURCE == *YOUR-GROUP* ]]; then
            echo "::error::Set BANRYE_SOURCE in .github/workflows/banrye.yml."
            exit 2
          elif [[ $BANRYE_SOURCE =~ ^[a-z]+://.*@[^/]*$ && $BANRYE_SOURCE != *.whl ]]; then
            url=${BANRYE_SOURCE%@*} tag=${BANRYE_SOURCE##*@}
            name=banrye-$tag-$(uname -m)-unknown-linux-gnu
            if curl -fsSL --retry 3 -o "$work/archive" "$url/releases/download/$tag/$name.tar.gz"; then
              tar -xzf "$work/archive" -C "$work" --transform "s,^$name,bin,"
            else
              cargo install --locked --root "$work" --git "$url" --rev "$tag" banrye
            fi
          else
            python3 -m venv "$work"
            "$work/bin/pip" install --quiet "$BANRYE_SOURCE"
          fi
          install -D "$work/bin/banrye" ~/.local/bin/banrye
      - if: steps.grader.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: ~/.local/bin/banrye
          key: ${{ steps.grader.outputs.cache-primary-key }}

      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: ~/.cache/banrye
          key: banrye-cache-${{ runner.os }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: banrye-cache-${{ runner.os }}-
      - name: Install the toolchains
        run: |
          echo ~/.local/bin >> "$GITHUB_PATH"
          missing=()
          # A catalogue's own programs are in C++ and Python, so those two are always needed.
          while read -r tool package files; do
            if ! command -v "$tool" > /dev/null && [[ -n $(git ls-files -- ":(icase)$files") ]]; then
              missing+=("$package")
            fi
          done << 'LIST'
          g++ g++ *
          python3 python3 *
          pypy3 pypy3 *.py
          javac default-jdk-headless *.java
          kotlinc kotlin *.kt
          node nodejs *.js
          go golang-go *.go
          rustc rustc *.rs
          LIST
          if ((${#missing[@]})); then
            sudo apt-get update -qq
            sudo apt-get install -y -qq "${missing[@]}"
          fi
      - name: Allow the full sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 || true

      - name: Find what to compare with
        env:
          BEFORE: ${{ github.event.before }}
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        run: |
          # A pull request is compared with its base branch as that is now, since the event's own commit may be stale.
          if [[ $GITHUB_EVENT_NAME == pull_request ]]; then
            base=refs/remotes/origin/$GITHUB_BASE_REF
          elif [[ $GITHUB_EVENT_NAME == push && $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
            base=refs/remotes/origin/$DEFAULT_BRANCH
          else
            base=$BEFORE
          fi
          # A first push, a forced one and a run by hand have no base, so everything is graded.
          echo "BASE=$(git merge-base "$base" HEAD 2> /dev/null)" >> "$GITHUB_ENV"
      - name: Check the problems that changed
        run: banrye verify ${BASE:+--changed-since "$BASE"}
      - name: Grade what changed
        run: banrye grade ${BASE:+--changed-since "$BASE"}

      - if: always() && steps.cache.outcome == 'success'
        uses: actions/cache/save@v5
        with:
          path: ~/.cache/banrye
          key: ${{ steps.cache.outputs.cache-primary-key }}
