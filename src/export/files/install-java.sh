#!/bin/sh
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update
{% include "java.sh" %}
