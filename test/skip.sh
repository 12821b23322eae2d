#!/bin/sh
# Usage: skip.sh REASON
# Stands in for a test that cannot run here. Meson takes status 77 for a skip.
echo "$1"
exit 77
