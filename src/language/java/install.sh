# Java RELEASE: the distribution's if it has that, or else Eclipse Temurin.
if apt-get install --yes --no-install-recommends \
    openjdk-RELEASE-jdk-headless; then
    jdk="/usr/lib/jvm/java-RELEASE-openjdk-$(dpkg --print-architecture)"
else
    command -v curl >/dev/null || apt-get install --yes ca-certificates curl
    jdk=/opt/jdk-RELEASE
    machine="$(uname -m | sed s/x86_64/x64/)"
    build="latest/RELEASE/ga/linux/$machine/jdk/hotspot/normal/eclipse"
    mkdir -p "$jdk"
    curl --fail --silent --show-error --location \
        "https://api.adoptium.net/v3/binary/$build" |
        tar -xz --strip-components=1 -C "$jdk"
fi
ln -sf "$jdk/bin/java" "$jdk/bin/javac" /usr/local/bin/
javac -version
