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
  </dependencies>
</project>
