gridjudge:
  # It has g++ and Python.
  image: buildpack-deps:bookworm
  timeout: 15 minutes
  script:
{%- for release in releases %}
    - |
      if git ls-files | grep -i '\.{{ release.ending }}'; then
        sh .gridjudge/install.sh
      fi
{%- endfor %}
    - sh .gridjudge/run.sh
  artifacts:
    when: always
    reports:
      junit: gridjudge.xml
