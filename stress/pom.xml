<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rocprofsys</groupId>
    <artifactId>rocprof-sys-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rocprof-sys-stress</artifactId>
  <description>Races two threads over the buffer and each lock-free structure, with jcstress.</description>

  <properties>
    <jcstress.version>0.16</jcstress.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>${jcstress.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jcstress</groupId>
              <artifactId>jcstress-core</artifactId>
              <version>${jcstress.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <workingDirectory>${project.build.directory}</workingDirectory>
              <!-- One JVM for each test. The strides are short, since each state has a whole table. -->
              <commandlineArgs>-cp %classpath org.openjdk.jcstress.Main -c 2 -f 1 -fsm 1 -sc false -af NONE -iters 1 -time 1000 -strideSize 8 -strideCount 8 -jvmArgs --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
