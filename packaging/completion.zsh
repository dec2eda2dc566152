#compdef jobsmith-cli

local -a proposals
proposals=(${(f)"$(JOBSMITH_WORDS=$(printf '%s\n' "${(@)words[2,CURRENT]}" .) $words[1] complete 2>/dev/null)"})
if (( $#proposals )); then compadd -a proposals; else _files; fi
