#!/bin/bash
# small-internet.sh COMMAND...: runs COMMAND in a new network namespace whose one outside host,
# 192.0.2.1, listens on port 8000, as its loopback does.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

listen() {
    exec python3 -c 'import socket, time; s = socket.create_server(("", 8000)); print(flush=True); time.sleep(120)'
}
export -f listen

read -r < <(listen)
here=$!
read -r < <(exec unshare --net bash -c listen)
outside=$!
trap 'kill $here $outside' EXIT

ip -batch - <<END
link set lo up
link add uplink up type veth peer name eth0 netns $outside
address add 192.0.2.2/24 dev uplink
END
nsenter --target $outside --net ip -batch - <<END
address add 192.0.2.1/24 dev eth0
link set eth0 up
END
ip route add default via 192.0.2.1
"$@"
