# shellcheck shell=sh disable=SC2154
# How Java is started. The installed launcher and the one in a checkout both set lib to its folder, and read it.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "dtmigrate: error: $1" >&2
  exit 2
}

command -v "$java" > /dev/null || fail "$java was not found. Install Java 17 or later, or set JAVA_HOME."

# Java reads file names in the locale's encoding, and a locale that is named may not be installed.
if [ -d /usr/lib/locale/C.utf8 ] || [ -d /usr/lib/locale/C.UTF-8 ]; then
  export LC_ALL=C.UTF-8
elif [ "$(locale charmap 2> /dev/null)" != UTF-8 ] && [ "$(uname)" != Darwin ]; then
  export LC_ALL=C.UTF-8
fi

# Java refuses two collectors. What outlives one collection lasts the run, so it is not copied again and again.
flags=
case "${JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-}" in
  *-XX:+Use*GC*) ;;
  *) flags='-XX:+UseParallelGC -Xmn64m -XX:InitialTenuringThreshold=1 -XX:MaxTenuringThreshold=1' ;;
esac

# On two cores, a second compiler thread only holds up the start. Other tiers than ours need two.
case ${JAVA_OPTS-} in
  *Tier*) ;;
  *) [ "$(nproc 2> /dev/null || echo 3)" -gt 2 ] || flags="$flags -XX:CICompilerCount=1" ;;
esac

# Only Linux has this option.
[ ! -d /sys/kernel/mm/transparent_hugepage ] || flags="$flags -XX:+UseTransparentHugePages"

# class_path JAR FOLDER lists our jar and the folder's. Java opens them in order until it finds a class, and picocli is the
# one library that it must read at each start, since some of its classes are too old for an archive.
class_path() {
  printf '%s:%s' "$1" "$2"/picocli*.jar
  for jar in "$2"/*.jar; do
    case $jar in "$1" | "$2"/picocli*) ;; *) printf ':%s' "$jar" ;; esac
  done
}

# make_archive CLASSPATH TRAINING_PROJECT FOLDER writes FOLDER/classes.jsa. A class archive halves the start-up time.
# shellcheck disable=SC2086
make_archive() (
  work=$3/archive.$$
  mkdir -p "$work" && cd "$work" || exit
  trap 'rm -rf "$work"' EXIT
  "$java" "@$lib/java.options" $flags -XX:DumpLoadedClassList=loaded -cp "$1" io.dtmigrate.cli.Main \
    translate "$2" -o out || true
  # Eclipse's jars are signed, so no archive can hold them, and Java 17 crashes over their lambdas.
  grep -v org/eclipse/ loaded > classes &&
    "$java" -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=classes.jsa -cp "$1" &&
    mv classes.jsa "$3/"
)

# Whether a command reaches a database. No other has a driver on its class path.
needs_drivers() {
  case ${1-} in profile | rehearse | extract | deploy | status | compare) ;; *) return 1 ;; esac
}

# start CLASSPATH DRIVERS_FOLDER ARGUMENT...
start() {
  classpath=$1
  drivers=$2
  shift 2
  if needs_drivers "${1-}"; then
    classpath="$classpath:$drivers/*"
    flags="$flags --enable-native-access=ALL-UNNAMED"
    # Snowflake's driver would probe cloud metadata addresses, and unpack a native library for telemetry.
    export SNOWFLAKE_DISABLE_PLATFORM_DETECTION=true SNOWFLAKE_DISABLE_MINICORE=true
  fi
  screens=
  [ ! -t 1 ] || screens=out
  [ ! -t 2 ] || screens=$screens,err
  set -f
  # shellcheck disable=SC2086
  exec "$java" "@$lib/java.options" $flags ${class_archive:+"-XX:SharedArchiveFile=$class_archive"} ${JAVA_OPTS-} \
    "-Ddtmigrate.terminal=$screens" -cp "$classpath" io.dtmigrate.cli.Main "$@"
}
