<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rocprofsys</groupId>
    <artifactId>rocprof-sys-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rocprof-sys-cli</artifactId>
  <description>The commands: flags in, one call out.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-analysis</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-native-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <!-- For its class reader, which the agent's half of the jar has. -->
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-dep</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <minimizeJar>true</minimizeJar>
              <shadedArtifactAttached>true</shadedArtifactAttached>
              <shadedClassifierName>all</shadedClassifierName>
              <artifactSet>
                <!-- The agent's half of the jar has it whole. -->
                <excludes>
                  <exclude>net.java.dev.jna:jna</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>**/*.proto</exclude>
                    <exclude>**/package-info.class</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Naming the classes keeps those that only the native half refers to. Each library is 1.1 MB. -->
                  <artifact>org.xerial:sqlite-jdbc</artifact>
                  <includes>
                    <include>org/sqlite/**/*.class</include>
                    <include>org/sqlite/native/Linux/x86_64/*</include>
                    <include>org/sqlite/native/Linux/aarch64/*</include>
                    <include>org/sqlite/native/Linux-Musl/x86_64/*</include>
                    <include>org/sqlite/native/Mac/aarch64/*</include>
                  </includes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
