title: {{ name }}
max_points: {{ points | float | round | int }}
# For a git address, use access.types.stdasync.acceptGitAddress, without files.
view_type: access.types.stdasync.acceptFiles
files:
{%- for file in files or ['"solution.zip"'] %}
  - field: file{{ loop.index }}
    name: {{ file }}
{%- endfor %}
container:
  image: gridjudge-{{ name }}:1
  mount: exercises/{{ folder }}
  cmd: /exercise/run.sh
