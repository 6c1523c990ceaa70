#!/bin/sh
# Starts the game for the local network, and opens it in the browser.
cd "$(dirname "$0")" || exit
./relay --lan --open "$@" && exit
echo "Press Enter to close this window."
read -r _
exit 1
