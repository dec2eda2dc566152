#!/bin/bash
# Runs one task: inside its container, inside its sandbox, or as it is.
#
# It prints its argument when it is ready, then reads the task's definition from stdin up to a NUL,
# so that secrets are never in a file or on a command line. Stdin stays open as a lifeline: when
# the supervisor closes it, or dies, every process of the task is ended.
#
# Images may have no more than bash 4, so this uses builtins only. It is process 1 or a subreaper,
# so processes that leave their parents are still its descendants.

grace_seconds=5
variables=() # Each as NAME=VALUE.
script=''
script_shell=$BASH
script_options=(-euo pipefail)
pre_hooks=()  # Each hook is two items: "may-fail" or "must-succeed", and its script.
post_hooks=()

# Sets the array "descendants".
find_descendants() {
    local file stat pid children=() queue=("$$") i
    for file in /proc/[0-9]*/stat; do
        stat=''
        read -r -d '' stat <"$file"
        pid=${stat%% *}
        stat=${stat##*) } # Now "STATE PARENT ...".
        [[ -n $stat && $stat != Z* ]] || continue
        stat=${stat#* }
        children[${stat%% *}]+=" $pid"
    done
    for ((i = 0; i < ${#queue[@]}; i++)); do
        for pid in ${children[${queue[i]}]}; do queue+=("$pid"); done
    done
    descendants=("${queue[@]:1}")
}

finish() {
    trap '' TERM
    local deadline=$((SECONDS + grace_seconds))
    find_descendants
    kill -TERM "${descendants[@]}"
    while find_descendants && ((${#descendants[@]})); do
        ((SECONDS < deadline)) || kill -KILL "${descendants[@]}"
        ((SECONDS < deadline + grace_seconds)) || break
        read -r -t 0.02 -u 4 # A pause: nothing is ever written there.
    done
    exit "$1"
}

# run_script SHELL SCRIPT OPTION...: a sourced script is read whole first, so it cannot swallow its own rest.
run_script() {
    (
        # Only here, since a job's variable may have the name of one of this script's.
        ((${#variables[@]} == 0)) || export "${variables[@]}"
        exec "$1" "${@:3}" -c '. /dev/fd/9' commands 9< <(printf '%s\n' "$2")
    )
}

run_hooks() {
    while (($#)); do
        if [[ $1 == may-fail ]]; then
            run_script "$BASH" "$2"
        else
            run_script "$BASH" "$2" -e || return
        fi
        shift 2
    done
}

run_task() {
    run_hooks "${pre_hooks[@]}" &&
        run_script "$script_shell" "$script" "${script_options[@]}" &&
        run_hooks "${post_hooks[@]}"
}

printf '%s\n' "$1"
IFS= read -r -d '' definition || exit 143
eval "$definition"

exec 3<&0 </dev/null 2>/dev/null
exec 4<> <(:)
trap 'finish 143' TERM

set -m # In a process group of its own, a task's "kill 0" ends only the task.
run_task 2>&1 3<&- 4<&- &
task=$!
set +m
{
    read -r -u 3
    kill -TERM "$$"
} &
wait "$task"
finish "$?"
