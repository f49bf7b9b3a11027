<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rocprofsys</groupId>
    <artifactId>rocprof-sys-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>rocprof-sys-analysis</artifactId>
  <description>What a trace says: the critical path, findings, differences and the page.</description>

  <dependencies>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-perfetto-writer</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-causal</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rocprofsys</groupId>
      <artifactId>rocprof-sys-perfetto-writer</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- The page carries D3 inside it. -->
            <id>d3</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>d3</artifactId>
                  <version>7.9.0</version>
                  <includes>**/dist/d3.min.js,**/LICENSE</includes>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.FlattenFileMapper"/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}/dev/rocprofsys/analysis/output/page/d3</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
