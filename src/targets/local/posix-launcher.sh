#!/bin/sh
# Does what launcher.sh does, in a container whose image has no bash. It is process 1 there, so its
# end is that of all processes of the task.
#
# The task's definition is code that starts it, followed by a line that holds only the argument.

printf '%s\n' "$1"
definition=
while IFS= read -r line || exit 143; [ "$line" != "$1" ]; do
    definition="$definition$line
"
done

exec 3<&0 </dev/null
(eval "$definition") 3<&- &
task=$!
{
    read -r line <&3
    trap '' TERM
    kill -TERM -1
    sleep 5
    kill -KILL -1
} 2>/dev/null &
wait "$task"
