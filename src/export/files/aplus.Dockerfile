FROM apluslms/grading-base:latest
{%- if has_own_tools %}
# Add your language's packages.
{%- endif %}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git {{ packages }} \
    && rm -rf /var/lib/apt/lists/*
{%- if releases %}
COPY install.sh /tmp/
RUN sh /tmp/install.sh && rm -rf /var/lib/apt/lists/*
{%- endif %}
