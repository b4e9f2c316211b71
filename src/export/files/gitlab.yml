gridjudge:
  # It has g++ and Python.
  image: buildpack-deps:bookworm
  timeout: 15 minutes
  script:
{%- if java %}
    - |
      if git ls-files | grep -i '\.java'; then
        sh .gridjudge/install-java.sh
      fi
{%- endif %}
    - sh .gridjudge/run.sh
  artifacts:
    when: always
    reports:
      junit: gridjudge.xml
