function __jobsmith_proposals
    set -l word (commandline -ct)
    set -lx JOBSMITH_WORDS (printf '%s\n' (commandline -opc)[2..] "$word" . | string collect)
    set -l proposals (jobsmith-cli complete 2>/dev/null)
    set -q proposals[1]; and printf '%s\n' $proposals; or __fish_complete_path "$word"
end

complete -c jobsmith-cli -f -a '(__jobsmith_proposals)'
