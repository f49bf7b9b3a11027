<?xml version="1.0" encoding="UTF-8"?>
<!-- Names the Spark that .ci/install-spark fetches. It is no module, so a plain build never downloads it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.rocprofsys</groupId>
  <artifactId>spark-for-tests</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <spark.version>4.0.1</spark.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-core_2.13</artifactId>
      <version>${spark.version}</version>
      <exclusions>
        <!-- The largest jar, which only an external shuffle service needs. -->
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
