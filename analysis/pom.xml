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

  <properties>
    <page.folder>${project.build.outputDirectory}/dev/rocprofsys/analysis/page</page.folder>
  </properties>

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
            <!-- The page carries its libraries inside it. -->
            <id>page-libraries</id>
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
                  <outputDirectory>${page.folder}/d3</outputDirectory>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.FlattenFileMapper"/>
                  </fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>tabulator-tables</artifactId>
                  <version>6.3.1</version>
                  <includes>**/tabulator.min.js,**/tabulator.min.css,**/LICENSE</includes>
                  <outputDirectory>${page.folder}/tabulator</outputDirectory>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.FlattenFileMapper"/>
                  </fileMappers>
                </artifactItem>
                <artifactItem>
                  <groupId>org.webjars.npm</groupId>
                  <artifactId>uplot</artifactId>
                  <version>1.6.30</version>
                  <includes>**/uPlot.iife.min.js,**/uPlot.min.css,**/LICENSE</includes>
                  <outputDirectory>${page.folder}/uplot</outputDirectory>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.FlattenFileMapper"/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <!-- Its markers know only the artifact, and would miss a change to the folder or the files. -->
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
