# Where jobsmith-cli proposes nothing, bash offers files.
_jobsmith_cli() {
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("$(printf '%q' "$word")")
    done < <(JOBSMITH_WORDS=$(printf '%s\n' "${COMP_WORDS[@]:1:COMP_CWORD}" .) "$1" complete 2>/dev/null)
}
complete -o default -F _jobsmith_cli jobsmith-cli
