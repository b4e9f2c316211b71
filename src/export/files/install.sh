#!/bin/sh
set -eu
export DEBIAN_FRONTEND=noninteractive
apt-get update
{%- for release in releases %}
{{ release.script }}
{%- endfor %}
