gridjudge:
  # It has g++ and Python.
  image: buildpack-deps:bookworm
  timeout: 15 minutes
  script:
{%- if may_be_java %}
    - |
      if git ls-files | grep -i '\.java'; then
        apt-get update
        apt-get install --yes --no-install-recommends default-jdk-headless
      fi
{%- endif %}
    - sh .gridjudge/run.sh
  artifacts:
    when: always
    reports:
      junit: gridjudge.xml
