<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- For JUnit and the plugins, in the versions that the build has fetched already. -->
  <parent>
    <groupId>dev.rocprofsys</groupId>
    <artifactId>rocprof-sys-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>parent.xml</relativePath>
  </parent>

  <artifactId>app</artifactId>
</project>
