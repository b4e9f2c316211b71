#!/usr/bin/env bash
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
packages=({{ packages }}){% if has_own_tools %} # Add your language's.{% endif %}
if command -v apt-get >/dev/null; then
    apt-get update
    apt-get install --yes "${packages[@]}"
{%- if fedora_packages %}
else
    dnf install --assumeyes {{ fedora_packages }}
{%- endif %}
fi
{%- for release in releases %}

{{ release.script }}
{%- endfor %}
