      - uses: actions/setup-java@v5
        if: hashFiles('**/*.java') != ''
        with:
          distribution: temurin
          java-version: "RELEASE"
