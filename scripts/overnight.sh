#!/usr/bin/env bash
# Runs the cargo-fuzz targets and `wasm-verdict fuzz` side by side, unattended. docs/running.md describes it.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
corpus=${WASM_VERDICT_CORPUS:-$root/corpus}
work=$root/fuzz/overnight
report=$root/report.html
targets="dead_code mutate bytes laws tree smith spirv"
cores=$(getconf _NPROCESSORS_ONLN)
duration=8h
sanitizer=none
longest_turn=600

usage() {
    cat <<END
usage: $0 [OPTION...] [DURATION]

Fuzzes for DURATION, such as 90s, 45m or 1h30m [$duration], not counting the build and the tidying up.

  --corpus DIR    where the cases are kept [corpus/]
  --report FILE   the page to write [report.html]
  --work DIR      libFuzzer's corpora and artifacts, and the logs [fuzz/overnight/]
  --targets LIST  [${targets// /,}]; wasmtime_compile builds Cranelift
  --jobs N        the cores to use [$cores]
  --asan          build the targets with AddressSanitizer: needs nightly, and is several times slower

WASM_VERDICT names a wasm-verdict program of this version to use, in place of a release build.
Exit status: 0 nothing new; 1 new cases; 2 it could not do its job.
END
}

say() { printf 'overnight: %s\n' "$*" >&2; }
fail() { say "$*" && exit 2; }

to_seconds() {
    local rest=$1 total=0 unit
    [[ $rest =~ ^[0-9]+$ ]] && rest+=s
    while [[ $rest =~ ^([0-9]{1,9})([smhd])(.*)$ ]]; do
        case ${BASH_REMATCH[2]} in s) unit=1 ;; m) unit=60 ;; h) unit=3600 ;; d) unit=86400 ;; esac
        total=$((total + 10#${BASH_REMATCH[1]} * unit)) rest=${BASH_REMATCH[3]}
    done
    [[ -z $rest && $total -gt 0 ]] || fail "'$1' is no duration: write it as 90s, 45m or 1h30m"
    echo "$total"
}

parse_arguments() {
    while (($#)); do
        case $1 in
            --corpus | --report | --work | --targets | --jobs) (($# > 1)) || fail "$1 needs a value" ;;
        esac
        case $1 in
            --corpus) corpus=$2 && shift ;;
            --report) report=$2 && shift ;;
            --work) work=$2 && shift ;;
            --targets) targets=${2//,/ } && shift ;;
            --jobs) cores=$2 && shift ;;
            --asan) sanitizer=address ;;
            -h | --help) usage && exit ;;
            -*) fail "unknown option $1; --help lists them" ;;
            *) duration=$1 ;;
        esac
        shift
    done
    seconds=$(to_seconds "$duration") || exit
    [[ $cores =~ ^[1-9][0-9]*$ ]] || fail "--jobs takes a number from 1, not '$cores'"
    read -ra names <<<"$targets"
    ((${#names[@]})) || fail "--targets names no target"
    for target in "${names[@]}"; do
        [[ -f $root/fuzz/fuzz_targets/$target.rs ]] || fail "there is no target '$target'; \`cargo fuzz list\` names them"
    done
}

check_tools() {
    command -v cargo >/dev/null || fail "cargo is missing: install Rust from https://rustup.rs"
    cargo fuzz --version &>/dev/null || fail "cargo-fuzz is missing: run \`cargo install cargo-fuzz --locked\`"
    command -v "${CXX:-c++}" >/dev/null || fail "libFuzzer needs a C++ compiler: install g++ or clang"
    [[ $sanitizer == none ]] || rustup run nightly rustc --version &>/dev/null ||
        fail "--asan needs nightly Rust: run \`rustup toolchain install nightly\`"
}

# Starts a command in a process group of its own, which can be ended whole. Its id is in $!.
spawn() {
    set -m
    "$@" </dev/null &
    set +m
}

is_running() { kill -0 "$1" 2>/dev/null; }

# Asks each job to end, and after five seconds ends whatever is left of its group.
end_jobs() {
    local pids pid tenths=0
    pids=$(jobs -p)
    for pid in $pids; do
        # The campaign ends its own engines, and would take their deaths for findings.
        if [[ $pid == "$campaign" ]]; then kill "$pid"; else kill -- "-$pid"; fi 2>/dev/null || true
    done
    for pid in $pids; do
        while is_running "$pid" && ((tenths++ < 50)); do sleep 0.1 || true; done
        kill -KILL -- "-$pid" 2>/dev/null || true
    done
    wait 2>/dev/null || true
}

# Runs a command so that a signal need not wait for it.
step() {
    local status=0
    ((!is_stopped)) || return 130
    spawn "$@"
    wait $! || status=$?
    ((!is_stopped)) || { end_jobs && return 130; }
    return "$status"
}

# The programs are copied: an artifact means something only to the version that made it, and a checkout may move on.
build() {
    local cargo=(cargo) options=(--sanitizer "$sanitizer" --release) built=$root/fuzz/target program=${WASM_VERDICT:-}
    [[ $sanitizer == none ]] || cargo+=(+nightly) built+=/asan
    [[ " $targets " != *" wasmtime_compile "* ]] || features=(--features wasmtime-compile)
    if [[ -z $program ]]; then
        step cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target" \
            ${features[@]+"${features[@]}"} || return
        program=$root/target/release/wasm-verdict
    fi
    step in_root "${cargo[@]}" fuzz build "${options[@]}" --target-dir "$built" ${features[@]+"${features[@]}"} || return
    rm -rf "${work:?}/bin" "$work/logs"
    mkdir -p "$work/bin" "$work/logs" && cp "$program" "$work/bin/wasm-verdict" || return
    for target in "${names[@]}"; do
        mkdir -p "$work/corpus/$target" "$work/artifacts/$target" &&
            cp "$built/$(rustc --print host-tuple)/release/$target" "$work/bin/" || return
    done
}

in_root() { cd "$root" && exec "$@"; }

# libfuzzer TARGET ARGUMENT...
libfuzzer() {
    [[ ! -f $root/fuzz/$1.dict ]] || set -- "$@" -dict="$root/fuzz/$1.dict"
    echo "== a new process" >>"$work/logs/$1.log"
    WASM_VERDICT_CORPUS=$corpus exec "$work/bin/$1" -timeout=25 -rss_limit_mb=2560 -verbosity=0 \
        -artifact_prefix="$work/artifacts/$1/" "${@:2}" >>"$work/logs/$1.log" 2>&1
}

# Half the cores go to the campaign and its engines. On each of the others, the targets take turns.
fuzz() {
    local slots=$(((cores + 1) / 2)) deadline=$((SECONDS + seconds)) turns=0 slot left pids=() holder=() ends=()
    # libFuzzer overruns its time by a second, and the next target starts up to a second later.
    local turn=$((seconds * slots / ${#names[@]} - 2))
    turn=$((turn < 1 ? 1 : turn < longest_turn ? turn : longest_turn))
    say "fuzzing for $duration; the logs are in $work/logs"
    spawn "$work/bin/wasm-verdict" fuzz --oracles all --time "$seconds" --jobs $((cores > 1 ? cores / 2 : 1)) \
        --corpus "$corpus" >"$work/logs/campaign.summary" 2>"$work/logs/campaign.log"
    campaign=$!
    while ((!is_stopped && SECONDS < deadline)); do
        is_running "$campaign" || [[ -n $campaign_status ]] || collect_campaign
        for ((slot = 0; slot < slots; slot++)); do
            ! is_running "${pids[slot]:-none}" || continue
            # A target that stopped at a finding gets the rest of its turn.
            if ((SECONDS >= ${ends[slot]:-0})); then
                holder[slot]=${names[turns++ % ${#names[@]}]}
                ends[slot]=$((SECONDS + turn < deadline ? SECONDS + turn : deadline))
            fi
            # libFuzzer takes zero for no limit.
            target=${holder[slot]} left=$((ends[slot] - SECONDS > 1 ? ends[slot] - SECONDS : 1))
            WASM_VERDICT_SEEDS=$work/corpus/$target spawn libfuzzer "$target" -max_total_time="$left" "$work/corpus/$target"
            pids[slot]=$!
        done
        sleep 1 || true
    done
    # Both end by themselves, once a reduction that is under way is done.
    while ((!is_stopped && SECONDS < deadline + 20)) && [[ -n $(jobs -rp) ]]; do sleep 1 || true; done
    is_running "$campaign" || [[ -n $campaign_status ]] || collect_campaign
    end_jobs
}

collect_campaign() {
    campaign_status=0
    wait "$campaign" || campaign_status=$?
    ((campaign_status < 2)) || complain "wasm-verdict fuzz ended with status $campaign_status" "$work/logs/campaign.log"
}

# complain PROBLEM LOG: the run goes on, and ends with status 2.
complain() {
    ((!is_stopped)) || return 0
    has_failed=1
    say "$1; the end of $2:"
    tail -n 5 "$2" >&2
}

compact() {
    local old=$work/corpus/$1 new=$work/corpus/$1.compacted
    rm -rf "$new" && mkdir "$new"
    if step libfuzzer "$1" -merge=1 "$new" "$old"; then
        rm -rf "$old" && mv "$new" "$old"
    else
        rm -rf "$new"
        complain "cannot compact the corpus of $1" "$work/logs/$1.log"
    fi
}

# Also those that an interrupted run left.
reduce_artifacts() {
    local file status done=$work/artifacts/$1/reduced
    for file in "$work/artifacts/$1"/{crash,timeout,oom,leak}-*; do
        [[ -f $file ]] || continue
        status=0
        step "$work/bin/wasm-verdict" artifact --target "$1" --corpus "$corpus" -- "$file" \
            >>"$work/logs/artifacts.log" 2>&1 || status=$?
        if ((status < 2)); then
            mkdir -p "$done" && mv "$file" "$done/"
        else
            complain "cannot reduce $file" "$work/logs/artifacts.log"
        fi
    done
}

list_cases() { find "$corpus" -type f \( -name '*.wast' -o -name '*.spvasm' \) | LC_ALL=C sort; }

summarise() {
    local log
    cat "$work/logs/campaign.summary"
    echo
    for target in "${names[@]}"; do
        log=$work/logs/$target.log
        [[ -f $log ]] || continue
        ! grep -q '^error: ' "$log" || complain "the target $target could not start" "$log"
        # Each process counts from zero, and its last line has its total.
        awk -v target="$target" '
            /^== a new process/ { modules += last; time += lasted; last = lasted = 0 }
            /^wasm-verdict: [0-9]+ modules/ { last = $2; lasted = $5 }
            /^MERGE-OUTER/ { exit }
            /Test unit written to/ { artifacts++ }
            END { printf "%-17s %12.0f modules in %6d s, %d artifacts\n", target, modules + last, time + lasted, artifacts }
        ' "$log"
    done
    new_cases=$(LC_ALL=C comm -13 <(echo "$cases_before") <(list_cases))
    printf '\nnew cases:\n%s\n' "${new_cases:-none}"
}

parse_arguments "$@"
check_tools
mkdir -p "$corpus" "$work" || fail "cannot create $corpus and $work"
is_stopped=0 has_failed=0 campaign='' campaign_status='' features=()
trap 'is_stopped=1' INT TERM HUP
trap end_jobs EXIT

build || if ((is_stopped)); then fail "stopped during the build"; else fail "the build failed"; fi
cases_before=$(list_cases)
fuzz
((is_stopped)) || say "compacting the working corpora and reducing the artifacts"
for target in "${names[@]}"; do
    compact "$target"
    reduce_artifacts "$target"
done
((!is_stopped)) || say "stopped; the next run takes up any artifact that is left"
summarise
"$work/bin/wasm-verdict" report --corpus "$corpus" --output "$report" || has_failed=1
((!has_failed)) || exit 2
[[ -z $new_cases ]]
