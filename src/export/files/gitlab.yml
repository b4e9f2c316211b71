gridjudge:
  # It has g++ and Python.
  image: buildpack-deps:bookworm
  timeout: 15 minutes
  script:
    - sh .gridjudge/run.sh
  artifacts:
    when: always
    reports:
      junit: gridjudge.xml
