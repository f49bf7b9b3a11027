# What the manual's commands take for granted. ManualIT reads this first, in a folder that has app.jar.
# It sets ROOT, MAVEN_HOME and MAVEN_REPOSITORY.
set -e
fixtures=$ROOT/src/test/manual

mkdir -p target examples/target
cp "$ROOT"/target/rocprof-sys* .
cp "$ROOT"/examples/target/*.jar examples/target
ln rocprof-sys* target
ln app.jar build-tool.jar
printf '#!/bin/sh\njava -jar app.jar\n' > nightly.sh
chmod +x nightly.sh
export PATH=$MAVEN_HOME/bin:$PATH BROWSER=$fixtures/browser

# The build that runs the test has just done these goals.
mvn() {
  case " $* " in
    *" package "* | *" verify "*) ;;
    *) command mvn "$@" ;;
  esac
}

# The functions below are for a page's <!-- test: ... --> comments.

# Leaves a trace of app.jar in each of the files.
trace() {
  local file
  java -javaagent:rocprof-sys.jar=output_path=.traced,time_output=off,use_pid=off -jar app.jar
  for file; do
    mkdir -p "$(dirname "$file")"
    cp .traced/perfetto-trace.proto "$file"
  done
  rm -r .traced
}

# Starts a JVM without the agent, and sets PID. It ends by itself once it has been recorded.
serve() {
  mkfifo .serving
  java -XX:+EnableDynamicAgentLoading -jar app.jar serve > .serving &
  PID=$!
  trap 'kill $(jobs -pr) 2> /dev/null || true' EXIT
  exec 7< .serving
  read -r -u 7
}

maven_project() {
  cp -r "$fixtures"/maven/* .
  cp "$ROOT/pom.xml" parent.xml
  mkdir .mvn
  echo "-Dmaven.repo.local=$MAVEN_REPOSITORY" > .mvn/maven.config
}

jmh_project() {
  cp -r "$ROOT/dist/target/jmh" .
  javac -J-XX:TieredStopAtLevel=1 -processor org.openjdk.jmh.generators.BenchmarkProcessor -cp 'jmh/*' -d classes "$fixtures/jmh/Bench.java"
  printf 'Main-Class: bench.Bench\nClass-Path: classes/ jmh/jmh-core.jar jmh/jopt-simple.jar\n  jmh/commons-math3.jar\n' > manifest
  jar cfm benchmarks.jar manifest
}
