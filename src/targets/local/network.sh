#!/bin/bash
# network.sh [ADDRESS...]: makes the network of one run, as root of a user namespace.
#
# With addresses, each gets a network namespace, and a bridge joins them. Without, there is one
# namespace for all tasks. It prints "namespace PID" for each and then "ready PROGRAM", where
# PROGRAM is the one that leads out, or "none". All of it ends when stdin is closed.

set -e
PATH=$PATH:/usr/sbin:/sbin
outside=198.19.254 # Reserved for benchmarks, so that it hides no real host.
children=()
trap 'kill "${children[@]}" 2>/dev/null || :' EXIT

tied() {
    exec setpriv --pdeathsig KILL "$@" </dev/null
}

# Sets "pid". A pod's root may listen on any port, and a task here has no capabilities.
# Nor has the holder, or pasta, which drops its own, could not open the namespace.
make_namespace() {
    # shellcheck disable=SC2016
    read -r pid < <(tied unshare --net sh -c 'ip link set lo up || exit
        echo 0 2>/dev/null >/proc/sys/net/ipv4/ip_unprivileged_port_start
        echo $$; exec setpriv --bounding-set=-all --inh-caps=-all sleep infinity >/dev/null 2>&1')
    children+=("$pid")
}

# configure PID IP_COMMAND...
configure() {
    printf '%s\n' "${@:2}" | nsenter --target "$1" --net ip -batch -
}

lead_out_with_slirp4netns() {
    read -r -n 1 < <(tied slirp4netns --configure --disable-host-loopback --mtu=65520 \
        --cidr=$outside.0/24 --ready-fd=3 --netns-type=path "/proc/$1/ns/net" tap0 3>&1 >/dev/null 2>&1) &&
        children+=($!)
}

lead_out_with_pasta() {
    tied pasta --foreground --runas 0 --config-net --no-map-gw --ipv4-only \
        --tcp-ports none --udp-ports none --tcp-ns none --udp-ns none --ns-ifname tap0 \
        --address $outside.100 --netmask 24 --gateway $outside.2 --dns-forward $outside.3 \
        --netns "/proc/$1/ns/net" >/dev/null 2>&1 &
    children+=($!)
    local deadline=$((SECONDS + 5))
    until grep -q $'^tap0\t00000000' "/proc/$1/net/route"; do
        kill -0 $! 2>/dev/null && ((SECONDS < deadline)) || return
        sleep 0.01
    done
}

namespaces=()
make_namespace
if (($# == 0)); then
    namespaces=("$pid")
else
    hub=$pid
    configure "$hub" 'link add pods up type bridge'
fi
for address in "$@"; do
    make_namespace
    namespaces+=("$pid")
    configure "$hub" "link add pod$pid up master pods type veth peer name eth0 netns $pid"
    configure "$pid" "address add $address/23 dev eth0" 'link set eth0 up'
done

way_out=none
for program in slirp4netns pasta; do
    if [[ $way_out == none ]] && command -v $program >/dev/null && lead_out_with_$program "${namespaces[0]}"; then
        way_out=$program
    fi
done
for pid in "${namespaces[@]:1}"; do
    [[ $way_out == none ]] || "lead_out_with_$way_out" "$pid"
done

printf 'namespace %s\n' "${namespaces[@]}"
echo "ready $way_out"
read -r || :
