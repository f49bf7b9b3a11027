<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rocprofsys</groupId>
    <artifactId>rocprof-sys-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rocprof-sys-agent</artifactId>
  <description>premain, the bridge into java.base, and a probe for each thing watched.</description>

  <properties>
    <!-- The release flag would hide the JDK internals that JdkInternals needs. -->
    <maven.compiler.release/>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-perfetto-writer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-native-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-causal</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-dep</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>async-profiler</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>jfr-converter</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>--add-exports=java.base/jdk.internal.access=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.loader=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED</arg>
                <arg>--add-exports=java.base/jdk.internal.reflect=ALL-UNNAMED</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <!-- An old JVM must be able to load premain, which then stands down. -->
            <id>premain</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots>${project.basedir}/src/main/java8</compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The agent exports these to itself when it starts. -->
          <argLine>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED --add-exports=java.base/jdk.internal.access=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <plugin>
        <!-- Every class loader and every module can see java.lang, so that is where the bridge lives. -->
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
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>**/*.proto</exclude>
                    <exclude>net/bytebuddy/agent/**</exclude>
                    <exclude>**/package-info.class</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Naming the classes keeps those that only JNA's native half refers to. -->
                  <artifact>net.java.dev.jna:jna</artifact>
                  <includes>
                    <include>com/sun/jna/*.class</include>
                    <include>com/sun/jna/internal/*</include>
                    <include>com/sun/jna/ptr/*</include>
                    <include>com/sun/jna/linux-x86-64/*</include>
                    <include>com/sun/jna/linux-aarch64/*</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>tools.profiler:*</artifact>
                  <excludes>
                    <exclude>macos/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>dev.rocprofsys.agent.bridge.</pattern>
                  <shadedPattern>java.lang.Rocprofsys</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
