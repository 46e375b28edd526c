#!/bin/sh
# Runs a command on the hosted site, as its user and with its settings: armybuilder changepassword NAME
if [ "$(id -u)" != 0 ]; then
  echo "Run this as root, or with sudo." >&2
  exit 2
fi
umask 077
# Your shell's own variables are dropped, since one such as DATABASE_URL would lead to other data than the site's.
exec env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin TERM="$TERM" \
  sh -eac '. "$0"; exec runuser -u {{ user }} -- "$@"' {{ quoted.environment_file }} {{ quoted.program }} "$@"
