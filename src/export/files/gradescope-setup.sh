#!/usr/bin/env bash
set -euo pipefail
packages=({{ packages }}){% if has_own_tools %} # Add your language's.{% endif %}
if command -v apt-get >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes "${packages[@]}"
else
    dnf install --assumeyes gcc-c++ libasan libubsan python3
{%- if may_be_java %} java-devel{% endif %}
fi
