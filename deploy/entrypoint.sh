#!/bin/sh
# Docker restarts within seconds, and Discord resets a token after 1,000 connections in a day.
started="${TMPDIR:-/tmp}/aester-started"
if [ "$1" = run ]; then
    if [ -e "$started" ]; then
        since=$(($(date +%s) - $(date -r "$started" +%s)))
        if [ "$since" -ge 0 ] && [ "$since" -lt 90 ]; then
            echo "Waiting $((90 - since)) seconds between starts."
            trap 'exit 0' TERM INT
            sleep $((90 - since)) &
            wait
        fi
    fi
    touch "$started"
fi
exec aester "$@"
